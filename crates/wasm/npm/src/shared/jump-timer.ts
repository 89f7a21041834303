import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { core } from "./core.js";
import { adopt, State } from "./handle.js";
import { Answer, send } from "./slots.js";
import { coordinates, readVector, type Vector, type VectorLike } from "./space.js";

/** How much a `JumpTimer` forgives. By default, nothing. */
export interface JumpForgiveness {
  /** A press is honoured on the first so many ticks in the air. */
  readonly coyoteTicks?: number | undefined;
  /** A press is held for so many more ticks. */
  readonly bufferTicks?: number | undefined;
}

const ticks = check.orElse(0, check.count);
const forgiveness = check.fields({ coyoteTicks: ticks, bufferTicks: ticks });
const footing = check.nullable(coordinates);

/** Decides when a press of the jump button becomes a jump, forgiving one that is a little late or early. */
export class JumpTimer extends State {
  /** @internal */
  static override readonly kind = "JumpTimer";
  /** @internal */
  declare readonly raw: wasm.JumpTimer;

  constructor(options: JumpForgiveness = {}) {
    super(send(forgiveness(options, "options")).JumpTimer.create());
  }

  /** The timer that a snapshot holds. */
  static load(snapshot: check.Bytes): JumpTimer {
    return adopt(JumpTimer, core().JumpTimer.load(check.bytes(snapshot, "snapshot")));
  }

  /**
   * Advances one tick, and returns the normal to jump off if the character should jump now.
   * @param ground The normal of whatever it stands on.
   * @param pressed Whether the button went down on this tick, not whether it is held.
   */
  step(ground: VectorLike | null | undefined, pressed: boolean): Vector | null {
    send(footing(ground, "ground"), check.flag(pressed, "pressed"));
    return new Answer(this.raw.step()).optional(readVector);
  }

  /** Forgets the last ground and any held press. */
  clear(): void {
    this.raw.clear();
  }
}
