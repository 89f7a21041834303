// What the netcode needs of a game, in 2D or in 3D.

/** A world, a character, a swarm or a timer, from either entry point of the package. */
interface State {
  save(): Uint8Array;
  restore(snapshot: Uint8Array): void;
}

/** Where something is. */
export type Place = readonly number[];

export interface Game<Input> {
  /** With `data`, all that a tick changes. */
  readonly states: readonly State[];
  /** The game's own: plain objects and arrays of numbers and booleans. */
  data: object;
  /** Plays a tick. The player's input comes first, and then each bot's. */
  play(inputs: readonly Input[]): void;
  checksum(): bigint;
  /** Where the player is, and then each bot. */
  places(): Place[];
  free(): void;
}

/** The bots' minds. Only the server has them, so a client cannot know what they will do. */
export interface Bots<G, Input> {
  think(game: G): Input[];
  free(): void;
}

export interface Snapshot {
  states: Uint8Array[];
  data: string;
}

export function save({ states, data }: Game<never>): Snapshot {
  return { states: states.map((state) => state.save()), data: JSON.stringify(data) };
}

export function restore(game: Game<never>, { states, data }: Snapshot): void {
  for (const [index, bytes] of states.entries()) game.states[index]?.restore(bytes);
  game.data = JSON.parse(data) as object;
}

/** Every number in a game's `data`, for its checksum. */
export function numbersOf(data: object): Float64Array {
  const numbers: number[] = [];
  const gather = (value: unknown) => {
    if (typeof value === "object" && value !== null) Object.values(value).forEach(gather);
    // JSON turns −0 into 0, and so does adding 0.
    else numbers.push(Number(value) + 0);
  };
  gather(data);
  return Float64Array.from(numbers);
}

/** The item at an index that is known to be in range. */
export function nth<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`there is no item ${index}`);
  return item;
}
