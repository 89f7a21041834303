// The level of `crates/twin/src/server/space.rs`.

import type { Arena, Library } from "./game.js";

export function space(library: Library): Arena {
  const { rotationAbout, shapes, vec } = library;
  const origin = { x: 5000, y: 0, z: -3000 };
  const yaw = (angle: number) => rotationAbout([0, 1, 0], angle);
  return {
    origin,
    spin: (angle) => [0, 0, angle],

    turned(pose, angle) {
      return {
        ...pose,
        rotation: library.rotationProduct(yaw(angle), rotationAbout([1, 0, 1], 0.1)),
      };
    },

    steer(body, heading, isJumping) {
      if (body.isOnGround) body.walk(vec.scale(heading, 4));
      else body.driveAlong(heading, 4, 10, 1 / 60);
      if (isJumping) {
        body.setUp(vec.add(vec.scale(heading, 0.05), [0, 1, 0]));
        body.jump(7);
      }
    },

    build(level, [keepFile, hill, tent]) {
      if (!keepFile || !hill || !tent) throw new Error("the server sent too few files");
      const corners = Float32Array.of(0, 0, 4, 4, 0, 4, 4, 2, 9, 0, 2, 9);
      for (const shape of [
        shapes.mesh(corners, Uint16Array.of(0, 1, 2, 0, 2, 3), [1, 5]),
        shapes.convexHull([0, 0, -4, 2, 0, -4, 1, 0, -6, 1, 2, -5]),
        shapes.cylinder([-4, 0, 5], [-4, 3, 5], 0.6),
        shapes.cone([6, 0, -6], [6, 2, -6], 1.5),
        shapes.cuboid([-7, 0, -7], [1, 0.3, 2], yaw(0.7)),
      ]) {
        level.insert(shape, { pose: { position: origin } });
        shape.free();
      }
      const heights = Array.from({ length: 81 }, (_, at) => (at % 7) / 8);
      const ground = level.insert(
        shapes.heightfield(heights, { columns: 9, cell: [1, 1.5], origin: [5004, -0.25, -2998] }),
      );
      const scaling = { heightScale: 0.1, heightOffset: -0.2, origin: [4990, 0, -2992] } as const;
      level.insert(shapes.heightmapFromBytes(hill, { cell: [2, 1], raw: "u8", ...scaling }));
      level.insert(shapes.meshFromBytes(tent));

      const keep = library.layoutFromBytes(keepFile, {
        scale: 0.5,
        filter: (node) => node.index !== 1,
      });
      keep.updateObjects((node) => node.isWithin("Door"), { material: 1 });
      const door = keep.insertInto(level).group("Door");
      if (door === null) throw new Error("the keep has no door");
      const position = [5002, 0, -3003] as const;
      door.setPose(level, { ...door.restPose, position });

      return (world, tick) => {
        const pose = { position, rotation: yaw(tick / 64) };
        door.moveTo(world, { ...pose, scale: door.restPose.scale }, 1 / 60);
        const at = Math.floor(tick / 400);
        const steps = [0, 1, 2, 3, 4, 5].map((step) => step / 8);
        if (tick % 400 === 0) world.digCrater(ground, [5004 + at, 1, -2993], 1.5);
        if (tick % 400 === 100) world.setHoles(ground, { first: [at, 2], size: [1, 2] }, true);
        if (tick % 400 === 200) world.setHeights(ground, { first: [at, 7], size: [2, 3] }, steps);
        return tick % 400 === 300 ? world.heights(ground) : library.toWorld(pose, [1, 2, 3]);
      };
    },
  };
}
