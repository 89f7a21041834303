// The verbs that change a body. Normals and directions are unit vectors by the caller's promise.

import { act, type MutableBody } from "./body.js";
import type { Vector } from "./types.js";

/** Drops any motion into a surface, then adds `speed` out of it. */
export function jumpOff(body: MutableBody, normal: Vector, speed: number): void {
  act("jump_off", body, normal, speed);
}

/** Jumps the way that up would point at the angle `aim`, without turning the body. */
export function jumpAsAimed(body: MutableBody, aim: number, speed: number): void {
  act("jump_as_aimed", body, aim, speed);
}

/** Adds `speed` in a direction, whatever the mass. */
export function pushAlong(body: MutableBody, direction: Vector, speed: number): void {
  act("push_along", body, direction, speed);
}

/** Replaces the velocity with `speed` in a direction. */
export function launchAlong(body: MutableBody, direction: Vector, speed: number): void {
  act("launch_along", body, direction, speed);
}

/** Replaces the velocity with `speed` in a direction of the body's own frame. */
export function launchForward(body: MutableBody, local: Vector, speed: number): void {
  act("launch_forward", body, local, speed);
}

/** Removes a `fraction` of any motion against a direction; 2 mirrors it. */
export function cancelMotionAgainst(body: MutableBody, direction: Vector, fraction = 1): void {
  act("cancel_motion_against", body, direction, fraction);
}

/**
 * Leaves a surface at the speed `out`, keeping the share `keep` of the `incoming` motion along it.
 */
export function bounceOff(
  body: MutableBody,
  normal: Vector,
  out: number,
  keep: number,
  incoming: Vector = body.getLinearVelocity(),
): void {
  act("bounce_off", body, normal, out, keep, incoming);
}

/**
 * Keeps only the share `keep` of what a hit did, given the `velocity` and `spin` before it. Copy
 * that velocity: planck.js changes its own in place.
 */
export function absorbImpact(
  body: MutableBody,
  velocity: Vector,
  spin: number,
  keep: number,
): void {
  act("absorb_impact", body, velocity, spin, keep);
}

/** Speeds up or slows down toward the speed `target` in a direction. */
export function driveAlong(
  body: MutableBody,
  direction: Vector,
  target: number,
  acceleration: number,
  dt: number,
): void {
  act("drive_along", body, direction, target, acceleration, dt);
}

/** Slows either way along a line, and stops at rest. */
export function brakeAlong(
  body: MutableBody,
  direction: Vector,
  deceleration: number,
  dt: number,
): void {
  act("brake_along", body, direction, deceleration, dt);
}

/** Sets the speed in a direction, and keeps the motion across it. */
export function setSpeedAlong(body: MutableBody, direction: Vector, speed: number): void {
  act("set_speed_along", body, direction, speed);
}

/** Turns the whole speed onto a surface. A zero tangent writes nothing. */
export function followSurface(body: MutableBody, tangent: Vector): void {
  act("follow_surface", body, tangent);
}

/** Presses into a surface. There is no cap, and no check for contact. */
export function stickTo(body: MutableBody, normal: Vector, acceleration: number, dt: number): void {
  act("stick_to", body, normal, acceleration, dt);
}

/** Sets the horizontal velocity. */
export function setVelocityX(body: MutableBody, x: number): void {
  act("set_velocity_x", body, x);
}

/** Sets the vertical velocity. */
export function setVelocityY(body: MutableBody, y: number): void {
  act("set_velocity_y", body, y);
}

/** Multiplies the horizontal velocity. */
export function scaleVelocityX(body: MutableBody, factor: number): void {
  act("scale_velocity_x", body, factor);
}

/** Multiplies the vertical velocity, as when a jump is cut short. */
export function scaleVelocityY(body: MutableBody, factor: number): void {
  act("scale_velocity_y", body, factor);
}

/** Holds the vertical velocity from `low` to `high`. */
export function clampVelocityY(body: MutableBody, low: number, high: number): void {
  act("clamp_velocity_y", body, low, high);
}

/** Holds the speed to `top`. A slower body is not written to. */
export function clampTopSpeed(body: MutableBody, top: number): void {
  act("clamp_top_speed", body, top);
}

/** Loses the share `drag` of the velocity a second, and never reverses. */
export function applyDrag(body: MutableBody, drag: number, dt: number): void {
  act("apply_drag", body, drag, dt);
}

/** Takes `amount` off the speed, and stops at rest. */
export function bleedSpeed(body: MutableBody, amount: number): void {
  act("bleed_speed", body, amount);
}

/** Falls at `g·scale`. This adds to the engine's own gravity. */
export function fall(body: MutableBody, g: number, dt: number, scale = 1): void {
  act("fall", body, g, dt, scale);
}

/** Keeps up a horizontal speed of `least`; from rest, in the direction `fallback` (±1). */
export function keepRolling(body: MutableBody, least: number, fallback: number): void {
  act("keep_rolling", body, least, fallback);
}

/** Spins so that the body's up closes on a normal, by the share `rate` of the gap a second. */
export function alignToSurface(body: MutableBody, normal: Vector, rate: number): void {
  act("align_to_surface", body, normal, rate);
}

/** Spins so as to reach `angle` in the `time` that remains. Pass the step as `minTime`. */
export function turnToAngleIn(
  body: MutableBody,
  angle: number,
  time: number,
  minTime: number,
): void {
  act("turn_to_angle_in", body, angle, time, minTime);
}

/** Steers toward `angle` like a thruster, with a limited spin and angular acceleration. */
export function aimAt(
  body: MutableBody,
  angle: number,
  gain: number,
  maxRate: number,
  acceleration: number,
  dt: number,
): void {
  act("aim_at", body, angle, gain, maxRate, acceleration, dt);
}

/** Slows the spin, and ends exactly on 0. */
export function stopSpinning(body: MutableBody, acceleration: number, dt: number): void {
  act("stop_spinning", body, acceleration, dt);
}

/** Spins toward `angle`, by the share `gain` of the gap a second, with no cap. */
export function holdAngle(body: MutableBody, angle: number, gain: number): void {
  act("hold_angle", body, angle, gain);
}

/** Stands the body upright on a surface at once, `sink` nearer to it, and stops its spin. */
export function snapUprightOn(body: MutableBody, normal: Vector, sink = 0): void {
  act("snap_upright_on", body, normal, sink);
}

/** Turns the body over in place. */
export function flipHalfTurn(body: MutableBody): void {
  act("flip_half_turn", body);
}

/** Replaces the transform, velocity and spin, and wakes the body. */
export function resetMotion(
  body: MutableBody,
  position: Vector,
  angle: number,
  velocity: Vector,
  spin: number,
): void {
  act("reset_motion", body, position, angle, velocity, spin);
}
