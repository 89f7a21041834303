use crate::agreement::assert_agree;
use rapier2d::prelude::{ColliderBuilder, IVector, PhysicsWorld, Pose, SharedShape, Vector};
use springald_physics::math;
use springald_physics::world::{Shape, StaticWorld, World};

fn rapier(collider: ColliderBuilder) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.insert_collider(collider, None);
    world.step();
    world
}

#[test]
fn every_shape_agrees_with_the_static_world() {
    let pose = Pose::new(Vector::new(0.5, -0.25), 0.6);
    let placed = |point: Vector| (pose * point).to_array();
    let outline = [[-2.0, -1.0], [2.0, -1.5], [2.5, 1.0], [0.0, 2.0]].map(Vector::from);
    let [a, b, c, _] = outline;
    let center = placed(Vector::ZERO);
    let heights = vec![0.5, -1.0, 0.0, 1.0];
    let profile =
        [3, 2, 1, 0].map(|at| placed(Vector::new(2.0 * at as f32 - 3.0, heights[at] * 2.0)));
    let voxel = placed(Vector::new(-1.0, 1.0));
    for (collider, shape) in [
        (ColliderBuilder::ball(2.0), Shape::sphere(center, 2.0)),
        (ColliderBuilder::cuboid(2.0, 1.0), Shape::rectangle(center, [2.0, 1.0], 0.6)),
        (
            ColliderBuilder::capsule_from_endpoints(a, b, 0.5),
            Shape::capsule(placed(a), placed(b), 0.5),
        ),
        (
            ColliderBuilder::round_cuboid(1.0, 0.0, 1.0),
            Shape::capsule(placed(-Vector::X), placed(Vector::X), 1.0),
        ),
        (ColliderBuilder::segment(a, c), Shape::segment(placed(a), placed(c))),
        (ColliderBuilder::triangle(a, b, c), Shape::polygon([a, b, c].map(placed))),
        (
            ColliderBuilder::trimesh(outline.to_vec(), vec![[0, 1, 2]]).unwrap(),
            Shape::polygon([a, b, c].map(placed)),
        ),
        (ColliderBuilder::convex_hull(&outline).unwrap(), Shape::polygon(outline.map(placed))),
        (ColliderBuilder::polyline(outline.to_vec(), None), Shape::polyline(outline.map(placed))),
        (ColliderBuilder::heightfield(heights, Vector::new(6.0, 2.0)), Shape::polyline(profile)),
        (
            ColliderBuilder::voxels(Vector::splat(2.0), &[IVector::new(-1, 0)]),
            Shape::rectangle(voxel, [1.0; 2], 0.6),
        ),
    ] {
        let mut expected = StaticWorld::new();
        expected.insert(shape).unwrap();
        assert_agree(&rapier(collider.position(pose)), &expected);
    }
}

#[test]
fn a_ball_meets_a_sloping_half_space_one_radius_out() {
    let world = rapier(ColliderBuilder::new(SharedShape::halfspace(Vector::Y)).rotation(0.5));
    let hit = world.sweep_sphere([0.0, 10.0], [0.0, -10.0], 2.0).unwrap();
    assert!((hit.center.y - 2.0 / math::cos(0.5_f32)).abs() < 1e-6, "{hit:?}");
}
