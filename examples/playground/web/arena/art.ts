// All that moves in the arena.

import type { Vector } from "springald/3d/deferred";
import { AdditiveBlending, BoxGeometry, CapsuleGeometry, Color, IcosahedronGeometry } from "three";
import { MeshBasicMaterial, Quaternion, TorusGeometry, Vector3, type Mesh } from "three";
import { nth, type Place } from "../net/game.js";
import { scatter } from "../view2.js";
import { Copies, type View3 } from "../view3.js";
import { addFort } from "./fort.js";
import type { Arena, Flash } from "./game.js";
import { MEDKITS } from "./level.js";
import { FLASH_TICKS, FULL_HEALTH, RESPAWN_TICKS } from "./rules.js";
import type { WeaponName } from "./weapons.js";

export const TEAMS = [
  { name: "You", color: "#ffb454" },
  { name: "Red", color: "#f0614f" },
  { name: "Blue", color: "#5b8cff" },
  { name: "Green", color: "#7ed06b" },
  { name: "Violet", color: "#c77df0" },
];
const DARK = "#1b1f33";
const UP = new Vector3(0, 1, 0);

const xyz = (x: number, y: number, z: number) => new Vector3(x, y, z);

/** Added light fades by getting darker. */
function dimmed(color: string, share: number): string {
  return `#${new Color(color).multiplyScalar(Math.max(share, 0) ** 2).getHexString()}`;
}

/** A fixed upward direction for each seed. */
function flung(seed: number): Vector3 {
  return xyz(scatter(seed) - 0.5, 0.6 * scatter(seed + 31), scatter(seed + 67) - 0.5).normalize();
}

export class Art {
  private readonly machines: Mesh[];
  private readonly capsules: Copies;
  private readonly boxes: Copies;
  private readonly balls: Copies;
  private readonly signs: Copies;
  private readonly rings: Copies;
  private readonly glows: Copies;
  private readonly ghosts: Copies;

  constructor(view: View3) {
    this.machines = addFort(view);
    const capsule = new CapsuleGeometry(0.45, 0.9, 4, 12).translate(0, 0.9, 0);
    const unlit = (geometry: Mesh["geometry"], most: number, settings = {}) => {
      const copies = new Copies(view, geometry, most);
      const material = new MeshBasicMaterial({ fog: false, ...settings });
      Object.assign(copies.mesh, { material, castShadow: false, receiveShadow: false });
      return copies;
    };
    const clear = { transparent: true, depthWrite: false };
    this.capsules = new Copies(view, capsule, TEAMS.length);
    this.boxes = new Copies(view, new BoxGeometry(), 128);
    this.balls = new Copies(view, new IcosahedronGeometry(1, 1), 64);
    this.signs = unlit(new BoxGeometry(), 256);
    this.rings = unlit(new TorusGeometry(1, 0.07, 4, 28).rotateX(Math.PI / 2), 32);
    this.glows = unlit(new IcosahedronGeometry(1, 2), 512, {
      ...clear,
      blending: AdditiveBlending,
    });
    this.ghosts = unlit(capsule, TEAMS.length, { ...clear, opacity: 0.3 });
  }

  /** Starts a frame, with the level and whatever is in the air. */
  begin(game: Arena): void {
    const { capsules, boxes, balls, signs, rings, glows, ghosts } = this;
    for (const copies of [capsules, boxes, balls, signs, rings, glows, ghosts]) copies.clear();
    const { tick, flashes, medkits } = game.data;
    for (const [index, id] of game.machines.entries())
      nth(this.machines, index).position.y = game.world.get(id)?.pose.position.y ?? 0;
    for (const [kit, place] of MEDKITS.entries()) {
      if (tick < nth(medkits, kit)) continue;
      const turn = new Quaternion().setFromAxisAngle(UP, tick / 25);
      signs.add(place, xyz(0.8, 0.26, 0.26), "#8dffa6", turn);
      signs.add(place, xyz(0.26, 0.8, 0.26), "#8dffa6", turn);
      glows.add(place, 0.7, "#12401f");
    }
    this.rounds(game, "rifle", (at, velocity) => {
      signs.span(at, at.clone().addScaledVector(velocity, -0.028), 0.07, "#fff0b8");
    });
    this.rounds(game, "grenade", (at) => {
      balls.add(at, 0.2, DARK);
      glows.add(at, 0.34, tick % 12 < 6 ? "#ff4a2f" : "#401208");
    });
    this.rounds(game, "rocket", (at, velocity) => {
      const behind = (seconds: number) => at.clone().addScaledVector(velocity, -seconds);
      boxes.span(at, behind(0.035), 0.22, "#f6f3ea");
      for (let puff = 0; puff < 6; puff++)
        glows.add(behind(0.04 + 0.014 * puff), 0.3 - 0.03 * puff, dimmed("#ff8a3d", 1 - puff / 7));
    });
    for (const flash of flashes) this.flash(flash, (tick - flash.tick) / FLASH_TICKS);
  }

  fighter(game: Arena, who: number, place: Place): void {
    const { health, facing, hurtAt } = game.fighter(who);
    const { tick } = game.data;
    const { color } = nth(TEAMS, who);
    const body = game.body(who);
    const feet = new Vector3().fromArray(place).add(body.cameraOffset);
    if (health === 0) {
      this.shards(feet, color, (tick - hurtAt) / RESPAWN_TICKS);
      return;
    }
    const turn = new Quaternion().setFromAxisAngle(UP, Math.atan2(facing.x, facing.z));
    const own = (x: number, y: number, z: number) => xyz(x, y, z).applyQuaternion(turn).add(feet);
    const { x, z } = body.velocity;
    const stride = body.isOnGround ? (Math.sin(tick / 2.6) * Math.hypot(x, z)) / 22 : 0.25;
    const paint = tick - hurtAt < 5 ? "#ffffff" : color;
    this.capsules.add(own(0, 0.2 + Math.abs(stride) / 4, 0), xyz(1, 0.88, 1), paint);
    this.boxes.add(own(0, 1.42, 0.3), xyz(0.6, 0.22, 0.34), DARK, turn);
    this.boxes.add(own(0, 1, -0.45), xyz(0.55, 0.65, 0.26), "#3a4060", turn);
    this.boxes.add(own(-0.42, 1.1, 0.5), xyz(0.16, 0.2, 1.1), DARK, turn);
    for (const side of [-1, 1])
      this.boxes.add(own(0.22 * side, 0.12, side * stride), xyz(0.26, 0.24, 0.46), DARK, turn);
    const share = health / FULL_HEALTH;
    this.signs.add(xyz(0, 2.3, 0).add(feet), xyz(1.16, 0.1, 0.1), DARK);
    this.signs.add(
      xyz(0.55 * (share - 1), 2.31, 0.02).add(feet),
      xyz(1.1 * share, 0.1, 0.1),
      color,
    );
    if (who === 0) this.rings.add(own(0, 0.05, 0), 0.75, color);
  }

  ghost(who: number, place: Place): void {
    this.ghosts.add(new Vector3().fromArray(place), 0.97, who ? nth(TEAMS, who).color : "#9ffcf6");
  }

  /** The player's mark, and the path of a grenade. */
  sights(mark: Vector, arc: Float32Array): void {
    this.rings.add(mark, 0.62, "#ffffff");
    for (let at = 9; at < arc.length; at += 9)
      this.signs.add(new Vector3().fromArray(arc, at), 0.08, "#ffe2b0");
  }

  private rounds(game: Arena, weapon: WeaponName, draw: (at: Vector3, velocity: Vector3) => void) {
    const { swarm } = game.arms[weapon];
    const [positions, velocities] = [swarm.positions(), swarm.velocities()];
    for (let at = 0; at < positions.length; at += 3)
      draw(new Vector3().fromArray(positions, at), new Vector3().fromArray(velocities, at));
  }

  /** `age` goes from 0 to 1. */
  private flash({ at, tick, radius }: Flash, age: number): void {
    const spread = 1 - (1 - age) ** 3;
    if (radius > 0) {
      for (let puff = 0; puff < 9; puff++) {
        const place = flung(7 * tick + puff).multiplyScalar(0.42 * radius * spread);
        const size = radius * (0.1 + 0.2 * spread) * (0.6 + 0.6 * scatter(tick + puff));
        this.glows.add(place.add(at), size, dimmed("#d95a10", 1 - age));
      }
      this.glows.add(at, radius * (0.15 + 0.2 * spread), dimmed("#ffe9a8", 1 - 1.6 * age));
      if (age < 0.25) this.rings.add(at, radius * spread, "#ffd9a0");
    }
    for (let spark = 0; spark < (radius > 0 ? 12 : 4); spark++) {
      const place = flung(13 * tick + spark).multiplyScalar((0.8 + radius) * spread);
      this.signs.add(place.add(at), (0.12 + 0.04 * radius) * (1 - age), "#ffc46b");
    }
  }

  private shards(feet: Vector3, color: string, age: number): void {
    for (let shard = 0; shard < 12; shard++) {
      const place = flung(shard).multiplyScalar(2.6 * (1 - (1 - age) ** 5));
      const turn = new Quaternion().setFromAxisAngle(flung(shard + 9), 9 * age);
      this.boxes.add(place.add(feet).add(xyz(0, 0.7, 0)), 0.45 * (1 - age) ** 2, color, turn);
    }
  }
}
