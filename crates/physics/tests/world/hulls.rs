//! Cylinders, cones and convex hulls where random queries seldom go.

use crate::oracle::to_box;
use crate::scenery::scatter;
use springald_physics::math::{Aabb, Rng, Vector3};
use springald_physics::world::{Cast, Layers, Shape, StaticWorld, World};

fn alone(shape: Shape<3>) -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    world.insert(shape).unwrap();
    world
}

#[test]
fn a_ray_down_the_axis_enters_at_one_end_and_leaves_at_the_other() {
    let bottom = [0.0; 3];
    let top = [0.0, 2.0, 0.0];
    let spike = [top, [1.0, 0.0, 0.0], [-1.0, 0.0, 1.0], [-1.0, 0.0, -1.0], [0.0, 1.0, 0.0], top];
    for shape in [
        Shape::cylinder(bottom, top, 1.0),
        Shape::cone(bottom, top, 1.0),
        Shape::convex_hull(spike),
    ] {
        let world = alone(shape);
        let mut hits = Vec::new();
        world.cast_all(&Cast::ray([0.0, 5.0, 0.0], [0.0, -3.0, 0.0]).with_exits(), &mut hits);
        let found: Vec<_> = hits.iter().map(|hit| (hit.distance, hit.from_behind)).collect();
        assert_eq!(found, [(3.0, false), (5.0, true)]);
        assert_eq!(world.raycast([0.0, 1.0, 0.0], [9.0, 1.0, 0.0]), None);
        assert_eq!(world.raycast(bottom, [0.0, -1.0, 0.0]), None);
        assert_eq!(world.raycast(bottom, top).unwrap().distance, 0.0);
    }
}

#[test]
fn a_hull_with_no_volume_still_stops_a_ball() {
    let points = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [-1.0, 0.0, -1.0]];
    for count in 1..=4 {
        let world = alone(Shape::convex_hull(points.into_iter().take(count)));
        assert_eq!(
            world.sweep_sphere([0.0, 4.0, 0.0], [0.0, -4.0, 0.0], 1.0).unwrap().distance,
            3.0
        );
    }
}

/// Each lies along the diagonal of its box, in which all of the questions are asked.
#[test]
fn space_beside_a_long_slanted_shape_is_proved_free() {
    let rng = &mut Rng::new(8);
    for far in [0.0, 5000.0] {
        let [from, to] = [far, far + 300.0].map(Vector3::repeat);
        let ends = [from, to].map(|end| [(); 6].map(|()| end + scatter::<3>(rng, 0.5)));
        for shape in [
            Shape::cylinder(from, to, 1.0),
            Shape::cone(from, to, 1.0),
            Shape::convex_hull(ends.concat()),
        ] {
            let world = alone(shape);
            for _ in 0..200 {
                let on_axis = from.lerp(&to, rng.between(0.3, 0.7));
                let aside = scatter::<3>(rng, 1.0).cross(&(to - from)).normalize();
                let at = |distance: f32, half| Aabb::around(on_axis + aside * distance, [half; 3]);
                let free = |to| world.clearance(&at(20.0, 0.1), &to, Layers::ALL);
                assert_eq!(free(at(5.0, 0.1)), 1.0);
                assert!((0.4..0.5).contains(&free(at(-20.0, 0.1))));
                assert!((0.25..1.0).contains(&free(at(20.0, 20.0))));
            }
        }
    }
}

#[test]
fn bad_numbers_are_refused() {
    for (shape, cause) in [
        (Shape::cylinder([1.0; 3], [1.0; 3], 1.0), "height"),
        (Shape::cylinder([0.0; 3], [f32::NAN; 3], 1.0), "position"),
        (Shape::cone([0.0; 3], [1.0; 3], -1.0), "radius"),
        (Shape::convex_hull([[0.0; 3]; 0]), "point count"),
        (Shape::convex_hull(std::iter::repeat([0.0; 3])), "point count"),
        (Shape::convex_hull([[0.0; 3], [f32::INFINITY; 3]]), "vertex 1"),
    ] {
        let error = StaticWorld::new().insert(shape).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_hull_of_the_most_points_on_a_turned_grid_is_its_box() {
    // Whole numbers and perpendicular, each 3 long, so that the faces are exactly flat.
    let axes = [[1.0, 2.0, 2.0], [2.0, 1.0, -2.0], [2.0, -2.0, 1.0]].map(Vector3::<f32>::from);
    let grid = (0..4096).map(|code| {
        (0..3)
            .map(|axis| axes[axis] * ((code >> (4 * axis) & 15) as f32 - 7.5))
            .sum::<Vector3<f32>>()
    });
    let world = alone(Shape::convex_hull(grid));
    let rng = &mut Rng::new(1);
    for _ in 0..200 {
        let point = scatter::<3>(rng, 30.0);
        let local = axes.map(|axis| axis.cast::<f64>().dot(&point.cast()) / 3.0);
        let expected = to_box(local.into(), Vector3::repeat(22.5));
        let found = world.closest_point(point, f32::INFINITY).unwrap().distance;
        assert!((f64::from(found) - expected).abs() < 1e-5, "{found} for {expected}");
    }
}

#[test]
fn a_ray_in_two_steps_that_meet_on_the_surface_never_gets_in() {
    let rng = &mut Rng::new(2);
    for round in 0..3000 {
        let center = Vector3::repeat((round % 2) as f32 * 5000.0);
        let half = scatter::<3>(rng, 2.0) + Vector3::repeat(2.5);
        let corners =
            [[1.0_f32, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        let world = alone(match round % 3 {
            0 => Shape::cylinder(center - half, center + half, 1.0),
            1 => Shape::cone(center - half, center + half, 1.0),
            _ => Shape::convex_hull(
                corners.map(|at| center + half.component_mul(&Vector3::from(at))),
            ),
        });
        let start = center + scatter::<3>(rng, 1.0).normalize() * 50.0;
        let surface = world.raycast(start, center).unwrap().point;
        assert!(
            !(world.line_of_sight(start, surface) && world.line_of_sight(surface, center)),
            "round {round}"
        );
    }
}
