import { restore, type Game } from "./game.js";
import type { Update } from "./server.js";

/** A tick that the server has yet to confirm. */
interface Pending<Input> {
  input: Input;
  /** How the client played it, if it did. */
  guess?: { bots: Input[]; checksum: bigint };
}

/** The game that the player sees, which runs ahead of the server's by the round trip. */
export class Client<G extends Game<Input>, Input> {
  isPredicting = true;
  /** The server's last word. */
  latest: Update<Input> | undefined;
  readonly tally = {
    /** Predicted ticks that turned out to have the server's checksum. */
    agreed: 0,
    /** Times that one did not. */
    corrections: 0,
    /** Of those, the ones that no wrong guess explains. Any at all is a bug. */
    desyncs: 0,
    /** Ticks played again, in all. */
    replayed: 0,
  };
  private readonly pending: Pending<Input>[] = [];

  /** `carryOn` guesses a bot's next input from its last. */
  constructor(
    readonly game: G,
    private readonly carryOn: (input: Input) => Input,
  ) {}

  /** Plays the player's input at once, unless prediction is off. */
  play(input: Input): void {
    const tick = { input };
    const isAhead = this.pending.every(({ guess }) => guess !== undefined);
    this.pending.push(tick);
    if (this.isPredicting && isAhead) this.predict(tick);
  }

  /** Checks each confirmed tick. After a wrong one, goes back to the server's state and replays. */
  reconcile(updates: readonly Update<Input>[]): void {
    let isRight = this.isPredicting;
    for (const update of updates) {
      const guess = this.pending.shift()?.guess;
      isRight &&= guess !== undefined && this.check(guess, update);
      this.latest = update;
    }
    if (isRight || updates.length === 0 || this.latest === undefined) return;

    restore(this.game, this.latest.snapshot);
    for (const tick of this.pending) {
      if (this.isPredicting) this.predict(tick);
      else delete tick.guess;
    }
    if (this.isPredicting) this.tally.replayed += this.pending.length;
  }

  /** Plays a tick, guessing that the bots carry on as they were. */
  private predict(tick: Pending<Input>): void {
    const bots = this.latest?.bots.map(this.carryOn) ?? [];
    this.game.play([tick.input, ...bots]);
    tick.guess = { bots, checksum: this.game.checksum() };
  }

  private check(guess: Required<Pending<Input>>["guess"], update: Update<Input>): boolean {
    const isRight = guess.checksum === update.checksum;
    this.tally[isRight ? "agreed" : "corrections"]++;
    if (!isRight && JSON.stringify(guess.bots) === JSON.stringify(update.bots))
      this.tally.desyncs++;
    return isRight;
  }
}
