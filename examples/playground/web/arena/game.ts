// The arena's state.

import { Ballistics, Character, HitboxIndex, JumpTimer } from "springald/3d/deferred";
import { Swarm, World, checksum, type Vector } from "springald/3d/deferred";
import { nth, numbersOf, type Game, type Place } from "../net/game.js";
import { MEDKITS, SPAWNS, build } from "./level.js";
import { FULL_HEALTH, play, type Input } from "./rules.js";
import { WEAPONS, type WeaponName } from "./weapons.js";

export interface Fighter {
  health: number;
  score: number;
  facing: { x: number; z: number };
  /** The tick on which each weapon can next fire. */
  ready: Record<WeaponName, number>;
  /** The tick on which it was last hurt, and who last did it. */
  hurtAt: number;
  hurtBy: number;
}

/** Something to draw for a moment. It is state, so a rollback takes back one that never happened. */
export interface Flash {
  at: Vector;
  tick: number;
  /** Of a blast; 0 for sparks. */
  radius: number;
}

function arm(weapon: WeaponName) {
  const forces = new Ballistics({ gravity: [0, -WEAPONS[weapon].gravity, 0] });
  return { forces, swarm: new Swarm() };
}

export class Arena implements Game<Input> {
  readonly world = new World();
  readonly machines = build(this.world);
  readonly bodies = SPAWNS.map((feet) => new Character(feet, { radius: 0.45, gravity: 24 }));
  readonly jumps = SPAWNS.map(() => new JumpTimer({ coyoteTicks: 6, bufferTicks: 6 }));
  readonly arms = { rifle: arm("rifle"), grenade: arm("grenade"), rocket: arm("rocket") };
  readonly hitboxes = new HitboxIndex();
  readonly states = [
    this.world,
    ...this.bodies,
    ...this.jumps,
    ...Object.values(this.arms).map(({ swarm }) => swarm),
  ];
  data = {
    tick: 0,
    /** Who has won this match, or −1, and when. */
    winner: -1,
    wonAt: 0,
    fighters: SPAWNS.map((_, who): Fighter => ({
      health: FULL_HEALTH,
      score: 0,
      facing: { x: 0, z: -1 },
      ready: { rifle: 0, grenade: 0, rocket: 0 },
      hurtAt: -1000,
      hurtBy: who,
    })),
    /** The tick on which each is next there. */
    medkits: MEDKITS.map(() => 0),
    flashes: [] as Flash[],
  };

  body(who: number): Character {
    return nth(this.bodies, who);
  }

  fighter(who: number): Fighter {
    return nth(this.data.fighters, who);
  }

  living(): number[] {
    return this.data.fighters.flatMap(({ health }, who) => (health > 0 ? [who] : []));
  }

  play(inputs: readonly Input[]): void {
    play(this, inputs);
  }

  checksum(): bigint {
    return checksum(this.states, numbersOf(this.data));
  }

  places(): Place[] {
    return this.bodies.map(({ feet: { x, y, z } }) => [x, y, z]);
  }

  free(): void {
    const forces = Object.values(this.arms).map((each) => each.forces);
    for (const handle of [...this.states, ...forces, this.hitboxes]) handle.free();
  }
}
