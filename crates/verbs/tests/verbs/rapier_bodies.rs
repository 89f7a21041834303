//! Verbs on the bodies of a real rapier world.

use crate::actions_by_hand::try_every_action;
use crate::by_hand::{assert_same_bits, spy};
use rapier2d::prelude::*;
use springald_verbs::math::{self, Rng};
use springald_verbs::prelude::*;

fn weightless(body: RigidBodyBuilder) -> (PhysicsWorld, RigidBodyHandle) {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    let (handle, _) = world.insert(body, ColliderBuilder::ball(0.1).mass(1.0));
    (world, handle)
}

fn asleep() -> (PhysicsWorld, RigidBodyHandle) {
    let (mut world, handle) = weightless(RigidBodyBuilder::dynamic());
    (0..60).for_each(|_| world.step());
    assert!(world.bodies[handle].is_sleeping());
    (world, handle)
}

#[test]
fn every_action_leaves_the_bits_of_its_formula_and_wakes_by_the_rule() {
    let mut rng = Rng::new(7);
    for _ in 0..2_000 {
        let start = spy::<f32>(&mut rng);
        let (sin, cos) = math::sin_cos(start.angle);
        let pose =
            Pose::from_parts(start.position.into(), Rotation::from_cos_sin_unchecked(cos, sin));
        let builder =
            RigidBodyBuilder::dynamic().pose(pose).linvel(start.velocity.into()).angvel(start.spin);
        let mut body = builder.build();
        body.activation_mut().sleep();
        try_every_action(&body, &mut rng, |name, after, due| {
            let transform = due
                .transform
                .map(|(position, angle)| (position, [math::cos(angle), math::sin(angle)]));
            let transform = transform.unwrap_or((start.position, [cos, sin]));
            assert_same_bits(name, (after.translation().to_array(), after.cos_sin()), transform);
            assert_same_bits(
                name,
                after.linvel().to_array(),
                due.velocity.unwrap_or(start.velocity),
            );
            assert_same_bits(name, after.angvel(), due.spin.unwrap_or(start.spin));
            let stirred =
                due.velocity.is_some_and(|v| v != [0.0; 2]) || due.spin.is_some_and(|w| w != 0.0);
            assert_eq!(!after.is_sleeping(), due.woke || stirred, "{name}");
        });
    }
}

#[test]
fn a_slowly_driven_body_keeps_going() {
    for speed in [0.2, 0.01] {
        let (mut world, handle) = weightless(RigidBodyBuilder::dynamic());
        for _ in 0..600 {
            world.bodies[handle].drive_along(Vector::X, speed, 100.0, 1.0 / 60.0);
            world.step();
            assert!(!world.bodies[handle].is_sleeping());
        }
        assert!((world.bodies[handle].translation().x - 10.0 * speed).abs() < 1e-3);
    }
}

#[test]
fn a_slowly_spun_body_keeps_turning() {
    let (mut world, handle) = weightless(RigidBodyBuilder::dynamic());
    for _ in 0..600 {
        world.bodies[handle].aim_at(3.0, 10.0, 0.2, 100.0, 1.0 / 60.0);
        world.step();
    }
    assert!((world.bodies[handle].angle() - 2.0).abs() < 1e-3);
}

#[test]
fn the_same_spin_through_rapiers_own_setter_falls_asleep() {
    let (mut world, handle) = weightless(RigidBodyBuilder::dynamic());
    let slept = (0..600).any(|_| {
        world.bodies[handle].set_angvel(0.2, true);
        world.step();
        world.bodies[handle].is_sleeping()
    });
    assert!(slept);
}

#[test]
fn a_jump_wakes_a_sleeping_body_at_once() {
    let (mut world, handle) = asleep();
    world.bodies[handle].jump_off(Vector::Y, 6.0);
    world.step();
    assert!((world.bodies[handle].translation().y - 0.1).abs() < 1e-6);
}

#[test]
fn writing_zero_or_a_transform_lets_a_body_sleep_on() {
    let (mut world, handle) = asleep();
    let body = &mut world.bodies[handle];
    body.brake_along(Vector::X, 10.0, 1.0 / 60.0);
    body.snap_upright_on_with(Vector::X, 0.5);
    body.flip_half_turn();
    assert!(body.is_sleeping());
    world.step();
    assert!(world.bodies[handle].is_sleeping());
    assert_eq!(world.bodies[handle].translation(), Vector::new(-0.5, 0.0));
}

#[test]
fn bodies_that_take_no_velocity_ignore_it() {
    for builder in [RigidBodyBuilder::fixed(), RigidBodyBuilder::kinematic_position_based()] {
        let mut body = builder.sleeping(true).build();
        body.jump_off(Vector::Y, 6.0);
        body.hold_angle(1.0, 5.0);
        assert_eq!((body.linvel(), body.angvel(), body.is_sleeping()), (Vector::ZERO, 0.0, true));
    }
}

#[test]
fn a_reset_leaves_a_disabled_body_disabled() {
    let (mut world, handle) = weightless(RigidBodyBuilder::dynamic().enabled(false));
    world.bodies[handle].reset_motion(Vector::Y, 0.0, Vector::X, 0.0);
    world.step();
    assert!(!world.bodies[handle].is_enabled());
    assert_eq!(world.bodies[handle].translation(), Vector::Y);
}

#[test]
fn a_turn_takes_the_short_way_across_the_wrap() {
    let (mut world, handle) = weightless(RigidBodyBuilder::dynamic());
    world.bodies[handle].reset_motion(Vector::ZERO, 3.0 + std::f32::consts::TAU, Vector::ZERO, 0.0);
    assert!((world.bodies[handle].angle() - 3.0).abs() < 1e-5);
    for left in (1..=30).rev() {
        world.bodies[handle].turn_to_angle_in(-3.0, left as f32 / 60.0, 1.0 / 60.0);
        assert!(world.bodies[handle].angvel() > 0.0);
        world.step();
    }
    assert!((world.bodies[handle].angle() + 3.0).abs() < 1e-4);
}

/// A tumbling body whose centre of mass is off its origin.
fn hammer() -> (PhysicsWorld, RigidBodyHandle) {
    let mut world = PhysicsWorld::new();
    let body = RigidBodyBuilder::dynamic().linvel(Vector::new(3.0, 8.0)).angvel(2.7);
    let (handle, _) = world.insert(body, ColliderBuilder::ball(0.2).translation(Vector::X));
    (world, handle)
}

#[test]
fn questions_give_the_bits_of_rapiers_own_geometry() {
    let (mut world, handle) = hammer();
    let point = Vector::new(1.3, -0.7);
    for _ in 0..200 {
        world.step();
        let body = &mut world.bodies[handle];
        let pose: Pose = *body.position();
        assert_eq!(body.velocity_at(point), body.velocity_at_point(point));
        assert_eq!(body.up_direction(), pose.rotation * Vector::Y);
        assert_eq!(body.height_above(point), pose.inverse_transform_point(point).y);
    }
}

#[test]
fn a_restored_snapshot_repeats_the_flight_exactly() {
    let (mut world, handle) = hammer();
    for _ in 0..50 {
        let saved = MotionSnapshot::of(&world.bodies[handle]);
        let mut runs = (0..2).map(|_| {
            saved.restore(&mut world.bodies[handle]);
            assert_eq!(world.bodies[handle].cos_sin(), saved.cos_sin());
            (0..7).for_each(|_| world.step());
            MotionSnapshot::of(&world.bodies[handle])
        });
        assert_eq!(runs.next(), runs.next());
    }
}
