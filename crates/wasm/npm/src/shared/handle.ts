/// <reference lib="esnext.disposable" preserve="true" />

import { bytes, mistyped, type Bytes } from "./check.js";
import { core } from "./core.js";

/** One of wasm-bindgen's classes. */
interface Raw {
  free(): void;
}

/**
 * Something that lives in the module's memory. The garbage collector frees it in the end, and `free` or
 * `using` does so at once.
 */
export class Handle {
  /** The class's name, which a minifier would change. @internal */
  static readonly kind: string = "handle";
  /** wasm-bindgen's object. Each class narrows its type. @internal */
  declare readonly raw: Raw;
  #raw: Raw | null;

  static {
    // wasm-bindgen's own checks throw from inside the module, which leaves its stack and its borrows as they were.
    // So all misuse is caught here first.
    Object.defineProperty(this.prototype, "raw", {
      get(this: Handle): Raw {
        core();
        if (this.#raw !== null) return this.#raw;
        throw new Error(`springald: this ${classOf(this).kind} has been freed`);
      },
    });
    // Where a browser has no `using`, compilers look for the registered symbol.
    const dispose = (Symbol as { dispose?: symbol }).dispose ?? Symbol.for("Symbol.dispose");
    Object.defineProperty(this.prototype, dispose, {
      value(this: Handle): void {
        this.free();
      },
    });
  }

  protected constructor(raw: Raw) {
    this.#raw = raw;
  }

  /** Whether it has been freed. Any other use of it then throws. */
  get isFreed(): boolean {
    return this.#raw === null;
  }

  /** Gives its memory back. A second call does nothing. */
  free(): void {
    core();
    this.#raw?.free();
    this.#raw = null;
  }

  /** The same as `free`, for `using`. */
  declare readonly [Symbol.dispose]: () => void;
}

interface Class<T> {
  readonly prototype: T;
  readonly kind: string;
}

function classOf<T extends Handle>(handle: T): Class<T> {
  return handle.constructor as unknown as Class<T>;
}

/** A handle of `kind` for `raw`, made without that class's constructor. @internal */
export function adopt<T extends Handle>(kind: Class<T>, raw: Raw): T {
  return Reflect.construct(Handle, [raw], kind as unknown as typeof Handle) as T;
}

/** What is behind an argument, which must be a live handle of `kind`. @internal */
export function rawOf<T extends Handle>(kind: Class<T>, value: unknown, name: string): T["raw"] {
  if (!(value instanceof (kind as unknown as typeof Handle))) {
    throw mistyped(name, `a ${kind.kind} of this entry point`, value);
  }
  return (value as T).raw;
}

interface RawState extends Raw {
  copy(): Raw;
  copy_from(source: Raw): void;
  sum(): void;
  save(): Uint8Array;
}

/** What changes from tick to tick. It can be rolled back, saved, and given to `checksum`. */
export class State extends Handle {
  /** @internal */
  declare readonly raw: RawState;

  /** A copy that goes its own way. */
  clone(): this {
    return adopt(classOf(this), this.raw.copy());
  }

  /** Becomes a copy of `source`, in the memory that it has: the quick way to save a tick, and to roll back to it. */
  copyFrom(source: this): void {
    const raw = rawOf<State>(classOf(this), source, "source");
    if (source !== this) this.raw.copy_from(raw);
  }

  /** A snapshot: the bytes that `postcard` makes of the same value in Rust. */
  save(): Uint8Array {
    return this.raw.save();
  }

  /**
   * Becomes what a snapshot holds, from `save` or from a Rust server.
   * @throws RangeError if the bytes are not a whole snapshot of this class. Nothing is then changed.
   */
  restore(snapshot: Bytes): void {
    const kind = this.raw.constructor as unknown as { load(from: Uint8Array): Raw };
    const loaded = kind.load(bytes(snapshot, "snapshot"));
    this.raw.copy_from(loaded);
    loaded.free();
  }
}
