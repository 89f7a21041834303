//! Maps and edited ground through JSON and postcard.

use crate::ground::flat;
use crate::level::{MAP, legend, random_tile, world_of};
use serde_json::json;
use springald_physics::math::{Digest, Rng};
use springald_physics::world::{Heightfield, StaticWorld, Tile, TileGrid, TileMap, World};

fn copies<const D: usize>(world: &StaticWorld<D>) -> [StaticWorld<D>; 2] {
    [
        serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(world).unwrap()).unwrap(),
    ]
}

#[test]
fn a_map_comes_back_with_its_tiles_and_checksum() {
    let rng = &mut Rng::new(1);
    let grid = TileGrid::y_down([16.0, 8.0]).with_origin([3.0, 4.0]);
    let map = TileMap::from_fn([19, 11], grid, |_| random_tile(rng)).unwrap();
    let mut world = world_of(map.clone());
    world.insert(map).unwrap();
    world.set_tile(MAP, [4, 4], Tile::floor(0.1, 0.3)).unwrap();
    for copy in copies(&world) {
        assert_eq!(copy.checksum(), world.checksum());
        let [ours, theirs] = [&copy, &world].map(|it| it.tile_map(MAP).unwrap());
        assert!(
            (0..19 * 11).map(|part| ours.place_of(part)).all(|at| ours.get(at) == theirs.get(at))
        );
    }
}

#[test]
fn a_map_is_saved_in_runs_and_copies_of_it_once() {
    let ground = |[_, row]: [usize; 2]| if row < 100 { Tile::SOLID } else { Tile::EMPTY };
    let map = TileMap::from_fn([512; 2], TileGrid::y_up([1.0; 2]), ground).unwrap();
    assert!(postcard::to_allocvec(&map).unwrap().len() < 50);
    let mut world = world_of(map.clone());
    world.insert(map).unwrap();
    assert_eq!(serde_json::to_string(&world).unwrap().matches("runs").count(), 1);
    assert!(
        serde_json::from_value::<StaticWorld<3>>(serde_json::to_value(&world).unwrap()).is_err()
    );
}

#[test]
fn a_spoiled_map_is_refused() {
    let map = TileMap::from_text("#/", TileGrid::y_up([1.0; 2]), legend).unwrap();
    for (pointer, value, reason) in [
        ("/size", json!([3, 1]), "tiles in runs"),
        ("/size", json!([u32::MAX, u32::MAX]), "tiles in runs"),
        ("/runs/0", json!([2, 1]), "kind of tile"),
        ("/runs/0", json!([0, u32::MAX]), "tiles in runs"),
        ("/kinds", json!([]), "kinds of tile"),
        ("/kinds/1/form", json!({ "Floor": [0.0, 2.0] }), "a tile is none"),
        ("/grid/cell", json!([0.0, 1.0]), "cell"),
    ] {
        let mut saved = serde_json::to_value(&map).unwrap();
        *saved.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<TileMap>(saved).unwrap_err().to_string();
        assert!(error.contains(reason), "{pointer}: {error}");
    }
}

#[test]
fn edited_ground_comes_back_and_goes_on_alike() {
    let mut world = flat([12, 9]);
    let _shared = world.clone();
    world.dig_crater(MAP, [4.0, 0.0, 4.0], 3.0).unwrap();
    world.set_holes(MAP, [9..11, 6..8], |_, _| true).unwrap();
    let mut copies = copies(&world);
    world.dig_crater(MAP, [5.0, 0.0, 4.0], 3.0).unwrap();
    for copy in &mut copies {
        copy.dig_crater(MAP, [5.0, 0.0, 4.0], 3.0).unwrap();
        assert_eq!(copy.checksum(), world.checksum());
        assert!(copy.line_of_sight([10.5, 1.0, 7.5], [10.5, -1.0, 7.5]));
    }
    for holes in [json!([3, 3]), json!([4, 3]), json!([88])] {
        let mut saved = serde_json::to_value(world.heightfield(MAP).unwrap()).unwrap();
        saved["holes"] = holes;
        assert!(serde_json::from_value::<Heightfield>(saved).is_err());
    }
}
