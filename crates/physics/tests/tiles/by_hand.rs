//! Small maps whose answers can be worked out on paper.

use crate::level::{MAP, V, drawn, legend, world_of};
use springald_physics::world::internal::Touching;
use springald_physics::world::{
    Cast, Material, Object, Probe, Tile, TileGrid, TileMap, World, WorldError,
};

#[test]
fn text_looks_the_same_whichever_way_y_points() {
    let text = "..7#\n./i#\n####";
    let up = TileMap::from_text(text, TileGrid::y_up([16.0, 16.0]), legend).unwrap();
    let down = TileMap::from_text(text, TileGrid::y_down([16.0, 16.0]), legend).unwrap();
    assert_eq!((up.get([2, 2]), down.get([2, 0])), (legend('7'), legend('7')));
    for (map, top, up) in [(up, 48.0, 1.0), (down, 0.0, -1.0)] {
        let world = world_of(Object::new(map.clone()).with_material(Material(3)));
        let at = |x: f32, below_top: f32| V::new(x, top - up * below_top);
        let slope = world.raycast(at(20.0, 0.0), at(20.0, 48.0)).unwrap();
        assert_eq!((slope.point, slope.surface.material), (at(20.0, 28.0), Material(3)));
        assert!((slope.normal - V::new(-1.0, up).normalize()).norm() < 1e-6);
        assert_eq!(map.place_of(slope.surface.part), [1, 1]);
        assert_eq!(map.place_at(slope.point), Some([1, 1]));

        let ceiling = world.raycast(at(36.0, 12.0), at(36.0, 0.0)).unwrap();
        assert_eq!(ceiling.point, at(36.0, 4.0));
        let ice = world.raycast(at(36.0, 12.0), at(36.0, 40.0)).unwrap();
        assert_eq!((ice.point, ice.surface.material), (at(36.0, 16.0), Material(7)));
    }
}

#[test]
fn what_is_sunk_in_a_floor_or_a_slope_slides_over_every_seam() {
    let floor = drawn("#iii########\n############");
    let slope = drawn("......ab\n....ab##\n..ab####\nab######");
    let normal = V::new(-1.0, 2.0).normalize();
    for axis in [V::zeros(), V::y() * 0.5] {
        for depth in [0.0, 1e-4, 0.1, 0.3, 0.6] {
            let height = 2.0 + 0.4 - depth + axis.y;
            for touching in [Touching::Slides, Touching::Exact] {
                let cast = Cast::capsule([0.5, height], [11.5, height], 0.4, axis);
                assert_eq!(floor.cast(&cast.with_touching(touching)), None);
            }
            let lift = normal * (0.4 - depth.min(0.1)) + axis;
            let cast = Cast::capsule(V::new(1.0, 0.5) + lift, V::new(7.0, 3.5) + lift, 0.4, axis);
            assert_eq!(slope.cast(&cast), None, "{depth}");
        }
    }
}

#[test]
fn a_floor_has_one_normal_for_every_query() {
    let floor = drawn("######\n######");
    let mut contacts = Vec::new();
    let mut hits = Vec::new();
    for x in [2.0, 2.1, 2.5, 2.9] {
        floor.overlap(&Probe::sphere([x, 2.2], 1.2), &mut contacts);
        assert!(!contacts.is_empty() && contacts.iter().all(|contact| contact.normal == V::y()));
        for radius in [0.0, 0.7] {
            floor.cast_all(&Cast::sphere([x, 4.0], [x, -1.0], radius), &mut hits);
            assert!(!hits.is_empty());
            assert!(hits.iter().all(|hit| hit.normal == V::y() && hit.point.y == 2.0), "{hits:?}");
        }
    }
}

#[test]
fn a_ball_on_a_ledges_corner_gets_the_corners_normal_and_the_tops_face() {
    let hit = drawn("##..").sweep_sphere([2.3, 3.0], [2.3, 0.0], 0.5).unwrap();
    assert!((hit.normal - V::new(0.6, 0.8)).norm() < 1e-6);
    assert_eq!((hit.face_normal, hit.point), (V::y(), V::new(2.0, 1.0)));
}

#[test]
fn a_half_tile_hides_half_of_its_neighbours_side() {
    let world = drawn("_#");
    let mut hits = Vec::new();
    for (y, entry) in [(0.25, 0.0), (0.75, 1.0)] {
        world.cast_all(&Cast::ray([-1.0, y], [3.0, y]).with_exits(), &mut hits);
        let crossings: Vec<_> = hits.iter().map(|hit| (hit.point.x, hit.from_behind)).collect();
        assert_eq!(crossings, [(entry, false), (2.0, true)]);
    }
}

#[test]
fn a_sunk_capsule_leaves_by_the_top_though_a_seam_or_the_underside_is_nearer_its_foot() {
    let world = drawn("########");
    let sunk = |end: [f32; 2]| world.cast(&Cast::capsule([3.01, 1.2], end, 0.3, [0.0, 1.0]));
    let hit = sunk([3.01, 1.2]).unwrap();
    assert_eq!(hit.normal, V::y());
    assert!((hit.depth - 1.1).abs() < 1e-6);
    assert_eq!(sunk([3.01, 0.0]).unwrap().normal, V::y());
    assert_eq!(sunk([3.5, 5.0]), None);
}

#[test]
fn deep_in_rock_the_way_out_is_straight_up() {
    for (grid, up) in [(TileGrid::y_up([1.0; 2]), 1.0), (TileGrid::y_down([1.0; 2]), -1.0)] {
        let world = world_of(TileMap::from_fn([100, 200], grid, |_| Tile::SOLID).unwrap());
        let near = world.closest(&Probe::sphere([15.5, 100.5], 0.0)).unwrap();
        assert_eq!((near.normal, near.distance), (-V::x(), -15.5));
        let far = world.closest(&Probe::capsule([30.5, 100.0], 0.5, [0.0, 1.0])).unwrap();
        assert_eq!((far.normal, far.distance), (V::y() * up, -101.0));
        assert_eq!(world.tile_map(MAP).unwrap().place_of(far.surface.part), [30, 100]);
        assert_eq!(world.raycast([30.5, 100.0], [300.0, 100.0]), None);
    }
}

#[test]
fn the_widest_map_is_met_at_its_far_end_and_by_huge_queries() {
    let mut map = TileMap::new([TileMap::MAX_SIDE, 1024], TileGrid::y_up([1.0; 2])).unwrap();
    map.set([32_767, 1023], Tile::SOLID).unwrap();
    let world = world_of(map);
    let hit = world.raycast([-1e9, 1023.5], [1e9, 1023.5]).unwrap();
    assert_eq!((hit.point.x, hit.surface.part as usize), (32_767.0, TileMap::MAX_TILES - 1));
    assert_eq!(world.closest_point([0.0, 1023.5], f32::INFINITY).unwrap().distance, 32_767.0);
    assert!(world.closest(&Probe::capsule([0.0, 0.0], 1e9, [1e9, 3e7])).is_some());
}

#[test]
fn bad_maps_are_refused_and_bad_heights_clamped() {
    let grid = TileGrid::y_up([1.0; 2]);
    for (size, grid) in [
        ([0, 1], grid),
        ([1, TileMap::MAX_SIDE + 1], grid),
        ([8192, 4097], grid),
        ([usize::MAX; 2], grid),
        ([1, 1], TileGrid::y_up([0.0, 1.0])),
        ([1, 1], TileGrid::y_up([1.0, f32::NAN])),
        ([2, 1], TileGrid::y_up([1e9, 1e9])),
        ([1, 1], grid.with_origin([f32::INFINITY, 0.0])),
        ([1, 1], grid.with_origin([1e8, 0.0])),
    ] {
        let map = TileMap::from_fn(size, grid, |_| unreachable!());
        assert!(matches!(map, Err(WorldError::Invalid(_))), "{size:?} {grid:?}");
    }
    assert!(TileMap::from_text("", grid, legend).is_err());
    assert_eq!(Tile::floor(f32::NAN, -1.0), Tile::EMPTY);
    assert_eq!(Tile::ceiling(1.0, f32::INFINITY), Tile::SOLID);
    assert_eq!(Tile::EMPTY.with_material(Material(1)), Tile::EMPTY);
    let map = TileMap::new([2, 2], grid).unwrap();
    assert_eq!([[-0.1, 0.0], [2.0, 0.0], [f32::NAN; 2]].map(|at| map.place_at(at)), [None; 3]);
    assert_eq!(map.corners([usize::MAX; 2]), None);
}

#[test]
fn text_that_was_saved_on_windows_draws_the_same_map() {
    let grid = TileGrid::y_down([1.0; 2]);
    let map = TileMap::from_text("\u{feff}#.\r\n.#\r\n", grid, legend).unwrap();
    assert_eq!(map.size(), [2, 2]);
    let tiles = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|place| map.get(place));
    assert_eq!(tiles, [Tile::SOLID, Tile::EMPTY, Tile::EMPTY, Tile::SOLID]);
}
