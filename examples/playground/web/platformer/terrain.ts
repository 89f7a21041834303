// The course's sky and tiles.

import { scatter, type View2 } from "../view2.js";
import type { Platformer } from "./game.js";
import { ROWS, TILES, WIDTH } from "./level.js";

const ROCK = "#262b4a";
const RIDGES = [
  { height: 9, drift: 0.85, color: "#8b6a8c", foot: "#c08a85" },
  { height: 6.5, drift: 0.7, color: "#65557f", foot: "#94708e" },
  { height: 4, drift: 0.5, color: "#474673", foot: "#5a5080" },
];

/** The further a ridge, the more it drifts along with the camera. */
export function drawSky(view: View2): void {
  const { left, right, bottom, top } = view.sight;
  // The sky rises with the camera, and stays lighter than the rock.
  const rise = 0.7 * bottom;
  const sky = view.gradient(5 + rise, 21 + rise, "#f2a877", "#b9728a", "#5f5088", "#383c74");
  view.box(left, bottom, right - left, top - bottom, sky);
  for (let star = 0; star < 60; star++) {
    const [x, y] = [left + (right - left) * scatter(star), 12 + 14 * scatter(star + 100)];
    view.disc(x, y, 0.02 + 0.03 * scatter(star + 200), "#ffffff88");
  }
  const sun = left + 0.72 * (right - left);
  view.glow(sun, 10.5, 8, "#ffd9a0");
  view.disc(sun, 10.5, 1.1, "#ffe9c4");
  for (const [layer, { height, drift, color, foot }] of RIDGES.entries()) {
    const outline = [right + 1, bottom, left - 1, bottom];
    for (let step = Math.floor(2 * (1 - drift) * left); ; step++) {
      const x = step / 2 + drift * left;
      const wave = (k: number) => Math.sin(k * (step / 9 + 2.4 * layer)) / k;
      outline.push(x, height + 1.1 * (wave(1) + wave(2.3) + wave(5.1)));
      if (x > right) break;
    }
    view.shape(outline, view.gradient(0, height + 2, foot, color));
  }
}

/** Beyond its edges, the map goes on as it ends. */
function letterAt(column: number, row: number): string {
  const within = (index: number, length: number) => Math.min(Math.max(index, 0), length - 1);
  return ROWS[within(row, ROWS.length)]?.[within(column, WIDTH)] ?? ".";
}

export function drawTiles(view: View2, { world, ids }: Platformer): void {
  const { left, right, bottom, top } = view.sight;
  for (let y = Math.floor(bottom); y < top; y++) {
    for (let x = Math.floor(left); x < right; x++) {
      const letter = letterAt(x, y);
      if (letter === "-") drawPlank(view, x, y);
      else if (letter === "^") drawSpikes(view, x, y);
      else if (letter === "=") drawIce(view, x, y);
      else if (letter !== "X") drawRock(view, x, y);
      else if (world.tile(ids.map, [x, y])) drawCrate(view, x, y);
    }
  }
}

function drawRock(view: View2, x: number, y: number): void {
  const tile = TILES[letterAt(x, y)];
  if (tile === undefined) return;
  const { left, right } = tile.form === "floor" ? tile : { left: 1, right: 1 };
  // Tiles overlap a little, or their seams would show.
  const [from, to] = [x - 0.02, x + 1.02];
  view.shape([from, y - 0.03, to, y - 0.03, to, y + right, from, y + left], ROCK);
  const luck = scatter(97 * x + y);
  if (tile.form === "solid" && luck < 0.45)
    view.box(x + luck, y + 0.15 + 0.4 * scatter(x + 89 * y), 0.25 + luck / 2, 0.16, "#323860");
  if (tile.form === "solid" && letterAt(x, y + 1) in TILES && letterAt(x, y + 1) !== "X") return;
  view.line([x + 0.05, y + left - 0.16, x + 0.95, y + right - 0.16], "#2a6b66", 0.26);
  view.line([x, y + left - 0.06, x + 1, y + right - 0.06], "#58c09a", 0.14);
  const [root, soil] = [x + luck, y + left + luck * (right - left)];
  view.line(
    [root - 0.1, soil + 0.16, root, soil - 0.04, root + 0.07, soil + 0.22],
    "#58c09a",
    0.05,
  );
}

function drawIce(view: View2, x: number, y: number): void {
  view.box(x - 0.02, y, 1.04, 1, view.gradient(y, y + 1, "#3d5f9c", "#a8e4f5"));
  view.line([x + 0.25, y + 0.35, x + 0.6, y + 0.75], "#ffffff55", 0.06);
  view.box(x - 0.02, y + 0.92, 1.04, 0.08, "#f0fcff");
}

function drawPlank(view: View2, x: number, y: number): void {
  view.box(x + 0.02, y + 0.76, 0.96, 0.24, "#8a5a34");
  view.box(x + 0.02, y + 0.92, 0.96, 0.08, "#e0a868");
}

function drawSpikes(view: View2, x: number, y: number): void {
  const steel = view.gradient(y, y + 0.7, "#5a3550", "#ff7a66");
  for (const at of [x, x + 1 / 3, x + 2 / 3])
    view.shape([at, y, at + 1 / 3, y, at + 1 / 6, y + 0.7], steel);
}

function drawCrate(view: View2, x: number, y: number): void {
  view.box(x, y, 1, 1, "#5c3a20");
  view.box(x + 0.08, y + 0.08, 0.84, 0.84, "#b9814a");
  view.line([x + 0.15, y + 0.15, x + 0.85, y + 0.85], "#7d512c", 0.1);
  view.line([x + 0.15, y + 0.85, x + 0.85, y + 0.15], "#7d512c", 0.1);
}
