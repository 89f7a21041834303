// Questions about a body as it is now. None writes to it.

import { ask, type Body } from "./body.js";
import type { Vector } from "./types.js";

/** The signed speed in a direction. */
export function speedAlong(body: Body, direction: Vector): number {
  return ask("speed_along", body, direction).number();
}

/**
 * The speed into a surface; negative when leaving. On planck.js, ask in `begin-contact` or
 * `pre-solve`, before the solver removes it.
 */
export function impactSpeedAgainst(body: Body, normal: Vector): number {
  return ask("impact_speed_against", body, normal).number();
}

/** The velocity of the part of the body that is at a world point. */
export function velocityAt(body: Body, point: Vector): Vector {
  return ask("velocity_at", body, point).vector();
}

/** The angle, within π of the present one, at which the body stands upright on a surface. */
export function uprightAngleOn(body: Body, normal: Vector): number {
  return ask("upright_angle_on", body, normal).number();
}

/** The nearest angle at which the body is level. */
export function levelAngle(body: Body): number {
  return ask("level_angle", body).number();
}

/** The unit vector out of the body's roof. */
export function upDirection(body: Body): Vector {
  return ask("up_direction", body).vector();
}

/** How far a world point is above the body's origin, along the body's own up. */
export function heightAbove(body: Body, point: Vector): number {
  return ask("height_above", body, point).number();
}

/**
 * Whether a world point is in or on a padded box that is centred on the body and turns with it.
 */
export function isWithinBox(
  body: Body,
  point: Vector,
  halfWidth: number,
  halfHeight: number,
  padX = 0,
  padY = 0,
): boolean {
  return ask("is_within_box", body, point, halfWidth, halfHeight, padX, padY).flag();
}

/**
 * Whether a world point is at least `gap` from a box that is centred on the body and turns with
 * it.
 */
export function isClearOfBox(
  body: Body,
  point: Vector,
  halfWidth: number,
  halfHeight: number,
  gap: number,
): boolean {
  return ask("is_clear_of_box", body, point, halfWidth, halfHeight, gap).flag();
}

/** A vector of the body's frame, in the world, by the portable sine and cosine. */
export function worldVector(body: Body, local: Vector): Vector {
  return ask("world_vector", body, local).vector();
}

/** A vector of the world, in the body's frame, by the portable sine and cosine. */
export function localVector(body: Body, world: Vector): Vector {
  return ask("local_vector", body, world).vector();
}

/** A point of the world, in the body's frame, by the portable sine and cosine. */
export function localPoint(body: Body, world: Vector): Vector {
  return ask("local_point", body, world).vector();
}
