//! Box sweeps in the plane, against closed forms and separating axes.

use crate::by_hand::world_of;
use springald_physics::math::{Rng, Vector2, sin_cos};
use springald_physics::world::{
    BoxCast, BoxSweeps, Layers, Object, RigidMotion, Shape, StaticWorld, Tile, TileGrid, TileMap,
};
use springald_stage::OnlyCast;

type V = Vector2<f64>;

/// A rectangle's two half sides.
fn half_sides(half: Vector2<f32>, angle: f32) -> [V; 2] {
    let (sin, cos) = sin_cos(f64::from(angle));
    [V::new(cos, sin) * f64::from(half.x), V::new(-sin, cos) * f64::from(half.y)]
}

/// How far apart two rectangles are on the axis that parts them best; negative, it is their overlap.
fn separation(sides: [[V; 2]; 2], apart: V) -> f64 {
    let sides = sides.as_flattened();
    let along = |side: &V| {
        let axis = side.normalize();
        apart.dot(&axis).abs() - sides.iter().map(|side| side.dot(&axis).abs()).sum::<f64>()
    };
    sides.iter().map(along).fold(f64::MIN, f64::max)
}

#[test]
fn a_turned_box_stops_where_it_first_touches_another() {
    let rng = &mut Rng::new(1);
    let mut hits = 0;
    for trial in 0..2000 {
        let (center, tolerance) = [([0.0; 2], 1e-4), ([5000.0, -3000.0], 1e-2)][trial % 2];
        let mut vector = |low, high| Vector2::from_fn(|_, _| rng.between(low, high));
        let [start, end] = [(); 2].map(|()| Vector2::from(center) + vector(-5.0, 5.0));
        let [half, other_half, angles] = [(); 3].map(|()| vector(0.05, 2.0));
        let world = world_of(Shape::rectangle(center, other_half, angles.y));
        let cast = BoxCast::new(start, end, half).with_angle(angles.x);

        let sides = [half_sides(half, angles.x), half_sides(other_half, angles.y)];
        let from = (start - Vector2::from(center)).cast::<f64>();
        let gap = |fraction: f64| separation(sides, from + (end - start).cast() * fraction);
        if gap(0.0) < tolerance {
            let at_rest = world.cast_box(&BoxCast::new(start, start, half).with_angle(angles.x));
            assert!(gap(0.0) > -tolerance || at_rest.is_some(), "{cast:?}");
            continue;
        }
        for hit in [world.cast_box(&cast), OnlyCast(&world).cast_box(&cast)] {
            let fraction = hit.map_or(1.0, |hit| hit.fraction.into());
            assert!(
                (0..=50).all(|at| gap(fraction * f64::from(at) / 50.0) > -tolerance),
                "{cast:?}"
            );
            assert!(hit.is_none() || gap(fraction) < tolerance, "{cast:?}");
            hits += usize::from(hit.is_some());
        }
    }
    assert!(hits > 600);
}

#[test]
fn one_that_starts_in_overlap_is_told_the_way_out_and_may_take_it() {
    let world = world_of(Shape::cuboid([0.0, -1.0], [9.0, 1.0]));
    let hit = world.sweep_box([0.0, 0.75], [1.0, 0.0], [0.5, 1.0]).unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.0, Vector2::y()));
    assert!((hit.depth - 0.25).abs() < 1e-5);
    assert_eq!(world.sweep_box([0.0, 0.75], [1.0, 2.0], [0.5, 1.0]), None);

    let pebble = world_of(Shape::sphere([0.1, 0.2], 0.01));
    assert!(pebble.sweep_box([0.0; 2], [0.0; 2], [1.0; 2]).is_some());
}

#[test]
fn it_slides_over_the_seams_of_boxes_and_of_tiles() {
    let mut boxes = StaticWorld::new();
    for x in 0..9_u8 {
        boxes.insert(Shape::cuboid([f32::from(x) + 0.5, 0.5], [0.5; 2])).unwrap();
    }
    let map = TileMap::from_fn([9, 1], TileGrid::y_up([1.0; 2]), |_| Tile::SOLID).unwrap();
    for world in [boxes, world_of(map)] {
        let landed = world.sweep_box([0.7, 5.0], [0.7, 0.0], [0.3, 0.9]).unwrap().center;
        assert!((landed.y - 1.9).abs() < 1e-5);
        assert_eq!(world.sweep_box(landed, [8.5, landed.y], [0.3, 0.9]), None);
    }
}

#[test]
fn it_sees_only_its_layers_and_is_met_by_what_moves() {
    let mut world = StaticWorld::new();
    let door = Object::new(Shape::cuboid([5.0, 0.0], [1.0; 2])).with_layers(Layers::only(2));
    let door = world.insert(door).unwrap();
    world.move_by(door, RigidMotion::shift_by([-6.0, 0.0]), 0.1).unwrap();
    let waiting = BoxCast::new([0.0; 2], [0.0; 2], [1.0, 0.5]).during(0.0, 1.0);
    assert!((world.cast_box(&waiting).unwrap().fraction - 0.5).abs() < 1e-4);
    assert_eq!(world.cast_box(&waiting.with_filter(Layers::only(1))), None);
}

#[test]
fn a_box_of_no_size_is_a_ray_and_a_bad_one_hits_nothing() {
    let world = world_of(Shape::segment([4.0, -9.0], [4.0, 9.0]));
    assert_eq!(world.sweep_box([0.0; 2], [8.0, 0.0], [0.0; 2]).unwrap().fraction, 0.5);
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(world.sweep_box([0.0; 2], [8.0, 0.0], [1.0, bad]), None);
    }
    assert_eq!(
        world.cast_box(&BoxCast::new([0.0; 2], [8.0, 0.0], [1.0; 2]).with_angle(f32::NAN)),
        None
    );
}
