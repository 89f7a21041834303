// The level of `crates/twin/src/server/plane.rs`.

import type * as Springald from "springald/2d";
import type { Character, Pose, Vector, World } from "springald/2d";

export function plane(library: typeof Springald) {
  const { shapes, Tile } = library;
  return {
    origin: { x: 0, y: 0 },
    spin: (angle: number) => angle,
    turned: (pose: Pose, rotation: number): Pose => ({ ...pose, rotation }),

    steer(body: Character, heading: Vector, isJumping: boolean) {
      body.driveAlong([1, 0], heading.x * 4, 30, 1 / 60);
      body.setSpeedAlong([0, 1], Math.max(body.speedAlong([0, 1]), -9));
      if (isJumping) {
        body.setOptions({ shape: heading.x < 0 ? "box" : "capsule" });
        body.jumpOff([0, 1], 7);
      }
    },

    build(level: World, [tiled]: Uint8Array[]) {
      if (!tiled) throw new Error("the server sent no map");
      level.insert(shapes.segment([-14, 0], [-16, 9]));
      level.insert(shapes.polyline([-8, 4, -6, 4.5, -4, 4]));
      level.insert(shapes.polygon([11, 0, 13, 0, 12, 0.5]));
      level.insert(shapes.cuboid([7, 6], [1, 0.2], 0.3));
      const legend = {
        "#": Tile.SOLID,
        w: { ...Tile.SOLID, material: 1 },
        "/": Tile.floor(0, 1),
        "\\": Tile.floor(1, 0),
        "-": Tile.ONE_WAY,
      };
      const map = level.insert(
        shapes.tileMapFromText("..--\n/#w\\", { cell: [0.5, 0.25], origin: [-1, 0] }, legend),
      );
      level.insert(
        shapes.tileMap([3, 2], { cell: [1, 1], isYDown: true, origin: [9, 7] }, ([column, row]) =>
          column > row ? Tile.ceiling(0.5, 1) : Tile.EMPTY,
        ),
      );
      const layout = library.tiledFromBytes(tiled, {
        scale: 1 / 16,
        isYUp: true,
        filter: (node) => !node.isWithin("Zones"),
        legend: ({ name, layer }) =>
          name === "ramp" && layer.name === "Ground" ? Tile.floor(0, 1) : null,
      });
      layout.insertInto(level);

      return (world: World, tick: number) => {
        const at = Math.floor(tick / 400) % 4;
        if (tick % 400 === 100) world.setTile(map, [at, 1], Tile.floor(0.5, 0.25));
        if (tick % 400 === 200) {
          world.setTiles(map, { first: [at, 0], size: [2, 3] }, ([, row]) =>
            row === 1 ? { ...Tile.ONE_WAY, material: 4 } : null,
          );
        }
        const hit = world.castBox({
          ...{ start: [-9, 3], end: [tick / 128 - 14, -2] },
          ...{ halfExtents: [0.5, 0.25], rotation: 0.3, moments: [0, 1] },
        });
        return [world.tile(map, [at, 1]), world.tileMapSize(map), hit];
      };
    },
  };
}
