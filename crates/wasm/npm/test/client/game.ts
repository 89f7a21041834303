// The match of `crates/twin/src/server/game.rs`, line for line. It is typed as 3D, and runs on either entry point.

import type * as Springald from "springald/3d";
import type { Character, Hitbox, Impact, JumpTimer, Pose, Vector, World } from "springald/3d";

export type Library = typeof Springald;

/** What differs between 2D and 3D. */
export interface Arena {
  origin: Vector;
  spin(angle: number): Springald.Spin;
  turned(pose: Pose, angle: number): Pose;
  steer(body: Character, heading: Vector, isJumping: boolean): void;
  /** Returns what moves, edits and asks about that level in each tick. */
  build(world: World, files: Uint8Array[]): (world: World, tick: number) => unknown;
}

export interface Snapshot {
  tick: number;
  world: number[];
  players: { body: number[]; jump: number[]; health: number }[];
  swarm: number[];
  arrow: number[];
  rng: number[];
  log: string;
}

interface Player {
  body: Character;
  jump: JumpTimer;
  health: number;
}

const { fround } = Math;
const DT = fround(1 / 60);
const WOOD = 1;
const PLATFORMS = 1 << 1;
const [PELLET, GRENADE, ROCKET] = [1, 2, 3];

/** An answer as `answers.rs` folds one. */
function parts(answer: unknown): Springald.Summable {
  if (answer === null) return -1;
  if (typeof answer === "boolean") return answer;
  if (typeof answer === "number") return Float64Array.of(answer);
  if (typeof answer === "string") return new TextEncoder().encode(answer);
  if (Array.isArray(answer)) return answer.map(parts);
  if (ArrayBuffer.isView(answer)) return Float64Array.from(answer as Float32Array);
  const fields = Object.entries(answer as object).sort(([a], [b]) => (a < b ? -1 : 1));
  return fields.map(([, value]) => parts(value));
}

export function gameOn(library: Library, arena: Arena, files: Uint8Array[]) {
  const { Character, OnImpact, Round, shapes, vec } = library;
  const { origin } = arena;
  const of = (x: number, y: number, z: number): Vector => vec.scale({ x, y, z }, 1);
  const at = (x: number, y: number, z: number): Vector => vec.add(origin, of(x, y, z));
  const forces = new library.Ballistics({ drag: { law: 0.47, area: 0.002 } });
  const hitboxes = new library.HitboxIndex();
  /** What the match has seen happen, to show that it is no quiet one. */
  const seen = new Set<string>();

  const level = new library.World();
  const block = (half: Vector, position: Vector, options: Springald.ObjectOptions = {}) =>
    level.insert(shapes.cuboid(of(0, 0, 0), half), { ...options, pose: { position } });
  level.remove(block(of(1, 1, 1), of(0, 0, 0)));
  block(of(14, 1, 14), at(0, -1, 0));
  block(of(0.05, 0.4, 9), at(3, 1.6, 0), { material: WOOD });
  block(of(2, 0.05, 9), at(-3, 0.7, 0), { layers: PLATFORMS });
  block(of(1, 0.1, 9), at(6, 0, 0), { conveyor: of(-1, 0, 0.5) });
  level.insert(shapes.sphere(of(0, -0.4, 0), 0.5), { pose: { position: at(-6, 0, 1), scale: 2 } });
  level.insert(shapes.capsule(at(1, 2.6, -5), at(4, 2.8, 5), 0.3));
  const door = block(of(0.1, 1, 2), at(9, 1, 0));
  const lift = block(of(1.5, 0.1, 6), at(-9, 0, 0));
  const turntable = block(of(1.5, 0.1, 1.5), at(0, 5, 0));
  const playArena = arena.build(level, files);

  function rule(impact: Impact, data: number): Springald.OnImpact {
    if (data === GRENADE) return OnImpact.bounce(0.4, 0.6);
    if (data === ROCKET) return OnImpact.STOP;
    if (impact.material === WOOD) return { ...OnImpact.pierce(300), sheetThickness: 0.02 };
    return { ...OnImpact.ricochet(0.5, 0.7, 0.1), pierce: 9000 };
  }

  class Game {
    tick = 0;
    world = level.clone();
    players: Player[] = [0, 1, 2].map((place) => ({
      body: new Character(at(place, 0, 0), { oneWayLayers: PLATFORMS, stepHeight: 0.4 }),
      jump: new library.JumpTimer({ coyoteTicks: 6, bufferTicks: 4 }),
      health: 100,
    }));
    swarm = new library.Swarm();
    arrow = new Round({ position: at(0, 3, 0), velocity: of(0, 0, 0), radius: 0.1 });
    rng = new library.Rng(7);
    log = 0n;

    checksum(): bigint {
      const { tick, world, players, swarm, arrow, rng, log } = this;
      const each = players.map(({ body, jump, health }) => [body, jump, Float32Array.of(health)]);
      return library.checksum(tick, world, players.length, each, swarm, arrow, rng, log);
    }

    copyFrom(source: Game): void {
      this.tick = source.tick;
      this.log = source.log;
      this.world.copyFrom(source.world);
      this.swarm.copyFrom(source.swarm);
      this.arrow.copyFrom(source.arrow);
      this.rng.copyFrom(source.rng);
      this.players.forEach((player, place) => {
        player.body.copyFrom(source.player(place).body);
        player.jump.copyFrom(source.player(place).jump);
        player.health = source.player(place).health;
      });
    }

    snapshot(): Snapshot {
      const bytes = (state: Springald.State) => [...state.save()];
      return {
        tick: this.tick,
        world: bytes(this.world),
        players: this.players.map(({ body, jump, health }) => {
          return { body: bytes(body), jump: bytes(jump), health };
        }),
        swarm: bytes(this.swarm),
        arrow: bytes(this.arrow),
        rng: bytes(this.rng),
        log: String(this.log),
      };
    }

    join(snapshot: Snapshot): void {
      this.tick = snapshot.tick;
      this.log = BigInt(snapshot.log);
      this.world = library.World.load(Uint8Array.from(snapshot.world));
      this.swarm.restore(Uint8Array.from(snapshot.swarm).buffer);
      this.arrow = Round.load(Uint8Array.from(snapshot.arrow));
      this.rng = library.Rng.load(Uint8Array.from(snapshot.rng));
      this.players = snapshot.players.map(({ body, jump, health }) => ({
        body: Character.load(Uint8Array.from(body)),
        jump: library.JumpTimer.load(Uint8Array.from(jump)),
        health,
      }));
    }

    play(inputs: number[]): void {
      this.moveMachines();
      hitboxes.update(this.walk(inputs));
      inputs.forEach((input, place) => {
        this.shoot(place, input);
      });
      this.fly();
      this.look();
      this.world.endTick();
      this.tick++;
    }

    get time(): number {
      return fround(this.tick * DT);
    }

    player(place: number): Player {
      const player = this.players[place];
      if (player === undefined) throw new Error(`there is no player ${place}`);
      return player;
    }

    note(answer: unknown): void {
      this.log = library.checksum(this.log, parts(answer));
    }

    moveMachines(): void {
      const swing = library.sin(this.time);
      this.world.moveTo(door, arena.turned({ position: at(9, 1, 0) }, swing), DT);
      this.world.moveTo(lift, { position: at(-9, swing, 0) }, DT);
      this.world.moveBy(turntable, { pivot: at(0, 5, 0), turn: arena.spin(0.02) }, DT);
      forces.setWind(vec.scale(of(swing, 0, 2), 9));
      this.note(playArena(this.world, this.tick));
    }

    walk(inputs: number[]): Hitbox[] {
      inputs.forEach((input, place) => {
        const player = this.player(place);
        const { body, jump } = player;
        if (player.health <= 0 || vec.length(vec.subtract(body.feet, origin)) > 18) {
          if (player.health <= 0) seen.add("death");
          body.teleport(at(this.rng.between(-9, 9), 3, 0));
          body.setVelocity(of(0, 0, 0));
          jump.clear();
          player.health = this.rng.int(80, 120);
        }
        const isJumping = jump.step(body.ground?.normal, (input & (1 << 8)) !== 0) !== null;
        const angle = (input & 255) / 32;
        arena.steer(body, of(library.cos(angle), 0, library.sin(angle)), isJumping);
        body.crouch((input & 15) === 0);
        body.fly((input & 63) === 1);
        if (input & (1 << 9)) body.dropThrough();
      });
      const bodies = this.players.map(({ body }) => body);
      const before = bodies.map((body) => {
        return { body, solid: body.solid, feet: body.feet, center: body.center };
      });
      const crowd = bodies.map((body, place) =>
        place === 0 && this.tick % 600 < 100 ? null : body,
      );
      if (this.tick % 600 < 300) library.stepCrowd(crowd, this.world, DT);
      else for (const body of bodies) body.step(this.world, DT);

      const swing = { pivot: origin, turn: arena.spin(0.01), shift: of(0.1, 0, 0) };
      const paddle = { center: at(5, 3, 0), radius: 1, material: WOOD, layers: PLATFORMS };
      const list: Hitbox[] = [
        { entity: 8, center: origin, halfExtents: of(1, 4, 9), isTrigger: true },
        { entity: 9, ...paddle, hits: "everyTime", movingBy: swing },
      ];
      before.forEach(({ body, solid, feet, center }, entity) => {
        const head = { entity, center: of(0.1, 1, 0), radius: 0.2, tag: 1 };
        const movingTo = { ...head, pose: arena.turned({ position: body.center }, 0.1) };
        const motion =
          entity === 0 ? { motion: vec.subtract(body.feet, feet) } : { movingTo: body.solid };
        list.push({ entity, ...solid, ...motion });
        list.push({ ...head, pose: { position: center }, movingTo, hits: "oncePerTag" });
        if (body.ground?.surface.object === lift) seen.add("ride");
        this.note([
          [body.feet, body.center, body.up, body.velocity, body.worldVelocity, body.cameraOffset],
          [body.ground, body.wall, body.ceiling, body.walls, body.height, body.landingSpeed],
          [body.isOnGround, body.isCrouching, body.isFlying, body.isCrushed],
        ]);
      });
      return list;
    }

    shoot(shooter: number, input: number): void {
      const isPressed = (bit: number) => (input & (1 << bit)) !== 0;
      const { world, swarm, rng, time } = this;
      const foe = (shooter + 1) % this.players.length;
      const { body } = this.player(shooter);
      const other = this.player(foe).body;
      const position = body.center;
      const aim = vec.normalize(vec.subtract(other.center, position));
      if (aim === null) return;
      const scene = { forces, world, hitboxes, onImpact: rule };
      const gun: Springald.Gun = {
        ...{ pivot: position, muzzleSpeed: 11, elevationLimits: [-0.2, 1.3] },
        ...{ velocity: body.worldVelocity, inheritance: 0.25, muzzleOffset: of(0.4, 0.1, 0.1) },
        ...{ mass: 0.4, dragScale: 2, radius: 0.05, layers: ~PLATFORMS },
      };

      if (isPressed(10)) {
        const bullet = new Round({ position, velocity: vec.scale(aim, 700), mass: 0.01, shooter });
        this.note(bullet.hitscan(scene, 60));
        const laser = { start: position, end: other.center, radius: 0.1 };
        this.note(library.hitscan(laser, world, hitboxes, shooter));
      }
      for (let pellets = isPressed(11) ? 7 : 0; pellets > 0; pellets--) {
        const velocity = rng.spread(vec.scale(aim, 90), 0.2);
        swarm.spawn({ position, velocity, mass: 0.01, lifetime: 200, shooter, data: PELLET });
      }
      if (isPressed(12)) {
        const solver = { forces, dt: DT, startTime: time, maxTime: 5 };
        const target = { position: other.center, velocity: other.velocity, radius: 0.3 };
        const verdict = rng.bool()
          ? library.solve({ ...solver, preferredLoft: "high", world }, gun, target)
          : library.solve({ ...solver, loft: "low", tolerance: 0.05 }, gun, target);
        seen.add(verdict.ok ? "shot" : verdict.reason);
        this.note({ ...verdict, round: [] });
        if (verdict.ok) {
          const grenade = { ...verdict.round, lifetime: 150, shooter, data: GRENADE };
          const { ticks, points, ...flight } = new Round(grenade).preview(scene, time, DT, 90);
          this.note([flight, ticks, points]);
          swarm.spawn(grenade);
        }
      }
      if (isPressed(13)) {
        const homing =
          rng.unit() < 0.5 ? { target: foe, turnRate: 3 } : { target: 77, turnRate: 3, gain: 4 };
        const launch = library.fire(gun, aim, 10);
        const rocket = new Round({ ...launch, homing, proximity: 0.5, shooter, data: ROCKET });
        this.note(rocket.clearMuzzle(position, scene));
        swarm.spawn(rocket);
      }
      if (isPressed(14)) {
        this.arrow.update({ position, velocity: vec.scale(aim, rng.split().between(5, 9)) });
      }
      const [oldest] = swarm.ids();
      if (oldest !== undefined && isPressed(15)) {
        if (rng.nextU64() % 2n === 0n) swarm.remove(oldest);
        else swarm.update(oldest, { velocity: aim, homing: null });
      }
    }

    fly(): void {
      const { world, swarm, time } = this;
      const scene = { forces, world, hitboxes };
      this.note(this.arrow.step({ ...scene, onImpact: OnImpact.bounce(0.5, 0.3) }, time, DT));

      const bounds = { min: at(-40, -40, -40), max: at(40, 40, 40) };
      swarm.retarget("reacquire", hitboxes);
      const { hits, expiries } = swarm.step({ ...scene, bounds, onImpact: rule }, time, DT);
      this.note([hits, expiries]);
      for (const { impact } of hits) seen.add(impact.outcome);
      for (const { status } of expiries) seen.add(status);

      const rockets = hits.filter(({ data }) => data === ROCKET);
      const grenades = expiries.filter(({ data }) => data === GRENADE);
      const blasts = [
        ...rockets.map(({ impact }) => ({
          ...{ center: impact.position, radius: 4, normal: impact.normal, knockback: 6 },
          ...{ lift: 0.5, moment: impact.fraction, falloff: { linear: 0.25 } },
        })),
        ...grenades.map(({ position }) => ({
          ...{ center: position, radius: 6, samples: 9, knockback: 9, targets: ~PLATFORMS },
          ...{ cover: { except: door }, falloff: { inverseSquare: 3 } },
        })),
      ];
      for (const victim of blasts.flatMap((blast) => library.victims(blast, world, hitboxes))) {
        this.note(victim);
        const player = this.players[victim.entity];
        if (player === undefined) continue;
        player.health = fround(player.health - fround(40 * victim.multiplier));
        player.body.setVelocity(vec.add(player.body.velocity, victim.impulse));
      }
    }

    look(): void {
      const { world, swarm } = this;
      const start = this.player(0).body.center;
      const other = this.player(1).body.center;
      const end = vec.add(other, of(3, -4, 1));
      const probe = { center: start, radius: 2, layers: ~PLATFORMS, moment: 0.5 };
      this.note([
        world.lineOfSight(start, other),
        world.raycast(start, end),
        world.cast({ start, end, radius: 0.2, halfAxis: of(0.1, 0.3, 0), moments: [0.25, 1] }),
        world.castAll({ start, end, exits: true }),
        [world.overlap(probe), world.closest(probe)],
        [swarm.positions(), swarm.velocities(), swarm.data()],
        library.atan2(vec.dot(start, other), start.x),
      ]);
    }
  }

  return { Game, seen };
}
