// Plays the server's recorded inputs, as a client that predicts wrongly and rolls back, and as one that joins late.

import type * as Plane from "springald/2d";
import { gameOn, type Arena, type Library, type Snapshot } from "./game.js";
import { plane } from "./plane.js";
import { space } from "./space.js";

interface Match {
  files: number[][];
  inputs: number[][];
  checksums: string[];
  snapshot: Snapshot;
}

export type Matches = Record<"2d" | "3d", Match>;

export interface Report {
  /** How many ticks had the server's checksum: from the start, and after joining. */
  agreed: [number, number];
  seen: string[];
  /** What the client saved at the tick of the server's snapshot. */
  snapshot: Snapshot | undefined;
}

/** Every so many ticks, the client runs ahead on stale inputs. */
const MISPREDICTION = { every: 50, ticks: 8 };

function replay(library: Library, arena: Arena, match: Match): Report {
  const { Game, seen } = gameOn(
    library,
    arena,
    match.files.map((file) => Uint8Array.from(file)),
  );
  const saved = new Game();
  let snapshot: Snapshot | undefined;
  const follow = (game: InstanceType<typeof Game>): number => {
    const first = game.tick;
    for (const inputs of match.inputs.slice(first)) {
      if (game.tick === match.snapshot.tick) snapshot ??= game.snapshot();
      if (game.tick % MISPREDICTION.every === 0) {
        saved.copyFrom(game);
        for (let ahead = 0; ahead < MISPREDICTION.ticks; ahead++) game.play(inputs);
        game.copyFrom(saved);
      }
      game.play(inputs);
      if (String(game.checksum()) !== match.checksums[game.tick - 1]) return game.tick - 1 - first;
    }
    return game.tick - first;
  };
  const late = new Game();
  late.join(match.snapshot);
  return { agreed: [follow(new Game()), follow(late)], seen: [...seen], snapshot };
}

export function replayBoth(flat: typeof Plane, solid: Library, matches: Matches) {
  return {
    "2d": replay(flat as unknown as Library, plane(flat) as unknown as Arena, matches["2d"]),
    "3d": replay(solid, space(solid), matches["3d"]),
  };
}
