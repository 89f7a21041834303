import * as check from "./check.js";
import { core } from "./core.js";
import { filter, moments, readHit, region } from "./geometry.js";
import type { Filter, Hit, ObjectId, Region } from "./geometry.js";
import { adopt } from "./handle.js";
import { Answer, readNumber, send } from "./slots.js";
import { coordinates, readVector, type Vector, type VectorLike } from "./space.js";
import * as tiles from "./tile.js";
import type { Place, Tile } from "./tile.js";
import { WorldBase } from "./world-base.js";

/** A box that moves in a straight line, without turning. */
export interface BoxCast extends Filter {
  readonly start: VectorLike;
  readonly end: VectorLike;
  readonly halfExtents: VectorLike;
  readonly rotation?: number | undefined;
  readonly moments?: readonly [number, number] | undefined;
}

/** A tile that is not empty. */
export interface TileView {
  /** In order round it, in the map's own frame. Some coincide in a triangle, and in a one-way tile's edge. */
  corners: Vector[];
  /** Its own, if it has one. */
  material: number | null;
  isOneWay: boolean;
}

const boxCast = check.all(
  check.fields({
    start: coordinates,
    end: coordinates,
    halfExtents: (value, name) => coordinates(value, name).map((half) => check.size(half, name)),
    rotation: check.orElse(0, check.real),
  }),
  filter,
  check.fields({ moments }),
);

/** Level geometry, and the doors and lifts that move in it: Rust's `StaticWorld<2>`. */
export class World extends WorldBase {
  /** The world that a snapshot holds. */
  static load(snapshot: check.Bytes): World {
    return adopt(World, core().World.load(check.bytes(snapshot, "snapshot")));
  }

  /** What a box hits first. */
  castBox(cast: BoxCast): Hit | null {
    send(boxCast(cast, "cast"));
    return new Answer(this.raw.cast_box()).optional(readHit);
  }

  /** A tile map's `[columns, rows]`; `null` if `id` is no tile map. */
  tileMapSize(id: ObjectId): [columns: number, rows: number] | null {
    send(check.id(id, "id"));
    const answer = new Answer(this.raw.tile_map_size());
    return answer.optional(() => [answer.number(), answer.number()]);
  }

  /** The place of the tile that a hit or a contact names as its `part`; `null` if `id` is no tile map. */
  placeOf(id: ObjectId, part: number): Place | null {
    check.count(part, "part");
    const size = this.tileMapSize(id);
    return size && [part % size[0], Math.floor(part / size[0])];
  }

  /** The tile at a place of a tile map; `null` if there is none. */
  tile(id: ObjectId, place: Place): TileView | null {
    send(check.id(id, "id"), tiles.place(place, "place"));
    return new Answer(this.raw.tile()).optional((answer) => ({
      corners: Array.from({ length: 4 }, () => readVector(answer)),
      material: answer.optional(readNumber),
      isOneWay: answer.flag(),
    }));
  }

  /** Puts a tile at a place of a tile map. */
  setTile(id: ObjectId, place: Place, tile: Tile): void {
    send(check.id(id, "id"), tiles.place(place, "place"), tiles.tile(tile, "tile"));
    this.raw.set_tile();
  }

  /** Replaces a block of tiles, as one edit. Where `tileAt` gives `null`, the old one stays. */
  setTiles(id: ObjectId, block: Region, tileAt: (place: Place) => Tile | null): void {
    const packed = [check.id(id, "id"), region(block, "block")];
    const [kinds, cells] = tiles.tileBlock(block.first, block.size, tileAt);
    send(...packed, kinds);
    this.raw.set_tiles(cells);
  }
}
