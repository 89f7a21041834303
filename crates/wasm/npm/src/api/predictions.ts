// Questions about where a body is going. `g` pulls toward −Y. A flight step is `v.y -= g·dt`, then
// `p += v·dt`; the forms named `…Using` take an engine's own steps instead, and follow the centre of mass.

import type { Answer } from "../wasm/call.js";
import { ask, type Body } from "./body.js";
import { modelOf, type StepModel } from "./step-model.js";
import { zoneOf, zonesOf, type Vector, type Zone } from "./types.js";

/** Where a flying body is, and how it is moving. */
export interface FlightState {
  position: Vector;
  velocity: Vector;
}

/** A flight's first contact with the floor, with the velocity before any bounce. */
export interface Touchdown extends FlightState {
  /** The step in which it lands, from 1. */
  step: number;
  /** Seconds from now. */
  time: number;
}

/** The first zone that a flight reaches, and when. */
export interface ZoneEntry {
  /** The zone's place in the list, from 0. */
  index: number;
  /** The step that reaches it, from 1. */
  step: number;
  /** How far through that step. Always 1 where only the ends of steps are tested. */
  fraction: number;
}

function readFlight(answer: Answer): FlightState {
  return { position: answer.vector(), velocity: answer.vector() };
}

function readTouchdown(answer: Answer): Touchdown {
  return { ...readFlight(answer), step: answer.number(), time: answer.number() };
}

function readEntry(answer: Answer): ZoneEntry {
  return { index: answer.number(), step: answer.number(), fraction: answer.number() };
}

/** Where the parabola puts the body in `time` seconds. */
export function predictPosition(body: Body, time: number, g: number): Vector {
  return ask("predict_position", body, time, g).vector();
}

/**
 * The state after all of `steps` flight steps, bouncing on a floor. Add the body's radius to
 * `floorY`.
 */
export function predictLanding(
  body: Body,
  g: number,
  dt: number,
  steps: number,
  floorY: number,
  restitution: number,
): FlightState {
  return readFlight(ask("predict_landing", body, g, dt, steps, floorY, restitution));
}

/** Where, when and how fast the body first reaches a floor, if it does within `steps`. */
export function predictTouchdown(
  body: Body,
  g: number,
  dt: number,
  steps: number,
  floorY: number,
): Touchdown | null {
  return ask("predict_touchdown", body, g, dt, steps, floorY).optional(readTouchdown);
}

/** How far the body will still climb. */
export function riseLeft(body: Body, g: number): number {
  return ask("rise_left", body, g).number();
}

/** Whether the body will climb `height` above where it is, with `margin` of extra reach. */
export function canReachHeight(body: Body, height: number, g: number, margin = 0): boolean {
  return ask("can_reach_height", body, height, g, margin).flag();
}

/**
 * Whether the body is in the zone, grown by the margins, after any of `steps` flight steps of
 * `lookahead / steps` seconds. A fast body can skip a thin zone.
 */
export function willEnter(
  body: Body,
  zone: Zone,
  g: number,
  lookahead: number,
  steps: number,
  marginX = 0,
  marginY = 0,
  velocity: Vector = body.getLinearVelocity(),
): boolean {
  return ask(
    "will_enter",
    body,
    zoneOf(zone),
    g,
    lookahead,
    steps,
    marginX,
    marginY,
    velocity,
  ).flag();
}

/**
 * `willEnter`, testing the whole of each step, so that no zone is too thin. Starting inside
 * counts.
 */
export function willEnterSwept(
  body: Body,
  zone: Zone,
  g: number,
  lookahead: number,
  steps: number,
): boolean {
  return ask("will_enter_swept", body, zoneOf(zone), g, lookahead, steps).flag();
}

/**
 * The first flight step to end in one of up to 1,024 `zones`, unless one ends below `floorY`
 * first.
 */
export function predictZoneEntry(
  body: Body,
  zones: readonly Zone[],
  g: number,
  dt: number,
  steps: number,
  floorY = -Infinity,
): ZoneEntry | null {
  return ask("predict_zone_entry", body, zonesOf(zones), g, dt, steps, floorY).optional(readEntry);
}

/**
 * The first of up to 1,024 `zones` that the path touches, however thin, before it sinks below
 * `floorY`.
 */
export function predictZoneEntrySwept(
  body: Body,
  zones: readonly Zone[],
  g: number,
  dt: number,
  steps: number,
  floorY = -Infinity,
): ZoneEntry | null {
  return ask("predict_zone_entry_swept", body, zonesOf(zones), g, dt, steps, floorY).optional(
    readEntry,
  );
}

/** The velocity whose parabola reaches `target` in `time` seconds; `null` unless `time > 0`. */
export function velocityToHit(body: Body, target: Vector, g: number, time: number): Vector | null {
  return ask("velocity_to_hit", body, target, g, time).optional((answer) => answer.vector());
}

/**
 * The seconds needed to drive straight to `target`, up to the speed `top`; `null` if it never
 * arrives.
 */
export function timeToReach(
  body: Body,
  target: Vector,
  acceleration: number,
  top: number,
): number | null {
  return ask("time_to_reach", body, target, acceleration, top).optional((answer) =>
    answer.number(),
  );
}

/** The distance needed to stop along a line, whichever way the body is moving. */
export function brakingDistanceAlong(body: Body, direction: Vector, deceleration: number): number {
  return ask("braking_distance_along", body, direction, deceleration).number();
}

/**
 * The velocity with which the engine brings the body to `target` in exactly `ticks` steps; `null`
 * if there is none within the engine's speed limit.
 */
export function velocityToHitUsing(
  body: Body,
  model: StepModel,
  target: Vector,
  ticks: number,
): Vector | null {
  return ask("velocity_to_hit_using", body, modelOf(model), target, ticks).optional((answer) =>
    answer.vector(),
  );
}

/** Where the engine puts the body after `ticks` steps, if it touches nothing. */
export function predictPositionUsing(body: Body, model: StepModel, ticks: number): Vector {
  return ask("predict_position_using", body, modelOf(model), ticks).vector();
}

/** `predictLanding` by the engine's steps. After the first bounce it is an estimate. */
export function predictLandingUsing(
  body: Body,
  model: StepModel,
  ticks: number,
  floorY: number,
  restitution: number,
): FlightState {
  return readFlight(ask("predict_landing_using", body, modelOf(model), ticks, floorY, restitution));
}

/** `predictTouchdown` by the engine's steps. */
export function predictTouchdownUsing(
  body: Body,
  model: StepModel,
  ticks: number,
  floorY: number,
): Touchdown | null {
  return ask("predict_touchdown_using", body, modelOf(model), ticks, floorY).optional(
    readTouchdown,
  );
}

/** `predictZoneEntrySwept` by the engine's steps. */
export function predictZoneEntryUsing(
  body: Body,
  model: StepModel,
  zones: readonly Zone[],
  ticks: number,
  floorY = -Infinity,
): ZoneEntry | null {
  return ask(
    "predict_zone_entry_using",
    body,
    modelOf(model),
    zonesOf(zones),
    ticks,
    floorY,
  ).optional(readEntry);
}
