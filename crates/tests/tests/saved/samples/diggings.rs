//! Levels that have been edited: a tile map, and ground with a crater and a hole.

use super::worlds::question;
use super::{Sample, assert_near};
use crate::saved::format::Format;
use springald::physics::world::{ObjectId, Tile, TileGrid, TileMap};
use springald::prelude::*;

const LEVEL: ObjectId = ObjectId::new(0, 0);

pub(crate) type Diggings = (StaticWorld<2>, StaticWorld<3>);

impl Sample for Diggings {
    fn new() -> Self {
        let tiles = [Tile::SOLID, Tile::floor(0.0, 0.5), Tile::ceiling(1.0, 0.5), Tile::ONE_WAY];
        let grid = TileGrid::y_down([2.0, 4.0]).with_origin([-1.0, 1.0]);
        let map = TileMap::from_fn([4, 2], grid, |[at, _]| tiles[at].with_material(Material(5)));
        let mut plane = StaticWorld::new();
        plane.insert(map.unwrap()).unwrap();
        plane.set_tile(LEVEL, [0, 0], Tile::EMPTY).unwrap();

        let mut space = StaticWorld::new();
        space.insert(Heightfield::new(4, [0.0; 12], [1.0; 2]).unwrap()).unwrap();
        space.dig_crater(LEVEL, [1.0, 0.0, 1.0], 0.5).unwrap();
        space.set_holes(LEVEL, [2..3, 1..2], |_, _| true).unwrap();
        (plane, space)
    }

    fn verify(self) {
        let (plane, space) = self;
        for (x, y) in [(0.0, 5.0), (2.0, 4.0), (4.0, 1.0), (6.0, 1.0)] {
            let hit = plane.raycast([x, 0.0], [x, 9.0]).unwrap();
            assert_near(hit.point.y, y, 1e-6);
            assert_eq!(hit.surface.material, Material(5));
        }
        let ground = space.heightfield(LEVEL).unwrap();
        assert_eq!([ground.height_at(1.0, 1.0), ground.height_at(2.5, 1.5)], [Some(-0.5), None]);
    }

    fn run(&mut self) {
        let (plane, space) = self;
        _ = plane.set_tiles(LEVEL, [1..3, 1..3], |_, _| Tile::SOLID);
        _ = space.dig_crater(LEVEL, [2.0, 0.0, 1.0], 1.5);
        question(plane);
        question(space);
    }
}

#[test]
fn edited_levels_keep_their_checksums_when_loaded() {
    let levels = <Diggings as Sample>::new();
    for format in Format::BOTH {
        let loaded: Diggings = format.load(&format.save(&levels)).unwrap();
        assert_eq!(loaded.checksum(), levels.checksum());
    }
}
