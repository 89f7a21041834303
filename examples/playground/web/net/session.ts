import { Client } from "./client.js";
import { nth, type Bots, type Game, type Place } from "./game.js";
import { Link } from "./link.js";
import { Server, type Update } from "./server.js";

/** How much of a correction is still to be shown after each tick. */
const EASING = 0.75;
/** A correction of more metres than this is a respawn, and is shown at once. */
const LONGEST_EASED = 4;

/** A server and a client, which share nothing but the messages on a link. */
export class Session<G extends Game<Input>, Input> {
  readonly client: Client<G, Input>;
  /** How far corrections have moved the player, and the bots, in metres. */
  readonly moved = { player: 0, bots: 0 };
  private readonly server: Server<G, Input>;
  private readonly up = new Link<Input>();
  private readonly down = new Link<Update<Input>>();
  /** From where each is to where it is drawn. */
  private offsets: Place[];

  constructor(start: () => G, bots: Bots<G, Input>, carryOn: (input: Input) => Input) {
    this.server = new Server(start(), bots);
    this.client = new Client(start(), carryOn);
    this.offsets = this.client.game.places().map((place) => place.map(() => 0));
  }

  setRoundTrip(ticks: number): void {
    this.up.delay = Math.floor(ticks / 2);
    this.down.delay = Math.ceil(ticks / 2);
  }

  step(input: Input): void {
    const { client, server, up, down } = this;
    client.play(input);
    up.send(input);
    for (const arrived of up.receive()) down.send(server.play(arrived));
    const predicted = client.game.places();
    client.reconcile(down.receive());
    this.ease(client.isPredicting ? predicted : client.game.places());
  }

  /** Where to draw the player and each bot, so that a correction is a glide and not a jump. */
  shown(): Place[] {
    return this.client.game.places().map((place, who) => add(place, nth(this.offsets, who), 1));
  }

  /** Where the server last had them, if that is in the past. */
  ghosts(): Place[] {
    const { latest, isPredicting } = this.client;
    return isPredicting && this.down.delay > 0 ? (latest?.places ?? []) : [];
  }

  free(): void {
    this.server.free();
    this.client.game.free();
  }

  private ease(predicted: Place[]): void {
    this.offsets = this.client.game.places().map((place, who) => {
      const error = add(nth(predicted, who), place, -1);
      const distance = Math.hypot(...error);
      this.moved[who === 0 ? "player" : "bots"] += distance;
      if (distance > LONGEST_EASED) return place.map(() => 0);
      return add(error, nth(this.offsets, who), EASING);
    });
  }
}

/** `a + factor · b` */
function add(a: Place, b: Place, factor: number): Place {
  return a.map((value, axis) => value + factor * nth(b, axis));
}
