// A fort on a rock, in metres. The rules and the picture are both built from these blocks.

import { cos, shapes, type ObjectId, type Vector, type World } from "springald/3d/deferred";
import { DT } from "../scene.js";

export const [FLOOR, STONE, WOOD, STEEL] = [0, 1, 2, 3];

type Span = readonly [from: number, to: number];

/** A convex solid. */
export interface Block {
  corners: Vector[];
  material: number;
}

/** A box, or with `front` a ramp that falls to that height toward +Z. */
function block(material: number, xs: Span, ys: Span, zs: Span, front = ys[1]): Block {
  const corners = xs.flatMap((x) =>
    zs.flatMap((z) => [ys[0], z === zs[1] ? front : ys[1]].map((y) => ({ x, y, z }))),
  );
  return { corners, material };
}

const TERRACE = 2.4;
const post = (x: number, z: number, half: number, height: number, material: number) =>
  block(material, [x - half, x + half], [0, height], [z - half, z + half]);

export const BLOCKS: readonly Block[] = [
  block(FLOOR, [-15, 15], [-1.5, 0], [-11, 10]),
  // The terrace, with its battlements, its stairs and its ramp.
  block(STONE, [-8, 9], [0, TERRACE], [-11, -6]),
  ...[-8, -6, -4, -2, 0, 2, 4, 6, 8].map((x) =>
    block(STONE, [x, x + 1], [TERRACE, TERRACE + 1], [-11, -10.4]),
  ),
  ...[1, 2, 3, 4, 5, 6, 7].map((step) =>
    block(STONE, [-12.8 + 0.6 * step, -12.2 + 0.6 * step], [0, 0.3 * step], [-10, -6.5]),
  ),
  block(WOOD, [-1.5, 1.5], [-0.1, TERRACE], [-6, -1], 0),
  // The vault, round its door.
  block(STONE, [7, 7.6], [0, 2], [-3, 2]),
  block(STONE, [13.4, 14], [0, 2], [-3, 2]),
  block(STONE, [7, 14], [0, 2], [-3.6, -3]),
  block(STONE, [7, 9.2], [0, 2], [2, 2.6]),
  block(STONE, [11.8, 14], [0, 2], [2, 2.6]),
  // Cover. Only stone stops a bullet.
  post(-5, -1.5, 0.7, 2.6, STONE),
  post(4, 3, 0.7, 2.6, STONE),
  post(-10, 5, 0.7, 2.6, STONE),
  block(WOOD, [-12.5, -8.5], [0, 1.6], [-1.1, -0.9]),
  block(WOOD, [-5.1, -4.9], [0, 1.6], [3, 6.5]),
  post(4.5, -4.9, 0.6, 1.2, WOOD),
  post(9, 6.8, 0.6, 1.2, WOOD),
  // Low walls at the corners. Between them is the drop.
  ...([-1, 1] as const).flatMap((side) => [
    block(STONE, [side * 15, side * 14.4], [0, 0.8], [4, 9.4]),
    block(STONE, [side * 15, side * 5], [0, 0.8], [9.4, 10]),
    block(STONE, [side * 15, side * 14.4], [0, 0.8], [-11, -4]),
  ]),
];

/** Rises from 0 to 1 and falls again in each `period`, and rests at both ends. */
function shuttle(tick: number, period: number): number {
  return Math.min(Math.max(0.5 - 0.9 * cos((2 * Math.PI * (tick % period)) / period), 0), 1);
}

/** The door and the lift, and how far each has risen on a tick. */
export const MACHINES = [
  {
    ...block(STEEL, [9.2, 11.8], [0, 2], [2.1, 2.5]),
    rise: (tick: number) => -1.97 * shuttle(tick, 420),
  },
  {
    ...block(STEEL, [9, 12], [-2.5, 0.05], [-10, -7]),
    rise: (tick: number) => (TERRACE - 0.05) * shuttle(tick, 300),
  },
];

export const SPAWNS: readonly Vector[] = [
  { x: 0, y: 0, z: 6 },
  { x: -12, y: 0, z: -4 },
  { x: 6, y: TERRACE, z: -8 },
  { x: 12, y: 0, z: 6 },
  { x: -6, y: TERRACE, z: -8 },
];
export const MEDKITS: readonly Vector[] = [
  { x: 10.5, y: 0.9, z: -1.2 },
  { x: 0, y: TERRACE + 0.9, z: -8.5 },
];

/** Fills a world, and returns the ids of its `MACHINES`. */
export function build(world: World): ObjectId[] {
  const insert = ({ corners, material }: Block) => {
    const shape = shapes.convexHull(corners.flatMap(({ x, y, z }) => [x, y, z]));
    const id = world.insert(shape, { material });
    shape.free();
    return id;
  };
  BLOCKS.forEach(insert);
  return MACHINES.map(insert);
}

export function moveMachines(world: World, ids: readonly ObjectId[], tick: number): void {
  for (const [index, id] of ids.entries())
    world.moveTo(id, { position: [0, MACHINES[index]?.rise(tick) ?? 0, 0] }, DT);
}
