// The arena's rules. The server and the client both run them.

import { vec, victims, type Hitbox, type Vector } from "springald/3d/deferred";
import { nth } from "../net/game.js";
import { DT } from "../scene.js";
import type { Arena } from "./game.js";
import { MEDKITS, SPAWNS, moveMachines } from "./level.js";
import { WEAPONS, WEAPON_NAMES, roundOf, type Shot, type WeaponName } from "./weapons.js";

export const FULL_HEALTH = 100;
export const WINNING_SCORE = 8;
export const FLASH_TICKS = 30;
export const RESPAWN_TICKS = 100;
/** From a shot with one weapon to a shot with another. */
const SWAP_TICKS = 12;
const MEDKIT_TICKS = 600;
const VICTORY_TICKS = 240;
/** For so long, a fall counts for whoever last hurt the faller. */
const CREDIT_TICKS = 240;
/** The player is outnumbered, so damage to it is divided by this. */
const ARMOUR = 1.6;
const RUN = 7;
const JUMP = 9;
const DEEPEST = -9;

/** What a fighter does in one tick. */
export interface Input {
  /** Of length 1 at most. */
  walk: { x: number; z: number };
  facing: { x: number; z: number };
  jump: boolean;
  shot: Shot | null;
}

export const IDLE: Input = {
  walk: { x: 0, z: 0 },
  facing: { x: 0, z: 1 },
  jump: false,
  shot: null,
};

export function carryOn(input: Input): Input {
  return { ...input, jump: false, shot: null };
}

export function play(game: Arena, inputs: readonly Input[]): void {
  const { data, world } = game;
  moveMachines(world, game.machines, ++data.tick);
  data.flashes = data.flashes.filter(({ tick }) => data.tick - tick < FLASH_TICKS);
  const living = game.living();
  for (const who of living) shoot(game, who, inputs[who]?.shot ?? null);
  game.hitboxes.update(living.map((who) => walk(game, who, inputs[who] ?? IDLE)));
  for (const weapon of WEAPON_NAMES) fly(game, weapon);
  for (const who of living) heal(game, who);
  referee(game);
  world.endTick();
}

/** Moves a fighter, and returns its hitbox for the tick. */
function walk(game: Arena, who: number, input: Input): Hitbox {
  const body = game.body(who);
  const { solid, feet, ground } = body;
  const grip = ground ? 60 : 14;
  body.driveAlong([1, 0, 0], RUN * input.walk.x, grip, DT);
  body.driveAlong([0, 0, 1], RUN * input.walk.z, grip, DT);
  if (nth(game.jumps, who).step(ground?.normal, input.jump)) body.jump(JUMP);
  body.step(game.world, DT);
  game.fighter(who).facing = input.facing;
  if (feet.y < DEEPEST || body.isCrushed) fall(game, who);
  return { ...solid, entity: who, motion: vec.subtract(body.feet, feet) };
}

function shoot(game: Arena, who: number, shot: Shot | null): void {
  const { ready } = game.fighter(who);
  if (shot === null || game.data.tick < ready[shot.weapon]) return;
  for (const weapon of WEAPON_NAMES)
    ready[weapon] = Math.max(ready[weapon], game.data.tick + SWAP_TICKS);
  ready[shot.weapon] = game.data.tick + WEAPONS[shot.weapon].reload;
  game.arms[shot.weapon].swarm.spawn(roundOf(game, who, shot));
}

/** Bullets hurt all that they pass through. The others go off when they stop or run out. */
function fly(game: Arena, weapon: WeaponName): void {
  const { world, hitboxes, data } = game;
  const { forces, swarm } = game.arms[weapon];
  const { onImpact, damage, blast } = WEAPONS[weapon];
  const { hits, expiries } = swarm.step({ forces, world, hitboxes, onImpact }, 0, DT);
  for (const { impact, data: shooter } of hits) {
    if (blast === undefined) {
      data.flashes.push({ at: impact.point, tick: data.tick, radius: 0 });
      if (impact.entity !== null) hurt(game, impact.entity, damage, shooter);
    } else if (impact.outcome === "stopped") explode(game, weapon, impact.position, shooter);
  }
  for (const { position, data: shooter } of expiries) explode(game, weapon, position, shooter);
}

/** Walls give cover. Your own blast hurts less, and throws you as far. */
function explode(game: Arena, weapon: WeaponName, center: Vector, shooter: number): void {
  const { blast, damage } = WEAPONS[weapon];
  if (blast === undefined) return;
  game.data.flashes.push({ at: center, tick: game.data.tick, radius: blast.radius });
  for (const victim of victims({ ...blast, center }, game.world, game.hitboxes)) {
    const body = game.body(victim.entity);
    body.setVelocity(vec.add(body.velocity, victim.impulse));
    const share = victim.entity === shooter ? 0.3 : 1;
    hurt(game, victim.entity, share * damage * victim.multiplier, shooter);
  }
}

function hurt(game: Arena, who: number, damage: number, by: number): void {
  const fighter = game.fighter(who);
  if (fighter.health === 0 || damage === 0) return;
  fighter.health = Math.max(fighter.health - Math.ceil(who === 0 ? damage / ARMOUR : damage), 0);
  fighter.hurtAt = game.data.tick;
  fighter.hurtBy = by;
  if (fighter.health === 0 && by !== who && game.data.winner < 0) game.fighter(by).score++;
}

function fall(game: Arena, who: number): void {
  const { hurtAt, hurtBy } = game.fighter(who);
  hurt(game, who, Infinity, game.data.tick - hurtAt < CREDIT_TICKS ? hurtBy : who);
}

function heal(game: Arena, who: number): void {
  const { tick, medkits } = game.data;
  const fighter = game.fighter(who);
  if (fighter.health === 0 || fighter.health === FULL_HEALTH) return;
  const { center } = game.body(who);
  for (const [kit, place] of MEDKITS.entries()) {
    if (tick < nth(medkits, kit) || vec.length(vec.subtract(place, center)) > 1.2) continue;
    fighter.health = FULL_HEALTH;
    medkits[kit] = tick + MEDKIT_TICKS;
  }
}

/** Brings back the dead, names a winner, and starts the next match. */
function referee(game: Arena): void {
  const { data } = game;
  const isRestart = data.winner >= 0 && data.tick - data.wonAt >= VICTORY_TICKS;
  if (isRestart) data.winner = -1;
  for (const [who, fighter] of data.fighters.entries()) {
    if (isRestart) {
      fighter.score = 0;
      respawn(game, who, who);
    } else if (fighter.health === 0 && data.tick - fighter.hurtAt >= RESPAWN_TICKS) {
      respawn(game, who, (data.tick + who) % SPAWNS.length);
    }
    if (data.winner < 0 && fighter.score >= WINNING_SCORE) {
      data.winner = who;
      data.wonAt = data.tick;
    }
  }
}

function respawn(game: Arena, who: number, spawn: number): void {
  game.body(who).teleport(nth(SPAWNS, spawn));
  game.body(who).setVelocity([0, 0, 0]);
  Object.assign(game.fighter(who), { health: FULL_HEALTH, hurtBy: who });
}
