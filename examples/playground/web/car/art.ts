// A floodlit arena.

import type { Body } from "planck";
import { scatter, type View2, type Xy } from "../view2.js";
import { BALL_RADIUS, CEILING, GOAL, OUTLINE } from "./pitch.js";
import type { Driver } from "./rules.js";

const WALLS = [...OUTLINE, ...OUTLINE.slice(0, 1)].flatMap(({ x, y }) => [x, y]);
const CROWD = ["#ffb45444", "#6fd6d044", "#f0614f44", "#c9d2f033"];

/** Draws the arena round `drawPlay`, which cannot paint outside the walls. */
export function drawArena(view: View2, isGoal: boolean, drawPlay: () => void): void {
  const { left, right, bottom, top } = view.sight;
  view.box(
    left,
    bottom,
    right - left,
    top - bottom,
    view.gradient(bottom, top, "#0d1020", "#171d38"),
  );
  view.line(WALLS, "#6fd6d018", 1.3);
  view.line(WALLS, "#6fd6d0", 0.26);
  view.shape(WALLS, view.gradient(0, CEILING, "#2b3a69", "#1a2247"));
  view.pen.save();
  view.pen.clip();
  for (let row = 0; row < 7; row++) {
    const y = 3.2 + 1.05 * row;
    view.box(-20, y - 0.55, 20 + GOAL.mouth, 0.1, "#ffffff0c");
    for (let seat = 0; seat < 50; seat++) {
      const luck = scatter(50 * row + seat);
      if (luck < 0.8)
        view.disc(-19 + 0.7 * seat + 0.3 * (row % 2), y, 0.2, CROWD[Math.floor(luck * 5)] ?? "");
    }
  }
  for (const x of [-11, -1.5, 8]) {
    view.shape(
      [x - 1, CEILING, x + 1, CEILING, x + 7, 0, x - 7, 0],
      view.gradient(0, CEILING, "#dfe9ff00", "#dfe9ff22"),
    );
    view.glow(x, CEILING, 4, "#dfe9ff");
    view.box(x - 1, CEILING - 0.3, 2, 0.3, "#ffffff");
  }
  view.box(-20, 0, 20 + GOAL.mouth, 2.2, view.gradient(0, 2.2, "#22705f", "#1d4a55"));
  view.line([0, 0, 0, 2.2], "#ffffff55", 0.1);
  view.box(GOAL.mouth, 0, GOAL.net - GOAL.mouth, GOAL.bar, isGoal ? "#ffb454aa" : "#ffb45426");
  for (let x = GOAL.mouth; x < GOAL.net; x += 0.5)
    view.line([x, 0, x, GOAL.bar], "#ffd9a044", 0.04);
  for (let y = 0; y < GOAL.bar; y += 0.5)
    view.line([GOAL.mouth, y, GOAL.net, y], "#ffd9a044", 0.04);
  view.line([GOAL.mouth, 0, GOAL.mouth, GOAL.bar], "#ffb454", 0.16);
  drawPlay();
  view.pen.restore();
}

export function drawForecast(view: View2, points: Xy[]): void {
  for (const { x, y } of points) view.disc(x, y, 0.11, "#ffd9a0cc");
}

export function drawBall(view: View2, ball: Body): void {
  view.placed(ball.getPosition(), ball.getAngle(), () => {
    view.glow(0, 0, 2.2 * BALL_RADIUS, "#dfe9ff");
    view.disc(0, 0, BALL_RADIUS, "#f6f3ea");
    view.pen.clip();
    const around = (radius: number, turn: number) => [
      radius * Math.cos(turn * 0.4 * Math.PI),
      radius * Math.sin(turn * 0.4 * Math.PI),
    ];
    const turns = [0, 1, 2, 3, 4];
    view.shape(
      turns.flatMap((turn) => around(0.4, turn)),
      "#232a4a",
    );
    for (const turn of turns) {
      const [x = 0, y = 0] = around(1.08, turn);
      view.line([0, 0, x, y], "#232a4a", 0.05);
      view.disc(x, y, 0.32, "#232a4a");
    }
  });
}

export function drawCar(view: View2, car: Body, { facing, boost }: Driver): void {
  view.placed(car.getPosition(), car.getAngle(), () => {
    if (facing === "left") view.pen.scale(-1, 1);
    if (boost) {
      view.glow(-1.8, 0, 2, "#ff9a3c");
      view.shape([-1.2, 0.2, -3.4, 0, -1.2, -0.24], "#ff9a3c");
      view.shape([-1.2, 0.1, -2.4, 0, -1.2, -0.14], "#fff3df");
    }
    view.shape([1.2, 0, 5, 0.5, 5, -0.45], "#fff3df14");
    view.shape(
      [
        -1.3, -0.25, 1.3, -0.25, 1.3, -0.02, 0.65, 0.18, 0.25, 0.52, -0.55, 0.52, -0.9, 0.22, -1.3,
        0.22,
      ],
      "#ff8a3d",
    );
    view.shape([0.5, 0.18, 0.2, 0.43, -0.48, 0.43, -0.72, 0.18], "#17203f");
    view.line([-1.1, 0.2, -1.2, 0.48, -1.45, 0.52, -0.95, 0.46], "#fff3df", 0.08);
    for (const x of [-0.78, 0.78]) {
      view.disc(x, -0.14, 0.32, "#0d1020");
      view.disc(x, -0.14, 0.16, "#c9d2f0");
    }
  });
}
