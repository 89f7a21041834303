// The platformer's rules. The server and the client both run them.

import { Tile, vec, type Character, type Vector } from "springald/2d/deferred";
import { nth } from "../net/game.js";
import { DT } from "../scene.js";
import type { Platformer } from "./game.js";
import { CHECKPOINTS, CRATE, GEM, GOAL, ICE, PICKUPS, POSTS } from "./level.js";
import { SOLID, SPIKES, liftAt } from "./level.js";

export const BURST_TICKS = 28;
const VICTORY_TICKS = 240;
const RELOAD_TICKS = 12;
const RUN = 8;
const JUMP = 16;
/** A jump is cut to this speed when its button is let go. */
const HOP = 8;
const WALL_SLIDE = 3.5;
const DRONE_HEALTH = 3;
const DRONE_SPEED = 2.5;
const SIGHT = 9;
const UP = { x: 0, y: 1 };
const RIGHT = { x: 1, y: 0 };

/** What the hero or a drone does in one tick. */
export interface Input {
  /** Each from −1 to 1. Up holds a jump, and down drops through a plank. */
  x: number;
  y: number;
  /** Only on the tick that the button goes down. */
  jump: boolean;
  fire: boolean;
}

export const IDLE: Input = { x: 0, y: 0, jump: false, fire: false };

export function carryOn(input: Input): Input {
  return { ...input, jump: false, fire: false };
}

/** One try at the course, which starts on `tick`. */
export function newRun(tick: number) {
  return {
    startedAt: tick,
    /** 0 until the goal is reached. */
    wonAt: 0,
    checkpoint: 0,
    gems: 0,
    falls: 0,
    facing: 1,
    /** The tick on which the blaster can next fire. */
    ready: 0,
    drones: POSTS.map(() => ({ health: DRONE_HEALTH, hurtAt: -1000 })),
  };
}

export function play(game: Platformer, inputs: readonly Input[]): void {
  const { world, data } = game;
  world.moveTo(game.ids.lift, { position: liftAt(++data.tick) }, DT);
  data.bursts = data.bursts.filter(({ tick }) => data.tick - tick < BURST_TICKS);
  const input = data.run.wonAt > 0 ? IDLE : nth(inputs, 0);
  run(game, input);
  if (input.fire) shoot(game);
  for (const { entity, drone } of game.living()) hover(game, entity, drone, inputs[entity] ?? IDLE);
  flyBolts(game);
  collect(game);
  world.endTick();
  referee(game);
}

/** Ice has little grip. One timer forgives a late or early jump, off the ground or off a wall. */
function run({ hero, jump, world, data }: Platformer, input: Input): void {
  const { ground, wall } = hero;
  const grip = ground === null ? 45 : ground.surface.material === ICE ? 7 : 80;
  hero.driveAlong(RIGHT, RUN * input.x, grip, DT);
  if (input.x !== 0) data.run.facing = Math.sign(input.x);

  const footing = jump.step(ground ? UP : wall?.normal, input.jump);
  const rise = hero.speedAlong(UP);
  if (footing) {
    if (footing.y < 0.5) hero.jumpOff(footing, RUN);
    hero.jump(JUMP);
  } else if (wall && rise < -WALL_SLIDE) hero.setSpeedAlong(UP, -WALL_SLIDE);
  else if (input.y <= 0 && rise > HOP) hero.setSpeedAlong(UP, HOP);

  if (input.y < 0) hero.dropThrough();
  hero.step(world, DT);
}

export function canSee({ world, hero }: Platformer, { center }: Character): boolean {
  const isNear = vec.length(vec.subtract(center, hero.center)) < SIGHT;
  return isNear && world.lineOfSight(hero.center, center, { layers: SOLID });
}

/** The hero's bolts curve toward a drone that is ahead and in sight. */
function shoot(game: Platformer): void {
  const { run, tick } = game.data;
  if (tick < run.ready) return;
  run.ready = tick + RELOAD_TICKS;
  const position = game.hero.center;
  const prey = game
    .living()
    .find(({ drone }) => (drone.center.x - position.x) * run.facing > 0 && canSee(game, drone));
  const homing = prey ? { target: prey.entity, turnRate: 5 } : null;
  const bolt = { position, velocity: vec.scale(RIGHT, 20 * run.facing), homing };
  game.bolts.spawn({ ...bolt, radius: 0.12, lifetime: 32, layers: SOLID, shooter: 0 });
}

function hover(game: Platformer, entity: number, drone: Character, input: Input): void {
  drone.driveAlong(RIGHT, DRONE_SPEED * input.x, 12, DT);
  drone.driveAlong(UP, DRONE_SPEED * input.y, 12, DT);
  drone.step(game.world, DT);
  const toward = input.fire && vec.normalize(vec.subtract(game.hero.center, drone.center));
  if (!toward) return;
  const bolt = { position: drone.center, velocity: vec.scale(toward, 6), radius: 0.15 };
  game.bolts.spawn({ ...bolt, lifetime: 130, layers: SOLID, shooter: entity, data: entity });
}

/** A drone's bolt sends the hero back. The hero's hurts a drone, or breaks a crate. */
function flyBolts(game: Platformer): void {
  const { forces, world, hero, bolts } = game;
  const drones = game.living().map(({ entity, drone }) => ({ ...drone.solid, entity }));
  const hitboxes = [{ ...hero.solid, entity: 0 }, ...drones];
  for (const { impact, data: shooter } of bolts.step({ forces, world, hitboxes }, 0, DT).hits) {
    const { entity, part, material, point } = impact;
    burst(game, point, material);
    if (entity === 0) sendBack(game);
    if (shooter !== 0) continue;
    if (entity !== null) hurtDrone(game, entity - 1);
    const place = material === CRATE && part !== null && world.placeOf(game.ids.map, part);
    if (place) world.setTile(game.ids.map, place, Tile.EMPTY);
  }
}

function hurtDrone(game: Platformer, index: number): void {
  const drone = nth(game.data.run.drones, index);
  drone.hurtAt = game.data.tick;
  if (--drone.health === 0) burst(game, nth(game.drones, index).center, SPIKES);
}

function collect(game: Platformer): void {
  const { world, hero, data } = game;
  for (const touch of world.overlap({ center: hero.center, radius: 0.5, layers: PICKUPS })) {
    const { object, material } = touch.surface;
    world.remove(object);
    burst(game, touch.point, GEM);
    if (material === GOAL) data.run.wonAt = data.tick;
    else data.run.gems++;
  }
}

/** Keeps the checkpoint, punishes a fall, and starts the next run. */
function referee(game: Platformer): void {
  const { hero, data } = game;
  const { feet, ground } = hero;
  const next = CHECKPOINTS[data.run.checkpoint + 1];
  if (next && ground && feet.x > next.x - 0.5) data.run.checkpoint++;
  if (feet.y < -3 || ground?.surface.material === SPIKES || hero.isCrushed) sendBack(game);
  if (data.run.wonAt === 0 || data.tick - data.run.wonAt < VICTORY_TICKS) return;

  data.run = newRun(data.tick);
  game.world.copyFrom(game.untouched);
  game.world.setPose(game.ids.lift, { position: liftAt(data.tick) });
  toCheckpoint(game);
}

function sendBack(game: Platformer): void {
  if (game.data.run.wonAt > 0) return;
  burst(game, game.hero.center, SPIKES);
  game.data.run.falls++;
  toCheckpoint(game);
}

function toCheckpoint({ hero, jump, bolts, data }: Platformer): void {
  hero.teleport(nth(CHECKPOINTS, data.run.checkpoint));
  hero.setVelocity([0, 0]);
  jump.clear();
  bolts.clear();
}

function burst({ data }: Platformer, at: Vector, material: number): void {
  data.bursts.push({ at, tick: data.tick, material });
}
