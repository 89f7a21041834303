// The rules of the game, as verbs on planck.js's own bodies.

import type { Body } from "planck";
import {
  JumpTimer,
  aimAt,
  alignToSurface,
  clampTopSpeed,
  contactFrame,
  driveAlong,
  jumpOff,
  levelAngle,
  nose,
  planckStepModel,
  predictPositionUsing,
  predictTouchdownUsing,
  pushAlong,
  stickTo,
  velocityToHitUsing,
  worldVector,
  type FacingShape,
  type Touchdown,
  type Vector,
} from "springald";
import { DT } from "../scene.js";
import { BALL_RADIUS, GOAL, HALF_HEIGHT, HALF_LENGTH } from "./pitch.js";

const RIGHT = { x: 1, y: 0 };
const GOAL_MOUTH = { x: GOAL.mouth + BALL_RADIUS, y: GOAL.bar / 2 };

/** The player's wishes, on one tick. */
export class Driver {
  readonly jumps = new JumpTimer({ coyoteTicks: 6, bufferTicks: 6 });
  facing: FacingShape["facing"] = "right";
  /** -1, 0 or 1. */
  steer = 0;
  jump = false;
  boost = false;

  get shape(): FacingShape {
    return { facing: this.facing, halfWidth: HALF_LENGTH, halfHeight: HALF_HEIGHT };
  }
}

export function drive(car: Body, ground: Vector | null, by: Driver) {
  const footing = by.jumps.step(ground, by.jump);
  if (footing) {
    jumpOff(car, footing, 12);
  } else if (ground) {
    const road = contactFrame(ground, worldVector(car, RIGHT));
    const top = by.steer * (by.boost ? 26 : 17);
    driveAlong(car, road.tangent, top, 28, DT);
    stickTo(car, ground, 11, DT);
    alignToSurface(car, ground, 18);
  } else {
    aimAt(car, levelAngle(car) + by.steer * 0.5, 8, 7, 50, DT);
  }
  if (by.boost) pushAlong(car, nose(car, by.shape), 38 * DT);
  clampTopSpeed(car, 26);
}

/** Into the goal in an exact number of planck's damped steps. */
export function lob(ball: Body) {
  const model = planckStepModel(ball, DT);
  const ticks = 20 + 3 * Math.abs(GOAL_MOUTH.x - ball.getPosition().x);
  const velocity = velocityToHitUsing(ball, model, GOAL_MOUTH, ticks);
  if (velocity) ball.setLinearVelocity(velocity);
}

/** Where the ball will come down. */
export function landing(ball: Body): Touchdown | null {
  const model = planckStepModel(ball, DT);
  return predictTouchdownUsing(ball, model, 240, BALL_RADIUS);
}

/** The ball's place at every fourth tick before it lands. */
export function forecast(ball: Body): Vector[] {
  const [model, length] = [planckStepModel(ball, DT), (landing(ball)?.step ?? 0) >> 2];
  return Array.from({ length }, (_, at) => predictPositionUsing(ball, model, 4 * (at + 1)));
}
