// `Math.sin` and its siblings vary between browsers in their last bits. These give the server's `f32`.

import { real } from "./check.js";
import { started } from "./core.js";
import { Answer, send } from "./slots.js";
import { coordinates, pose, readVector } from "./space.js";
import type { Pose, Vector, VectorLike } from "./space.js";

/** The portable sine of an angle in radians. */
export function sin(angle: number): number {
  return started().sin(real(angle, "angle"));
}

/** The portable cosine of an angle in radians. */
export function cos(angle: number): number {
  return started().cos(real(angle, "angle"));
}

/** The portable angle of the vector (`x`, `y`) from +X, from −π to π. */
export function atan2(y: number, x: number): number {
  return started().atan2(real(y, "y"), real(x, "x"));
}

/** Where a shape's own `point` is in the world, with the shape at `at`. */
export function toWorld(at: Pose, point: VectorLike): Vector {
  const module = send(pose(at, "pose"), coordinates(point, "point"));
  return readVector(new Answer(module.pose_to_world()));
}
