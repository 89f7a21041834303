// The entry point that compiles nothing until `init` is called.

import { start } from "../wasm/call.js";
import { checked, type WasmSource } from "../wasm/module.js";
import { STAMP } from "../wasm/stamp.js";

export * from "./exports.js";

/**
 * Starts the library from `springald/verbs.wasm`, compiled or not.
 * @throws TypeError if that is not the file of this release.
 */
export function init(source: WasmSource): void {
  start(checked(source, STAMP));
}
