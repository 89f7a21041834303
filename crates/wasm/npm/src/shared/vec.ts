// Arithmetic that rounds to `f32` after each operation, in the order that nalgebra's does.

import { real } from "./check.js";
import { coordinates, vectorOf, type Vector, type VectorLike } from "./space.js";

const { fround } = Math;

function rounded(vector: VectorLike): number[] {
  return coordinates(vector, "vector").map(fround);
}

function each(a: VectorLike, b: VectorLike, combine: (a: number, b: number) => number): number[] {
  const others = rounded(b);
  return rounded(a).map((value, axis) => fround(combine(value, others[axis] ?? NaN)));
}

/** `a + b` */
export function add(a: VectorLike, b: VectorLike): Vector {
  return vectorOf(each(a, b, (p, q) => p + q));
}

/** `a - b` */
export function subtract(a: VectorLike, b: VectorLike): Vector {
  return vectorOf(each(a, b, (p, q) => p - q));
}

/** `vector * factor` */
export function scale(vector: VectorLike, factor: number): Vector {
  const by = fround(real(factor, "factor"));
  return vectorOf(rounded(vector).map((value) => fround(value * by)));
}

/** `a.dot(&b)` */
export function dot(a: VectorLike, b: VectorLike): number {
  return each(a, b, (p, q) => p * q).reduce((sum, term) => fround(sum + term));
}

/** `vector.norm()` */
export function length(vector: VectorLike): number {
  return fround(Math.sqrt(dot(vector, vector)));
}

/** `vector.try_normalize(0.0)`: `null` for a vector of no length. */
export function normalize(vector: VectorLike): Vector | null {
  const norm = length(vector);
  return norm > 0 ? vectorOf(rounded(vector).map((value) => fround(value / norm))) : null;
}
