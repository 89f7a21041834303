import type * as wasm from "./bindings.js";
import { optional, real } from "./check.js";
import { adopt, Handle } from "./handle.js";
import { send } from "./slots.js";
import { coordinates, turn, type Turn, type VectorLike } from "./space.js";

/** Geometry for a world, made by one of the `shapes`. Any number of objects can share one, and they outlive it. */
export class Shape extends Handle {
  /** @internal */
  static override readonly kind = "Shape";
  /** @internal */
  declare readonly raw: wasm.Shape;
}

/** A sphere; in 2D, a circle. */
export function sphere(center: VectorLike, radius: number): Shape {
  return adopt(Shape, send(coordinates(center, "center"), real(radius, "radius")).Shape.sphere());
}

/** Everything within `radius` of the segment from `start` to `end`. */
export function capsule(start: VectorLike, end: VectorLike, radius: number): Shape {
  const module = send(coordinates(start, "start"), coordinates(end, "end"), real(radius, "radius"));
  return adopt(Shape, module.Shape.capsule());
}

/** A box. With a `rotation` about its centre, it is Rust's `oriented_cuboid`, or in 2D `rectangle`. */
export function cuboid(center: VectorLike, halfExtents: VectorLike, rotation?: Turn): Shape {
  const module = send(
    coordinates(center, "center"),
    coordinates(halfExtents, "halfExtents"),
    optional(turn)(rotation, "rotation"),
  );
  return adopt(Shape, module.Shape.cuboid());
}
