// The drones' minds, which run on the server alone.

import { Rng, vec } from "springald/2d/deferred";
import { nth, type Bots } from "../net/game.js";
import type { Platformer } from "./game.js";
import { POSTS } from "./level.js";
import { IDLE, canSee, carryOn, type Input } from "./rules.js";

/** Each drone makes up its mind once in so many ticks. */
const THINK_TICKS = 44;

export class Drones implements Bots<Platformer, Input> {
  private readonly rng = new Rng(3);
  private inputs = POSTS.map(() => IDLE);

  /** Each darts about its post, and now and then fires at a hero that it can see. */
  think(game: Platformer): Input[] {
    const { rng } = this;
    this.inputs = this.inputs.map((last, index) => {
      if ((game.data.tick + 11 * index) % THINK_TICKS !== 0) return carryOn(last);
      const drone = nth(game.drones, index);
      const whim = vec.add(nth(POSTS, index), [rng.between(-2.5, 2.5), rng.between(-0.7, 0.7)]);
      const heading = vec.normalize(vec.subtract(whim, drone.center));
      return { ...IDLE, ...heading, fire: rng.unit() < 0.6 && canSee(game, drone) };
    });
    return this.inputs;
  }

  free(): void {
    this.rng.free();
  }
}
