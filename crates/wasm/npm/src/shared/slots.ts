// Plain data, to and from the module, as runs of numbers. The other side is `slots.rs`.

import { buffer, core, type Core } from "./core.js";

/** Arguments that have been checked. */
export type Packed = number | readonly number[];

let view = new Float64Array(0);

/** All the module's memory. A view is emptied whenever that grows. */
function slots(): Float64Array {
  if (view.length === 0) view = new Float64Array(buffer());
  return view;
}

/** Leaves the arguments for the next call. None of the game's code, not even a getter, may run before that. @internal */
export function send(...parts: Packed[]): Core {
  const module = core();
  let count = 0;
  for (const part of parts) count += typeof part === "number" ? 1 : part.length;
  let at = module.reserve(count) / 8;
  const into = slots();
  for (const part of parts) {
    if (typeof part === "number") into[at++] = part;
    else for (const value of part) into[at++] = value;
  }
  return module;
}

/** A call's answer, to be read in order before the next call. */
export class Answer {
  readonly #slots: ArrayLike<number>;
  #next: number;

  constructor(source: number | readonly number[]) {
    this.#slots = typeof source === "number" ? slots() : source;
    this.#next = typeof source === "number" ? source / 8 : 0;
  }

  number(): number {
    return this.#slots[this.#next++] ?? NaN;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  choice<T>(options: readonly [T, ...T[]]): T {
    return options[this.number()] ?? options[0];
  }

  optional<T>(read: (answer: Answer) => T): T | null {
    return this.flag() ? read(this) : null;
  }

  list<T>(read: (answer: Answer) => T): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return items;
  }

  /** A list whose items are `width` numbers each, as a view that the next call spoils. */
  run(width: number): Float64Array {
    const length = this.number() * width;
    return slots().subarray(this.#next, (this.#next += length));
  }
}

export function readNumber(answer: Answer): number {
  return answer.number();
}
