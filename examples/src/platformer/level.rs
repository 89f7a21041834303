//! The level: its tiles, its lifts, and where it starts and ends.

use springald::math::cos;
use springald::physics::world::{Material, ShapePose, Tile, TileGrid, TileMap, WorldError};
use springald::prelude::*;

/// A tile's side, in pixels.
pub(super) const TILE: f32 = 16.0;

pub(super) const ICE: Material = Material(1);
pub(super) const CRATE: Material = Material(2);

const TEXT: &str = r"
#...............................................#
#...............................................#
#...............................................#
#...............................................#
#..........######...............................#
#..........7#####...............................#
#.......---.7####...............................#
#............7###...................../#\.......#
#.............7##-----.............########.....#
#...............#.....#............########....##
#.....................#............7#######....##
#.................../##.............7######....##
#...........ab#########..............######....##
#.....################F..............######....##
#.....7########F...................########....##
#..............................############....##
#..............................############....##
#......ab###\...................xx.............##
#....ab######\..................xx.............##
##################......###iiii##################
##################......#########################
##################......#########################
";

/// The hero's feet at the start, and the foot of the flag.
pub(super) const START: [f32; 2] = [2.5 * TILE, 19.0 * TILE];
pub(super) const FLAG: [f32; 2] = [15.0 * TILE, 4.0 * TILE];

/// Half a lift's width and thickness.
pub(super) const DECK: [f32; 2] = [1.5 * TILE, 3.0];

/// The middle of each lift's top at the ends of its run, in tiles, and the seconds that it takes to go and come back.
pub(super) const LIFTS: [([[f32; 2]; 2], f32); 2] =
    [([[33.5, 8.0], [24.5, 8.0]], 5.0), ([[4.4, 13.0], [4.4, 7.0]], 5.0)];

pub(super) fn tiles() -> Result<TileMap, WorldError> {
    TileMap::from_text(TEXT.trim_start(), TileGrid::y_down([TILE; 2]), |letter| match letter {
        '#' => Tile::SOLID,
        'i' => Tile::SOLID.with_material(ICE),
        'x' => Tile::SOLID.with_material(CRATE),
        '-' => Tile::ONE_WAY,
        '/' => Tile::floor(0.0, 1.0),
        '\\' => Tile::floor(1.0, 0.0),
        'a' => Tile::floor(0.0, 0.5),
        'b' => Tile::floor(0.5, 1.0),
        '7' => Tile::ceiling(0.0, 1.0),
        'F' => Tile::ceiling(1.0, 0.0),
        _ => Tile::EMPTY,
    })
}

/// Where the top of each lift is after so many `seconds`.
pub(super) fn lift_poses(seconds: f32) -> [ShapePose<2>; 2] {
    LIFTS.map(|([from, to], period)| {
        let fraction = 0.5 - 0.5 * cos(core::f32::consts::TAU * seconds / period);
        ShapePose::at(Vector2::from(from).lerp(&to.into(), fraction) * TILE)
    })
}
