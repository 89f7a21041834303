// Three weapons, and how to aim them.

import { OnImpact, Round, fire, solve, vec } from "springald/3d/deferred";
import type { Gun, ImpactRule, RoundOptions, Target, Vector } from "springald/3d/deferred";
import { DT } from "../scene.js";
import type { Arena } from "./game.js";
import { WOOD } from "./level.js";

export const WEAPON_NAMES = ["rifle", "grenade", "rocket"] as const;
export type WeaponName = (typeof WEAPON_NAMES)[number];

interface Weapon {
  gun: Omit<Gun, "pivot">;
  gravity: number;
  /** In ticks, as is `lifetime`. */
  reload: number;
  lifetime: number;
  onImpact: OnImpact | ImpactRule;
  damage: number;
  blast?: { radius: number; knockback: number; lift: number };
}

export const WEAPONS: Record<WeaponName, Weapon> = {
  rifle: {
    gun: { muzzleSpeed: 45, mass: 0.05 },
    gravity: 0,
    reload: 13,
    lifetime: 50,
    onImpact: ({ entity, material }) =>
      entity !== null || material === WOOD ? OnImpact.pierce(20) : OnImpact.STOP,
    damage: 12,
  },
  grenade: {
    gun: { muzzleSpeed: 19, radius: 0.16, fixedElevation: 0.85 },
    gravity: 20,
    reload: 150,
    lifetime: 105,
    onImpact: ({ entity }) => (entity === null ? OnImpact.bounce(0.4, 0.6) : OnImpact.STOP),
    damage: 70,
    blast: { radius: 4.5, knockback: 17, lift: 1.2 },
  },
  rocket: {
    gun: { muzzleSpeed: 19, radius: 0.15 },
    gravity: 0,
    reload: 150,
    lifetime: 120,
    onImpact: OnImpact.STOP,
    damage: 50,
    blast: { radius: 3.5, knockback: 17, lift: 1.2 },
  },
};

/** A pull of the trigger. */
export interface Shot {
  weapon: WeaponName;
  direction: Vector;
  speed: number;
}

function gunOf(game: Arena, who: number, weapon: WeaponName): Gun {
  return { ...WEAPONS[weapon].gun, pivot: vec.add(game.body(who).center, [0, 0.3, 0]) };
}

/** Leads a target, or lobs onto it. With no such shot, it fires as far that way as it can. */
export function aim(game: Arena, who: number, weapon: WeaponName, target: Target): Shot {
  const gun = gunOf(game, who, weapon);
  const shot = solve({ forces: game.arms[weapon].forces, dt: DT }, gun, target);
  if (shot.ok) return { weapon, direction: shot.direction, speed: shot.muzzleSpeed };
  const toward = vec.normalize(vec.subtract(target.position, gun.pivot)) ?? { x: 0, y: -1, z: 0 };
  const direction = vec.add(toward, [0, weapon === "grenade" ? 1 : 0, 0]);
  return { weapon, direction: vec.normalize(direction) ?? toward, speed: gun.muzzleSpeed };
}

/** The round of a shot, which carries its shooter as its `data`. */
export function roundOf(game: Arena, who: number, shot: Shot): RoundOptions {
  const gun = gunOf(game, who, shot.weapon);
  const round = fire(gun, shot.direction, Math.min(shot.speed, gun.muzzleSpeed));
  return { ...round, lifetime: WEAPONS[shot.weapon].lifetime, shooter: who, data: who };
}

/** The path that a shot would take, bounces and all. */
export function preview(game: Arena, who: number, shot: Shot): Float32Array {
  const { onImpact, lifetime } = WEAPONS[shot.weapon];
  const scene = { forces: game.arms[shot.weapon].forces, world: game.world, onImpact };
  const round = new Round(roundOf(game, who, shot));
  const { points } = round.preview({ ...scene, hitboxes: game.hitboxes }, 0, DT, lifetime);
  round.free();
  return points;
}
