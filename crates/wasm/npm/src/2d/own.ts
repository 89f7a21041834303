// What only `springald/2d` exports.

export { ldtkFromBytes, tiledFromBytes, type MapOptions, type TileKind } from "./maps.js";
export { Tile, type Place, type TileGrid } from "./tile.js";
export type { BoxCast, TileView } from "./world.js";
