//! What hits say of colliders whose bodies move.

use springald_physics::math;
use springald_physics::world::{Cast, ObjectId, Probe, World};

#[track_caller]
fn assert_near<const D: usize>(
    found: math::SVector<f32, D>,
    expected: math::SVector<f32, D>,
    tolerance: f32,
) {
    assert!((found - expected).norm() < tolerance, "{found:?} is not {expected:?}");
}

/// Every query that meets `object` along `ray` tells `velocity` of the point that it meets.
#[track_caller]
fn assert_tells<const D: usize>(
    world: &impl World<D>,
    ray: &Cast<D>,
    velocity: impl Fn(math::SVector<f32, D>) -> math::SVector<f32, D>,
) {
    let hit = world.cast(ray).unwrap();
    let mut hits = Vec::new();
    world.cast_all(ray, &mut hits);
    assert_eq!(hits, [hit]);
    assert_near(hit.surface_velocity, velocity(hit.point), 1e-3);
    let pose = world.pose_of(hit.surface.object).unwrap();
    assert_near(pose.to_world(hit.local_point), hit.point, 1e-5);

    let probe = Probe::sphere(hit.point + hit.normal * 0.1, 0.2);
    let mut contacts = Vec::new();
    world.overlap(&probe, &mut contacts);
    assert_eq!(contacts, [world.closest(&probe).unwrap()]);
    assert_near(contacts[0].surface_velocity, velocity(contacts[0].point), 1e-3);
}

#[test]
fn every_kind_of_body_tells_its_velocity_about_its_centre_of_mass() {
    use rapier3d::prelude::*;
    use springald_physics::rapier::Colliders;

    let linear = Vector::new(1.0, 0.0, 3.0);
    let angular = Vector::Y * 2.0;
    let offset = Vector::new(0.5, 0.0, 0.25);
    let ray = Cast::ray([1.5, 9.0, -1.0], [1.5, -9.0, -1.0]);
    for kind in [
        RigidBodyType::Dynamic,
        RigidBodyType::KinematicVelocityBased,
        RigidBodyType::KinematicPositionBased,
        RigidBodyType::Fixed,
    ] {
        let mut world = PhysicsWorld::new();
        let mut body = RigidBodyBuilder::new(kind).gravity_scale(0.0);
        if kind != RigidBodyType::KinematicPositionBased {
            body = body.linvel(linear).angvel(angular);
        }
        let slab = ColliderBuilder::cuboid(3.0, 0.5, 3.0).translation(offset);
        let (body, collider) = world.insert(body, slab);
        let dt = world.integration_parameters.dt;
        let center = offset + linear * dt;
        let turn =
            Rotation::from_array(math::rotation_about([0.0, 1.0, 0.0], 2.0 * dt).coords.into());
        if kind == RigidBodyType::KinematicPositionBased {
            let next = Pose::from_parts(center - turn * offset, turn);
            world.bodies[body].set_next_kinematic_position(next);
        }
        world.step();

        let moves = f32::from(kind != RigidBodyType::Fixed);
        let velocity = |point: math::Vector3<f32>| {
            let arm = Vector::from_array(point.into()) - center;
            math::Vector3::from((linear + angular.cross(arm)).to_array()) * moves
        };
        assert_tells(&world, &ray, velocity);
        assert_tells(&world.query_pipeline(), &ray, velocity);
        assert_tells(&Colliders::from(&world), &ray, velocity);
        let hit = world.cast(&ray).unwrap();
        let placed =
            world.colliders[collider].position() * Vector::from_array(hit.local_point.into());
        assert_near(placed.to_array().into(), hit.point, 1e-5);
        assert_eq!(world.motion_of(collider.into()), None);

        if kind == RigidBodyType::KinematicPositionBased {
            world.step();
            assert_tells(&world, &ray, |_| math::Vector3::zeros());
        }
        world.remove_body(body);
        assert_eq!(world.pose_of(collider.into()), None);
        assert_eq!(world.pose_of(ObjectId::new(u32::MAX, u32::MAX)), None);
    }
}

#[test]
fn a_wheel_tells_its_velocity_and_pose_all_the_way_round() {
    use rapier2d::prelude::*;

    let mut world = PhysicsWorld::new();
    let hub = Vector::new(4.0, 1.0);
    let body = RigidBodyBuilder::kinematic_velocity_based().translation(hub).angvel(9.0);
    let (_, wheel) = world.insert(body, ColliderBuilder::cuboid(1.0, 0.5));
    for _ in 0..60 {
        world.step();
        let ray = Cast::ray([4.2, 9.0], [4.2, 1.0]);
        assert_tells(&world, &ray, |point| math::Vector2::new(1.0 - point.y, point.x - 4.0) * 9.0);
        let corner = world.colliders[wheel].position() * Vector::new(1.0, 0.5);
        let pose = world.pose_of(ObjectId::from(wheel)).unwrap();
        assert_near(pose.to_world([1.0, 0.5]), corner.to_array().into(), 1e-5);
    }
}

#[test]
fn a_ball_that_clips_an_edge_is_told_the_face() {
    use rapier3d::prelude::*;

    let turn = math::rotation_about([1.0, 2.0, 3.0], 0.8);
    let pose = Pose::from_parts(Vector::ZERO, Rotation::from_array(turn.coords.into()));
    let top =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| Vector::new(x, 1.0, z));
    let corners = [top, top.map(|corner| -corner)].concat();
    let upside_down = Pose::from_parts(Vector::ZERO, Rotation::from_xyzw(1.0, 0.0, 0.0, 0.0));
    let floor = Pose::from_translation(Vector::Y);
    for (shape, is_edge) in [
        (SharedShape::cuboid(1.0, 1.0, 1.0), true),
        (SharedShape::convex_hull(&corners).unwrap(), true),
        (SharedShape::cylinder(1.0, 1.0), true),
        (SharedShape::trimesh(top.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap(), true),
        (SharedShape::compound(vec![(upside_down, SharedShape::cuboid(1.0, 1.0, 1.0))]), true),
        (SharedShape::voxels(Vector::ONE, &[IVector::ZERO]), true),
        (SharedShape::compound(vec![(floor, SharedShape::halfspace(Vector::Y))]), false),
    ] {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::new(shape).position(pose), None);
        world.step();
        let [start, end] = [5.0, -5.0].map(|y| turn * math::Vector3::new(1.3, y, 0.001));
        let hit = world.sweep_sphere(start, end, 0.5).unwrap();
        let normal = if is_edge { math::Vector3::new(0.6, 0.8, 0.0) } else { math::Vector3::y() };
        assert_near(hit.normal, turn * normal, 1e-3);
        assert_near(hit.face_normal, turn * math::Vector3::y(), 1e-4);
    }
}
