// The WebAssembly module, whose source is in `crates/twin`.

import * as bindings from "./bindings.js";
import { checked, type WasmSource } from "./module.js";
import { STAMP } from "./stamp.js";

/** @internal */
export type Core = typeof bindings;

let memory: WebAssembly.Memory | null = null;
let isInCallback = false;

/**
 * Starts the library from its `.wasm` file, compiled or not. Later calls do nothing.
 * @throws TypeError if that is not the file of this entry point and release.
 */
export function init(source: WasmSource): void {
  const module = checked(source, STAMP);
  memory ??= bindings.initSync({ module }).memory;
}

/** The module, for the functions that keep no state. A callback may use those. @internal */
export function started(): Core {
  if (memory === null) throw new Error("springald: call `init` first");
  return bindings;
}

/** The module, for all else. @internal */
export function core(): Core {
  if (isInCallback) {
    throw new Error("springald: a rule or other callback cannot call back into the simulation");
  }
  return started();
}

export function buffer(): ArrayBuffer {
  return memory?.buffer ?? new ArrayBuffer(0);
}

/** Runs the game's code in the middle of a call, which has borrowed the state that it works on. */
export function inCallback<T>(run: () => T): T {
  isInCallback = true;
  try {
    return run();
  } finally {
    isInCallback = false;
  }
}
