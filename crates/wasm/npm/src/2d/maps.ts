import * as check from "./check.js";
import type { Layout, LayoutNode } from "./layout.js";
import { readLayout, type LayoutOptions, type Legend } from "./reading.js";
import { tile, type Tile } from "./tile.js";

/** A tile of a Tiled tileset, or a value of an LDtk integer grid. */
export interface TileKind {
  readonly layer: LayoutNode;
  readonly id: number;
  /** Tiled's class, or LDtk's identifier. */
  readonly name: string;
  readonly extras: LayoutNode["extras"];
}

export interface MapOptions extends LayoutOptions {
  /** Makes +Y up, where the editor has it down. */
  readonly isYUp?: boolean | undefined;
  /** Says what a kind of tile is, or gives `null` to leave that to the file. */
  readonly legend?: ((kind: TileKind) => Tile | null | undefined) | undefined;
}

const verdict = check.nullable(tile);

function readMap(bytes: check.Bytes, options: MapOptions, isLdtk: boolean): Layout {
  check.record(options, "options");
  const { legend } = options;
  const isYUp = check.flag(options.isYUp ?? false, "isYUp");
  const ask: Legend | undefined =
    legend &&
    ((json, nodes) => {
      const [layer, id, name, extras] = JSON.parse(json) as [number, number, string, string];
      const kind = { layer: nodes[layer], id, name, extras: JSON.parse(extras) as unknown };
      return verdict(legend(kind as TileKind), "what `legend` returns");
    });
  return readLayout(bytes, options, (hasLegend) => [isYUp, Number(hasLegend), Number(isLdtk)], ask);
}

/**
 * Reads an orthogonal TMX map. Each layer, group and object is a node.
 * @throws RangeError for a bad file, with the place and the cause.
 */
export function tiledFromBytes(bytes: check.Bytes, options: MapOptions = {}): Layout {
  return readMap(bytes, options, false);
}

/**
 * Reads an LDtk project. Each level, layer and entity is a node.
 * @throws RangeError for a bad file, with the place and the cause.
 */
export function ldtkFromBytes(bytes: check.Bytes, options: MapOptions = {}): Layout {
  return readMap(bytes, options, true);
}
