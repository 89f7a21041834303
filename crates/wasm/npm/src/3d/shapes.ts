// Each of these throws if its numbers do not make a shape.

import * as check from "./check.js";
import { core } from "./core.js";
import { adopt } from "./handle.js";
import { Shape } from "./shape.js";
import { send } from "./slots.js";
import { coordinates, type VectorLike } from "./space.js";

export { capsule, cuboid, sphere } from "./shape.js";

/** three.js's `BufferAttribute`, which may be interleaved or quantised. */
export interface Attribute {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** Points, as x, y and z in turn, or as an attribute. */
export type Positions = ArrayLike<number> | Attribute;

export interface HeightfieldOptions {
  /** Samples in a row. */
  readonly columns: number;
  /** Their spacing along X and along Z. */
  readonly cell: readonly [number, number];
  /** Where the first stands, and what heights are measured from. */
  readonly origin?: VectorLike | undefined;
}

/** How a heightmap's pixels become metres. By default they are 1 apart, and a pixel's value is its height. */
export interface HeightmapOptions {
  readonly cell?: readonly [number, number] | undefined;
  readonly heightScale?: number | undefined;
  readonly heightOffset?: number | undefined;
  /** The one to read, of an image in colour. */
  readonly channel?: "red" | "green" | "blue" | "alpha" | undefined;
  /** For a RAW file: how it stores each height. */
  readonly raw?: "u8" | "u16" | "u16BigEndian" | "f32" | undefined;
  /** For a RAW file that is not square. */
  readonly columns?: number | undefined;
  readonly origin?: VectorLike | undefined;
}

/** The most that a mesh may have. */
const MAX_VERTICES = 2 ** 24;

const { real } = check;
const cell = check.pair(real);
const grid = check.fields({ columns: check.count, cell, origin: check.optional(coordinates) });
const heightmapOptions = check.settings({
  cell,
  heightScale: real,
  heightOffset: real,
  channel: check.choice("red", "green", "blue", "alpha"),
  raw: check.choice("u8", "u16", "u16BigEndian", "f32"),
  columns: check.count,
  origin: coordinates,
});

function points(positions: Positions): Float32Array {
  if (!("getX" in check.record(positions, "positions")))
    return check.reals(positions, "positions", 3);
  const attribute = positions as Attribute;
  const count = check.count(attribute.count, "positions.count");
  if (count > MAX_VERTICES)
    throw check.outOfRange("positions.count", `up to ${MAX_VERTICES}`, count);
  const copy = new Float32Array(3 * count);
  for (let at = 0; at < count; at++) {
    copy.set([attribute.getX(at), attribute.getY(at), attribute.getZ(at)], 3 * at);
  }
  return copy;
}

/** A solid cylinder whose flat ends are centred on `start` and `end`. */
export function cylinder(start: VectorLike, end: VectorLike, radius: number): Shape {
  const module = send(coordinates(start, "start"), coordinates(end, "end"), real(radius, "radius"));
  return adopt(Shape, module.Shape.cylinder());
}

/** A solid cone, from a disc centred on `base` to a point at `apex`. */
export function cone(base: VectorLike, apex: VectorLike, radius: number): Shape {
  const module = send(coordinates(base, "base"), coordinates(apex, "apex"), real(radius, "radius"));
  return adopt(Shape, module.Shape.cone());
}

/** The smallest convex solid that holds up to 4,096 points. */
export function convexHull(positions: Positions): Shape {
  return adopt(Shape, core().Shape.convex_hull(points(positions)));
}

/**
 * Two-sided triangles. For three.js: `mesh(geometry.attributes.position, geometry.index?.array)`.
 * @param indices Three for each triangle. Without them, each three positions in turn make one.
 * @param materials One for each triangle, which hits report in place of the object's.
 */
export function mesh(
  positions: Positions,
  indices?: ArrayLike<number> | null,
  materials: ArrayLike<number> = [],
): Shape {
  const vertices = points(positions);
  const corners = indices ?? new Uint32Array(vertices.length / 3).map((_, at) => at);
  const triangles = check.counts(corners, indices ? "indices" : "vertices", 3);
  return adopt(
    Shape,
    core().Shape.mesh(vertices, triangles, check.counts(materials, "materials", 1)),
  );
}

/** Ground given as heights on a grid, row by row. */
export function heightfield(heights: ArrayLike<number>, options: HeightfieldOptions): Shape {
  const samples = check.reals(heights, "heights", 1);
  return adopt(Shape, send(grid(options, "options")).Shape.heightfield(samples));
}

/** All that an OBJ, glTF or GLB file draws, as one mesh. */
export function meshFromBytes(bytes: check.Bytes): Shape {
  return adopt(Shape, core().Shape.mesh_file(check.bytes(bytes, "bytes")));
}

/** A PNG or RAW heightmap, as ground. */
export function heightmapFromBytes(bytes: check.Bytes, options: HeightmapOptions = {}): Shape {
  const file = check.bytes(bytes, "bytes");
  return adopt(Shape, send(heightmapOptions(options, "options")).Shape.heightmap(file));
}
