//! Predictions and impacts, against what a real rapier world does.

use rapier2d::prelude::*;
use springald_verbs::math::{Aabb, Rng};
use springald_verbs::prelude::*;
use springald_verbs::rapier::{BodyContact, ContactRecorder, step_model};

const MILLIMETRE: f32 = 1e-3;

fn world() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -10.0);
    world
}

fn model(world: &PhysicsWorld, body: RigidBodyHandle) -> StepModel<f32> {
    step_model(&world.bodies[body], world.gravity, &world.integration_parameters).unwrap()
}

fn miss(
    world: &mut PhysicsWorld,
    body: RigidBodyHandle,
    throw: Vector,
    target: Vector,
    ticks: u32,
) -> f32 {
    world.bodies[body].set_linvel(throw, true);
    (0..ticks).for_each(|_| world.step());
    world.bodies[body].center_of_mass().distance(target)
}

fn floor(world: &mut PhysicsWorld) -> ColliderHandle {
    let ground = RigidBodyBuilder::fixed().translation(Vector::new(7.0, -1.0));
    world.insert(ground, ColliderBuilder::cuboid(100.0, 1.0).restitution(0.5).friction(0.0)).1
}

#[test]
fn a_damped_throw_arrives_where_the_parabola_does_not() {
    let target = Vector::new(30.0, 5.0);
    let [stepped, parabola] = [true, false].map(|using_model| {
        let mut world = world();
        let (ball, _) = world
            .insert(RigidBodyBuilder::dynamic().linear_damping(0.5), ColliderBuilder::ball(0.2));
        let body = &world.bodies[ball];
        let throw = if using_model {
            body.velocity_to_hit_using(&model(&world, ball), target, 120)
        } else {
            body.velocity_to_hit(target, 10.0, 2.0)
        };
        miss(&mut world, ball, throw.unwrap(), target, 120)
    });
    assert!(stepped < MILLIMETRE && parabola > 10.0, "{stepped} {parabola}");
}

#[test]
fn throws_arrive_whatever_the_settings() {
    let mut rng = Rng::new(8);
    for _ in 0..150 {
        let mut world = world();
        world.gravity = Vector::new(rng.between(-2.0, 2.0), rng.between(-20.0, 0.0));
        world.integration_parameters.dt = 1.0 / [30.0, 60.0, 120.0][rng.int(0, 2) as usize];
        world.integration_parameters.num_solver_iterations = rng.int(1, 8) as usize;
        let start = Vector::new(rng.between(-30.0, 30.0), rng.between(-30.0, 30.0));
        let body = RigidBodyBuilder::dynamic()
            .translation(start)
            .angvel(rng.between(-5.0, 5.0))
            .linear_damping(rng.between(0.0, 1.0))
            .gravity_scale(rng.between(0.0, 2.0))
            .additional_solver_iterations(rng.int(0, 3) as usize);
        let off_centre = ColliderBuilder::ball(0.3)
            .translation(Vector::new(0.5, 0.2))
            .mass(rng.between(0.5, 9.0));
        let (hammer, _) = world.insert(body, off_centre);
        world.bodies[hammer].add_force(Vector::new(rng.between(-3.0, 3.0), 0.0), true);

        let target = start + Vector::new(rng.between(-40.0, 40.0), rng.between(-9.0, 9.0));
        let ticks = rng.int(30, 120) as u32;
        let throw = world.bodies[hammer]
            .velocity_to_hit_using(&model(&world, hammer), target, ticks)
            .unwrap();
        let miss = miss(&mut world, hammer, throw, target, ticks);
        assert!(miss < MILLIMETRE, "{miss}");
    }
}

#[test]
fn throws_arrive_with_no_mass_a_locked_axis_or_mass_that_rapier_has_yet_to_add() {
    let dynamic = RigidBodyBuilder::dynamic;
    let lopsided = MassProperties::new(Vector::new(0.4, 0.1), 3.0, 1.0);
    let bodies = [
        dynamic(),
        dynamic().locked_axes(LockedAxes::TRANSLATION_LOCKED_Y),
        dynamic().locked_axes(LockedAxes::TRANSLATION_LOCKED_X).additional_mass(2.0),
        dynamic().additional_mass(2.0),
        dynamic().additional_mass_properties(lopsided),
    ];
    for (kind, body) in bodies.iter().enumerate() {
        for (density, steps) in
            [None, Some(0.0), Some(5.0)].into_iter().flat_map(|own| [(own, 0), (own, 1)])
        {
            let mut world = world();
            let ball = match density {
                Some(density) => {
                    world.insert(body.clone(), ColliderBuilder::ball(0.2).density(density)).0
                }
                None => world.bodies.insert(body.clone()),
            };
            world.bodies[ball].add_force(Vector::new(2.0, 1.0), true);
            (0..steps).for_each(|_| world.step());
            let target = Vector::new(30.0, 5.0);
            let throw = world.bodies[ball]
                .velocity_to_hit_using(&model(&world, ball), target, 120)
                .unwrap();
            let miss = miss(&mut world, ball, throw, target, 120);
            assert!(miss < MILLIMETRE, "body {kind}, {density:?}, {steps} steps: {miss}");
        }
    }
}

#[test]
fn the_model_follows_rapier_through_its_speed_cap() {
    let mut world = world();
    let body = RigidBodyBuilder::dynamic().linvel(Vector::new(900.0, 50.0));
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.2));
    let body = &world.bodies[ball];
    let model = model(&world, ball);
    assert_eq!(body.velocity_to_hit_using(&model, Vector::new(450.0, 0.0), 60), None);
    let due = body.predict_position_using(&model, 10);
    (0..10).for_each(|_| world.step());
    assert!(due.x < 70.0 && world.bodies[ball].translation().distance(due) < MILLIMETRE);
}

#[test]
fn landing_questions_agree_with_the_flight() {
    let mut world = world();
    let body = RigidBodyBuilder::dynamic().linvel(Vector::new(9.0, 12.0)).linear_damping(0.5);
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.2));
    let body = &world.bodies[ball];
    let model = model(&world, ball);
    let landing = body.predict_touchdown_using(&model, 600, -3.0).unwrap();
    let before = body.predict_landing_using(&model, landing.step - 1, -3.0, 0.5);
    let line = Aabb::new([6.0, -9.0], [6.0, 9.0]);
    let entry = body.predict_zone_entry_using(&model, &[line], 600, -3.0).unwrap();

    let mut path = vec![Vector::ZERO];
    path.extend((0..landing.step).map(|_| {
        world.step();
        world.bodies[ball].translation()
    }));
    assert_eq!(path.iter().position(|point| point.x >= 6.0), Some(entry.step as usize));
    assert_eq!(path.iter().position(|point| point.y < -3.0), Some(landing.step as usize));
    let [.., above, below] = path[..] else { panic!("the flight has steps") };
    assert!(above.distance(before.position) < MILLIMETRE);
    let crossing = above.lerp(below, (above.y + 3.0) / (above.y - below.y));
    assert!(crossing.distance(landing.position) < MILLIMETRE);
}

/// Steps until `body` is struck.
fn first_impact(world: &mut PhysicsWorld, body: RigidBodyHandle) -> BodyContact {
    let mut impacts = ContactRecorder::new();
    let struck = (0..600).find_map(|_| {
        impacts.record(&world.bodies);
        world.step();
        impacts
            .contacts(body, &world.bodies, &world.narrow_phase)
            .find(|contact| contact.impact_speed > 0.0)
    });
    struck.expect("nothing was struck")
}

#[test]
fn a_landing_reports_the_impact_speed_not_the_rebound() {
    // The heights put the first touch at every phase of a step. Either collider may be the first of the pair.
    for case in 0..80 {
        let mut world = world();
        world.gravity = Vector::ZERO;
        let height = 1.0 + 0.0035 * (case / 2) as f32;
        let early_floor = (case % 2 == 0).then(|| floor(&mut world));
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::new(0.0, height))
            .linvel(Vector::new(3.0, -8.0));
        let (ball, _) =
            world.insert(body, ColliderBuilder::ball(0.5).restitution(0.5).friction(0.0));
        let ground = early_floor.unwrap_or_else(|| floor(&mut world));

        let contact = first_impact(&mut world, ball);
        assert_eq!(contact.collider, ground);
        assert!(contact.normal.distance(Vector::Y) < 1e-6);
        assert!((contact.impact_speed - 8.0).abs() < 1e-4, "{contact:?}");
        // rapier finds the contact within one step's travel of the true touch.
        assert!((contact.point.x - (height - 0.5) * 3.0 / 8.0).abs() <= 3.0 / 60.0, "{contact:?}");
        assert!(contact.point.y.abs() < 1e-5);
        assert!((world.bodies[ball].impact_speed_against(contact.normal) + 4.0).abs() < 1e-3);
    }
}

#[test]
fn two_moving_bodies_report_their_closing_speed() {
    for side in [0, 1] {
        let mut world = world();
        world.gravity = Vector::ZERO;
        let balls = [(4.5, 3.0), (5.5, -5.0)].map(|(x, speed)| {
            let body = RigidBodyBuilder::dynamic()
                .translation(Vector::new(x, 2.0))
                .linvel(Vector::X * speed);
            world.insert(body.angvel(9.0), ColliderBuilder::ball(0.5)).0
        });
        let contact = first_impact(&mut world, balls[side]);
        assert_eq!(contact.body, Some(balls[1 - side]));
        assert_eq!(contact.normal, [-Vector::X, Vector::X][side]);
        assert!(contact.point.distance(Vector::new(5.0, 2.0)) < 1e-5, "{contact:?}");
        assert!((contact.impact_speed - 8.0).abs() < 1e-4);
    }
}

#[test]
fn a_resting_body_has_a_contact_but_no_impact() {
    let mut world = world();
    world.insert_collider(ColliderBuilder::cuboid(9.0, 0.5), None);
    let (load, _) = world.insert(
        RigidBodyBuilder::dynamic().translation(Vector::Y),
        ColliderBuilder::cuboid(0.5, 0.5),
    );
    let mut impacts = ContactRecorder::new();
    for tick in 0..120 {
        let used = allocation_counter::measure(|| impacts.record(&world.bodies));
        assert!(tick == 0 || used.count_total == 0);
        world.step();
        let contacts: Vec<_> = impacts.contacts(load, &world.bodies, &world.narrow_phase).collect();
        let [contact] = contacts[..] else { panic!("{contacts:?}") };
        assert!(contact.body.is_none() && contact.normal.y > 0.999 && contact.impact_speed < 0.05);
    }
    world.remove_body(load);
    assert_eq!(impacts.contacts(load, &world.bodies, &world.narrow_phase).count(), 0);
}
