import * as check from "./check.js";
import type { Packed } from "./slots.js";
import { coordinates, type VectorLike } from "./space.js";

/** What fills one cell of a tile map. `{ ...Tile.SOLID, material: ICE }` has a material of its own. */
export type Tile = (
  | { readonly form: "empty" | "solid" | "oneWay" }
  | { readonly form: "floor" | "ceiling"; readonly left: number; readonly right: number }
) & { readonly material?: number | undefined };

export const Tile = {
  EMPTY: Object.freeze<Tile>({ form: "empty" }),
  SOLID: Object.freeze<Tile>({ form: "solid" }),
  /** The cell's top edge, solid from above only. */
  ONE_WAY: Object.freeze<Tile>({ form: "oneWay" }),
  /** Ground up to these fractions of the cell's height: `floor(0, 1)` rises to the right. */
  floor: (left: number, right: number): Tile => ({ form: "floor", left, right }),
  /** The same, hanging from the top. */
  ceiling: (left: number, right: number): Tile => ({ form: "ceiling", left, right }),
} as const;

/** A tile's `[column, row]`. Columns count along +X, and rows along +Y. */
export type Place = readonly [column: number, row: number];

/** Where a tile map's cells are. */
export interface TileGrid {
  /** Each one's width and height. */
  readonly cell: VectorLike;
  /** Whether +Y is down, as on a screen. */
  readonly isYDown?: boolean | undefined;
  readonly origin?: VectorLike | undefined;
}

/** The most that a map may have. */
const MAX_TILES = 2 ** 25;
const NO_KIND = 2 ** 32 - 1;

const form = check.choice("empty", "solid", "oneWay", "floor", "ceiling");
const slope = check.fields({ left: check.fraction, right: check.fraction });
const { nothing } = check;

export const place = check.pair(check.count);

export const tile = check.all(
  check.oneOf(
    (value, name) => form(check.record(value, name).form, "form"),
    nothing,
    nothing,
    nothing,
    slope,
    slope,
  ),
  check.settings({ material: check.count }),
);

export const grid = check.fields({
  cell: coordinates,
  isYDown: check.orElse(0, check.flag),
  origin: check.optional(coordinates),
});

/** Asks for each tile of a block. Gives a list of the kinds, and each cell's place in that list. */
export function tileBlock(
  [firstColumn, firstRow]: Place,
  [columns, rows]: Place,
  tileAt: (place: Place) => Tile | null,
): [kinds: Packed, cells: Uint32Array] {
  if (columns * rows > MAX_TILES)
    throw check.outOfRange("tiles", `up to ${MAX_TILES}`, columns * rows);
  const kinds: Packed[] = [];
  const known = new Map<string, number>();
  const cells = new Uint32Array(columns * rows).map((_, at) => {
    const given = tileAt([firstColumn + (at % columns), firstRow + Math.floor(at / columns)]);
    if (given === null) return NO_KIND;
    const packed = tile(given, "tile");
    const key = String(packed);
    const index = known.get(key) ?? kinds.push(packed) - 1;
    known.set(key, index);
    return index;
  });
  return [[kinds.length, ...kinds.flat()], cells];
}
