import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { core } from "./core.js";
import * as geometry from "./geometry.js";
import type { Bounds, Cast, Contact, Filter, Hit, Layers } from "./geometry.js";
import type { ObjectId, Probe, RigidMotion } from "./geometry.js";
import { rawOf, State } from "./handle.js";
import { Shape } from "./shape.js";
import { Answer, readNumber, send } from "./slots.js";
import { coordinates, pose, readPose, readVector } from "./space.js";
import type { FullPose, Pose, Vector, VectorLike } from "./space.js";

/** What an object is like, apart from its shape and its pose. */
export interface SurfaceOptions {
  /** All by default. */
  readonly layers?: Layers | undefined;
  /** A number whose meaning is the game's: 0 by default. */
  readonly material?: number | undefined;
  /** How fast its surface runs, while it stands still. */
  readonly conveyor?: VectorLike | undefined;
}

export interface ObjectOptions extends SurfaceOptions {
  /** Where the shape's own frame is. */
  readonly pose?: Pose | undefined;
}

/** An object as the tick starts. */
export interface ObjectView {
  pose: FullPose;
  layers: Layers;
  material: number;
  conveyor: Vector;
}

export const surfaceOptions = check.settings({
  layers: check.layers,
  material: check.count,
  conveyor: coordinates,
});
const objectOptions = check.all(check.settings({ pose }), surfaceOptions);

/** What a ray that sees everything has after its ends. */
const PLAIN_RAY = geometry.castOptions({}, "options");

function sendRay(start: VectorLike, end: VectorLike, filter?: Filter): void {
  const options = filter === undefined ? PLAIN_RAY : geometry.castOptions(filter, "filter");
  send(coordinates(start, "start"), coordinates(end, "end"), options);
}

/** What the 2D and 3D worlds share. */
export class WorldBase extends State {
  /** @internal */
  static override readonly kind = "World";
  /** @internal */
  declare readonly raw: wasm.World;

  /** A world with nothing in it. */
  constructor() {
    super(core().World.empty());
  }

  /** How many objects it holds. */
  get size(): number {
    return this.raw.size();
  }

  /** Adds an object. Peers that insert and remove in the same order get the same ids. */
  insert(shape: Shape, options: ObjectOptions = {}): ObjectId {
    send(objectOptions(options, "options"));
    return new Answer(this.raw.insert(rawOf(Shape, shape, "shape"))).number();
  }

  /** Puts another object in the place of `id`, which goes on naming it. */
  replace(id: ObjectId, shape: Shape, options: ObjectOptions = {}): void {
    send(check.id(id, "id"), objectOptions(options, "options"));
    this.raw.replace(rawOf(Shape, shape, "shape"));
  }

  /** Takes an object out, and says whether it was there. */
  remove(id: ObjectId): boolean {
    send(check.id(id, "id"));
    return this.raw.remove();
  }

  /** The object that `id` names, unless it has been removed. */
  get(id: ObjectId): ObjectView | null {
    send(check.id(id, "id"));
    return new Answer(this.raw.object()).optional((answer) => ({
      pose: readPose(answer),
      layers: answer.number(),
      material: answer.number(),
      conveyor: readVector(answer),
    }));
  }

  /** Every object's id. */
  ids(): ObjectId[] {
    return new Answer(this.raw.ids()).list(readNumber);
  }

  /** A box round everything in it, unless it is empty. */
  bounds(): Bounds | null {
    return new Answer(this.raw.bounds()).optional(geometry.readBounds);
  }

  /** Says where an object will be when this tick of `dt` seconds ends. It pushes and carries what it meets. */
  moveTo(id: ObjectId, to: Pose, dt: number): void {
    send(check.id(id, "id"), pose(to, "pose"), check.real(dt, "dt"));
    this.raw.move_to();
  }

  /** As `moveTo`, for a turn about any pivot, or of over half a circle. */
  moveBy(id: ObjectId, motion: RigidMotion, dt: number): void {
    send(check.id(id, "id"), geometry.motion(motion, "motion"), check.real(dt, "dt"));
    this.raw.move_by();
  }

  /** Puts an object somewhere else at once. It pushes nothing on the way. */
  setPose(id: ObjectId, to: Pose): void {
    send(check.id(id, "id"), pose(to, "pose"));
    this.raw.set_pose();
  }

  /** Ends the tick, once all else has stepped: each object that moved now stands where it was going. */
  endTick(): void {
    this.raw.end_tick();
  }

  /** What a ray from `start` to `end` hits first. */
  raycast(start: VectorLike, end: VectorLike, filter?: Filter): Hit | null {
    sendRay(start, end, filter);
    return new Answer(this.raw.cast()).optional(geometry.readHit);
  }

  /** Whether nothing lies between two points. */
  lineOfSight(eye: VectorLike, target: VectorLike, filter?: Filter): boolean {
    sendRay(eye, target, filter);
    return !this.raw.is_blocked();
  }

  /** What a ray, sphere or capsule hits first. */
  cast(cast: Cast): Hit | null {
    send(geometry.cast(cast, "cast"));
    return new Answer(this.raw.cast()).optional(geometry.readHit);
  }

  /** Everything that it hits, nearest first. */
  castAll(cast: Cast): Hit[] {
    send(geometry.cast(cast, "cast"));
    return new Answer(this.raw.cast_all()).list(geometry.readHit);
  }

  /** What a sphere or capsule touches. */
  overlap(probe: Probe): Contact[] {
    send(geometry.probe(probe, "probe"));
    return new Answer(this.raw.overlap()).list(geometry.readContact);
  }

  /** The nearest surface within the probe's radius. */
  closest(probe: Probe): Contact | null {
    send(geometry.probe(probe, "probe"));
    return new Answer(this.raw.closest()).optional(geometry.readContact);
  }
}
