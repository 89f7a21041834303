// Closed-form aiming in the plane, without drag. Each solver gives `null` out of range or for bad input.

import { choice, type Answer, type Argument } from "../wasm/call.js";
import { run } from "./operation.js";
import type { Vector } from "./types.js";

/** A throw from one point to another. */
export interface Throw {
  readonly from: Vector;
  readonly to: Vector;
  /** A magnitude that pulls toward −Y. */
  readonly gravity: number;
}

/** A throw at a target that is now at `to`, and moves. */
export interface Lead extends Throw {
  readonly targetVelocity: Vector;
  /** None by default. */
  readonly targetAcceleration?: Vector;
}

/** Of the arcs that reach a target at one speed, the first to arrive or the last. */
export type Loft = "low" | "high";

/** A launch that reaches its target. */
export interface Launch {
  velocity: Vector;
  speed: number;
  /** Radians above the horizontal. */
  elevation: number;
  /** Seconds of flight. */
  time: number;
}

/** Level ground at a height above the muzzle, or ground that rises from it at a slope in radians. */
export type Landing = { readonly height: number } | { readonly slope: number };

/** The longest throw. */
export interface BestRange {
  elevation: number;
  /** Along the ground, so along a slope. */
  range: number;
  time: number;
}

/** Where and when a straight round meets its target. */
export interface Intercept {
  point: Vector;
  time: number;
}

function throwOf({ from, to, gravity }: Throw): Argument {
  return [from, to, gravity];
}

function leadOf(lead: Lead): Argument {
  return [throwOf(lead), lead.targetVelocity, lead.targetAcceleration ?? { x: 0, y: 0 }];
}

function loftOf(loft: Loft): Argument {
  return choice("loft", ["low", "high"], loft);
}

function readLaunch(answer: Answer): Launch {
  return {
    velocity: answer.vector(),
    speed: answer.number(),
    elevation: answer.number(),
    time: answer.number(),
  };
}

/** The earliest meeting of a straight round fired now at `speed` and a target at a steady velocity. */
export function intercept(
  shooter: Vector,
  speed: number,
  target: Vector,
  targetVelocity: Vector,
): Intercept | null {
  const answer = run("intercept", shooter, speed, target, targetVelocity);
  return answer.optional(() => ({ point: answer.vector(), time: answer.number() }));
}

/** The archer's problem: the direction for a fixed `speed`. */
export function throwAtSpeed(shot: Throw, speed: number, loft: Loft = "low"): Launch | null {
  return run("throw_at_speed", throwOf(shot), speed, loftOf(loft)).optional(readLaunch);
}

/** The catapult's problem: the speed for a fixed `elevation`, in radians. */
export function throwAtElevation(shot: Throw, elevation: number): Launch | null {
  return run("throw_at_elevation", throwOf(shot), elevation).optional(readLaunch);
}

/** The slowest launch that reaches the target. */
export function throwAtLeastSpeed(shot: Throw): Launch | null {
  return run("throw_at_least_speed", throwOf(shot)).optional(readLaunch);
}

/** The launch that arrives after `time` seconds. */
export function throwInTime(shot: Throw, time: number): Launch | null {
  return run("throw_in_time", throwOf(shot), time).optional(readLaunch);
}

/** The launch that peaks `height` above the muzzle and then comes down on the target. */
export function throwOverApex(shot: Throw, height: number): Launch | null {
  return run("throw_over_apex", throwOf(shot), height).optional(readLaunch);
}

/** The launch that crosses the ground at `groundSpeed`. */
export function throwAtGroundSpeed(shot: Throw, groundSpeed: number): Launch | null {
  return run("throw_at_ground_speed", throwOf(shot), groundSpeed).optional(readLaunch);
}

/** The earliest or the latest launch at `speed` that meets a moving target. */
export function leadAtSpeed(shot: Lead, speed: number, loft: Loft = "low"): Launch | null {
  return run("lead_at_speed", leadOf(shot), speed, loftOf(loft)).optional(readLaunch);
}

/** Every launch at `speed` that meets a moving target, earliest first: four at most. */
export function leadAllAtSpeed(shot: Lead, speed: number): Launch[] {
  return run("lead_all_at_speed", leadOf(shot), speed).list(readLaunch);
}

/** The launch that meets a moving target after `time` seconds. */
export function leadInTime(shot: Lead, time: number): Launch | null {
  return run("lead_in_time", leadOf(shot), time).optional(readLaunch);
}

/** The longest throw at `speed` on to some ground. */
export function bestRange(speed: number, landing: Landing, gravity: number): BestRange | null {
  const ground = "slope" in landing ? [true, landing.slope] : [false, landing.height];
  const answer = run("best_range", speed, ground, gravity);
  return answer.optional(() => ({
    elevation: answer.number(),
    range: answer.number(),
    time: answer.number(),
  }));
}
