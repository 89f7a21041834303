import type * as wasm from "./bindings.js";
import * as check from "./check.js";
import { core } from "./core.js";
import { readSurface, type Layers, type Surface } from "./geometry.js";
import { adopt, rawOf, State } from "./handle.js";
import type { Solid } from "./hitboxes.js";
import { Answer, readNumber, send } from "./slots.js";
import { coordinates, DIMENSIONS, readVector, type Vector, type VectorLike } from "./space.js";
import { World } from "./world.js";

/** What a character is like. The defaults are for a person, in metres. */
export interface CharacterOptions {
  /** A capsule by default. In 2D, a box stands level on the very edge of a ledge. */
  shape: "capsule" | "box";
  /** Half its width: 0.3. */
  radius: number;
  /** 1.8. */
  height: number;
  /** How much of its height it keeps in a crouch: 0.6. */
  crouchFraction: number;
  /** The tallest step that it walks up: 0.35. */
  stepHeight: number;
  /** The furthest that it is pulled down to stay on the ground: 0.5. */
  snapDistance: number;
  /** The steepest ground, in radians: 45°. */
  maxSlope: number;
  /** The pull against its up: 20. */
  gravity: number;
  /** What it collides with: all. */
  layers: Layers;
  /** Which of those layers hold one-way platforms: none. */
  oneWayLayers: Layers;
  /** Whether it keeps the velocity of a lift that it leaves: true. */
  keepsGroundVelocity: boolean;
  /** How slowly `cameraOffset` shrinks, in seconds: 0.08. */
  cameraSmoothing: number;
}

export interface NewCharacterOptions extends Readonly<Partial<CharacterOptions>> {
  /** Scales the default sizes and gravity, as `CharacterOptions::scaled` does: 32 for 32 pixels to the metre. */
  readonly unitsPerMetre?: number | undefined;
  /** +Y by default. */
  readonly up?: VectorLike | undefined;
}

/** A character's ground, wall or ceiling. */
export interface CharacterContact {
  point: Vector;
  normal: Vector;
  surface: Surface;
  /** The surface's own. */
  velocity: Vector;
  impactSpeed: number;
  /** The place in the crowd of the character that it is, if it is one. */
  character: number | null;
}

const { flag, layers, real } = check;

const options = check.settings({
  shape: check.choice("capsule", "box"),
  radius: real,
  height: real,
  crouchFraction: real,
  stepHeight: real,
  snapDistance: real,
  maxSlope: real,
  gravity: real,
  layers,
  oneWayLayers: layers,
  keepsGroundVelocity: flag,
  cameraSmoothing: real,
});

const newOptions = check.all(
  check.settings({ unitsPerMetre: real }),
  options,
  check.settings({ up: coordinates }),
);

function readContact(answer: Answer): CharacterContact {
  return {
    point: readVector(answer),
    normal: readVector(answer),
    surface: readSurface(answer),
    velocity: readVector(answer),
    impactSpeed: answer.number(),
    character: answer.optional(readNumber),
  };
}

/** An upright capsule, or in 2D a box, that walks through a world. Each tick, tell it what to do, and `step` it. */
export class Character extends State {
  /** @internal */
  static override readonly kind = "Character";
  /** @internal */
  declare readonly raw: wasm.Character;

  /** A character at rest. `feet` is the middle of its underside. */
  constructor(feet: VectorLike, settings: NewCharacterOptions = {}) {
    super(send(coordinates(feet, "feet"), newOptions(settings, "options")).Character.create());
  }

  /** The character that a snapshot holds. */
  static load(snapshot: check.Bytes): Character {
    return adopt(Character, core().Character.load(check.bytes(snapshot, "snapshot")));
  }

  /** Moves it through one tick. Give the world this tick's moves first, and end its tick after. */
  step(world: World, dt: number): void {
    send(real(dt, "dt"));
    this.raw.step(rawOf(World, world, "world"));
  }

  /** Sets its level velocity, until it is set again or a wall takes from it. */
  walk(velocity: VectorLike): void {
    send(coordinates(velocity, "velocity"));
    this.raw.walk();
  }

  /** Sets its speed along up, in the air too. */
  jump(speed: number): void {
    send(real(speed, "speed"));
    this.raw.jump();
  }

  /** Replaces its own velocity, as for a dash or knockback. */
  setVelocity(velocity: VectorLike): void {
    send(coordinates(velocity, "velocity"));
    this.raw.set_velocity();
  }

  /** The verb: brings its speed along `direction` toward `speed`, by at most `acceleration · dt`. */
  driveAlong(direction: VectorLike, speed: number, acceleration: number, dt: number): void {
    const amounts = [real(speed, "speed"), real(acceleration, "acceleration"), real(dt, "dt")];
    send(coordinates(direction, "direction"), amounts);
    this.raw.drive_along();
  }

  /** The verb: leaves a surface at `speed` along its `normal`. */
  jumpOff(normal: VectorLike, speed: number): void {
    send(coordinates(normal, "normal"), real(speed, "speed"));
    this.raw.jump_off();
  }

  /** The verb: sets its speed along `direction`, and keeps the rest. */
  setSpeedAlong(direction: VectorLike, speed: number): void {
    send(coordinates(direction, "direction"), real(speed, "speed"));
    this.raw.set_speed_along();
  }

  /** The verb: its speed along `direction`. */
  speedAlong(direction: VectorLike): number {
    send(coordinates(direction, "direction"));
    return this.raw.speed_along();
  }

  /** Crouches in the next step, or stands in the first that has room. */
  crouch(isHeld: boolean): void {
    send(flag(isHeld, "isHeld"));
    this.raw.crouch();
  }

  /** In the next step, drops through the one-way platform that it stands on. */
  dropThrough(): void {
    this.raw.drop_through();
  }

  /** Switches to or from a mode with no gravity and no ground. */
  fly(isFlying: boolean): void {
    send(flag(isFlying, "isFlying"));
    this.raw.fly();
  }

  /** Puts its feet somewhere else at once. It keeps its own velocity. */
  teleport(feet: VectorLike): void {
    send(coordinates(feet, "feet"));
    this.raw.teleport();
  }

  /** Turns it about its centre, as on a small planet. */
  setUp(up: VectorLike): void {
    send(coordinates(up, "up"));
    this.raw.set_up();
  }

  /** Changes the options that are given, and keeps the others. */
  setOptions(changes: Readonly<Partial<CharacterOptions>>): void {
    send(options(changes, "changes"));
    this.raw.set_options();
  }

  get options(): CharacterOptions {
    const answer = new Answer(this.raw.options());
    return {
      shape: answer.choice(["capsule", "box"]),
      radius: answer.number(),
      height: answer.number(),
      crouchFraction: answer.number(),
      stepHeight: answer.number(),
      snapDistance: answer.number(),
      maxSlope: answer.number(),
      gravity: answer.number(),
      layers: answer.number(),
      oneWayLayers: answer.number(),
      keepsGroundVelocity: answer.flag(),
      cameraSmoothing: answer.number(),
    };
  }

  /** The middle of its underside. */
  get feet(): Vector {
    return readVector(new Answer(this.raw.feet()));
  }

  get center(): Vector {
    return readVector(new Answer(this.raw.center()));
  }

  get up(): Vector {
    return readVector(new Answer(this.raw.up()));
  }

  /** Its own velocity, relative to its ground. */
  get velocity(): Vector {
    return readVector(new Answer(this.raw.velocity()));
  }

  /** Its own velocity and its ground's together: what something that it throws should inherit. */
  get worldVelocity(): Vector {
    return readVector(new Answer(this.raw.world_velocity()));
  }

  /** Add this to a camera, and it glides over stairs. */
  get cameraOffset(): Vector {
    return readVector(new Answer(this.raw.camera_offset()));
  }

  /** As it stands or crouches. */
  get height(): number {
    return this.raw.height();
  }

  /** Its outline: `{ ...hero.solid, entity }` is a hitbox. */
  get solid(): Solid {
    const answer = new Answer(this.raw.solid());
    return answer.flag()
      ? { start: readVector(answer), end: readVector(answer), radius: answer.number() }
      : {
          center: readVector(answer),
          halfExtents: readVector(answer),
          axes: Array.from({ length: DIMENSIONS }, () => readVector(answer)),
        };
  }

  /** What it stands on. */
  get ground(): CharacterContact | null {
    return new Answer(this.raw.ground()).optional(readContact);
  }

  /** The latest of its `walls`. */
  get wall(): CharacterContact | null {
    return this.walls[0] ?? null;
  }

  /** Up to three walls and steep slopes that it pressed on or was pushed by in the last step. */
  get walls(): CharacterContact[] {
    return new Answer(this.raw.walls()).list(readContact);
  }

  /** What its head met in the last step. */
  get ceiling(): CharacterContact | null {
    return new Answer(this.raw.ceiling()).optional(readContact);
  }

  /** If it landed in the last step, how fast it came down. */
  get landingSpeed(): number | null {
    return this.raw.landing_speed() ?? null;
  }

  get isOnGround(): boolean {
    return this.raw.is_on_ground();
  }

  get isCrouching(): boolean {
    return this.raw.is_crouching();
  }

  get isFlying(): boolean {
    return this.raw.is_flying();
  }

  /** Whether the last step left it with no room. */
  get isCrushed(): boolean {
    return this.raw.is_crushed();
  }
}

/**
 * Steps characters so that they block each other, as Rust's `Crowd` does. Peers must share their order.
 * Put `null` for one who is neither to move nor to block, such as the dead: that is `Crowd::step_each`.
 */
export function stepCrowd(
  characters: readonly (Character | null)[],
  world: World,
  dt: number,
): void {
  const { length } = check.list(characters, "characters");
  const places = new Map<wasm.Character, number>();
  Array.from({ length }, (_, place) => characters[place]).forEach((character, place) => {
    if (character === null) return;
    const member = rawOf(Character, character, "characters");
    if (places.has(member))
      throw new RangeError("springald: `characters` must not hold one character twice");
    places.set(member, place);
  });
  const level = rawOf(World, world, "world");
  const module = send(real(dt, "dt"));
  module.gather_crowd(length);
  for (const [member, place] of places) member.join_crowd(place);
  module.step_crowd(level);
  for (const [member, place] of places) member.leave_crowd(place);
}
