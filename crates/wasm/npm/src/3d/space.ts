// Vectors, rotations and poses in space. The shared scripts get all that they know of dimensions from here.

import * as check from "./check.js";
import type { Answer } from "./slots.js";

export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A vector as any call takes one. three.js's `Vector3` will do. It is rounded to `f32`. */
export type VectorLike = Readonly<Vector> | readonly [x: number, y: number, z: number];

/** A rotation, as a quaternion of unit length. three.js's `Quaternion` is one. */
export interface Turn {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

/** A turn in one tick: its axis, times its angle in radians. */
export type Spin = VectorLike;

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

export const DIMENSIONS = 3;
export const ZERO = [0, 0, 0];

const { real } = check;

export function coordinates(value: unknown, name: string): number[] {
  if (Array.isArray(value) && value.length === DIMENSIONS) {
    return [real(value[0], name), real(value[1], name), real(value[2], name)];
  }
  const { x, y, z } = (value ?? {}) as Partial<Record<keyof Vector, unknown>>;
  if (z === undefined) throw check.mistyped(name, "{ x, y, z } or [x, y, z]", value);
  return [real(x, name), real(y, name), real(z, name)];
}

export function vectorOf([x = NaN, y = NaN, z = NaN]: readonly number[]): Vector {
  return { x, y, z };
}

export function turn(value: unknown, name: string): number[] {
  const { x, y, z, w } = check.record(value, name);
  return [real(x, name), real(y, name), real(z, name), real(w, name)];
}

export const spin = coordinates;

export const pose = check.fields({
  position: check.orElse(ZERO, coordinates),
  scale: check.optional(real),
  rotation: check.optional(turn),
});

export function readVector(answer: Answer): Vector {
  return { x: answer.number(), y: answer.number(), z: answer.number() };
}

export function readTurn(answer: Answer): Turn {
  return { x: answer.number(), y: answer.number(), z: answer.number(), w: answer.number() };
}

export function readPose(answer: Answer): FullPose {
  return { position: readVector(answer), scale: answer.number(), rotation: readTurn(answer) };
}
