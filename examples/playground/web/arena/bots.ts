// The bots' minds, which run on the server alone.

import { Rng, vec, type Vector } from "springald/3d/deferred";
import type { Bots } from "../net/game.js";
import type { Arena } from "./game.js";
import { SPAWNS } from "./level.js";
import { IDLE, carryOn, type Input } from "./rules.js";
import { aim, type Shot } from "./weapons.js";

/** Each bot makes up its mind once in so many ticks. */
const THINK_TICKS = 24;
/** They hold their fire for so long at first, while the player finds the keys. */
const TRUCE_TICKS = 120;
/** Of a run. */
const PACE = 0.6;
/** The distance that they like to fight at. */
const RANGE = 7;

/** A level direction, or none. */
export function level({ x, z }: Vector): Vector {
  return vec.normalize([x, 0, z]) ?? { x: 0, y: 0, z: 0 };
}

/** Whoever else alive is nearest to a point. */
export function nearestFoe(game: Arena, who: number, point: Vector): number | undefined {
  const distance = (other: number) => vec.length(vec.subtract(game.body(other).center, point));
  const others = game.living().filter((other) => other !== who);
  return others.sort((a, b) => distance(a) - distance(b))[0];
}

export class ArenaBots implements Bots<Arena, Input> {
  private readonly rng = new Rng(7);
  private inputs = SPAWNS.slice(1).map(() => IDLE);

  think(game: Arena): Input[] {
    this.inputs = this.inputs.map((last, bot) => {
      const isDue = (game.data.tick + 6 * bot) % THINK_TICKS === 0;
      return isDue ? this.decide(game, bot + 1) : carryOn(last);
    });
    return this.inputs;
  }

  free(): void {
    this.rng.free();
  }

  /** Circles the nearest foe, hops over what is in the way, and keeps off the edge. */
  private decide(game: Arena, who: number): Input {
    const { center, wall } = game.body(who);
    const foe = nearestFoe(game, who, center);
    if (foe === undefined || game.fighter(who).health === 0) return IDLE;
    const apart = vec.subtract(game.body(foe).center, center);
    const facing = level(apart);
    const closing = vec.scale(facing, vec.length(apart) > RANGE ? 1.2 : -0.4);
    const side = (Math.floor(game.data.tick / 150) + who) % 2 === 0 ? 1 : -1;
    const wish = vec.add(closing, [side * facing.z, 0, -side * facing.x]);
    let heading = level(this.rng.spread(vec.add(wish, wall?.normal ?? [0, 0, 0]), 0.5));
    const ahead = vec.add(center, vec.scale(heading, 3));
    if (game.world.lineOfSight(ahead, vec.add(ahead, [0, -6, 0])))
      heading = level(vec.scale(center, -1));
    const jump = wall !== null || this.rng.unit() < 0.06;
    const shot = game.data.tick < TRUCE_TICKS ? null : this.attack(game, who, foe);
    return { walk: vec.scale(heading, PACE), facing, jump, shot };
  }

  /** A grenade for a foe behind cover, and mostly the rifle for one in the open. */
  private attack(game: Arena, who: number, foe: number): Shot | null {
    const { center, feet, velocity } = game.body(foe);
    const luck = this.rng.unit();
    const isSeen = game.world.lineOfSight(game.body(who).center, center);
    if (luck < (isSeen ? 0.15 : 0.3)) return aim(game, who, "grenade", { position: center });
    if (!isSeen || luck > 0.9) return null;
    const shot =
      luck < 0.35
        ? aim(game, who, "rocket", { position: feet })
        : aim(game, who, "rifle", { position: center, velocity });
    return { ...shot, direction: this.rng.spread(shot.direction, 0.08) };
  }
}
