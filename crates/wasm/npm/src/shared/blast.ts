import * as check from "./check.js";
import { filter, type Filter, type Layers } from "./geometry.js";
import { rawOf } from "./handle.js";
import { indexOf, type Hitboxes } from "./hitboxes.js";
import { Answer, send } from "./slots.js";
import { coordinates, readVector, type Vector, type VectorLike } from "./space.js";
import { World } from "./world.js";

/** How a blast weakens: in a straight line to so much at its rim, or as `1 / (1 + steepness·d²)`. */
export type Falloff = { readonly linear: number } | { readonly inverseSquare: number };

/** An explosion that measures to each target's surface, is stopped by cover, and knocks its victims back. */
export interface Blast {
  readonly center: VectorLike;
  readonly radius: number;
  /** `{ linear: 0 }` by default. */
  readonly falloff?: Falloff | undefined;
  /** The normal of the hit that set it off, which says what side of a surface it is on. */
  readonly normal?: VectorLike | undefined;
  readonly up?: VectorLike | undefined;
  /** The impulse at a multiplier of 1. */
  readonly knockback?: number | undefined;
  /** Aims the knockback from this far below the centre. */
  readonly lift?: number | undefined;
  /** How far through the tick it goes off. */
  readonly moment?: number | undefined;
  /** Rays for each hitbox: 32 by default. */
  readonly samples?: number | undefined;
  /** Which hitboxes it reaches. */
  readonly targets?: Layers | undefined;
  /** Which of the world's objects shield. */
  readonly cover?: Filter | undefined;
}

/** What a blast does to one entity. */
export interface Victim {
  entity: number;
  /** Of its nearest hitbox. */
  tag: number;
  point: Vector;
  distance: number;
  /** How much of it the cover leaves open, from 0 to 1. */
  exposure: number;
  /** The falloff times the exposure: multiply the damage by this. */
  multiplier: number;
  impulse: Vector;
}

const { real } = check;

const falloff = check.oneOf(
  check.has("linear"),
  check.fields({ inverseSquare: check.size }),
  check.fields({ linear: check.fraction }),
);

const explosion = check.all(
  check.fields({ center: coordinates, radius: real }),
  check.settings({
    normal: coordinates,
    up: coordinates,
    knockback: real,
    lift: real,
    moment: real,
    samples: check.count,
    targets: check.layers,
    cover: filter,
  }),
  check.fields({ falloff: check.orElse([1, 0], falloff) }),
);

function readVictim(answer: Answer): Victim {
  return {
    entity: answer.number(),
    tag: answer.number(),
    point: readVector(answer),
    distance: answer.number(),
    exposure: answer.number(),
    multiplier: answer.number(),
    impulse: readVector(answer),
  };
}

/** Each entity with a hitbox in reach of `blast`, once, in order of entity. */
export function victims(blast: Blast, world: World, hitboxes: Hitboxes): Victim[] {
  const packed = explosion(blast, "blast");
  const index = indexOf(hitboxes);
  const address = send(packed).victims(rawOf(World, world, "world"), index);
  return new Answer(address).list(readVictim);
}
