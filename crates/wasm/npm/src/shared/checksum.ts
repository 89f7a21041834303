import { integer, mistyped, real } from "./check.js";
import { core } from "./core.js";
import { State } from "./handle.js";
import { send } from "./slots.js";
import type { Vector } from "./space.js";

/**
 * What `checksum` takes.
 *
 * | Here | In Rust |
 * |---|---|
 * | A number, a bigint, or an array of integers such as a `Uint32Array` | Integers, of any type |
 * | A `Float32Array`, a vector `{ x, y, … }` or a quaternion | `f32`s |
 * | A `Float64Array` | `f64`s |
 * | An array | A tuple, an array or a struct. For a `Vec` or an `Option`, put its length first |
 */
export type Summable =
  | State
  | number
  | bigint
  | boolean
  | Readonly<Vector>
  | Float32Array
  | Float64Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | readonly Summable[];

const AXES = ["x", "y", "z", "w"];
const [WHOLE, F32, F64] = [0, 1, 2];

/**
 * The checksum of `parts` in order: what Rust's `Checksum` gives, or a struct of those fields that derives `Rollback`.
 * @throws RangeError for a number with a fraction, which must come in a `Float32Array` or a `Float64Array`.
 */
export function checksum(...parts: Summable[]): bigint {
  // What a call that threw had added.
  core().finish_sum();
  add(parts);
  return core().finish_sum();
}

function add(part: unknown): void {
  if (part instanceof State) part.raw.sum();
  else if (Array.isArray(part)) for (const item of part) add(item);
  else if (typeof part === "bigint") core().sum_word(part);
  else if (typeof part === "boolean") addNumbers(WHOLE, [Number(part)]);
  else if (typeof part === "number") addNumbers(WHOLE, [whole(part)]);
  else if (part instanceof Float32Array) addNumbers(F32, [...part]);
  else if (part instanceof Float64Array) addNumbers(F64, [...part]);
  else if (ArrayBuffer.isView(part)) addNumbers(WHOLE, Array.from(part as Int32Array, whole));
  else if (typeof part === "object" && part !== null && "x" in part) {
    const values = AXES.filter((axis) => axis in part).map(
      (axis) => (part as Record<string, unknown>)[axis],
    );
    addNumbers(
      F32,
      values.map((value) => real(value, "a coordinate to sum")),
    );
  } else throw mistyped("a part to sum", "state, a number, a vector or an array", part);
}

function whole(value: unknown): number {
  return integer(value, "a number to sum");
}

function addNumbers(kind: number, values: readonly number[]): void {
  send(kind, values.length, values).sum_numbers();
}
