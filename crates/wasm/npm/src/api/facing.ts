// A body seen as a box with a nose.

import { choice, type Answer } from "../wasm/call.js";
import { ask, type Body } from "./body.js";
import type { Vector } from "./types.js";

/** A box centred on a body's origin. Up is the body's local +Y whichever way it faces. */
export interface FacingShape {
  /** The nose is on local +X when `"right"`, and on local −X when `"left"`. */
  readonly facing: "right" | "left";
  /** Above zero. */
  readonly halfWidth: number;
  /** Above zero. */
  readonly halfHeight: number;
}

const SIDES = ["front", "back", "top", "bottom"] as const;

/** A side of a box with a nose. */
export type BoxSide = (typeof SIDES)[number];

function shapeOf(shape: FacingShape): number[] {
  return [choice("facing", ["right", "left"], shape.facing), shape.halfWidth, shape.halfHeight];
}

function readSide(answer: Answer): BoxSide {
  return SIDES[answer.number() as 0 | 1 | 2 | 3];
}

function readEnds(answer: Answer): { back: Vector; front: Vector } {
  return { back: answer.vector(), front: answer.vector() };
}

/** The unit vector out of the nose. */
export function nose(body: Body, shape: FacingShape): Vector {
  return ask("nose", body, shapeOf(shape)).vector();
}

/** The unit vector out of the roof. */
export function up(body: Body, shape: FacingShape): Vector {
  return ask("up", body, shapeOf(shape)).vector();
}

/** The middle of the front face, in the world. */
export function noseTip(body: Body, shape: FacingShape): Vector {
  return ask("nose_tip", body, shapeOf(shape)).vector();
}

/** Whether a world point is ahead of the origin. */
export function isInFront(body: Body, shape: FacingShape, point: Vector): boolean {
  return ask("is_in_front", body, shapeOf(shape), point).flag();
}

/** How nearly the nose points in a direction, from −1 to 1. */
export function noseAlignment(body: Body, shape: FacingShape, direction: Vector): number {
  return ask("nose_alignment", body, shapeOf(shape), direction).number();
}

/**
 * The side of the box that a world point lies toward. A `bias` above 1 widens the front and back.
 */
export function zoneAt(body: Body, shape: FacingShape, point: Vector, bias: number): BoxSide {
  return readSide(ask("zone_at", body, shapeOf(shape), point, bias));
}

/** `zoneAt` for a direction from the origin. It scales by the box's proportions. */
export function zoneToward(
  body: Body,
  shape: FacingShape,
  direction: Vector,
  bias: number,
): BoxSide {
  return readSide(ask("zone_toward", body, shapeOf(shape), direction, bias));
}

/** The corners of the underside, in the world. */
export function undersideEnds(body: Body, shape: FacingShape): { back: Vector; front: Vector } {
  return readEnds(ask("underside_ends", body, shapeOf(shape)));
}

/** The angle that points the nose in a direction of any length; `null` for an idle stick. */
export function aimRotationToward(
  body: Body,
  shape: FacingShape,
  direction: Vector,
): number | null {
  return ask("aim_rotation_toward", body, shapeOf(shape), direction).optional((answer) =>
    answer.number(),
  );
}
