import * as check from "./check.js";
import type { ObjectId } from "./geometry.js";
import type { Answer } from "./slots.js";
import { readVector, type Vector } from "./space.js";

/** A round meeting something. */
export interface Impact {
  /** The object, and the piece of it, if the world was hit. */
  object: ObjectId | null;
  part: number | null;
  /** The entity, and the hitbox's tag, if a hitbox was hit. */
  entity: number | null;
  tag: number | null;
  material: number;
  /** How far through the tick. */
  fraction: number;
  /** Where the round's centre was. */
  position: Vector;
  point: Vector;
  normal: Vector;
  /** The round's, as it arrived. */
  velocity: Vector;
  outcome: "stopped" | "bounced" | "pierced" | "triggered";
  /** Of what it pierced; otherwise 0. */
  thickness: number;
  faceNormal: Vector;
  localPoint: Vector;
  surfaceVelocity: Vector;
}

/** How a round stands after a step. */
export type Status = "flying" | "stopped" | "expired" | "outOfBounds";

/** What a round does at an impact. `{ ...OnImpact.ricochet(0.2, 0.5, 0.1), pierce: 4000 }` is Rust's `or_pierce`. */
export interface OnImpact {
  readonly bounce?:
    | { readonly restitution: number; readonly friction: number; readonly steepest?: number }
    | undefined;
  /** Where it would stop, it tries to go through, for so many joules a metre. */
  readonly pierce?: number | undefined;
  /** How thick a surface with no far side counts as: 0.01 by default. */
  readonly sheetThickness?: number | undefined;
}

export const OnImpact = {
  STOP: Object.freeze<OnImpact>({}),

  /** It rebounds, and in the end slides or rests. */
  bounce: (restitution: number, friction: number): OnImpact => ({
    bounce: { restitution, friction },
  }),

  /** It bounces at angles to the surface of up to `steepest` radians, and otherwise stops. */
  ricochet: (steepest: number, restitution: number, friction: number): OnImpact => ({
    bounce: { restitution, friction, steepest },
  }),

  /** It loses `resistance` joules for each metre of thickness, or stops at the surface if it has too few. */
  pierce: (resistance: number): OnImpact => ({ pierce: resistance }),
} as const;

const { real } = check;

export const response = check.settings({
  bounce: check.fields({ restitution: real, friction: real, steepest: check.optional(real) }),
  pierce: real,
  sheetThickness: real,
});

export function readStatus(answer: Answer): Status {
  return answer.choice(["flying", "stopped", "expired", "outOfBounds"]);
}

export function readImpact(answer: Answer): Impact {
  const isWorld = answer.flag();
  const whole = answer.number();
  const piece = answer.number();
  return {
    object: isWorld ? whole : null,
    part: isWorld ? piece : null,
    entity: isWorld ? null : whole,
    tag: isWorld ? null : piece,
    material: answer.number(),
    fraction: answer.number(),
    position: readVector(answer),
    point: readVector(answer),
    normal: readVector(answer),
    velocity: readVector(answer),
    outcome: answer.choice(["stopped", "bounced", "pierced", "triggered"]),
    thickness: answer.number(),
    faceNormal: readVector(answer),
    localPoint: readVector(answer),
    surfaceVelocity: readVector(answer),
  };
}
