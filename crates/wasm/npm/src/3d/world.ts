import * as check from "./check.js";
import { core } from "./core.js";
import { region, type ObjectId, type Region } from "./geometry.js";
import { adopt } from "./handle.js";
import { Answer, send } from "./slots.js";
import { coordinates, type VectorLike } from "./space.js";
import { WorldBase } from "./world-base.js";

/** Level geometry, and the doors and lifts that move in it: Rust's `StaticWorld<3>`. */
export class World extends WorldBase {
  /** The world that a snapshot holds. */
  static load(snapshot: check.Bytes): World {
    return adopt(World, core().World.load(check.bytes(snapshot, "snapshot")));
  }

  /** Lowers a heightfield's samples to the underside of a sphere. */
  digCrater(id: ObjectId, center: VectorLike, radius: number): void {
    send(check.id(id, "id"), coordinates(center, "center"), check.real(radius, "radius"));
    this.raw.dig_crater();
  }

  /** Replaces a block of a heightfield's samples with `heights`, row by row. */
  setHeights(id: ObjectId, block: Region, heights: ArrayLike<number>): void {
    const packed = [check.id(id, "id"), region(block, "block")];
    const samples = check.reals(heights, "heights", 1);
    const needed = block.size[0] * block.size[1];
    if (samples.length !== needed) {
      throw check.outOfRange("heights.length", String(needed), samples.length);
    }
    send(...packed);
    this.raw.set_heights(samples);
  }

  /** Opens or closes a block of a heightfield's cells. A hole has no triangles. */
  setHoles(id: ObjectId, block: Region, isHole: boolean): void {
    send(check.id(id, "id"), region(block, "block"), check.flag(isHole, "isHole"));
    this.raw.set_holes();
  }

  /** A copy of a heightfield's samples as they now are, row by row; `null` if `id` is no heightfield. */
  heights(id: ObjectId): Float32Array | null {
    send(check.id(id, "id"));
    return new Answer(this.raw.heights()).optional((answer) => new Float32Array(answer.run(1)));
  }
}
