import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { core } from "./core.js";
import type { Layers } from "./geometry.js";
import { adopt, State } from "./handle.js";
import { readImpact, readStatus, type Impact, type Status } from "./impact.js";
import { handlesOf, sendScene, type Scene } from "./scene.js";
import { Answer, send } from "./slots.js";
import { coordinates, DIMENSIONS, readVector, type Vector, type VectorLike } from "./space.js";

/** How a round steers toward the first hitbox of an entity. */
export interface Homing {
  readonly target: number;
  /** The fastest that it turns, in radians a second. */
  readonly turnRate: number;
  /** With a gain, such as 4, it flies a collision course. Without, it chases. */
  readonly gain?: number | undefined;
}

/** Any of a round's settings. */
export interface RoundChanges {
  readonly position?: VectorLike | undefined;
  readonly velocity?: VectorLike | undefined;
  /** 1 kg by default. */
  readonly mass?: number | undefined;
  readonly dragScale?: number | undefined;
  /** 0 by default. Give one to a round that bounces. */
  readonly radius?: number | undefined;
  /** It stops as soon as a hitbox in plain sight is this near. */
  readonly proximity?: number | undefined;
  /** How many more ticks it lives. */
  readonly lifetime?: number | undefined;
  readonly layers?: Layers | undefined;
  /** The entity whose hitboxes it passes through. */
  readonly shooter?: number | null | undefined;
  readonly homing?: Homing | null | undefined;
  /** The game's own whole number, which is a `u32` in Rust: 0 by default. */
  readonly data?: number | undefined;
}

/** A round to be fired. */
export interface RoundOptions extends RoundChanges {
  readonly position: VectorLike;
  readonly velocity: VectorLike;
}

/** A round as it now is. */
export interface RoundView {
  position: Vector;
  /** Where it was before its last step. Draw it between the two. */
  previousPosition: Vector;
  velocity: Vector;
  radius: number;
  /** In seconds. */
  age: number;
  /** How many more ticks it lives. */
  lifetime: number;
  data: number;
}

/** What became of a round, and what it met, in the order of its path. */
export interface Flight {
  status: Status;
  impacts: Impact[];
}

/** A flight worked out ahead, for drawing an arc. */
export interface Preview extends Flight {
  ticks: number;
  /** The coordinates of each point along it. */
  points: Float32Array;
}

const { count, real } = check;

export const roundChanges = check.settings({
  position: coordinates,
  velocity: coordinates,
  mass: real,
  dragScale: real,
  radius: real,
  proximity: real,
  lifetime: count,
  layers: check.layers,
  shooter: check.nullable(check.id),
  homing: check.nullable(
    check.fields({ target: check.id, turnRate: real, gain: check.optional(real) }),
  ),
  data: count,
});

export const roundOptions = check.all(
  check.fields({ position: coordinates, velocity: coordinates }),
  roundChanges,
);

export function readRound(answer: Answer): RoundView {
  return {
    position: readVector(answer),
    previousPosition: readVector(answer),
    velocity: readVector(answer),
    radius: answer.number(),
    age: answer.number(),
    lifetime: answer.number(),
    data: answer.number(),
  };
}

function readFlight(answer: Answer): Flight {
  return { status: readStatus(answer), impacts: answer.list(readImpact) };
}

/** A point or sphere that flies alone, with the bits that it would have in a `Swarm`. */
export class Round extends State {
  /** @internal */
  static override readonly kind = "Round";
  /** @internal */
  declare readonly raw: wasm.Round;

  constructor(options: RoundOptions) {
    super(send(roundOptions(options, "options")).Round.create());
  }

  /** The round that a snapshot of a `Round<f32, D, u32>` holds. */
  static load(snapshot: check.Bytes): Round {
    return adopt(Round, core().Round.load(check.bytes(snapshot, "snapshot")));
  }

  /** Where it is, and how it is going. */
  view(): RoundView {
    return readRound(new Answer(this.raw.view()));
  }

  /** Changes the settings that are given. */
  update(changes: RoundChanges): void {
    send(roundChanges(changes, "changes"));
    this.raw.update();
  }

  /** Flies for one tick from `time`. */
  step(scene: Scene, time: number, dt: number): Flight {
    const through = sendScene(scene, 0, real(time, "time"), real(dt, "dt"));
    return readFlight(new Answer(this.raw.fly(...through)));
  }

  /** Flies `range` metres at once, in a straight line, piercing and ricocheting by the scene's rule. */
  hitscan(scene: Scene, range: number): Flight {
    const through = sendScene(scene, 1, real(range, "range"));
    return readFlight(new Answer(this.raw.fly(...through)));
  }

  /** Flies a copy for up to `maxTicks`, and changes nothing. */
  preview(scene: Scene, time: number, dt: number, maxTicks: number): Preview {
    const amounts = [real(time, "time"), real(dt, "dt"), count(maxTicks, "maxTicks")];
    const through = sendScene(scene, amounts);
    const answer = new Answer(this.raw.preview(...through));
    const flight = readFlight(answer);
    return { ...flight, ticks: answer.number(), points: new Float32Array(answer.run(DIMENSIONS)) };
  }

  /** If anything lies between `origin`, inside the shooter, and the round, moves it back to this side and says so. */
  clearMuzzle(origin: VectorLike, scene: Scene): boolean {
    const packed = coordinates(origin, "origin");
    const handles = handlesOf(scene);
    send(packed);
    return this.raw.clear_muzzle(...handles);
  }
}
