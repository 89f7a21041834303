//! A face that is buried between two solids is never reported.

use springald_physics::math::{Vector2, Vector3};
use springald_physics::world::{Cast, Shape, StaticWorld, World};
use springald_stage::{Block, Level, Setting};

/// Two tiles whose tops meet at (16, 0), as each kind of shape.
fn pairs_of_tiles() -> Vec<[Shape<2>; 2]> {
    let corners = |x: f32| [[x, -16.0], [x + 16.0, -16.0], [x + 16.0, 0.0], [x, 0.0], [x, -16.0]];
    let kinds = |x: f32| {
        [
            Shape::cuboid([x + 8.0, -8.0], [8.0, 8.0]),
            Shape::polygon(corners(x).into_iter().take(4)),
            Shape::polyline(corners(x)),
        ]
    };
    let pairs =
        kinds(0.0).into_iter().flat_map(|left| kinds(16.0).map(|right| [left.clone(), right]));
    pairs.flat_map(|[left, right]| [[left.clone(), right.clone()], [right, left]]).collect()
}

#[test]
fn every_shot_from_a_whole_pixel_at_a_seam_meets_the_top() {
    for (pair, tiles) in pairs_of_tiles().into_iter().enumerate() {
        let mut world = StaticWorld::new();
        for tile in tiles {
            world.insert(tile).unwrap();
        }
        let seam = Vector2::new(16.0, 0.0);
        for x in -32..=64_i16 {
            for y in 1..=16_i16 {
                let start = Vector2::new(f32::from(x), f32::from(y));
                let hit = world.raycast(start, seam * 2.0 - start).unwrap();
                assert_eq!(
                    (hit.point, hit.normal),
                    (seam, Vector2::y()),
                    "pair {pair} from {start:?}"
                );
            }
        }
    }
}

#[test]
fn a_side_that_lies_open_is_still_reported() {
    let mut world = StaticWorld::new();
    let tall = world.insert(Shape::cuboid([8.0, 0.0], [8.0, 16.0])).unwrap();
    let alone = world.raycast([32.0, 32.0], [0.0, 0.0]).unwrap();
    assert_eq!((alone.point, alone.normal), (Vector2::new(16.0, 16.0), Vector2::x()));

    world.insert(Shape::cuboid([24.0, -8.0], [8.0, 8.0])).unwrap();
    let in_corner = world.raycast([32.0, 16.0], [0.0, -16.0]).unwrap();
    assert_eq!((in_corner.surface.object, in_corner.normal), (tall, Vector2::x()));
    let from_within = world.raycast([24.0, -8.0], [0.0, -8.0]).unwrap();
    assert_eq!((from_within.surface.object, from_within.normal), (tall, Vector2::x()));
}

/// Fires at the seams of a floor of tiles, which in 3D cross at the origin.
fn meets_the_top<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    let rows: &[f64] = if D == 2 { &[0.0] } else { &[-2.0, 0.0] };
    let row = |z| [-2.0, 0.0].map(|x| Block::new([x, -2.0, z], [x + 2.0, 0.0, z + 2.0]));
    let tiles: Vec<_> = rows.iter().copied().flat_map(row).collect();
    let mut all = Vec::new();
    let mut batch = Vec::new();
    for mut setting in Setting::<D>::many(9, 240) {
        let world = setting.level(&tiles);
        let mut shot = |_| {
            // Turned boxes meet only to within rounding, and a ray that runs down such a crack does meet its sides.
            let mut across =
                || setting.rng.int(2, 8) as f64 * [-0.5, 0.5][setting.rng.int(0, 1) as usize];
            let away = Vector3::new(across(), 1.0, if D == 2 { 0.0 } else { across() });
            let along = if D == 2 { 0.0 } else { setting.rng.int(-1, 1) as f64 };
            let seam = Vector3::new(0.0, 0.0, along);
            Cast::ray(setting.point((seam + away).into()), setting.point((seam - away).into()))
        };
        let shots: Vec<_> = (0..40).map(&mut shot).collect();
        world.cast_batch(&shots, &mut batch);
        for (shot, batched) in shots.iter().zip(&batch) {
            let hit = world.cast(shot).unwrap();
            assert!(
                setting.local_vector(hit.normal).normalize().y > 0.999,
                "{hit:?} in {setting:?}"
            );
            assert!(!hit.from_behind);
            assert_eq!(Some(hit), *batched);

            world.cast_all(shot, &mut all);
            let entry = all.iter().find(|hit| !hit.from_behind).unwrap();
            assert!(
                setting.local_vector(entry.normal).normalize().y > 0.999,
                "{all:?} in {setting:?}"
            );
        }
    }
}

#[test]
fn a_ray_at_a_seam_meets_the_top_of_any_floor() {
    meets_the_top::<2>();
    meets_the_top::<3>();
}

#[test]
fn a_ray_at_a_seam_of_two_hulls_meets_the_top() {
    let mut world = StaticWorld::new();
    for x in [-2.0, 0.0] {
        let corner =
            |at: u8| [x + f32::from(at & 1) * 2.0, -f32::from(at & 2), f32::from(at & 4) - 2.0];
        world.insert(Shape::convex_hull((0..8).map(corner))).unwrap();
    }
    for x in -8..=8_i8 {
        for y in 1..=4_i8 {
            let start = Vector3::new(f32::from(x), f32::from(y), 1.0);
            let hit = world.raycast(start, -start).unwrap();
            assert!(hit.normal.y > 0.999, "{hit:?} from {start:?}");
        }
    }
}
