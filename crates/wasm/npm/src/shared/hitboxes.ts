import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { core } from "./core.js";
import * as geometry from "./geometry.js";
import type { Cast, Layers, RigidMotion } from "./geometry.js";
import { Handle, rawOf } from "./handle.js";
import { readImpact, type Impact } from "./impact.js";
import { Answer, send } from "./slots.js";
import {
  coordinates,
  DIMENSIONS,
  pose,
  turn,
  type Pose,
  type Turn,
  type VectorLike,
} from "./space.js";
import { World } from "./world.js";

/** A sphere, a capsule or a box. */
export type Solid =
  | { readonly center: VectorLike; readonly radius: number }
  | { readonly start: VectorLike; readonly end: VectorLike; readonly radius: number }
  | {
      readonly center: VectorLike;
      readonly halfExtents: VectorLike;
      readonly rotation?: Turn | undefined;
    }
  | {
      readonly center: VectorLike;
      readonly halfExtents: VectorLike;
      /** The direction of each of its own axes, as a character's outline has them. */
      readonly axes: readonly VectorLike[];
    };

/** A solid in the world's frame or, with a `pose`, in a bone's own. */
export type PosedSolid = Solid & { readonly pose?: Pose | undefined };

/** A solid that belongs to an entity, as it stands when the tick starts. Describe them afresh each tick. */
export type Hitbox = PosedSolid & {
  /** A whole number from 0. A round never hits its `shooter`. */
  readonly entity: number;
  /** Which part of the entity it is. */
  readonly tag?: number | undefined;
  /** How far it shifts during the tick: its velocity times `dt`. */
  readonly motion?: VectorLike | undefined;
  /** A shift and a turn, in place of `motion`. */
  readonly movingBy?: RigidMotion | undefined;
  /** Or where it will stand when the tick ends. */
  readonly movingTo?: PosedSolid | undefined;
  readonly layers?: Layers | undefined;
  readonly material?: number | undefined;
  /** How often one round can hit it: once for its entity, by default. */
  readonly hits?: "oncePerEntity" | "oncePerTag" | "everyTime" | undefined;
  /** Whether it is a zone, which reports rounds and leaves them alone. */
  readonly isTrigger?: boolean | undefined;
};

/** A tick's hitboxes. A list is checked and indexed by each call that takes it; an index, only once. */
export type Hitboxes = HitboxIndex | readonly Hitbox[];

const { real } = check;
const sphere = check.fields({ center: coordinates, radius: real });
const capsule = check.fields({ start: coordinates, end: coordinates, radius: real });
const cuboid = check.fields({
  center: coordinates,
  halfExtents: coordinates,
  rotation: check.optional(turn),
});

const framed = check.fields({
  center: coordinates,
  halfExtents: coordinates,
  axes: check.tuple(DIMENSIONS, coordinates),
});

function formOf(value: unknown, name: string): number {
  const { start, halfExtents, axes } = check.record(value, name);
  if (axes !== undefined) return 3;
  return halfExtents !== undefined ? 2 : Number(start !== undefined);
}

const posedSolid = check.all(
  check.oneOf(formOf, sphere, capsule, cuboid, framed),
  check.settings({ pose }),
);

const hitboxList = check.listOf(
  check.all(
    check.fields({ entity: check.id }),
    posedSolid,
    check.settings({
      movingTo: posedSolid,
      movingBy: geometry.motion,
      motion: coordinates,
      tag: check.count,
      layers: check.layers,
      material: check.count,
      hits: check.choice("oncePerEntity", "oncePerTag", "everyTime"),
    }),
    check.fields({ isTrigger: check.orElse(0, check.flag) }),
  ),
);

/** A tick's hitboxes, arranged so that each shot looks only at those near it. It need not be rolled back. */
export class HitboxIndex extends Handle {
  /** @internal */
  static override readonly kind = "HitboxIndex";
  /** @internal */
  declare readonly raw: wasm.HitboxIndex;

  /** An index with no hitboxes. */
  constructor() {
    super(core().HitboxIndex.empty());
  }

  /** Replaces its hitboxes. That is quickest when they come in the same order each tick. */
  update(hitboxes: readonly Hitbox[]): void {
    send(hitboxList(hitboxes, "hitboxes"));
    this.raw.update();
  }
}

let shared: HitboxIndex | undefined;

/** The index of `hitboxes`. That of a list lasts until the next list. @internal */
export function indexOf(hitboxes: Hitboxes): wasm.HitboxIndex {
  if (!Array.isArray(hitboxes)) return rawOf(HitboxIndex, hitboxes, "hitboxes");
  shared ??= new HitboxIndex();
  shared.update(hitboxes);
  return shared.raw;
}

const anyShooter = check.nullable(check.id);

/** What an instant shot hits first: the world, or a hitbox that is not the shooter's. */
export function hitscan(
  cast: Cast,
  world: World,
  hitboxes: Hitboxes,
  shooter: number | null = null,
): Impact | null {
  const packed = [geometry.cast(cast, "cast"), anyShooter(shooter, "shooter")];
  const index = indexOf(hitboxes);
  send(...packed);
  return new Answer(index.hitscan(rawOf(World, world, "world"))).optional(readImpact);
}
