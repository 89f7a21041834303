import type { Answer } from "../wasm/call.js";
import { run } from "./operation.js";
import type { Vector } from "./types.js";

/** How much a `JumpTimer` forgives. By default, nothing. */
export interface JumpForgiveness {
  /** A press is honoured on the first so many ticks in the air. */
  readonly coyoteTicks?: number;
  /** A press is held for so many more ticks. */
  readonly bufferTicks?: number;
}

/** Decides when a press of the jump button becomes a jump, forgiving one that is a little late or early. */
export class JumpTimer {
  /** The timer's saved form, in postcard bytes. Each step replaces it, so keep one and put it back to roll back. */
  state: readonly number[];

  constructor({ coyoteTicks = 0, bufferTicks = 0 }: JumpForgiveness = {}) {
    this.state = readState(run("jump_timer_new", coyoteTicks, bufferTicks));
  }

  /**
   * Advances one tick, and returns the normal to jump off if the body should jump now.
   * @param ground The normal of whatever the body stands on.
   * @param pressed Whether the button went down on this tick, not whether it is held.
   */
  step(ground: Vector | null, pressed: boolean): Vector | null {
    const footing = ground === null ? false : [true, ground];
    const answer = run("jump_timer_step", this.state.length, this.state, footing, pressed);
    this.state = readState(answer);
    return answer.optional(() => answer.vector());
  }

  /** Forgets the last ground and any held press. */
  clear(): void {
    this.state = readState(run("jump_timer_clear", this.state.length, this.state));
  }
}

function readState(answer: Answer): number[] {
  return answer.list(() => answer.number());
}
