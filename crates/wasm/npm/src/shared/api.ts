// What `springald/2d` and `springald/3d` both export.

export { fire, solve } from "./aim.js";
export type { Gun, Loft, NoShot, Shot, Solver, Target } from "./aim.js";
export { victims, type Blast, type Falloff, type Victim } from "./blast.js";
export { Character, stepCrowd } from "./character.js";
export type { CharacterContact, CharacterOptions, NewCharacterOptions } from "./character.js";
export type { Bytes } from "./check.js";
export { checksum, type Summable } from "./checksum.js";
export { Ballistics, type BallisticsOptions, type Drag, type DragLaw } from "./forces.js";
export type { Bounds, Cast, Contact, Filter, Hit, Layers, ObjectId } from "./geometry.js";
export type { Probe, Region, RigidMotion, Surface } from "./geometry.js";
export type { Handle, State } from "./handle.js";
export {
  HitboxIndex,
  hitscan,
  type Hitbox,
  type Hitboxes,
  type PosedSolid,
  type Solid,
} from "./hitboxes.js";
export { OnImpact, type Impact, type Status } from "./impact.js";
export { JumpTimer, type JumpForgiveness } from "./jump-timer.js";
export type { Layout, LayoutNode, ObjectGroup, PlacedLayout } from "./layout.js";
export { atan2, cos, sin, toWorld } from "./maths.js";
export type { LayoutOptions } from "./reading.js";
export { Rng } from "./rng.js";
export { Round } from "./round.js";
export type { Flight, Homing, Preview, RoundChanges, RoundOptions, RoundView } from "./round.js";
export type { ImpactRule, Scene } from "./scene.js";
export type { Shape } from "./shape.js";
export * as shapes from "./shapes.js";
export type { FullPose, Pose, Spin, Turn, Vector, VectorLike } from "./space.js";
export { Swarm, type Events, type Expiry, type RoundHit, type RoundId } from "./swarm.js";
export * as vec from "./vec.js";
export type { ObjectOptions, ObjectView, SurfaceOptions } from "./world-base.js";
export { World } from "./world.js";

export * from "./own.js";
