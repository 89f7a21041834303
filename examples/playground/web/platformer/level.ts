// The course, in tiles of one metre, with +Y up.

import { Tile, cos, shapes } from "springald/2d/deferred";
import type { ObjectOptions, Shape, Vector, World } from "springald/2d/deferred";

export const [ICE, SPIKES, CRATE, GEM, GOAL] = [1, 2, 3, 4, 5];
/** Layers. */
export const [SOLID, PICKUPS] = [1, 2];

/** Besides the `TILES`: `!` is a checkpoint, `*` a gem, `D` a drone's post and `G` the goal. */
const MAP = `\
#......................................................................#
#................................................................D.....#
#......................................................................#
#........................................................#......*......#
#........................................................#..........G..#
#....................................................*...#...###########
#............................D...........................#.*.###########
#................................*..................---..#...###########
#.....................*....*.................D...........#...###########
#..............................#####.....................#.*.###########
#................*...---..---..#####.................---.#...###########
#..............................#####..........*..............###########
#.........*.*..----.D..........#####.......*........!........###########
#........................*......XX.................#####################
#.....*../###L..................XX.................#####################
#..!...ab#####L...*..*.......!..XX.*.!.............#####################
###############=========^^^############............#####################
#######################################............#####################
#######################################............#####################`;

export const TILES: Readonly<Record<string, Tile>> = {
  "#": Tile.SOLID,
  "/": Tile.floor(0, 1),
  L: Tile.floor(1, 0),
  a: Tile.floor(0, 0.5),
  b: Tile.floor(0.5, 1),
  "-": Tile.ONE_WAY,
  "=": { ...Tile.SOLID, material: ICE },
  "^": { ...Tile.floor(0.3, 0.3), material: SPIKES },
  X: { ...Tile.SOLID, material: CRATE },
};

/** From the bottom up. */
export const ROWS = MAP.split("\n").reverse();
export const WIDTH = MAP.indexOf("\n");

/** The middle of each cell that has a letter, from left to right. */
function placesOf(letter: string): Vector[] {
  const cells = ROWS.flatMap((row, y) => Array.from(row, (own, x) => ({ own, x, y })));
  return cells
    .filter(({ own }) => own === letter)
    .map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }))
    .sort((a, b) => a.x - b.x);
}

export const CHECKPOINTS = placesOf("!").map(({ x, y }) => ({ x, y: y - 0.5 }));
export const POSTS = placesOf("D");
export const GOALS = placesOf("G");
export const LIFT_HALF_WIDTH = 1.5;

/** The middle of the lift's deck. It crosses the chasm and comes back, and rests at each side. */
export function liftAt(tick: number): Vector {
  const PERIOD = 360;
  const swing = 0.5 - 0.6 * cos((2 * Math.PI * (tick % PERIOD)) / PERIOD);
  const along = Math.min(Math.max(swing, 0), 1);
  return { x: 40.5 + 9 * along, y: 3 + 3 * along };
}

/** Fills a world, and returns the ids of what is in it. */
export function build(world: World) {
  const insert = (shape: Shape, options: ObjectOptions) => {
    const id = world.insert(shape, options);
    shape.free();
    return id;
  };
  const pickup = (position: Vector, material: number) =>
    insert(shapes.sphere([0, 0], 0.4), { pose: { position }, layers: PICKUPS, material });
  // Wall jumps would take the hero over the map's sides.
  for (const x of [0.5, WIDTH - 0.5])
    insert(shapes.cuboid([x, ROWS.length + 500], [0.5, 500]), { layers: SOLID });
  const deck = shapes.cuboid([0, -0.2], [LIFT_HALF_WIDTH, 0.2]);
  return {
    map: insert(shapes.tileMapFromText(MAP, { cell: [1, 1] }, TILES), { layers: SOLID }),
    lift: insert(deck, { pose: { position: liftAt(0) }, layers: SOLID }),
    gems: placesOf("*").map((place) => pickup(place, GEM)),
    goals: GOALS.map((place) => pickup(place, GOAL)),
  };
}
