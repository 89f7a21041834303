// The world's plain data. Fields mean what those of the same names do in Rust.

import * as check from "./check.js";
import type { Answer, Packed } from "./slots.js";
import { coordinates, readVector, spin, ZERO } from "./space.js";
import type { Spin, Vector, VectorLike } from "./space.js";

/** Names an object in a world. Once the object is removed, the id never names another. */
export type ObjectId = number;

/** A mask of 32 layers, such as `1 << 3`. Two things meet when they share one. */
export type Layers = number;

/** An axis-aligned box. */
export interface Bounds<V = Vector> {
  readonly min: V;
  readonly max: V;
}

/** One tick's motion: a steady shift of a pivot, and a steady turn about it. Each is zero by default. */
export interface RigidMotion {
  readonly pivot?: VectorLike | undefined;
  readonly shift?: VectorLike | undefined;
  readonly turn?: Spin | undefined;
}

/** Which objects a query sees: by default, all. */
export interface Filter {
  readonly layers?: Layers | undefined;
  /** This object alone. */
  readonly only?: ObjectId | undefined;
  /** All but this object. */
  readonly except?: ObjectId | undefined;
}

/** A point, sphere or capsule that moves in a straight line. */
export interface Cast extends Filter {
  readonly start: VectorLike;
  readonly end: VectorLike;
  /** 0 by default, which is a ray. */
  readonly radius?: number | undefined;
  /** From a capsule's centre to one end of its axis. */
  readonly halfAxis?: VectorLike | undefined;
  /** The fractions of the tick at its start and its end: `[0, 1]` to meet objects as they move. */
  readonly moments?: readonly [number, number] | undefined;
  /** Whether a ray also hits solids on its way out. */
  readonly exits?: boolean | undefined;
}

/** A sphere or capsule at rest. */
export interface Probe extends Filter {
  readonly center: VectorLike;
  readonly radius: number;
  readonly halfAxis?: VectorLike | undefined;
  /** The fraction of the tick at which it looks. */
  readonly moment?: number | undefined;
}

/** A piece of an object. */
export interface Surface {
  object: ObjectId;
  /** Such as the index of a triangle or a tile. */
  part: number;
  material: number;
}

/** Where a cast first touches something. */
export interface Hit {
  fraction: number;
  distance: number;
  /** Where the mover's centre then is. */
  center: Vector;
  point: Vector;
  /** Of unit length, facing the mover. */
  normal: Vector;
  /** How deep it started in overlap. */
  depth: number;
  fromBehind: boolean;
  surface: Surface;
  faceNormal: Vector;
  /** The point in the object's own frame. */
  localPoint: Vector;
  surfaceVelocity: Vector;
}

/** The nearest point to a probe on one piece of an object. */
export interface Contact {
  point: Vector;
  normal: Vector;
  distance: number;
  surface: Surface;
  surfaceVelocity: Vector;
}

export const vectorOrZero = check.orElse(ZERO, coordinates);
export const bounds = check.fields({ min: coordinates, max: coordinates });
export const moments = check.orElse([0, 0], check.pair(check.fraction));

export const motion = check.fields({
  pivot: vectorOrZero,
  turn: check.orElse([0, 0, 0], spin),
  shift: vectorOrZero,
});

const filterFields = check.fields({
  layers: check.orElse(2 ** 32 - 1, check.layers),
  only: check.optional(check.id),
  except: check.optional(check.id),
});

export function filter(value: unknown, name: string, out?: number[]): Packed {
  const { only, except } = check.record(value, name);
  if (only !== undefined && except !== undefined) {
    throw new RangeError("springald: a filter takes `only` or `except`, not both");
  }
  return filterFields(value, name, out);
}

export const castOptions = check.all(
  check.fields({ radius: check.orElse(0, check.size), halfAxis: vectorOrZero }),
  filter,
  check.fields({ moments, exits: check.orElse(0, check.flag) }),
);

export const cast = check.all(check.fields({ start: coordinates, end: coordinates }), castOptions);

export const probe = check.all(
  check.fields({ center: coordinates, radius: check.size, halfAxis: vectorOrZero }),
  filter,
  check.fields({ moment: check.orElse(0, check.fraction) }),
);

export const region = check.fields({
  first: check.pair(check.count),
  size: check.pair(check.count),
});

/** A block of a grid. What lies beyond the grid's edges is left out. */
export interface Region {
  /** Its least `[column, row]`. */
  readonly first: readonly [number, number];
  /** How many columns and rows it has. */
  readonly size: readonly [number, number];
}

export function readBounds(answer: Answer): Bounds {
  return { min: readVector(answer), max: readVector(answer) };
}

export function readSurface(answer: Answer): Surface {
  return { object: answer.number(), part: answer.number(), material: answer.number() };
}

export function readHit(answer: Answer): Hit {
  return {
    fraction: answer.number(),
    distance: answer.number(),
    center: readVector(answer),
    point: readVector(answer),
    normal: readVector(answer),
    depth: answer.number(),
    fromBehind: answer.flag(),
    surface: readSurface(answer),
    faceNormal: readVector(answer),
    localPoint: readVector(answer),
    surfaceVelocity: readVector(answer),
  };
}

export function readContact(answer: Answer): Contact {
  return {
    point: readVector(answer),
    normal: readVector(answer),
    distance: answer.number(),
    surface: readSurface(answer),
    surfaceVelocity: readVector(answer),
  };
}
