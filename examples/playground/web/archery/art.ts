// What stands on the range, and flies over it.

import type { View2, Xy } from "../view2.js";

export const BURST_TICKS = 30;
const DARK = "#171a2c";
const WOOD = "#c99560";
const CREAM = "#fff3df";
const TUNIC = "#5fb98f";
const RED = "#e8503f";

/** An arc with no colour is one that fails. */
export function drawArc(view: View2, points: number[], color: string | undefined): void {
  if (color !== undefined) {
    view.line(points, `${color}26`, 0.75);
    view.line(points, color, 0.2);
    return;
  }
  view.line(points, "#ffb0a4", 0.16, [0.5, 0.8]);
  const [x = 0, y = 0] = points.slice(-2);
  for (const side of [-0.7, 0.7])
    view.line([x - 0.7, y - side, x + 0.7, y + side], "#ff6a57", 0.32);
}

export function drawWall(view: View2, x: number, halfWidth: number, height: number): void {
  const [left, right] = [x - halfWidth, x + halfWidth];
  view.box(left, 0, 2 * halfWidth, height, view.gradient(0, height, "#6e6479", "#c9ac9b"));
  for (let y = 0; y < height; y++) {
    view.line([left, y, right, y], "#2a274566", 0.08);
    for (const joint of y % 2 ? [x] : [x - 0.6, x + 0.6])
      view.line([joint, y, joint, y + 1], "#2a274566", 0.08);
  }
  view.box(right - 0.35, 0, 0.35, height, "#2a274555");
}

/** A roundel under a balloon. */
export function drawTarget(view: View2, { x, y }: Xy, radius: number): void {
  const top = y + radius + 3.6;
  for (const side of [-1, 1])
    view.line([x, y + radius, x + side * 1.25, top - 1.1], "#fff3dfaa", 0.06);
  for (const [share, color] of [
    [1, RED],
    [0.68, CREAM],
    [0.28, RED],
  ] as const) {
    view.placed({ x, y: top }, 0, () => {
      view.pen.scale(share, 1.1);
      view.disc(0, 0, 1.7, color);
    });
  }
  view.glow(x, y, 3 * radius, "#ffd9a0");
  for (const [ring, color] of [CREAM, RED, CREAM, RED].entries())
    view.disc(x, y, radius * (1 - ring / 4), color);
}

export function drawArcher(view: View2, hand: Xy, heading: number): void {
  view.placed(hand, 0, () => {
    const isLeft = Math.cos(heading) < 0;
    if (isLeft) view.pen.scale(-1, 1);
    const feet = 0.15 - hand.y;
    view.line([-1.5, feet, -1.05, -2.9, -0.6, -1.8, 0.1, -2.8, 0.25, feet], "#b9a58c", 0.5);
    view.shape([-0.9, 0.2, -2.4, -2.3, -1.5, -2.1, -0.5, -2.3], RED);
    view.line([-0.6, -1.7, -0.6, -0.1], TUNIC, 0.95);
    view.disc(-0.6, 0.9, 0.48, "#f3dcc0");
    view.shape([-1.6, 1.0, 0.15, 1.05, -0.75, 1.75], RED);
    view.placed({ x: -0.5, y: 0 }, isLeft ? Math.PI - heading : heading, () => {
      view.line([1.7, 0, 0, 0, -0.9, 0.2, 0.1, 0.1], TUNIC, 0.34);
      view.line([0.95, 1.8, 0.1, 0.05, 0.95, -1.8], CREAM, 0.06);
      const bow = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1];
      view.line(
        bow.flatMap((t) => [1.8 - 0.85 * t * t, 1.8 * t]),
        WOOD,
        0.22,
      );
    });
  });
}

/** The arm stops square to the throw, with its cup at the muzzle. */
export function drawCatapult(
  view: View2,
  muzzle: Xy,
  angle: number,
  isLeft: boolean,
  isSprung: boolean,
): void {
  view.placed(muzzle, 0, () => {
    if (isLeft) view.pen.scale(-1, 1);
    const [floor, length] = [0.95 - muzzle.y, 2.3];
    const pivot = { x: length * Math.sin(angle), y: -length * Math.cos(angle) };
    view.line([pivot.x - 1.7, floor, pivot.x, pivot.y, pivot.x + 1.7, floor], "#8a5f3c", 0.4);
    view.line([pivot.x - 3, floor, pivot.x + 2.6, floor], WOOD, 0.5);
    view.placed(pivot, isSprung ? angle : Math.max(angle + 0.35, 1.62), () => {
      view.line([0, -0.9, 0, length], WOOD, 0.32);
      view.box(-0.55, -1.5, 1.1, 1, DARK);
      view.line(
        [0.25, length - 0.55, -0.2, length - 0.3, -0.2, length + 0.3, 0.25, length + 0.55],
        WOOD,
        0.26,
      );
      if (!isSprung) view.disc(0.35, length, 0.45, CREAM);
    });
    view.disc(pivot.x, pivot.y, 0.26, DARK);
    for (const x of [pivot.x - 2.1, pivot.x + 1.8]) {
      for (const [radius, color] of [
        [0.85, WOOD],
        [0.65, DARK],
        [0.2, WOOD],
      ] as const)
        view.disc(x, floor - 0.1, radius, color);
    }
  });
}

/** With its point at the origin, flying along +X. */
export function drawArrow(view: View2): void {
  view.line([-3, 0, -0.3, 0], CREAM, 0.2);
  view.shape([0.15, 0, -0.8, 0.36, -0.8, -0.36], CREAM);
  view.shape([-2.2, 0, -2.7, 0.42, -3.4, 0.42, -3, 0, -3.4, -0.42, -2.7, -0.42], RED);
}

export function drawStone(view: View2): void {
  view.glow(0, 0, 2.6, "#ff9a3c");
  view.shape([0, 0.5, -3.2, 0, 0, -0.5], "#ff9a3caa");
  view.disc(0, 0, 0.55, CREAM);
}

export function drawBurst(view: View2, { x, y }: Xy, age: number): void {
  const grown = Math.sqrt(age / BURST_TICKS);
  for (let ray = 0; ray < 10; ray++) {
    view.placed({ x, y }, (ray * Math.PI) / 5, () => {
      view.line([3.4 * grown, 0, 1 + 2.8 * grown, 0], `rgb(255 236 190 / ${1 - grown ** 2})`, 0.2);
    });
  }
}
