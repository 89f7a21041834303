import type * as wasm from "./bindings.js";
import { bytes, integer, real, type Bytes } from "./check.js";
import { core } from "./core.js";
import { adopt, State } from "./handle.js";
import { Answer, send } from "./slots.js";
import { coordinates, readVector, type Vector, type VectorLike } from "./space.js";

/** The seeded generator of the Rust library, drawing `f32`s: equal states have equal futures. Not for secrets. */
export class Rng extends State {
  /** @internal */
  static override readonly kind = "Rng";
  /** @internal */
  declare readonly raw: wasm.Rng;

  /** A generator from the low 64 bits of an integer. */
  constructor(seed: bigint | number) {
    super(core().Rng.seeded(typeof seed === "bigint" ? seed : BigInt(integer(seed, "seed"))));
  }

  /** The generator that a snapshot holds. */
  static load(snapshot: Bytes): Rng {
    return adopt(Rng, core().Rng.load(bytes(snapshot, "snapshot")));
  }

  /** 64 random bits. */
  nextU64(): bigint {
    return this.raw.next_u64();
  }

  /** A number from 0 up to, but not including, 1. */
  unit(): number {
    return this.between(0, 1);
  }

  /** `low + (high − low)·unit()`. Rounding can reach `high`. */
  between(low: number, high: number): number {
    send(real(low, "low"), real(high, "high"));
    return this.raw.between();
  }

  /** Heads or tails. */
  bool(): boolean {
    return this.raw.bool();
  }

  /** An integer from `low` to `high`, both included; `low` when `low ≥ high`. */
  int(low: number, high: number): number {
    send(integer(low, "low"), integer(high, "high"));
    return this.raw.int();
  }

  /** `aim`, turned by up to `halfAngle` radians: Rust's `spread` in 2D, and `spread_cone` in 3D. */
  spread(aim: VectorLike, halfAngle: number): Vector {
    send(coordinates(aim, "aim"), real(halfAngle, "halfAngle"));
    return readVector(new Answer(this.raw.spread()));
  }

  /** An independent generator, so that one system's draws cannot disturb another's. */
  split(): Rng {
    return adopt(Rng, this.raw.split());
  }
}
