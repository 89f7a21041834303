// Turns keys and the pointer into the player's input.

import { vec, type Vector } from "springald/3d/deferred";
import { Vector3 } from "three";
import { Keys, type Binding } from "../keys.js";
import type { Stage } from "../scene.js";
import type { View3 } from "../view3.js";
import { level, nearestFoe } from "./bots.js";
import type { Arena } from "./game.js";
import type { Input } from "./rules.js";
import { aim, type WeaponName } from "./weapons.js";

const BINDINGS = {
  forward: { label: "forward", cap: "W", codes: ["KeyW", "ArrowUp"], pad: "up" },
  left: { label: "left", cap: "A", codes: ["KeyA", "ArrowLeft"], pad: "left" },
  back: { label: "back", cap: "S", codes: ["KeyS", "ArrowDown"], pad: "down" },
  right: { label: "right", cap: "D", codes: ["KeyD", "ArrowRight"], pad: "right" },
  grenade: { label: "grenade", cap: "Q", codes: ["KeyQ"] },
  rocket: { label: "rocket", cap: "E", codes: ["KeyE"] },
  rifle: { label: "rifle", cap: "F", codes: ["KeyF"] },
  jump: { label: "jump", cap: "Space", codes: ["Space"] },
} satisfies Record<string, Binding>;

/** The aim locks on to a bot within so many metres of the pointer's ray. */
const LOCK_ON = 1.2;
/** How far along that ray the aim is, if it meets nothing. */
const REACH = 34;

export class Player {
  private readonly keys: Keys<keyof typeof BINDINGS>;
  /** Where the pointer is, while it is over the scene. */
  private pointer: Pick<PointerEvent, "offsetX" | "offsetY" | "buttons"> | undefined;
  /** Set until a tick has seen it, so that the briefest click fires. */
  private isClicked = false;
  /** A finger leaves as it lifts, and its tap must still be aimed. */
  private hasLeft = false;

  constructor(
    { canvas, signal }: Stage,
    private readonly view: View3,
  ) {
    this.keys = new Keys(canvas, BINDINGS, signal);
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
      canvas.addEventListener(type, ({ offsetX, offsetY, buttons }) => {
        this.pointer = { offsetX, offsetY, buttons };
        this.isClicked ||= type === "pointerdown";
      });
    }
    canvas.addEventListener("pointerleave", () => {
      this.hasLeft = true;
    });
    canvas.addEventListener("pointerenter", () => {
      this.hasLeft = false;
    });
  }

  /** What the pointer is on. With no pointer, the nearest bot. Only the bots lead their shots. */
  target(game: Arena): Vector {
    const on = (who: number) => game.body(who).center;
    if (this.pointer === undefined) {
      const { center } = game.body(0);
      const foe = nearestFoe(game, 0, center);
      return foe === undefined ? vec.add(center, [0, 0, -6]) : on(foe);
    }
    const { ray } = this.view.pointer(this.pointer);
    const gap = (who: number) => ray.distanceToPoint(new Vector3().copy(game.body(who).center));
    const [locked] = game
      .living()
      .filter((who) => who > 0 && gap(who) < LOCK_ON)
      .sort((a, b) => gap(a) - gap(b));
    if (locked !== undefined) return on(locked);
    const end = vec.add(ray.origin, vec.scale(ray.direction, REACH));
    return game.world.raycast(ray.origin, end)?.point ?? end;
  }

  /** Call this once a tick. */
  read(game: Arena): Input {
    const { held, pressed } = this.keys.read();
    const axis = (less: keyof typeof BINDINGS, more: keyof typeof BINDINGS) =>
      Number(held.has(more)) - Number(held.has(less));
    const isFiring = this.isClicked || this.pointer?.buttons === 1;
    const { ready } = game.fighter(0);
    const isWanted = (weapon: WeaponName) =>
      (held.has(weapon) || (weapon === "rifle" && isFiring)) && ready[weapon] <= game.data.tick + 1;
    const weapon = (["rocket", "grenade", "rifle"] as const).find(isWanted);
    const target = this.target(game);
    this.isClicked = false;
    if (this.hasLeft) this.pointer = undefined;
    return {
      walk: level({ x: axis("left", "right"), y: 0, z: axis("forward", "back") }),
      facing: level(vec.subtract(target, game.body(0).center)),
      jump: pressed.has("jump"),
      shot: weapon ? aim(game, 0, weapon, { position: target }) : null,
    };
  }
}
