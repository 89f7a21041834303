// The frame of a surface: along it and out of it.

import { run } from "./operation.js";
import type { Vector } from "./types.js";

/** A surface's unit normal and one of its two tangents. */
export interface ContactFrame {
  normal: Vector;
  tangent: Vector;
}

/** The frame whose tangent is nearer `toward`; by default the right-hand one, +X on a floor. */
export function contactFrame(normal: Vector, toward: Vector = { x: 0, y: 0 }): ContactFrame {
  const answer = run("contact_frame", normal, toward);
  return { normal: answer.vector(), tangent: answer.vector() };
}

/** The speeds along a surface and out of it. */
export function splitVelocity(
  frame: ContactFrame,
  velocity: Vector,
): { along: number; out: number } {
  const answer = run("split_velocity", frame.normal, frame.tangent, velocity);
  return { along: answer.number(), out: answer.number() };
}

/** The velocity with these speeds along a surface and out of it. */
export function composeVelocity(frame: ContactFrame, along: number, out: number): Vector {
  return run("compose_velocity", frame.normal, frame.tangent, along, out).vector();
}
