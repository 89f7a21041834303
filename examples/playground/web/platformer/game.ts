// The platformer's state.

import { Ballistics, Character, JumpTimer, Swarm, World, checksum } from "springald/2d/deferred";
import type { Vector } from "springald/2d/deferred";
import { nth, numbersOf, type Game, type Place } from "../net/game.js";
import { CHECKPOINTS, POSTS, SOLID, build } from "./level.js";
import { newRun, play, type Input } from "./rules.js";

const HERO = { shape: "box", radius: 0.35, height: 0.95, gravity: 42, maxSlope: 0.9 } as const;

/** Something to draw for a moment. It is state, so a rollback takes back one that never happened. */
export interface Burst {
  at: Vector;
  tick: number;
  /** The material of what burst; 0 for sparks. */
  material: number;
}

export class Platformer implements Game<Input> {
  readonly world = new World();
  readonly ids = build(this.world);
  /** The world with every gem and crate in it. */
  readonly untouched = this.world.clone();
  readonly hero = new Character(nth(CHECKPOINTS, 0), { ...HERO, layers: SOLID });
  readonly jump = new JumpTimer({ coyoteTicks: 6, bufferTicks: 6 });
  readonly drones = POSTS.map((post) => {
    const drone = new Character(post, { radius: 0.45, height: 0.9, layers: SOLID });
    drone.fly(true);
    return drone;
  });
  readonly bolts = new Swarm();
  readonly forces = new Ballistics({ gravity: [0, 0] });
  readonly states = [this.world, this.hero, this.jump, this.bolts, ...this.drones];
  data = { tick: 0, run: newRun(0), bursts: [] as Burst[] };

  /** The drones that still fly. The hero is entity 0. */
  living(): { entity: number; drone: Character }[] {
    return this.drones
      .map((drone, index) => ({ entity: index + 1, drone }))
      .filter((_, index) => nth(this.data.run.drones, index).health > 0);
  }

  play(inputs: readonly Input[]): void {
    play(this, inputs);
  }

  checksum(): bigint {
    return checksum(this.states, numbersOf(this.data));
  }

  places(): Place[] {
    return [this.hero, ...this.drones].map(({ center: { x, y } }) => [x, y]);
  }

  free(): void {
    for (const handle of [...this.states, this.untouched, this.forces]) handle.free();
  }
}
