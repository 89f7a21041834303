//! avian3d's colliders as a world.

use super::agreement::assert_agree;
use super::game::{DT, Game, assert_near};
use crate::space::BodyVelocities;
use crate::space::prelude::*;
use avian3d::parry::math::Pose;
use avian3d::prelude::*;
use bevy::prelude::*;
use springald::ballistics::melee::{MeleeBlade, Swing};
use springald::math::{Rng, UnitQuaternion};
use springald::physics::world::{Mesh, RigidMotion, StaticWorld};

const OCTAHEDRON: [[u32; 3]; 8] =
    [[0, 1, 2], [1, 3, 2], [3, 4, 2], [4, 0, 2], [1, 0, 5], [3, 1, 5], [4, 3, 5], [0, 4, 5]];
const TIPS: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];

fn tilt() -> Quat {
    Quat::from_xyzw(0.1, 0.5, -0.3, 0.8).normalize()
}

#[test]
fn random_questions_get_the_static_worlds_answers() {
    let mut game = Game::new(PhysicsPlugins::default());
    game.spawn((RigidBody::Static, Collider::sphere(1.4), Transform::from_xyz(-2.0, 1.0, 0.0)));
    let crate_pose =
        Transform::from_xyz(2.0, 1.0, 0.0).with_rotation(tilt()).with_scale(vec3(2.0, 1.0, 3.0));
    game.spawn((RigidBody::Kinematic, Collider::cuboid(1.0, 1.0, 1.0), crate_pose));
    let arm = (Collider::capsule(0.6, 1.0), Transform::from_xyz(0.0, 0.0, 2.0));
    game.spawn((RigidBody::Static, Transform::from_xyz(0.0, 0.0, 0.5), children![arm]));
    let tips = TIPS.map(|tip| tip * 1.5 - Vec3::Y * 2.0);
    game.spawn((Collider::trimesh(tips.into(), OCTAHEDRON.into()), Transform::IDENTITY));
    game.ticks(1);

    let mut expected = StaticWorld::new();
    let turn = UnitQuaternion::new_unchecked(tilt().to_array().into());
    for shape in [
        Shape::sphere([-2.0, 1.0, 0.0], 1.4),
        Shape::oriented_cuboid([2.0, 1.0, 0.0], [1.0, 0.5, 1.5], turn),
        Shape::capsule([0.0, -0.5, 2.5], [0.0, 0.5, 2.5], 0.6),
        Mesh::new(tips, OCTAHEDRON).unwrap().into(),
    ] {
        expected.insert(shape).unwrap();
    }
    game.run(move |colliders: Colliders| assert_agree(&colliders, &expected));
}

#[test]
fn other_shapes_are_where_their_formulas_say_here_and_baked_into_a_level() {
    let pair = vec![
        (Vec3::ZERO, Quat::IDENTITY, Collider::sphere(0.1)),
        (Vec3::X * 0.5, Quat::IDENTITY, Collider::cuboid(0.2, 0.6, 0.2)),
    ];
    let slope = vec![vec![0.0, 0.0], vec![2.0, 2.0]];
    // Each with its height half a metre along x from its origin.
    let shapes = [
        (Collider::cylinder(1.0, 3.0), 1.5),
        (Collider::cone(1.0, 2.0), 0.0),
        (Collider::convex_hull(TIPS[..].into()).unwrap(), 0.5),
        (Collider::round_cuboid(2.0, 2.0, 2.0, 0.25), 1.25),
        (Collider::compound(pair), 0.3),
        (Collider::heightfield(slope, vec3(2.0, 1.0, 2.0)), 1.5),
        (Collider::voxels(vec3(1.0, 1.0, 1.0), &[ivec3(0, 2, 0), ivec3(0, 2, -1)]), 3.0),
    ];
    let mut game = Game::new(PhysicsPlugins::default());
    let mut level = StaticWorld::new();
    let place = |index: usize| Vec3::X * 10.0 * index as f32;
    for (index, (collider, _)) in shapes.iter().enumerate() {
        game.spawn((collider.clone(), Transform::from_translation(place(index))));
        let pose = Pose::from_translation(place(index));
        level.insert(Shape::from_parry(collider.shape_scaled().clone(), pose)).unwrap();
    }
    game.ticks(1);
    game.run(move |colliders: Colliders| {
        for (index, (_, height)) in shapes.iter().enumerate() {
            let ray =
                Cast::ray(place(index) + vec3(0.5, 9.0, 0.0), place(index) + vec3(0.5, -9.0, 0.0));
            assert_near(colliders.cast(&ray).unwrap().point.y, *height, 1e-5);
            assert_near(level.cast(&ray).unwrap().point.y, *height, 1e-5);
        }
    });
}

#[test]
fn no_ray_slips_out_between_the_triangles_of_a_distant_mesh() {
    let mut game = Game::new(PhysicsPlugins::default());
    let pose = Transform::from_xyz(5000.0, -300.0, 2000.0).with_rotation(tilt());
    game.spawn((RigidBody::Static, Collider::trimesh(TIPS[..].into(), OCTAHEDRON.into()), pose));
    game.ticks(1);
    game.run(move |colliders: Colliders| {
        let mut rng = Rng::new(1);
        for [a, b, _] in OCTAHEDRON.into_iter().cycle().take(400) {
            let on_edge =
                TIPS[a as usize].lerp(TIPS[b as usize], rng.between(-0.2_f32, 1.0).max(0.0));
            assert!(
                !colliders.line_of_sight(pose.translation, pose.transform_point(on_edge * 50.0))
            );
        }
    });
}

#[test]
fn a_moving_body_is_where_the_last_step_left_it_and_its_child_a_step_behind() {
    let mut game = Game::new(PhysicsPlugins::default());
    let child = children![(Collider::sphere(0.25), Transform::IDENTITY)];
    game.spawn((
        RigidBody::Kinematic,
        Collider::sphere(0.5),
        LinearVelocity(Vec3::X * 640.0),
        child,
    ));
    for tick in 1..4 {
        game.ticks(1);
        game.run(move |colliders: Colliders| {
            let top = |tick: i32| {
                let above = vec3(10.0 * tick as f32, 2.0, 0.0);
                colliders.raycast(above, above.with_y(0.0)).unwrap().point.y
            };
            assert_near(top(tick), 0.5, 1e-5);
            assert_near(top(tick - 1), 0.25, 1e-5);
        });
    }
}

#[test]
fn hits_tell_the_velocity_about_the_centre_of_mass_in_a_system_that_writes_velocities() {
    let linear = vec3(1.0, 0.0, 3.0);
    let angular = Vec3::Y * 2.0;
    let center = vec3(0.5, 0.0, 0.25);
    let motion = (LinearVelocity(linear), AngularVelocity(angular), CenterOfMass(center));
    for kind in [RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static] {
        let mut game = Game::new(PhysicsPlugins::default());
        let mounted = Transform::from_xyz(0.0, 0.0, 4.0).with_rotation(tilt());
        let body = game.spawn((
            (kind, motion, GravityScale(0.0), Collider::sphere(1.0), NoAutoCenterOfMass),
            // The same about every axis, so that it does not wobble.
            (AngularInertia::new(Vec3::ONE), NoAutoAngularInertia),
            children![(Collider::sphere(1.0), mounted)],
        ));
        game.ticks(3);
        type Velocities<'w, 's> =
            Query<'w, 's, (&'static mut LinearVelocity, &'static mut AngularVelocity)>;
        let objects = game.run(move |all: Colliders, velocities: BodyVelocities, _: Velocities| {
            let colliders = all.with_velocities(&velocities);
            [(0.0, 3.0), (4.0, 2.0)].map(|(z, steps)| {
                let hit = colliders.raycast(vec3(0.5, 9.0, z), vec3(0.5, 0.0, z)).unwrap();
                let arm = hit.point.to_bevy() - (center + linear * steps * DT);
                let expected = (linear + angular.cross(arm)) * f32::from(!kind.is_static());
                let contact = colliders.closest_point(hit.point, 0.1).unwrap();
                for told in [hit.surface_velocity, contact.surface_velocity] {
                    assert_near(told.to_bevy().distance(expected), 0.0, 1e-3);
                }
                let pose = colliders.pose_of(hit.surface.object).unwrap();
                assert_near(hit.local_point.norm(), 1.0, 1e-5);
                assert_near((pose.to_world(hit.local_point) - hit.point).norm(), 0.0, 1e-5);
                hit.surface.object
            })
        });
        game.run(|all: Colliders, _: MassPropertyHelper| {
            let hit = all.raycast(vec3(0.5, 9.0, 0.0), vec3(0.5, 0.0, 0.0)).unwrap();
            assert_eq!(hit.surface_velocity.to_bevy(), Vec3::ZERO);
        });
        game.world_mut().despawn(body);
        assert_eq!(game.run(move |all: Colliders| objects.map(|it| all.pose_of(it))), [None; 2]);
    }
}

#[test]
fn a_turning_beam_strikes_the_colliders_that_it_can_see_in_order() {
    let mut game = Game::new(PhysicsPlugins::default());
    let [wall, _hidden, post] =
        [(10.0, 0.0, 0.1), (200.0, 1.0, 0.1), (400.0, 8.0, 0.01)].map(|(x, y, radius)| {
            game.spawn((Collider::sphere(radius), Transform::from_xyz(x, y, 0.0)))
        });
    game.ticks(1);
    game.run(move |colliders: Colliders| {
        let turn = RigidMotion::turn_about(Vec3::ZERO, Vec3::Z * 2.0 * DT);
        let beam = MeleeBlade::new(Vec3::ZERO, Vec3::X * 1000.0, 0.0).moving_by(turn, DT);
        let mut impacts = Vec::new();
        Swing::new().sweep(&beam, &colliders, &[], &mut impacts).unwrap();
        let struck: Vec<_> = impacts.iter().map(|it| colliders.entity(it.object()?)).collect();
        assert_eq!(struck, [Some(wall), Some(post)]);
        assert_near(impacts[1].point.y, 7.99, 1e-3);
    });
}

#[test]
fn a_collider_with_a_bad_pose_is_nowhere() {
    let mut game = Game::new(PhysicsPlugins::default());
    let shapes =
        [Collider::cuboid(1.0, 1.0, 1.0), Collider::cylinder(0.5, 1.0), Collider::cone(0.5, 1.0)];
    let [lost, twisted, flattened] = shapes.map(|shape| game.spawn((shape, Transform::IDENTITY)));
    game.ticks(1);
    let touches = |colliders: Colliders| colliders.closest_point(Vec3::ZERO, 0.1).is_some();
    assert!(game.run(touches));
    game.insert(lost, Position(Vec3::NAN));
    game.insert(twisted, Rotation(Quat::NAN));
    game.insert(flattened, Rotation(Quat::from_array([0.0; 4])));
    assert!(!game.run(touches));
}
