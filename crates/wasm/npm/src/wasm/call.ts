// Calls into the WebAssembly module, whose calling convention is described in its `lib.rs`.

/** A number, a flag, a vector, or a run of those. Anything else, from untyped code, throws. */
export type Argument =
  number | boolean | { readonly x: number; readonly y: number } | readonly Argument[];

type Operation = (wide: number, filled: number) => number;

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly springald_slots: () => number;
  readonly springald_slot_count: () => number;
}

let wasm: Exports | undefined;
const operations = new Map<string, Operation>();

/** Instantiates the module, unless that has been done. */
export function start(module: WebAssembly.Module): void {
  if (wasm !== undefined) return;
  const { exports } = new WebAssembly.Instance(module);
  wasm = exports as unknown as Exports;
  for (const [name, value] of Object.entries(exports)) {
    operations.set(name.replace("springald_", ""), value as Operation);
  }
}

let view = new Float64Array(0);

/** The slots. A view is emptied whenever the module's memory grows. */
function slots(): Float64Array {
  if (view.length === 0) {
    if (wasm === undefined) throw new Error("springald: call `init` first");
    view = new Float64Array(
      wasm.memory.buffer,
      wasm.springald_slots(),
      wasm.springald_slot_count(),
    );
  }
  return view;
}

/** Writes `argument` from slot `at`, and returns the next. The module refuses a list that overruns. */
function put(into: Float64Array, at: number, argument: unknown, name: string): number {
  if (typeof argument === "number" || typeof argument === "boolean") {
    into[at] = Number(argument);
    return at + 1;
  }
  if (Array.isArray(argument)) {
    for (const item of argument) at = put(into, at, item, name);
    return at;
  }
  const { x, y } = (argument ?? {}) as { x?: unknown; y?: unknown };
  if (typeof x !== "number" || typeof y !== "number") {
    throw new TypeError(
      `springald: ${camelCase(name)} takes numbers and {x, y} vectors, not ${String(argument)}`,
    );
  }
  into[at] = x;
  into[at + 1] = y;
  return at + 2;
}

/** A Rust name as this package spells it. */
export function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** An operation's answer, to be read in order before the next call. */
export class Answer {
  readonly #slots = slots();
  #next = 0;

  number(): number {
    return this.#slots[this.#next++] ?? NaN;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vector(): { x: number; y: number } {
    return { x: this.number(), y: this.number() };
  }

  bits(): bigint {
    return (BigInt(this.number()) << 32n) | BigInt(this.number());
  }

  optional<T>(read: (answer: Answer) => T): T | null {
    return this.flag() ? read(this) : null;
  }

  list<T>(read: (answer: Answer) => T): T[] {
    return Array.from({ length: this.number() }, () => read(this));
  }
}

/** Runs an operation in `f64` if `wide`, else in `f32`. */
export function invoke(name: string, wide: boolean, args: readonly Argument[]): Answer {
  const filled = put(slots(), 0, args, name);
  const operation = operations.get(name);
  if (operation === undefined) throw new Error(`springald: the module has no operation ${name}`);
  const refusal = operation(Number(wide), filled);
  if (refusal !== 0) {
    const argument = String.fromCharCode(...slots().subarray(0, refusal));
    if (argument === "arguments")
      throw new TypeError(`springald: ${camelCase(name)} was given the wrong kind of argument`);
    throw new RangeError(`springald: \`${camelCase(argument)}\` is not valid`);
  }
  return new Answer();
}

/** The low 64 bits of an integer, as two halves. */
export function bits(value: bigint | number): number[] {
  const wide = BigInt.asUintN(64, BigInt(value));
  return [Number(wide >> 32n), Number(wide & 0xffffffffn)];
}

/** The place of `value` among `options`. */
export function choice<T extends string>(name: string, options: readonly T[], value: T): number {
  const index = options.indexOf(value);
  if (index < 0)
    throw new RangeError(`springald: \`${name}\` must be one of ${options.join(", ")}`);
  return index;
}
