//! Cylinders, cones and convex hulls where random queries seldom go.

use springald_physics::world::{Cast, Shape, StaticWorld, World};

fn alone(shape: Shape<3>) -> StaticWorld<3> {
    let mut world = StaticWorld::new();
    world.insert(shape).unwrap();
    world
}

#[test]
fn a_ray_down_the_axis_enters_at_one_end_and_leaves_at_the_other() {
    let (bottom, top) = ([0.0; 3], [0.0, 2.0, 0.0]);
    let spike = [top, [1.0, 0.0, 0.0], [-1.0, 0.0, 1.0], [-1.0, 0.0, -1.0], [0.0, 1.0, 0.0], top];
    for shape in [
        Shape::cylinder(bottom, top, 1.0),
        Shape::cone(bottom, top, 1.0),
        Shape::convex_hull(spike),
    ] {
        let (world, mut hits) = (alone(shape), Vec::new());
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
