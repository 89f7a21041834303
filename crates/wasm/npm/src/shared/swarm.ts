import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { buffer, core } from "./core.js";
import { adopt, Handle, rawOf, State } from "./handle.js";
import { indexOf, type Hitboxes } from "./hitboxes.js";
import { readImpact, readStatus, type Impact, type Status } from "./impact.js";
import { readRound, Round, roundChanges, roundOptions } from "./round.js";
import type { RoundChanges, RoundOptions, RoundView } from "./round.js";
import { sendScene, type Scene } from "./scene.js";
import { Answer, send } from "./slots.js";
import { DIMENSIONS, readVector, type Vector } from "./space.js";

/** Names a round in a swarm. Once its flight ends, the id names nothing. */
export type RoundId = number;

export interface RoundHit {
  round: RoundId;
  impact: Impact;
  data: number;
}

/** A round that ran out of ticks or left the bounds. */
export interface Expiry {
  round: RoundId;
  status: Status;
  position: Vector;
  velocity: Vector;
  data: number;
}

/** What happened in a swarm's step. */
export interface Events {
  /** By their time in the tick, and then by id. */
  hits: RoundHit[];
  expiries: Expiry[];
}

const policy = check.choice("fizzle", "reacquire");

function readHit(answer: Answer): RoundHit {
  return { round: answer.number(), impact: readImpact(answer), data: answer.number() };
}

function readExpiry(answer: Answer): Expiry {
  return {
    round: answer.number(),
    status: readStatus(answer),
    position: readVector(answer),
    velocity: readVector(answer),
    data: answer.number(),
  };
}

/** A copy of `values`, which are in the module's memory: at the start of `into`, or else new. */
function copy<T extends Float32Array | Float64Array | Uint32Array>(
  values: ArrayLike<number>,
  kind: new (length: number) => T,
  into: T = new kind(values.length),
): T {
  if (!(into instanceof kind)) throw check.mistyped("into", `a ${kind.name}`, into);
  if (into.length < values.length) {
    throw check.outOfRange("into.length", `at least ${values.length}`, into.length);
  }
  into.set(values);
  return into.subarray(0, values.length) as T;
}

/**
 * A pool of rounds. `positions`, `velocities`, `data` and `ids` list them in one order. Each of those fills the
 * start of `into`, such as an instance buffer, and returns that part; or else it makes a new array.
 */
export class Swarm extends State {
  /** @internal */
  static override readonly kind = "Swarm";
  /** @internal */
  declare readonly raw: wasm.Swarm;

  constructor() {
    super(core().Swarm.empty());
  }

  /** The swarm that a snapshot of a `Swarm<D, u32>` holds. */
  static load(snapshot: check.Bytes): Swarm {
    return adopt(Swarm, core().Swarm.load(check.bytes(snapshot, "snapshot")));
  }

  /** How many rounds are in flight. */
  get size(): number {
    return this.raw.size();
  }

  /** Fires a round, or a copy of a lone one. */
  spawn(round: RoundOptions | Round): RoundId {
    if (round instanceof Handle) {
      return new Answer(this.raw.spawn_copy(rawOf(Round, round, "round"))).number();
    }
    send(roundOptions(round, "round"));
    return new Answer(this.raw.spawn()).number();
  }

  /** A round, unless its flight has ended. */
  get(id: RoundId): RoundView | null {
    send(check.id(id, "id"));
    return new Answer(this.raw.view()).optional(readRound);
  }

  /** Changes a round in flight, and says whether it was there. */
  update(id: RoundId, changes: RoundChanges): boolean {
    send(check.id(id, "id"), roundChanges(changes, "changes"));
    return this.raw.update();
  }

  /** Takes a round out, and says whether it was there. */
  remove(id: RoundId): boolean {
    send(check.id(id, "id"));
    return this.raw.remove();
  }

  /** Takes every round out. */
  clear(): void {
    this.raw.clear();
  }

  /** Ends each homing round whose target has no hitbox, or turns it to the nearest other. Call it before the step. */
  retarget(onTargetDeath: "fizzle" | "reacquire", hitboxes: Hitboxes): void {
    const index = indexOf(hitboxes);
    send(policy(onTargetDeath, "onTargetDeath"));
    this.raw.retarget(index);
  }

  /** Flies every round for one tick from `time`. Those that stop, expire or leave the bounds are removed. */
  step(scene: Scene, time: number, dt: number): Events {
    const through = sendScene(scene, check.real(time, "time"), check.real(dt, "dt"));
    const answer = new Answer(this.raw.step(...through));
    return { hits: answer.list(readHit), expiries: answer.list(readExpiry) };
  }

  /** Makes each round's position its previous one. To draw between ticks, call it before the step. */
  rememberPositions(): void {
    this.raw.remember_positions();
  }

  /** Each round's coordinates. `blend` goes from 0 at the remembered positions to 1 at the present ones. */
  positions(into?: Float32Array, blend = 1): Float32Array {
    send(check.fraction(blend, "blend"));
    const address = this.raw.positions();
    return copy(new Float32Array(buffer(), address, this.size * DIMENSIONS), Float32Array, into);
  }

  velocities(into?: Float32Array): Float32Array {
    return copy(new Answer(this.raw.velocities()).run(DIMENSIONS), Float32Array, into);
  }

  data(into?: Uint32Array): Uint32Array {
    return copy(new Answer(this.raw.data()).run(1), Uint32Array, into);
  }

  ids(into?: Float64Array): Float64Array {
    return copy(new Answer(this.raw.ids()).run(1), Float64Array, into);
  }
}
