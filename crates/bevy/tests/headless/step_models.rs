//! The step model against avian's own flights.

use super::game::Game;
use crate::plane::prelude::*;
use avian2d::prelude::*;
use bevy::prelude::*;

const TICKS: u32 = 60;

/// Every setting that the model reads, each on a body that is 10 m from the next. They touch nothing.
fn bodies(game: &mut Game, origin: Vec2) -> Vec<Entity> {
    let bodies: Vec<_> = (0..9)
        .map(|place| {
            let at =
                Transform::from_translation(origin.extend(0.0) + Vec3::X * 10.0 * place as f32);
            let motion = (LinearVelocity(vec2(7.3, 9.1)), SleepingDisabled);
            game.spawn((RigidBody::Dynamic, Mass(2.5), AngularInertia(1.0), motion, at))
        })
        .collect();
    game.insert(bodies[1], GravityScale(-0.4));
    game.insert(bodies[2], LinearDamping(0.8));
    game.insert(
        bodies[3],
        (ConstantForce::new(3.0, 1.0), ConstantLinearAcceleration::new(-0.3, 2.0)),
    );
    game.insert(bodies[4], (LockedAxes::new().lock_translation_y(), LinearDamping(0.3)));
    game.insert(bodies[5], (MaxLinearSpeed(9.0), GravityScale(3.0)));
    game.insert(bodies[6], (RigidBody::Kinematic, LinearDamping(2.0)));
    game.insert(bodies[7], RigidBody::Static);
    game.insert(bodies[8], (CenterOfMass::new(0.5, 0.25), AngularVelocity(3.0)));
    game.ticks(1);
    bodies
}

/// How far each body ends from where it was predicted to.
fn misses(game: &mut Game, origin: Vec2) -> Vec<f32> {
    let entities = bodies(game, origin);
    let asked = entities.clone();
    let due = game.run(move |bodies: Query<BodyReadOnly>, models: StepModels| {
        let predict = |body| {
            bodies
                .get(body)
                .unwrap()
                .predict_position_using(&models.step_model(body).unwrap(), TICKS)
        };
        asked.iter().copied().map(predict).collect::<Vec<_>>()
    });
    game.ticks(TICKS);
    game.run(move |bodies: Query<BodyReadOnly>| {
        let reached = entities.iter().map(|&body| bodies.get(body).unwrap().world_center());
        reached.zip(&due).map(|(reached, due)| reached.distance(*due)).collect::<Vec<_>>()
    })
}

#[test]
fn predictions_agree_with_avian_under_every_setting() {
    for (hertz, substeps, speed) in [(64.0, 6, 1.0), (60.0, 1, 1.0), (50.0, 11, 0.5)] {
        let mut game = Game::new(PhysicsPlugins::default());
        game.insert_resource(Time::<Fixed>::from_hz(hertz))
            .insert_resource(SubstepCount(substeps))
            .insert_resource(Gravity(vec2(1.0, -12.0)));
        game.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(speed);
        let misses = misses(&mut game, Vec2::ZERO);
        // An `f32` near 90 m steps by 8 µm. The spinning body's centre is rounded twice more each tick.
        assert!(misses[..8].iter().all(|&miss| miss < 2e-5), "{hertz} Hz: {misses:?}");
        assert!(misses[8] < 2e-4, "{hertz} Hz: {misses:?}");
    }
}

#[test]
fn predictions_repeat_avians_rounding_five_kilometres_out() {
    let misses = misses(&mut Game::new(PhysicsPlugins::default()), Vec2::splat(5000.0));
    assert_eq!(misses[..8], [0.0; 8]);
}

#[test]
fn a_damped_throw_lands_on_its_mark() {
    let mut game = Game::new(PhysicsPlugins::default());
    let mark = vec2(30.0, 5.0);
    let ball = game.spawn((RigidBody::Dynamic, Collider::circle(0.2), LinearDamping(0.5)));
    game.run(move |mut ball: Single<Body>, models: StepModels| {
        let model = models.step_model(ball.entity).unwrap();
        let throw = ball.velocity_to_hit_using(&model, mark, TICKS).unwrap();
        ball.set_linear_velocity(throw);
    });
    game.ticks(TICKS);
    assert!(game.get::<Position>(ball).distance(mark) < 1e-4);
}

#[test]
fn bad_settings_are_named() {
    let mut game = Game::new(PhysicsPlugins::default());
    let refusal = |game: &mut Game, body| {
        game.run(move |models: StepModels| models.step_model(body).unwrap_err().name)
    };
    let bystander = game.spawn(());
    assert_eq!(refusal(&mut game, bystander), "body");
    let body = game.spawn((RigidBody::Dynamic, LinearDamping(-1.0)));
    assert_eq!(refusal(&mut game, body), "damping");
    game.insert(body, GravityScale(f32::NAN));
    assert_eq!(refusal(&mut game, body), "gravity");
    game.insert_resource(SubstepCount(0));
    assert_eq!(refusal(&mut game, body), "substeps");
}
