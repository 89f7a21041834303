//! Setting tiles in a world.

use crate::level::{MAP, V, drawn, random_tile, world_of};
use springald_physics::math::{Aabb, Digest, Rng};
use springald_physics::world::{
    Cast, Material, Object, ObjectId, Probe, Shape, ShapePose, Tile, TileGrid, TileMap, World,
    WorldError,
};

#[test]
fn an_edited_map_is_the_map_that_is_built_with_those_tiles() {
    let rng = &mut Rng::new(1);
    let grid = TileGrid::y_down([1.0; 2]);
    for size @ [columns, rows] in [[1, 1], [8, 8], [9, 7], [66, 10]] {
        let mut tiles = vec![Tile::EMPTY; columns * rows];
        let mut world = world_of(TileMap::new(size, grid).unwrap());
        let mut kept = Vec::new();
        for edit in 0..5 * tiles.len() {
            let part = rng.between(0.0, tiles.len() as f32 - 0.01) as usize;
            tiles[part] = random_tile(rng);
            world.set_tile(MAP, [part % columns, part / columns], tiles[part]).unwrap();
            if edit % tiles.len() == 0 {
                kept.push((world.clone(), tiles.clone()));
            }
        }
        kept.push((world, tiles));
        for (edited, tiles) in kept {
            let tile = |[column, row]: [usize; 2]| tiles[row * columns + column];
            let built = world_of(TileMap::from_fn(size, grid, tile).unwrap());
            assert_eq!(edited.checksum(), built.checksum());
            for time in 0..300 {
                let mut spot = || V::from(size.map(|cells| rng.between(-1.0, cells as f32 + 1.0)));
                let cast = Cast::sphere(spot(), spot(), (time % 2) as f32 * 0.2).with_exits();
                let probe = Probe::sphere(cast.start, 1.5);
                assert_eq!(edited.cast(&cast), built.cast(&cast));
                assert_eq!(edited.closest(&probe), built.closest(&probe));
            }
        }
    }
}

#[test]
fn the_checksum_tells_apart_places_forms_and_materials() {
    let empty = TileMap::new([2, 2], TileGrid::y_up([1.0; 2])).unwrap();
    let mut sums = vec![empty.checksum()];
    let painted = Tile::SOLID.with_material(Material(0));
    for tile in
        [Tile::SOLID, painted, Tile::ONE_WAY, Tile::floor(0.0, 1.0), Tile::ceiling(0.0, 1.0)]
    {
        for place in [[0, 1], [1, 0]] {
            let mut map = empty.clone();
            assert_eq!(map.set(place, tile), Ok(Tile::EMPTY));
            assert!(!sums.contains(&map.checksum()));
            sums.push(map.checksum());
        }
    }
}

#[test]
fn an_edit_journals_only_the_cell_that_it_fills() {
    let map = TileMap::new([100, 100], TileGrid::y_down([16.0; 2])).unwrap();
    let mut world = world_of(map.clone());
    let start = world.revision().unwrap();
    world.set_tile(MAP, [3, 5], Tile::EMPTY).unwrap();
    assert_eq!(world.revision(), Some(start));
    world.set_tile(MAP, [3, 5], Tile::SOLID).unwrap();
    assert_eq!(world.added_since(start), Some(Aabb::new([48.0, 80.0], [64.0, 96.0])));

    let filled = world.revision().unwrap();
    world.set_tiles(MAP, [0..usize::MAX, 2..500], |_, _| Tile::EMPTY).unwrap();
    assert_ne!(world.revision(), Some(filled));
    assert!(world.added_since(filled).unwrap().is_empty());

    let posed = world.insert(Object::new(map).with_pose(ShapePose::at([1000.0, 0.0]))).unwrap();
    let placed = world.revision().unwrap();
    world.set_tile(posed, [3, 5], Tile::SOLID).unwrap();
    let added = world.added_since(placed).unwrap();
    assert!(
        added.contains([1048.0, 80.0])
            && added.contains([1064.0, 96.0])
            && added.size().max() < 16.1
    );
}

#[test]
fn a_map_that_is_edited_keeps_its_move() {
    let mut world = drawn("..");
    world.move_to(MAP, ShapePose::at([0.0, 4.0]), 1.0).unwrap();
    world.set_tile(MAP, [0, 0], Tile::SOLID).unwrap();
    assert_eq!(
        world.cast(&Cast::ray([0.5, 2.0], [0.5, 2.0]).during(0.0, 1.0)).unwrap().fraction,
        0.25
    );
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = drawn("#.");
    let ball = world.insert(Shape::sphere([9.0, 9.0], 1.0)).unwrap();
    let before = (world.checksum(), world.revision());
    let gone = ObjectId::new(0, 1);
    assert_eq!(world.set_tile(ball, [0, 0], Tile::SOLID), Err(WorldError::WrongShape(ball)));
    assert_eq!(world.set_tile(gone, [0, 0], Tile::EMPTY), Err(WorldError::NoSuchObject(gone)));
    for place in [[2, 0], [0, 1], [usize::MAX; 2]] {
        assert!(matches!(world.set_tile(MAP, place, Tile::SOLID), Err(WorldError::Invalid(_))));
    }
    assert_eq!((world.checksum(), world.revision()), before);
}

#[test]
fn a_huge_map_rolls_back_with_no_allocation_and_an_edit_copies_a_few_blocks() {
    let hills = |[column, row]: [usize; 2]| {
        if row > 2000 + column % 97 { Tile::SOLID } else { Tile::EMPTY }
    };
    let mut map = None;
    let built = allocation_counter::measure(|| {
        map = TileMap::from_fn([4096; 2], TileGrid::y_down([16.0; 2]), hills).ok();
    });
    assert!(built.bytes_current < 8 << 20, "{built:?}");
    let mut world = world_of(map.unwrap());
    let saved = world.clone();
    let edit =
        allocation_counter::measure(|| world.set_tile(MAP, [2048, 3072], Tile::EMPTY).unwrap());
    assert!(edit.bytes_total < 16 << 10, "{edit:?}");
    assert_eq!(saved.tile_map(MAP).unwrap().get([2048, 3072]), Tile::SOLID);
    assert_eq!(allocation_counter::measure(|| world.clone_from(&saved)).count_total, 0);
    assert_eq!(world.checksum(), saved.checksum());
}
