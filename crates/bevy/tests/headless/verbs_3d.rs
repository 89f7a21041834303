//! Verbs and the step model on real 3D bodies.

use super::game::{DT, Game};
use crate::space::bodies::*;
use avian3d::prelude::*;
use bevy::prelude::*;

fn under(gravity: Vec3) -> Game {
    let mut game = Game::new(PhysicsPlugins::default());
    game.insert_resource(Gravity(gravity));
    game
}

fn ball(game: &mut Game, kind: RigidBody, x: f32, rest: impl Bundle) -> Entity {
    game.spawn((kind, Collider::sphere(0.5), Transform::from_xyz(x, 0.0, 0.0), rest))
}

fn act(game: &mut Game, entity: Entity, verb: impl Fn(&mut BodyItem) + Send + Sync + 'static) {
    game.run(move |mut bodies: Query<Body>| verb(&mut bodies.get_mut(entity).unwrap()));
}

#[test]
fn with_z_up_a_jump_rises_as_far_as_it_has_left() {
    let mut game = under(Vec3::NEG_Z * 10.0);
    let hero = ball(&mut game, RigidBody::Dynamic, 0.0, ());
    let rise = game.run(|mut body: Single<Body>, gravity: Res<Gravity>| {
        body.jump_off(Vec3::Z, 5.0);
        body.with_up(-gravity.0).rise_left(10.0)
    });
    game.ticks(32);
    // Less the g·h·t/2 that semi-implicit substeps lose.
    assert!((game.get::<Position>(hero).z - (rise - 10.0 * (DT / 6.0) * 0.5 / 2.0)).abs() < 1e-4);
}

#[test]
fn a_sleeper_wakes_for_motion_but_not_for_zero_and_a_static_body_ignores_both() {
    let mut game = under(Vec3::ZERO);
    let balls = [0.0, 3.0, 6.0].map(|x| ball(&mut game, RigidBody::Dynamic, x, ()));
    let wall = ball(&mut game, RigidBody::Static, 9.0, ());
    let asleep = |game: &Game| balls.map(|ball| game.world().entity(ball).contains::<Sleeping>());
    game.ticks(40);
    assert_eq!(asleep(&game), [true; 3]);

    act(&mut game, balls[0], |body| body.push_along(Vec3::Z, 4.0));
    act(&mut game, balls[1], |body| body.align_to_surface(Vec3::Z, 1.0));
    act(&mut game, balls[2], |body| {
        body.brake_along(Vec3::Z, 9.0, DT);
        body.stop_spinning(9.0, DT);
    });
    act(&mut game, wall, |body| body.push_along(Vec3::Z, 4.0));
    game.ticks(1);
    assert_eq!(asleep(&game), [false, false, true]);
    assert_eq!(game.get::<LinearVelocity>(wall).0, Vec3::ZERO);
}

#[test]
fn a_body_is_steered_to_an_aim_and_a_written_pose_reaches_the_transform() {
    let mut game = under(Vec3::ZERO);
    let drone = ball(&mut game, RigidBody::Dynamic, 0.0, AngularVelocity(Vec3::ONE));
    let aim = vec3(1.0, 2.0, 3.0);
    for _ in 0..150 {
        act(&mut game, drone, move |body| {
            let goal = body.facing(Vec3::NEG_Z, 1.0, 1.0, 1.0).aim_rotation_toward(aim).unwrap();
            body.aim_at(goal, 8.0, 4.0, 60.0, DT);
        });
        game.ticks(1);
    }
    let due = Transform::IDENTITY.looking_to(aim, Vec3::Y);
    let reached = game.get::<Transform>(drone);
    assert!(reached.forward().distance(*due.forward()) < 1e-4);
    assert!(reached.up().distance(*due.up()) < 1e-4);

    act(&mut game, drone, |body| body.snap_upright_on_with(Vec3::X, 2.0));
    game.ticks(2);
    let placed = game.get::<Transform>(drone);
    assert!(placed.up().distance(Vec3::X) < 1e-5 && placed.translation == Vec3::X * -2.0);
}

#[test]
fn throws_land_on_their_marks_under_every_setting() {
    let mut game = under(vec3(1.0, -2.0, -12.0));
    let balls = [0.0, 10.0, 20.0, 30.0].map(|x| ball(&mut game, RigidBody::Dynamic, x, ()));
    game.insert(balls[0], (LinearDamping(0.8), GravityScale(0.4)));
    game.insert(balls[1], ConstantForce::new(3.0, 1.0, 2.0));
    game.insert(balls[2], LockedAxes::new().lock_translation_z());
    game.insert(balls[3], (CenterOfMass::new(0.5, 0.25, 0.1), AngularVelocity(Vec3::ONE)));
    game.ticks(1);
    let marks = balls.map(|ball| {
        game.run(move |mut bodies: Query<Body>, models: StepModels| {
            let mut body = bodies.get_mut(ball).unwrap();
            let mark = body.world_center() + vec3(3.0, 5.0, 8.0);
            let throw = body.velocity_to_hit_using(&models.step_model(ball).unwrap(), mark, 60);
            body.set_linear_velocity(throw.unwrap());
            mark
        })
    });
    game.ticks(60);
    for (ball, mark) in balls.into_iter().zip(marks) {
        let center =
            game.run(move |bodies: Query<BodyReadOnly>| bodies.get(ball).unwrap().world_center());
        assert!(center.distance(mark) < 2e-4, "{center} is not {mark}");
    }
}
