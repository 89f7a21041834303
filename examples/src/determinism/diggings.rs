//! Queries on tiles and on ground that are edited every tick.

use crate::{Log, Outcome, require};
use springald::physics::world::{Probe, Tile, TileGrid, TileMap};
use springald::prelude::*;

pub(crate) fn craters_and_tiles(log: &mut Log) -> Outcome {
    let rng = &mut Rng::new(1);
    let mut plane = StaticWorld::new();
    let map = plane.insert(TileMap::new([12, 12], TileGrid::y_down([0.7, 0.9]))?)?;
    let mut space = StaticWorld::new();
    let ground = space.insert(Heightfield::from_fn([17, 17], [0.6, 0.7], |x, z| 0.1 * x * z)?)?;
    let mut hits = [0; 2];
    for tick in 0..120 {
        let [a, b, c, d] = [(); 4].map(|()| rng.between(0.0_f32, 10.0));
        let tiles =
            [Tile::SOLID, Tile::floor(c / 9.0, d / 9.0), Tile::ceiling(0.2, d), Tile::ONE_WAY];
        plane.set_tile(map, [a as usize, b as usize], tiles[tick % 4])?;
        let cast = Cast::capsule([c, d], [b, a], 0.1 * (tick % 3) as f32, [0.02 * a, 0.3]);
        let hit = plane.cast(&cast);
        log.add(&plane).add(&hit).add(&plane.closest(&Probe::sphere([d, a], 2.0)));
        hits[0] += usize::from(hit.is_some());

        space.dig_crater(ground, [a, c, b], 0.2 * d)?;
        space.set_holes(ground, [c, d].map(|at| at as usize..at as usize + 1), |_, was| !was)?;
        let hit = space.sweep_sphere([c, 12.0, d], [a, -3.0, b], 0.1 * (tick % 2) as f32);
        log.add(&space).add(&hit).end_tick();
        hits[1] += usize::from(hit.is_some());
    }
    require(hits.iter().all(|&hits| hits > 30), "many hits")
}
