// `Math.sin` and its siblings vary between browsers in their last bits. These do not.

import { run } from "./operation.js";

/** The portable sine of an angle in radians. */
export function sin(angle: number): number {
  return run("sin", angle).number();
}

/** The portable cosine of an angle in radians. */
export function cos(angle: number): number {
  return run("cos", angle).number();
}

/** The portable angle of the vector (`x`, `y`) from +X, from −π to π. */
export function atan2(y: number, x: number): number {
  return run("atan2", y, x).number();
}
