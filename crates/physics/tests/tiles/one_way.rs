//! The rule for one-way tiles.

use crate::level::{MAP, V, drawn, legend, world_of};
use springald_physics::math::Rng;
use springald_physics::world::internal::{Touching, rounding};
use springald_physics::world::{
    Cast, Object, Probe, RigidMotion, ShapePose, TileGrid, TileMap, World,
};

const LEDGE: &str = "--------";

#[test]
fn it_stops_only_what_comes_down_from_above_and_never_has_depth() {
    let rng = &mut Rng::new(1);
    for (grid, pose, top, up) in [
        (TileGrid::y_up([1.0; 2]), ShapePose::default(), 1.0, 1.0),
        (TileGrid::y_down([1.0; 2]), ShapePose::default(), 0.0, -1.0),
        (TileGrid::y_up([1.0; 2]), ShapePose::at([0.0, 4999.0]), 5000.0, 1.0),
    ] {
        let world =
            world_of(Object::new(TileMap::from_text(LEDGE, grid, legend).unwrap()).with_pose(pose));
        for time in 0..6000 {
            let radius = [0.0, 1e-3, 0.4][time % 3];
            let leaning = V::new(rng.between(-0.5, 0.5), rng.between(-0.5, 0.5));
            let axis = [V::zeros(), V::y() * 0.5, V::x() * 0.5, leaning][time / 3 % 4];
            let reach = radius + axis.y.abs();
            let height = [0.0, 0.3, -2e-3, -0.3, 2e-3][time / 12 % 5];
            let start = V::new(rng.between(2.0, 6.0), top + up * (reach + height));
            let fall = [1.0, 0.0, -1.0, 0.01][time / 60 % 4];
            let end = start + V::new(rng.between(-1.0, 1.0) * (time % 7).min(1) as f32, -up * fall);
            for touching in [Touching::Slides, Touching::Exact, Touching::Hits] {
                let hit =
                    world.cast(&Cast::capsule(start, end, radius, axis).with_touching(touching));
                assert_eq!(hit.is_some(), (0.0..fall).contains(&height), "{time} {hit:?}");
                if let Some(hit) = hit {
                    assert!(
                        (hit.normal - V::y() * up).norm() < 1e-5 && hit.depth < 1e-9,
                        "{hit:?}"
                    );
                    assert!((hit.center.y - (top + up * reach)).abs() <= 2.0 * rounding(&start));
                }
            }
        }
    }
}

#[test]
fn a_ball_that_is_put_where_it_hit_stays_on_it_however_gently_it_presses() {
    let world = drawn(LEDGE);
    let mut center = V::new(0.3, 3.0);
    for tick in 0..600 {
        let fall = if tick % 50 == 0 { 5.0 } else { 2e-6 };
        let cast = Cast::sphere(center, center + V::new(0.01, -fall), 0.3);
        center = world.cast(&cast).unwrap().center + V::x() * 0.01;
    }
    assert!((center.y - 1.3).abs() < 1e-6);
}

#[test]
fn a_probe_sees_it_only_from_above_and_a_ray_has_no_exit() {
    let world = drawn(LEDGE);
    let distance =
        |y, axis| Some(world.closest(&Probe::capsule([2.0, y], 1.0, [0.0, axis]))?.distance);
    assert_eq!([distance(1.25, 0.0), distance(1.75, 0.5)], [Some(0.25); 2]);
    assert_eq!([distance(0.75, 0.0), distance(1.25, 0.5)], [None; 2]);
    assert_eq!(world.cast(&Cast::ray([2.5, 0.0], [2.5, 2.0]).with_exits()), None);
}

#[test]
fn its_end_is_a_corner_and_it_hides_no_wall() {
    let hit = drawn("--..").sweep_sphere([2.3, 3.0], [2.3, 0.0], 0.5).unwrap();
    assert!((hit.normal - V::new(0.6, 0.8)).norm() < 1e-6);
    let hit = drawn("--#").sweep_sphere([0.0, 1.3], [3.0, 1.3], 0.5).unwrap();
    assert!((hit.normal - V::new(-0.8, 0.6)).norm() < 1e-6);
}

#[test]
fn one_that_rises_and_turns_catches_what_is_just_above_it() {
    let rng = &mut Rng::new(2);
    for time in 0..300 {
        let mut world = drawn(LEDGE);
        let turn = RigidMotion::turn_by_angle([4.0, 1.0], rng.between(-0.2, 0.2));
        world.move_by(MAP, turn.with_shift([0.0, 1.0]), 0.1).unwrap();
        let (radius, axis) = [(0.0, 0.0), (0.3, 0.0), (0.3, 0.5)][time % 3];
        let start = V::new(rng.between(2.0, 6.0), 1.0 + radius + axis + [1e-4, 0.3][time % 2]);
        let cast = Cast::capsule(start, start + V::x() * 0.5, radius, [0.0, axis]).during(0.0, 1.0);
        assert!(world.cast(&cast).is_some_and(|hit| hit.normal.y > 0.97), "{time}");
    }
}
