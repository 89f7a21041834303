import { bits, type Answer, type Argument } from "../wasm/call.js";
import { run } from "./operation.js";
import type { Vector } from "./types.js";

/**
 * The seeded generator of the Rust library: equal states have equal futures. Every method uses exactly
 * one draw. Not for secrets.
 */
export class Rng {
  /** All there is to save, or to send: the `state` field of the Rust generator's saved form. */
  state: bigint;

  /** A generator from the low 64 bits of an integer. */
  constructor(seed: bigint | number) {
    this.state = run("rng_new", bits(seed)).bits();
  }

  /** The generator that has this `state`. */
  static fromState(state: bigint): Rng {
    const rng = new Rng(0);
    rng.state = state;
    return rng;
  }

  /** 64 random bits. */
  nextU64(): bigint {
    return this.#draw("rng_next_u64").bits();
  }

  /** A number from 0 up to, but not including, 1. */
  unit(): number {
    return this.between(0, 1);
  }

  /** `low + (high − low)·unit()`. Rounding can reach `high`. */
  between(low: number, high: number): number {
    return this.#draw("rng_between", low, high).number();
  }

  /** Heads or tails. */
  bool(): boolean {
    return this.#draw("rng_bool").flag();
  }

  /**
   * An integer from `low` to `high`, both included; `low` when `low ≥ high`.
   * @throws RangeError unless both are safe integers.
   */
  int(low: number, high: number): number {
    if (!Number.isSafeInteger(low) || !Number.isSafeInteger(high)) {
      throw new RangeError("springald: `low` and `high` must be safe integers");
    }
    return Number(BigInt.asIntN(64, this.#draw("rng_int", bits(low), bits(high)).bits()));
  }

  /** `aim`, turned by up to `halfAngle` radians either way: a pellet's direction. */
  spread(aim: Vector, halfAngle: number): Vector {
    return this.#draw("rng_spread", aim, halfAngle).vector();
  }

  /** An independent generator, so that one system's draws cannot disturb another's. */
  split(): Rng {
    return Rng.fromState(this.#draw("rng_split").bits());
  }

  #draw(name: string, ...args: Argument[]): Answer {
    const answer = run(name, bits(this.state), args);
    this.state = answer.bits();
    return answer;
  }
}
