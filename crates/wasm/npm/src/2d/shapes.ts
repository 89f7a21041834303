// Each of these throws if its numbers do not make a shape.

import * as check from "./check.js";
import { core } from "./core.js";
import { adopt } from "./handle.js";
import { Shape } from "./shape.js";
import { send } from "./slots.js";
import { coordinates, type VectorLike } from "./space.js";
import * as tiles from "./tile.js";
import type { Place, Tile, TileGrid } from "./tile.js";

export { capsule, cuboid, sphere } from "./shape.js";

/** A wall of no thickness. */
export function segment(start: VectorLike, end: VectorLike): Shape {
  return adopt(Shape, send(coordinates(start, "start"), coordinates(end, "end")).Shape.segment());
}

/** A chain of segments through points, given as x and y in turn. Repeat the first to close it. */
export function polyline(points: ArrayLike<number>): Shape {
  return adopt(Shape, core().Shape.polyline(check.reals(points, "points", 2)));
}

/** A convex polygon, from its corners in order, given as x and y in turn. */
export function polygon(corners: ArrayLike<number>): Shape {
  return adopt(Shape, core().Shape.polygon(check.reals(corners, "corners", 2)));
}

/** A grid of `[columns, rows]` tiles, as one shape with no inner edges. */
export function tileMap(
  size: readonly [columns: number, rows: number],
  grid: TileGrid,
  tileAt: (place: Place) => Tile,
): Shape {
  const packed = [tiles.place(size, "size"), tiles.grid(grid, "grid")];
  const [kinds, cells] = tiles.tileBlock([0, 0], size, tileAt);
  return adopt(Shape, send(...packed, kinds).Shape.tile_map(cells));
}

/** A map as `text` draws it, with its first line at the top. A letter that `legend` lacks is empty. */
export function tileMapFromText(
  text: string,
  grid: TileGrid,
  legend: Readonly<Record<string, Tile>>,
): Shape {
  const letters = Object.entries(check.record(legend, "legend")).map(([letter, tile]) => {
    const code = letter.codePointAt(0) ?? 0;
    if (String.fromCodePoint(code) === letter) return tiles.tile(tile, "legend", [code]);
    throw new RangeError("springald: each key of `legend` must be one letter");
  });
  const module = send(tiles.grid(grid, "grid"), letters.length, letters.flat());
  return adopt(Shape, module.Shape.tile_map_from_text(check.text(text, "text")));
}
