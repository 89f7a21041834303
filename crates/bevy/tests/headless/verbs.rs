//! Verbs on real bodies.

use super::game::{DT, Game, assert_near};
use crate::plane::{BodyItem, prelude::*};
use avian2d::prelude::*;
use bevy::prelude::*;
use core::f32::consts::{FRAC_PI_2, PI};

fn weightless() -> Game {
    let mut game = Game::new(PhysicsPlugins::default());
    game.insert_resource(Gravity::ZERO);
    game
}

fn ball(game: &mut Game, kind: RigidBody, x: f32, rest: impl Bundle) -> Entity {
    game.spawn((kind, Collider::circle(0.5), Transform::from_xyz(x, 0.0, 0.0), rest))
}

fn act(game: &mut Game, entity: Entity, verb: impl Fn(&mut BodyItem) + Send + Sync + 'static) {
    game.run(move |mut bodies: Query<Body>| verb(&mut bodies.get_mut(entity).unwrap()));
}

fn is_asleep(game: &Game, entity: Entity) -> bool {
    game.world().entity(entity).contains::<Sleeping>()
}

#[test]
fn a_jump_reaches_its_height_whatever_the_mass() {
    let mut game = Game::new(PhysicsPlugins::default());
    game.insert_resource(Gravity(Vec2::NEG_Y * 10.0));
    let balls =
        [0.01, 1000.0].map(|mass| ball(&mut game, RigidBody::Dynamic, mass / 100.0, Mass(mass)));
    for ball in balls {
        act(&mut game, ball, |body| body.jump_off(Vec2::Y, 5.0));
    }
    game.ticks(32);
    // v²/2g, less the g·h·t/2 that semi-implicit substeps lose.
    for ball in balls {
        assert_near(game.get::<Position>(ball).y, 1.25 - 10.0 * (DT / 6.0) * 0.5 / 2.0, 1e-4);
    }
}

#[test]
fn kinematic_bodies_obey_and_static_ones_do_not() {
    let mut game = weightless();
    let lift = ball(&mut game, RigidBody::Kinematic, 0.0, ());
    let wall = ball(&mut game, RigidBody::Static, 9.0, ());
    game.run(|mut bodies: Query<Body>| {
        for mut body in &mut bodies {
            body.push_along(Vec2::Y, 4.0);
            body.set_angular_velocity(2.0);
        }
    });
    game.ticks(16);
    assert_near(game.get::<Transform>(lift).translation.y, 1.0, 1e-5);
    act(&mut game, lift, |body| assert_near(body.angle(), 0.5, 1e-4));
    assert_eq!(game.get::<Position>(wall).0, vec2(9.0, 0.0));
    assert_eq!(
        (game.get::<LinearVelocity>(wall).0, game.get::<AngularVelocity>(wall).0),
        (Vec2::ZERO, 0.0)
    );
}

#[test]
fn a_sleeper_wakes_for_motion_but_not_for_zero() {
    let mut game = weightless();
    let [pushed, spun, stopped, woken] =
        [0.0, 3.0, 6.0, 9.0].map(|x| ball(&mut game, RigidBody::Dynamic, x, ()));
    game.ticks(40);
    assert!([pushed, spun, stopped, woken].iter().all(|&ball| is_asleep(&game, ball)));

    act(&mut game, pushed, |body| body.push_along(Vec2::Y, 4.0));
    act(&mut game, spun, |body| body.set_angular_velocity(1.0));
    act(&mut game, stopped, |body| {
        body.set_linear_velocity(Vec2::ZERO);
        body.stop_spinning(9.0, DT);
    });
    act(&mut game, woken, |body| body.wake());
    game.ticks(1);
    assert_eq!(
        [pushed, spun, stopped, woken].map(|ball| is_asleep(&game, ball)),
        [false, false, true, false]
    );
    assert_eq!(game.get::<Position>(pushed).y, 0.0);
    game.ticks(16);
    assert_near(game.get::<Position>(pushed).y, 1.0, 1e-5);
}

#[test]
fn a_sleeper_that_is_woken_by_command_moves_in_the_next_step() {
    let mut game = weightless();
    let sleeper = ball(&mut game, RigidBody::Dynamic, 0.0, ());
    game.ticks(40);
    assert!(is_asleep(&game, sleeper));
    game.run(|mut body: Single<Body>, mut commands: Commands| {
        body.push_along(Vec2::Y, 4.0);
        commands.queue(WakeBody(body.entity));
    });
    game.ticks(1);
    assert_near(game.get::<Position>(sleeper).y, 4.0 * DT, 1e-6);
}

#[test]
fn a_verb_every_tick_keeps_a_slow_body_awake() {
    let mut game = weightless();
    let driven = ball(&mut game, RigidBody::Dynamic, 0.0, ());
    let coasting = ball(&mut game, RigidBody::Dynamic, 3.0, LinearVelocity(Vec2::Y * 0.01));
    for _ in 0..48 {
        act(&mut game, driven, |body| body.set_velocity_y(0.01));
        game.ticks(1);
        assert!(!is_asleep(&game, driven));
    }
    assert!(is_asleep(&game, coasting));
}

#[test]
fn locks_stop_gravity_but_not_a_written_velocity() {
    let mut game = Game::new(PhysicsPlugins::default());
    let [by_verb, by_hand] =
        [0.0, 3.0].map(|x| ball(&mut game, RigidBody::Dynamic, x, LockedAxes::ALL_LOCKED));
    act(&mut game, by_verb, |body| body.jump_off(Vec2::Y, 4.0));
    game.insert(by_hand, LinearVelocity(Vec2::Y * 4.0));
    game.ticks(16);
    assert_near(game.get::<Position>(by_verb).y, 1.0, 1e-5);
    assert_eq!(game.get::<Position>(by_verb).y, game.get::<Position>(by_hand).y);
}

#[test]
fn a_written_pose_survives_the_step_and_reaches_the_transform() {
    let mut game = weightless();
    let [awake, asleep] = [0.0, 3.0].map(|x| ball(&mut game, RigidBody::Dynamic, x, ()));
    game.insert(awake, SleepingDisabled);
    game.ticks(40);
    for (ball, x) in [(awake, 20.0), (asleep, 30.0)] {
        act(&mut game, ball, move |body| body.set_transform(vec2(x, 5.0), FRAC_PI_2 + 2.0 * PI));
        game.ticks(2);
        let transform = game.get::<Transform>(ball);
        assert_eq!(transform.translation, vec3(x, 5.0, 0.0));
        assert!((transform.rotation * Vec3::X).distance(Vec3::Y) < 1e-5);
        act(&mut game, ball, |body| assert_near(body.angle(), FRAC_PI_2, 1e-5));
    }
}

#[test]
fn questions_see_the_centre_of_mass_and_a_snapshot_restores_the_bits() {
    let mut game = weightless();
    let motion = (LinearVelocity(Vec2::X), AngularVelocity(2.0));
    let hammer = ball(&mut game, RigidBody::Dynamic, 0.0, (CenterOfMass::new(1.0, 0.0), motion));
    game.ticks(32);
    let saved = game.run(|body: Single<BodyReadOnly>| {
        // The centre flies straight while the origin swings round it.
        assert!(body.world_center().distance(vec2(1.5, 0.0)) < 1e-4);
        assert!(body.velocity_at(vec2(1.5, 1.0)).distance(vec2(-1.0, 0.0)) < 1e-3);
        MotionSnapshot::of(&*body)
    });
    let state = |game: &Game| (game.get::<Position>(hammer), game.get::<Rotation>(hammer));
    game.ticks(5);
    let first = state(&game);
    act(&mut game, hammer, move |body| saved.restore(body));
    game.ticks(5);
    assert_eq!(state(&game), first);
}

#[test]
fn one_system_can_find_the_ground_and_jump_off_it() {
    #[derive(Component)]
    struct Player;

    let mut game = weightless();
    let player = ball(&mut game, RigidBody::Dynamic, 0.0, Player);
    game.spawn((Collider::segment(vec2(-4.0, -4.0), vec2(4.0, 2.0)), Transform::IDENTITY));
    game.ticks(1);
    game.run(|mut body: Single<Body, With<Player>>, level: Colliders<Without<Player>>| {
        let ground = level.sweep_sphere(body.position(), body.position() - Vec2::Y, 0.5).unwrap();
        body.jump_off(ground.normal, 5.0);
    });
    assert!(game.get::<LinearVelocity>(player).distance(vec2(-3.0, 4.0)) < 1e-5);
}
