// The page's half of the calling convention in `src/exports.rs`.

import { compiled } from "./modules.js";

interface Exports {
  memory: WebAssembly.Memory;
  playground_request(): number;
  playground_answer(): number;
  playground_call(nameLength: number, argumentCount: number): number;
}

/** The Rust scenes. */
export class Engine {
  private constructor(private readonly wasm: Exports) {}

  static async load(): Promise<Engine> {
    const instance = await WebAssembly.instantiate(await compiled("playground.wasm"));
    return new Engine(instance.exports as unknown as Exports);
  }

  /** Sends a request. The answer is a view of the module's memory, valid until the next one. */
  ask(name: string, ...numbers: number[]): Float32Array {
    const { wasm } = this;
    const request = [...new TextEncoder().encode(name), ...numbers];
    const slots = wasm.playground_request();
    new Float32Array(wasm.memory.buffer, slots, request.length).set(request);
    const length = wasm.playground_call(name.length, numbers.length);
    const start = wasm.playground_answer();
    const answer = new Float32Array(wasm.memory.buffer, start, Math.abs(length));
    if (length < 0) throw new Error(new TextDecoder().decode(Uint8Array.from(answer)));
    return answer;
  }

  /** A copy of an answer, as one record for each row of `fields`. */
  rows<Field extends string>(name: string, ...fields: Field[]): Record<Field, number>[] {
    const reader = new Reader(this.ask(name));
    const rows = [];
    while (!reader.isDone) rows.push(reader.record(...fields));
    return rows;
  }

  /** An answer of one row. */
  record<Field extends string>(name: string, ...fields: Field[]): Record<Field, number> {
    return new Reader(this.ask(name)).record(...fields);
  }
}

/** Takes an answer's numbers in order. */
export class Reader {
  private at = 0;

  constructor(private readonly numbers: Float32Array) {}

  get isDone(): boolean {
    return this.at >= this.numbers.length;
  }

  next(): number {
    const number = this.numbers[this.at++];
    if (number === undefined) throw new RangeError("the answer is too short");
    return number;
  }

  record<Field extends string>(...fields: Field[]): Record<Field, number> {
    return Object.fromEntries(fields.map((field) => [field, this.next()])) as Record<Field, number>;
  }
}
