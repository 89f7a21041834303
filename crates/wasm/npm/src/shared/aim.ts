import * as check from "./check.js";
import { Ballistics } from "./forces.js";
import { readHit, type Hit, type Layers } from "./geometry.js";
import { rawOf } from "./handle.js";
import type { RoundOptions } from "./round.js";
import { Answer, send } from "./slots.js";
import { coordinates, readVector, type Vector, type VectorLike } from "./space.js";
import { World } from "./world.js";

/** A launcher and its round, at the moment of firing. */
export interface Gun {
  /** What the barrel turns about. */
  readonly pivot: VectorLike;
  readonly muzzleSpeed: number;
  /** +Y by default. */
  readonly up?: VectorLike | undefined;
  /** Makes it a catapult: the solver finds a speed up to `muzzleSpeed`. */
  readonly fixedElevation?: number | undefined;
  /** How far the barrel may dip and rise, in radians. */
  readonly elevationLimits?: readonly [number, number] | undefined;
  /** Where the round appears, in the barrel's own axes: forward, up and, in 3D, right. */
  readonly muzzleOffset?: VectorLike | undefined;
  /** The shooter's. */
  readonly velocity?: VectorLike | undefined;
  /** How much of `velocity` the round keeps: 1 by default. */
  readonly inheritance?: number | undefined;
  readonly mass?: number | undefined;
  readonly dragScale?: number | undefined;
  readonly radius?: number | undefined;
  readonly layers?: Layers | undefined;
}

/** Where something will be, counted from the moment of firing. */
export interface Target {
  readonly position: VectorLike;
  readonly velocity?: VectorLike | undefined;
  readonly acceleration?: VectorLike | undefined;
  /** What the round hits within this of the target counts as the target, not as an obstacle. */
  readonly radius?: number | undefined;
}

export type Loft = "low" | "high";

/** The very forces and step that the game flies its rounds with, and how to search. */
export interface Solver {
  readonly forces: Ballistics;
  readonly dt: number;
  /** What can block the shot. Without one, space is open. */
  readonly world?: World | undefined;
  /** The greatest miss: 0.01 by default. */
  readonly tolerance?: number | undefined;
  /** This arc and no other. */
  readonly loft?: Loft | undefined;
  /** This arc first, and then the others. */
  readonly preferredLoft?: Loft | undefined;
  readonly startTime?: number | undefined;
  /** The longest flight, in seconds. */
  readonly maxTime?: number | undefined;
  readonly maxSteps?: number | undefined;
}

/** A shot that has been flown, tick for tick, and hits. */
export interface Shot {
  readonly ok: true;
  direction: Vector;
  elevation: number;
  muzzleSpeed: number;
  time: number;
  point: Vector;
  impactVelocity: Vector;
  miss: number;
  /** What to spawn. */
  round: RoundOptions;
}

/** Why there is no shot. */
export type NoShot =
  | { readonly ok: false; reason: "blocked"; hit: Hit }
  | { readonly ok: false; reason: "outsideLimits"; elevation: number }
  | { readonly ok: false; reason: "tooClose" | "notConverged" | "outOfRange" };

const { real } = check;
const loft = check.choice("low", "high");
const inherited = check.fields({ velocity: coordinates, inheritance: check.orElse(1, real) });

const launcher = check.all(
  check.fields({
    pivot: coordinates,
    muzzleSpeed: real,
    elevationLimits: check.optional(check.pair(real)),
  }),
  check.oneOf(check.has("velocity"), check.nothing, inherited),
  check.settings({
    up: coordinates,
    fixedElevation: real,
    muzzleOffset: coordinates,
    mass: real,
    dragScale: real,
    radius: real,
    layers: check.layers,
  }),
);

const course = check.all(
  check.fields({ position: coordinates }),
  check.settings({ velocity: coordinates, acceleration: coordinates, radius: real }),
);

const search = check.all(
  check.fields({ dt: real }),
  check.settings({
    tolerance: real,
    loft,
    preferredLoft: loft,
    startTime: real,
    maxTime: real,
    maxSteps: check.count,
  }),
);

function readRound(answer: Answer): RoundOptions {
  return {
    position: readVector(answer),
    velocity: readVector(answer),
    mass: answer.number(),
    dragScale: answer.number(),
    radius: answer.number(),
    layers: answer.number(),
  };
}

function readVerdict(answer: Answer): Shot | NoShot {
  const reason = answer.choice([
    ...([null, "blocked", "outsideLimits"] as const),
    ...(["tooClose", "notConverged", "outOfRange"] as const),
  ]);
  if (reason === "blocked") return { ok: false, reason, hit: readHit(answer) };
  if (reason === "outsideLimits") return { ok: false, reason, elevation: answer.number() };
  if (reason !== null) return { ok: false, reason };
  return {
    ok: true,
    direction: readVector(answer),
    elevation: answer.number(),
    muzzleSpeed: answer.number(),
    time: answer.number(),
    point: readVector(answer),
    impactVelocity: readVector(answer),
    miss: answer.number(),
    round: readRound(answer),
  };
}

let openSpace: World | undefined;

/** Aims `gun` at `target` through drag and wind, and round the world's obstacles. */
export function solve(solver: Solver, gun: Gun, target: Target): Shot | NoShot {
  const packed = [search(solver, "solver"), launcher(gun, "gun"), course(target, "target")];
  const { forces, world } = solver;
  const obstacles = rawOf(World, world ?? (openSpace ??= new World()), "world");
  const module = send(...packed, Number(world !== undefined));
  return readVerdict(new Answer(module.solve(rawOf(Ballistics, forces, "forces"), obstacles)));
}

/** The round that leaves `gun` when its barrel points along `direction`. */
export function fire(gun: Gun, direction: VectorLike, muzzleSpeed?: number): RoundOptions {
  const packed = [launcher(gun, "gun"), coordinates(direction, "direction")];
  const module = send(...packed, real(muzzleSpeed ?? gun.muzzleSpeed, "muzzleSpeed"));
  return readRound(new Answer(module.fire()));
}
