// Reading and writing a body through planck.js's own method names.

import { camelCase, type Answer, type Argument } from "../wasm/call.js";
import { run } from "./operation.js";
import type { Vector } from "./types.js";

/** What the questions need. A planck.js `Body` is one. Side view, +Y up, counter-clockwise radians. */
export interface Body {
  getPosition(): Vector;
  getAngle(): number;
  getLinearVelocity(): Vector;
  getAngularVelocity(): number;
  /** The centre of mass, in the world. Without it, the position. */
  getWorldCenter?(): Vector;
}

/** What the actions need. A planck.js `Body` is one. */
export interface MutableBody extends Body {
  /** If the body can sleep, a velocity other than zero must wake it. */
  setLinearVelocity(velocity: Vector): void;
  /** If the body can sleep, a spin other than zero must wake it. */
  setAngularVelocity(spin: number): void;
  setTransform(position: Vector, angle: number): void;
  isAwake?(): boolean;
  setAwake?(awake: boolean): void;
}

/** The parts of a planck.js body that hold its angle. */
interface PlanckInternals {
  readonly m_sweep?: { a: number; a0: number };
  isWorldLocked?(): boolean;
}

export function ask(name: string, body: Body, ...args: Argument[]): Answer {
  const position = body.getPosition();
  const center = body.getWorldCenter?.() ?? position;
  return run(
    name,
    position,
    body.getAngle(),
    body.getLinearVelocity(),
    body.getAngularVelocity(),
    center,
    args,
  );
}

export function act(name: string, body: MutableBody, ...args: Argument[]): void {
  // The whole answer is read first, in case a setter calls back in.
  const answer = ask(name, body, ...args);
  const transform = answer.optional(() => ({ position: answer.vector(), angle: answer.number() }));
  const velocity = answer.optional(() => answer.vector());
  const spin = answer.optional(() => answer.number());
  const wakes = answer.flag();

  if (transform !== null) place(name, body, transform.position, transform.angle);
  if (velocity !== null) body.setLinearVelocity(velocity);
  if (spin !== null) body.setAngularVelocity(spin);
  if (wakes) body.setAwake?.(true);
}

/**
 * Sets the transform as the Rust verbs do. planck.js's own setter wakes the body, passes the angle
 * through the platform's sine and arctangent, and during a step silently does nothing.
 */
function place(
  name: string,
  body: MutableBody & PlanckInternals,
  position: Vector,
  angle: number,
): void {
  if (body.isWorldLocked?.() === true) {
    throw new Error(
      `springald: ${camelCase(name)} moves a body, which planck.js does not allow during a step`,
    );
  }
  const asleep = body.isAwake?.() === false;
  body.setTransform(position, angle);
  if (body.m_sweep !== undefined) body.m_sweep.a = body.m_sweep.a0 = angle;
  if (asleep) body.setAwake?.(false);
}
