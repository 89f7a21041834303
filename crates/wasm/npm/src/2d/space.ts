// Vectors, rotations and poses in the plane. The shared scripts get all that they know of dimensions from here.

import * as check from "./check.js";
import type { Answer } from "./slots.js";

export interface Vector {
  x: number;
  y: number;
}

/** A vector as any call takes one. It is rounded to `f32`. */
export type VectorLike = Readonly<Vector> | readonly [x: number, y: number];

/** A rotation: radians anticlockwise. */
export type Turn = number;

/** A turn in one tick: radians anticlockwise. */
export type Spin = number;

/** Where a shape's own frame is. By default it is at the origin, neither turned nor scaled. */
export interface Pose {
  readonly position?: VectorLike | undefined;
  readonly rotation?: Turn | undefined;
  readonly scale?: number | undefined;
}

/** A pose as a call returns one. */
export interface FullPose {
  position: Vector;
  scale: number;
  rotation: Turn;
}

export const DIMENSIONS = 2;
export const ZERO = [0, 0];

const { real } = check;

export function coordinates(value: unknown, name: string): number[] {
  if (Array.isArray(value) && value.length === DIMENSIONS) {
    return [real(value[0], name), real(value[1], name)];
  }
  const { x, y } = (value ?? {}) as Partial<Record<keyof Vector, unknown>>;
  if (y === undefined) throw check.mistyped(name, "{ x, y } or [x, y]", value);
  return [real(x, name), real(y, name)];
}

export function vectorOf([x = NaN, y = NaN]: readonly number[]): Vector {
  return { x, y };
}

export const turn = real;

export function spin(value: unknown, name: string): number[] {
  return [0, 0, real(value, name)];
}

export const pose = check.fields({
  position: check.orElse(ZERO, coordinates),
  scale: check.optional(real),
  rotation: check.optional(turn),
});

export function readVector(answer: Answer): Vector {
  return { x: answer.number(), y: answer.number() };
}

export function readPose(answer: Answer): FullPose {
  return { position: readVector(answer), scale: answer.number(), rotation: answer.number() };
}
