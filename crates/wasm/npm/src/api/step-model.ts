// How an engine moves a free body, for the predictions named `…Using`.

import { choice, type Argument } from "../wasm/call.js";
import type { Vector } from "./types.js";

const SCHEMES = ["dampAfterStep", "dampBeforeGravity", "dampAfterGravity", "parabolic"] as const;

/** The order of an engine's arithmetic: rapier's, avian's, planck.js's and Springald's own, in turn. */
export type Scheme = (typeof SCHEMES)[number];

/** An engine's stepping. A function that is given one out of range throws a `RangeError`. */
export interface StepModel {
  readonly scheme: Scheme;
  /** The step, in seconds; above zero. */
  readonly dt: number;
  /** The body's acceleration, its gravity scale included. */
  readonly gravity: Vector;
  /** From 1, the default, to 256. */
  readonly substeps?: number;
  /** The body's linear damping, per second; 0 by default. */
  readonly damping?: number;
  /** The speed to which the engine slows a body; none by default. */
  readonly maxSpeed?: number;
}

/** What `planckStepModel` reads. A planck.js `Body` is one. */
export interface PlanckBody {
  getWorld(): { getGravity(): Vector };
  getGravityScale(): number;
  getLinearDamping(): number;
  isDynamic(): boolean;
}

/** The parts of a planck.js `World` and `Body` that `stepLimit` uses. */
interface PlanckWorld {
  constructor: new () => PlanckWorld;
  createDynamicBody(): Probe;
  step(dt: number): void;
}

interface Probe {
  getWorld(): PlanckWorld;
  setLinearVelocity(velocity: Vector): void;
  getLinearVelocity(): Vector;
}

const probes = new WeakMap<object, Probe>();

/**
 * How far planck.js lets a body go in a step. No body leads to its `Settings`, so this steps a
 * fast one in a world of its own. Another engine gets planck.js's default.
 */
function stepLimit(world: object | null): number {
  if (!world) return 2;
  if (!Object.hasOwn(world, "createDynamicBody")) {
    return stepLimit(Object.getPrototypeOf(world) as object | null);
  }
  const probe = probes.get(world) ?? new (world as PlanckWorld).constructor().createDynamicBody();
  probes.set(world, probe);
  // A power of two, so that the limit comes back unrounded.
  probe.setLinearVelocity({ x: 2 ** 200, y: 0 });
  probe.getWorld().step(1);
  return probe.getLinearVelocity().x;
}

/**
 * How `world.step(dt)` moves a planck.js body that touches nothing. `maxTranslation` is the furthest that
 * it may go in a step: by default `Settings.maxTranslation` times `Settings.lengthUnitsPerMeter`.
 */
export function planckStepModel(
  body: PlanckBody,
  dt: number,
  maxTranslation = stepLimit(body.getWorld()),
): StepModel {
  const { x, y } = body.getWorld().getGravity();
  const [scale, damping] = body.isDynamic()
    ? [body.getGravityScale(), body.getLinearDamping()]
    : [0, 0];
  const gravity = { x: x * scale, y: y * scale };
  return { scheme: "dampAfterGravity", dt, gravity, damping, maxSpeed: maxTranslation / dt };
}

export function modelOf(model: StepModel): Argument {
  const { scheme, dt, gravity, substeps = 1, damping = 0, maxSpeed } = model;
  const limit = maxSpeed === undefined ? false : [true, maxSpeed];
  return [choice("scheme", SCHEMES, scheme), dt, gravity, substeps, damping, limit];
}
