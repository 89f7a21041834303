// Rounds in the plane that never tunnel, and the casts to test them with.

import type { Answer, Argument } from "../wasm/call.js";
import { run } from "./operation.js";
import { zoneOf, type Vector, type Zone } from "./types.js";

/** A round: a point with a lifetime. */
export interface Bullet {
  position: Vector;
  velocity: Vector;
  /** How many more moves it makes. */
  ticksRemaining: number;
}

/** Where a segment first crosses into a shape. */
export interface Hit {
  /** How far along the segment, from 0 to 1. */
  fraction: number;
  point: Vector;
  /** The unit normal out of the shape. */
  normal: Vector;
}

/** The earliest hit between two points. Add fields of your own to learn what was hit. */
export type Cast<H extends Hit> = (from: Vector, to: Vector) => H | null;

/** What became of a round in one tick. */
export type Step<H extends Hit = Hit> =
  { kind: "flew"; bullet: Bullet } | { kind: "struck"; hit: H } | { kind: "expired" };

/**
 * Moves a round straight on for `dt`, calling `cast` once with the two ends of its path. A hit that
 * is off the segment or not finite counts as a miss. The round passed in is not changed.
 */
export function step<H extends Hit>(bullet: Bullet, dt: number, cast: Cast<H>): Step<H> {
  return sweep(bullet, false, dt, cast);
}

/** `step` with `gravity` pulling toward −Y, on the parabola that the aim solvers assume. */
export function stepWithGravity<H extends Hit>(
  bullet: Bullet,
  gravity: number,
  dt: number,
  cast: Cast<H>,
): Step<H> {
  return sweep(bullet, [true, gravity], dt, cast);
}

function sweep<H extends Hit>(
  bullet: Bullet,
  gravity: Argument,
  dt: number,
  cast: Cast<H>,
): Step<H> {
  const answer = run("step", bullet.position, bullet.velocity, bullet.ticksRemaining, gravity, dt);
  if (!answer.flag()) return { kind: "expired" };
  const from = answer.vector();
  const moved = {
    position: answer.vector(),
    velocity: answer.vector(),
    ticksRemaining: answer.number(),
  };
  const hit = firstHit([cast(from, { ...moved.position })]);
  return hit === null ? { kind: "flew", bullet: moved } : { kind: "struck", hit };
}

/** The earliest of several shapes' hits. The first listed wins a tie; unsound hits are passed over. */
export function firstHit<H extends Hit>(hits: Iterable<H | null | undefined>): H | null {
  let best: H | null = null;
  for (const hit of hits) {
    if (hit === null || hit === undefined) continue;
    const answer = run("first_hit", hitOf(best), hitOf(hit));
    if (answer.optional(() => answer.flag()) === true) best = hit;
  }
  return best;
}

function hitOf(hit: Hit | null): Argument {
  return hit === null ? false : [true, hit.fraction, hit.point, hit.normal];
}

function readHit(answer: Answer): Hit {
  return { fraction: answer.number(), point: answer.vector(), normal: answer.vector() };
}

/** Where a segment enters an axis-aligned box. Starting inside is a miss. */
export function raycastBox(from: Vector, to: Vector, box: Zone): Hit | null {
  return run("raycast_box", from, to, zoneOf(box)).optional(readHit);
}

/** Where a segment enters a circle. Starting inside is a miss. */
export function raycastSphere(
  from: Vector,
  to: Vector,
  center: Vector,
  radius: number,
): Hit | null {
  return run("raycast_sphere", from, to, center, radius).optional(readHit);
}

/**
 * Where a segment enters a convex polygon, wound either way. Starting inside is a miss.
 * @throws RangeError unless the 3 to 1,024 `vertices` are finite, convex and enclose some area.
 */
export function raycastPolygon(from: Vector, to: Vector, vertices: readonly Vector[]): Hit | null {
  return run("raycast_polygon", from, to, vertices.length, vertices).optional(readHit);
}

/** Whether a box touches another anywhere along a displacement: for rounds that have a size. */
export function sweptIntersects(moving: Zone, displacement: Vector, target: Zone): boolean {
  return run("swept_intersects", zoneOf(moving), displacement, zoneOf(target)).flag();
}
