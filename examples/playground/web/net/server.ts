import { save, type Bots, type Game, type Place, type Snapshot } from "./game.js";

/** What the server says of each tick. */
export interface Update<Input> {
  bots: Input[];
  checksum: bigint;
  snapshot: Snapshot;
  places: Place[];
}

/** The game that counts. It plays a tick for each of the player's inputs, as that arrives. */
export class Server<G extends Game<Input>, Input> {
  constructor(
    private readonly game: G,
    private readonly bots: Bots<G, Input>,
  ) {}

  play(input: Input): Update<Input> {
    const { game } = this;
    const bots = this.bots.think(game);
    game.play([input, ...bots]);
    return { bots, checksum: game.checksum(), snapshot: save(game), places: game.places() };
  }

  free(): void {
    this.game.free();
    this.bots.free();
  }
}
