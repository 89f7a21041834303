//! Verbs, predictions and impacts in a real rapier3d world.

use rapier3d::prelude::*;
use springald_verbs::math::Rng;
use springald_verbs::prelude_3d::*;
use springald_verbs::rapier_3d::{ContactRecorder, step_model};

const DT: f32 = 1.0 / 60.0;

fn vector(rng: &mut Rng, size: f32) -> Vector {
    [(); 3].map(|()| rng.between(-size, size)).into()
}

fn weightless(body: RigidBodyBuilder) -> (PhysicsWorld, RigidBodyHandle) {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    let (handle, _) = world.insert(body, ColliderBuilder::ball(0.1).mass(1.0));
    (world, handle)
}

/// A tumbling body whose centre of mass is off its origin.
fn hammer(world: &mut PhysicsWorld, rng: &mut Rng, body: RigidBodyBuilder) -> RigidBodyHandle {
    let body = body.rotation(vector(rng, 2.0)).linvel(vector(rng, 8.0)).angvel(vector(rng, 3.0));
    world.insert(body, ColliderBuilder::cuboid(0.2, 0.3, 0.4).translation(Vector::X)).0
}

#[test]
fn only_a_velocity_or_spin_other_than_zero_wakes_a_body() {
    let wakes = |verb: fn(&mut RigidBody)| {
        let (mut world, handle) = weightless(RigidBodyBuilder::dynamic());
        (0..60).for_each(|_| world.step());
        assert!(world.bodies[handle].is_sleeping());
        verb(&mut world.bodies[handle]);
        world.step();
        !world.bodies[handle].is_sleeping()
    };
    assert!(wakes(|body| body.jump_off(Vector::Y, 6.0)));
    assert!(wakes(|body| body.with_up_mut(Vector::Z).fall(10.0, DT)));
    assert!(wakes(|body| body.align_to_surface(Vector::X, 1.0)));
    assert!(wakes(|body| {
        body.reset_motion(Vector::Y, Rotation::IDENTITY, Vector::ZERO, Vector::ZERO);
    }));
    assert!(!wakes(|body| body.brake_along(Vector::X, 10.0, DT)));
    assert!(!wakes(|body| body.align_to_surface(Vector::Y, 1.0)));
    assert!(!wakes(|body| body.snap_upright_on_with(Vector::X, 0.5)));
    assert!(!wakes(|body| body.flip_half_turn(Vector::Z)));
}

#[test]
fn a_slowly_spun_body_keeps_turning() {
    let (mut world, handle) = weightless(RigidBodyBuilder::dynamic());
    let axis = Vector::new(0.6, 0.0, 0.8);
    for _ in 0..600 {
        world.bodies[handle].aim_at(Rotation::from_scaled_axis(axis * 3.0), 10.0, 0.2, 100.0, DT);
        world.step();
    }
    assert!(world.bodies[handle].rotation().to_scaled_axis().distance(axis * 2.0) < 1e-3);
}

#[test]
fn bodies_that_take_no_velocity_ignore_it() {
    for builder in [RigidBodyBuilder::fixed(), RigidBodyBuilder::kinematic_position_based()] {
        let mut body = builder.sleeping(true).build();
        body.jump_off(Vector::Y, 6.0);
        body.align_to_surface(Vector::X, 5.0);
        assert!(
            body.linvel() == Vector::ZERO && body.angvel() == Vector::ZERO && body.is_sleeping()
        );
    }
}

#[test]
fn a_write_keeps_the_sign_of_zero() {
    let mut body = RigidBodyBuilder::dynamic().build();
    let zero = Vector::new(0.0, 0.0, -0.0);
    body.reset_motion(zero, [0.0, 0.0, -0.0, 1.0], zero, zero);
    let written = [body.translation().z, body.rotation().z, body.linvel().z, body.angvel().z];
    assert!(written.iter().all(|zero| zero.is_sign_negative()));
}

#[test]
fn questions_agree_with_rapiers_own_geometry() {
    let mut world = PhysicsWorld::new();
    let handle = hammer(&mut world, &mut Rng::new(1), RigidBodyBuilder::dynamic());
    let point = Vector::new(1.3, -0.7, 2.0);
    for _ in 0..100 {
        world.step();
        let body = &mut world.bodies[handle];
        let pose: Pose = *body.position();
        assert!(body.velocity_at(point).distance(body.velocity_at_point(point)) < 1e-4);
        assert!(body.up_direction().distance(pose.rotation * Vector::Y) < 1e-5);
        assert!((body.height_above(point) - pose.inverse_transform_point(point).y).abs() < 1e-4);
    }
}

#[test]
fn a_restored_snapshot_repeats_the_flight_exactly() {
    let mut world = PhysicsWorld::new();
    let handle = hammer(&mut world, &mut Rng::new(2), RigidBodyBuilder::dynamic());
    for _ in 0..30 {
        let saved = MotionSnapshot3::of(&world.bodies[handle]);
        let mut runs = (0..2).map(|_| {
            saved.restore(&mut world.bodies[handle]);
            (0..7).for_each(|_| world.step());
            MotionSnapshot3::of(&world.bodies[handle])
        });
        assert_eq!(runs.next(), runs.next());
    }
}

#[test]
fn throws_arrive_whatever_the_settings() {
    let mut rng = Rng::new(3);
    for _ in 0..60 {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(&mut rng, 10.0);
        world.integration_parameters.dt = 1.0 / [30.0, 60.0, 240.0][rng.int(0, 2) as usize];
        world.integration_parameters.num_solver_iterations = rng.int(1, 8) as usize;
        let body = (RigidBodyBuilder::dynamic().translation(vector(&mut rng, 10.0)))
            .linear_damping(rng.between(0.0, 1.0))
            .gravity_scale(rng.between(0.0, 2.0));
        let handle = hammer(&mut world, &mut rng, body);
        let target = vector(&mut rng, 10.0);
        let body = &mut world.bodies[handle];
        let model = step_model(body, world.gravity, &world.integration_parameters).unwrap();
        let throw = body.velocity_to_hit_using(&model, target, 60).unwrap();
        body.set_linear_velocity(throw);
        (0..60).for_each(|_| world.step());
        let miss = world.bodies[handle].center_of_mass().distance(target);
        assert!(miss < 1e-3, "{miss}");
    }
}

#[test]
fn with_z_up_a_ball_lands_when_and_as_fast_as_predicted() {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 0.0, -10.0);
    let ground = RigidBodyBuilder::fixed().translation(Vector::new(7.0, 3.0, -1.0));
    world.insert(ground, ColliderBuilder::cuboid(100.0, 100.0, 1.0));
    let thrown = RigidBodyBuilder::dynamic().translation(Vector::Z * 5.0).linvel(Vector::ONE * 3.0);
    let (ball, _) = world.insert(thrown.linear_damping(0.3), ColliderBuilder::ball(0.5));
    let body = &world.bodies[ball];
    let model = step_model(body, world.gravity, &world.integration_parameters).unwrap();
    let due = body.with_up(Vector::Z).predict_touchdown_using(&model, 600, 0.5).unwrap();

    let mut impacts = ContactRecorder::new();
    let landing = (1..600_u32).find_map(|step| {
        impacts.record(&world.bodies);
        world.step();
        let mut contacts = impacts.contacts(ball, &world.bodies, &world.narrow_phase);
        contacts.find(|contact| contact.impact_speed > 0.0).map(|contact| (step, contact))
    });
    // rapier finds a contact as a step begins, so it may be one step late.
    let (step, contact) = landing.unwrap();
    assert!(step.abs_diff(due.step) <= 1 && contact.normal == Vector::Z);
    assert!((contact.impact_speed + due.velocity.z).abs() < 2.0 * 10.0 * DT);
    assert!(contact.point.distance(due.position - Vector::Z * 0.5) < 2.0 * 3.0 * DT);
}

#[test]
fn an_impact_on_a_turned_spinning_body_has_its_point_and_speed() {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    let bat = RigidBodyBuilder::dynamic().rotation(Vector::Y * core::f32::consts::FRAC_PI_2);
    world.insert(bat.angvel(Vector::X * -2.0), ColliderBuilder::cuboid(4.0, 0.5, 1.0));
    let ball = RigidBodyBuilder::dynamic().translation(Vector::new(0.0, 1.0, 3.0));
    let (ball, _) = world.insert(ball.linvel(-Vector::Y), ColliderBuilder::ball(0.5));
    let mut impacts = ContactRecorder::new();
    impacts.record(&world.bodies);
    world.step();
    let hit = impacts.contacts(ball, &world.bodies, &world.narrow_phase).next().unwrap();
    assert!(hit.point.distance(Vector::new(0.0, 0.5, 3.0)) < 1e-4, "{hit:?}");
    assert!((hit.impact_speed - 7.0).abs() < 1e-3, "{hit:?}");
}

#[test]
fn the_model_leaves_out_each_locked_axis() {
    for locks in (0..8).map(LockedAxes::from_bits_truncate) {
        let body = RigidBodyBuilder::dynamic().locked_axes(locks).additional_mass(2.0);
        let (mut world, ball) = weightless(body.linvel(Vector::ONE));
        world.gravity = Vector::new(1.0, -10.0, 3.0);
        world.bodies[ball].add_force(Vector::splat(6.0), true);
        let model = step_model(&world.bodies[ball], world.gravity, &world.integration_parameters);
        let due = world.bodies[ball].predict_position_using(&model.unwrap(), 60);
        (0..60).for_each(|_| world.step());
        assert!(world.bodies[ball].translation().distance(due) < 1e-3, "{locks:?}");
    }
}
