// All that moves in the platformer.

import { nth, type Place } from "../net/game.js";
import { scatter, type View2 } from "../view2.js";
import type { Platformer } from "./game.js";
import { CHECKPOINTS, CRATE, GEM, GOALS, LIFT_HALF_WIDTH, SPIKES, liftAt } from "./level.js";
import { BURST_TICKS } from "./rules.js";

const [AMBER, TEAL, RED, DARK] = ["#ffb454", "#8ff5ee", "#ff6a55", "#1b1f33"];
const BURST_COLORS: Record<number, string> = { [GEM]: TEAL, [CRATE]: "#b9814a", [SPIKES]: RED };

/** The lift, the flags and the gems. */
export function drawProps(view: View2, { world, ids, data }: Platformer): void {
  const { tick, run } = data;
  const [start, end, lift] = [liftAt(0), liftAt(180), liftAt(tick)];
  view.line([start.x, start.y - 0.2, end.x, end.y - 0.2], "#ffffff44", 0.06, [0.15, 0.25]);
  view.box(lift.x - LIFT_HALF_WIDTH, lift.y - 0.4, 2 * LIFT_HALF_WIDTH, 0.4, DARK);
  view.box(lift.x - LIFT_HALF_WIDTH, lift.y - 0.12, 2 * LIFT_HALF_WIDTH, 0.12, TEAL);

  const flag = (x: number, y: number, size: number, color: string) => {
    const flap = 0.08 * size * Math.sin(tick / 7 + x);
    view.line([x, y, x, y + 1.5 * size], "#ece8df", 0.07);
    view.shape([x, y + 1.5 * size, x + 0.8 * size, y + 1.25 * size + flap, x, y + size], color);
  };
  for (const [index, { x, y }] of CHECKPOINTS.entries())
    flag(x, y, 1, index <= run.checkpoint ? "#58c09a" : "#7f86a3");
  for (const { x, y } of GOALS) {
    view.glow(x, y + 0.8, 3, AMBER);
    flag(x, y - 0.5, 2, AMBER);
  }

  for (const id of ids.gems) {
    const gem = world.get(id)?.pose.position;
    if (gem === undefined) continue;
    const { x } = gem;
    const y = gem.y + 0.08 * Math.sin(tick / 14 + x);
    view.glow(x, y, 0.8, TEAL);
    view.shape([x - 0.26, y, x, y - 0.36, x + 0.26, y, x, y + 0.36], "#3fc4d0");
    view.shape([x - 0.26, y, x, y - 0.36, x, y + 0.36], "#d6fffb");
  }
}

export function drawHero(view: View2, { hero, data }: Platformer, [x = 0, y = 0]: Place): void {
  const { velocity, isOnGround } = hero;
  const stretch = isOnGround ? 1 : 1 + Math.min(Math.abs(velocity.y) / 80, 0.2);
  const stride = isOnGround ? (Math.sin(data.tick / 2) * velocity.x) / 50 : 0.1;
  view.placed({ x, y }, -velocity.x / 90, () => {
    view.pen.scale(data.run.facing / stretch, stretch);
    const tail = 0.5 + Math.abs(velocity.x) / 20;
    const flutter = 0.07 * Math.sin(data.tick / 3) - velocity.y / 60;
    view.line([-0.2, 0, -0.45, 0.02, -tail, flutter - 0.05], RED, 0.13);
    for (const side of [-1, 1]) view.disc(side * (0.15 + stride), -0.37, 0.12, DARK);
    view.line([0, -0.05, 0, 0.15], AMBER, 0.68);
    view.line([-0.3, -0.02, 0.3, -0.04], RED, 0.11);
    view.line([0.03, 0.22, 0.25, 0.22], DARK, 0.2);
    view.disc(0.2, 0.23, 0.05, TEAL);
    view.line([0.15, -0.14, 0.5, -0.14], DARK, 0.14);
  });
}

export function drawDrone(
  view: View2,
  { data }: Platformer,
  who: number,
  [x = 0, y = 0]: Place,
): void {
  const { tick, run } = data;
  const isHurt = tick - nth(run.drones, who - 1).hurtAt < 5;
  const rotor = 0.6 * Math.sin(tick * 0.9);
  view.glow(x, y, 1.1, RED);
  view.line([x, y, x, y + 0.55], DARK, 0.08);
  view.line([x - rotor, y + 0.56, x + rotor, y + 0.56], "#ece8df", 0.06);
  view.disc(x, y, 0.43, isHurt ? "#ffffff" : DARK);
  view.disc(x, y, 0.22, RED);
  view.disc(x - 0.06, y + 0.06, 0.07, "#fff3df");
}

/** Where the server last had the hero, or a drone. */
export function drawGhost(view: View2, who: number, [x = 0, y = 0]: Place): void {
  if (who === 0) view.line([x, y - 0.12, x, y + 0.14], `${TEAL}77`, 0.7);
  else view.disc(x, y, 0.43, `${RED}55`);
}

export function drawBolts(view: View2, { bolts, data }: Platformer): void {
  const [positions, velocities] = [[...bolts.positions()], [...bolts.velocities()]];
  for (const [bolt, shooter] of bolts.data().entries()) {
    const [x, y] = [nth(positions, 2 * bolt), nth(positions, 2 * bolt + 1)];
    const [dx, dy] = [nth(velocities, 2 * bolt) / 40, nth(velocities, 2 * bolt + 1) / 40];
    view.glow(x, y, 0.7, shooter === 0 ? AMBER : RED);
    view.line([x, y, x - dx, y - dy], shooter === 0 ? "#fff3df" : RED, shooter === 0 ? 0.14 : 0.3);
  }
  for (const { at, tick, material } of data.bursts) {
    const age = (data.tick - tick) / BURST_TICKS;
    const color = BURST_COLORS[material];
    const size = color === undefined ? 0.4 : 1.4;
    for (let shard = 0; shard < 10; shard++) {
      const reach = size * (1 - (1 - age) ** 3) * (0.4 + scatter(tick + shard));
      const [x, y] = [at.x + reach * Math.cos(2.4 * shard), at.y + reach * Math.sin(2.4 * shard)];
      view.disc(x, y, 0.11 * size * (1 - age), color ?? "#fff3df");
    }
  }
}
