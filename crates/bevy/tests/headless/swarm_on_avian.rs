//! The plugin, among avian's colliders.

use super::game::{DT, Game, assert_near};
use crate::space::MirroredAvian;
use crate::space::prelude::*;
use avian3d::prelude::*;
use bevy::prelude::*;
use springald::math::Rng;

type Bullets = Rounds<3>;

fn game(response: OnImpact) -> Game {
    let bullets = Bullets::plugin(Pipeline::new()).with_world(Avian).on_impact(response);
    Game::new((PhysicsPlugins::default(), bullets))
}

#[test]
fn a_round_names_the_body_and_measures_what_it_pierces() {
    let mut game = game(OnImpact::pierce(10.0));
    let door = game.spawn((
        RigidBody::Static,
        MadeOf(SurfaceMaterial(3)),
        Transform::from_xyz(4.0, 0.0, 0.0),
    ));
    let panel = game.spawn((
        ChildOf(door),
        Collider::cuboid(0.25, 2.0, 2.0),
        Transform::from_xyz(1.0, 0.0, 0.0),
    ));
    // Both were spawned in this same tick.
    game.fire(Round::new(Vec3::ZERO, Vec3::X * 900.0));
    let [hit] = game.collect::<RoundHit<3>>(2)[..] else { panic!("not one hit") };
    assert_eq!(
        (hit.entity, hit.shape, hit.impact.material),
        (Some(door), Some(panel), SurfaceMaterial(3))
    );
    assert_eq!(hit.point(), Vec3::X * 4.875);
    let Outcome::Pierced { thickness, .. } = hit.impact.outcome else { panic!("{hit:?}") };
    assert_near(thickness, 0.25, 1e-4);

    game.run(move |hitboxes: Res<Hitboxes<3>>, colliders: Colliders| {
        let scan =
            hitboxes.hitscan(&Cast::ray(Vec3::ZERO, Vec3::X * 9.0), &colliders, None).unwrap();
        assert_eq!((scan.entity, scan.shape, scan.point()), (hit.entity, hit.shape, hit.point()));
    });
}

#[test]
fn no_fast_round_leaves_a_room_of_paper_walls() {
    let mut game = game(OnImpact::bounce(1.0, 0.0));
    for axis in Vec3::AXES {
        let size = Vec3::splat(4.0) - axis * 3.999;
        for side in [-2.0, 2.0] {
            game.spawn((
                Collider::cuboid(size.x, size.y, size.z),
                Transform::from_translation(axis * side),
            ));
        }
    }
    let mut rng = Rng::new(3);
    for round in 0..16 {
        let velocity = Vec3::from_array([(); 3].map(|()| rng.between(-600.0, 600.0)));
        let velocity = if round < 2 { Vec3::splat(500.0) } else { velocity };
        game.fire(Round::new(Vec3::ZERO, velocity).with_radius(0.05 * (round % 2) as f32));
    }
    assert!(game.collect::<RoundHit<3>>(8).len() > 200);
    let bullets = game.world().resource::<Bullets>();
    assert_eq!(bullets.iter().filter(|round| round.position.amax() < 2.0).count(), 16);
}

#[test]
fn a_body_with_a_hitbox_is_hit_through_that_alone() {
    let mut game = game(OnImpact::STOP);
    let body = || (RigidBody::Kinematic, Collider::sphere(1.0), Hitbox::sphere(Vec3::ZERO, 0.5));
    let shooter = game.spawn(body());
    let runner = game.spawn((
        body(),
        Transform::from_xyz(10.0, -15.0, 0.0),
        LinearVelocity(Vec3::Y * 10.0 / DT),
    ));
    game.ticks(1);
    // In this tick avian carries the runner from y = −5 to 5, across the round's path.
    game.fire(Round::new(Vec3::ZERO, Vec3::X * 20.0 / DT).with_radius(0.1).fired_by(shooter));
    let [hit] = game.collect::<RoundHit<3>>(1)[..] else { panic!("not one hit") };
    assert_eq!(hit.entity, Some(runner));
    assert_near(hit.impact.fraction, 0.5 - 0.6 / 500_f32.sqrt(), 1e-5);
}

#[test]
fn what_is_aimed_over_a_wall_flies_over_it() {
    let forces =
        Pipeline::new().with(UniformGravity::earth()).with(QuadraticDrag::new(0.47, 0.01).unwrap());
    let mut game =
        Game::new((PhysicsPlugins::default(), Bullets::plugin(forces).with_world(Avian)));
    game.spawn((Collider::cuboid(1.0, 4.0, 9.0), Transform::from_xyz(4.0, 0.0, 0.0)));
    let mark = game.spawn((
        Collider::sphere(0.3),
        Hitbox::sphere(Vec3::ZERO, 0.1),
        Transform::from_xyz(8.0, 0.0, 0.0),
    ));
    game.ticks(1);
    let shot = game.run(|rules: Res<SwarmRules<3>>, colliders: Colliders| {
        let solver = Solver::new(&rules.forces, DT).unwrap().with_preferred_loft(Loft::Low);
        solver
            .solve_in(&colliders, &Gun::new(Vec3::ZERO, 9.5).unwrap(), Target::at(Vec3::X * 8.0))
            .unwrap()
    });
    game.fire(shot.round());
    let hits = game.collect::<RoundHit<3>>((shot.time / DT) as u32 + 2);
    assert_eq!(hits.iter().map(|hit| hit.entity).collect::<Vec<_>>(), [Some(mark)]);
}

#[test]
fn a_mirror_gives_the_same_hits_while_bodies_fall_and_walls_go() {
    let plugin = || {
        Bullets::plugin(Pipeline::new().with(UniformGravity::earth()))
            .on_impact(OnImpact::bounce(0.7, 0.2))
    };
    let games = [
        Game::new((PhysicsPlugins::default(), plugin().with_world(Avian))),
        Game::new((PhysicsPlugins::default(), plugin().with_world(MirroredAvian))),
    ];
    let [plain, mirrored] = games.map(|mut game| {
        let floor =
            (RigidBody::Static, Collider::cuboid(90.0, 1.0, 90.0), MadeOf(SurfaceMaterial(2)));
        game.spawn((floor, Transform::from_xyz(0.0, -1.0, 0.0)));
        let wall =
            game.spawn((Collider::cuboid(1.0, 30.0, 9.0), Transform::from_xyz(6.0, 0.0, 0.0)));
        let ball = game.spawn((
            RigidBody::Dynamic,
            Collider::sphere(1.0),
            Transform::from_xyz(3.0, 3.0, 0.0),
        ));
        game.spawn((Collider::sphere(1.0), Sensor, Transform::from_xyz(1.5, 1.0, 0.0)));
        let mut rng = Rng::new(1);
        let mut hits = Vec::new();
        for volley in 0..2 {
            for _ in 0..40 {
                let velocity =
                    vec3(rng.between(5.0, 20.0), rng.between(-3.0, 9.0), rng.between(-2.0, 2.0));
                game.fire(Round::new(Vec3::Y, velocity).with_radius(0.05));
            }
            let volley_hits = game.collect::<RoundHit<3>>(50);
            let count =
                |entity| volley_hits.iter().filter(|hit| hit.entity == Some(entity)).count();
            assert!(count(ball) > 0 && (count(wall) > 0) == (volley == 0));
            hits.extend(volley_hits.iter().map(|hit| (hit.entity, hit.shape, hit.impact)));
            game.run(move |mut commands: Commands| commands.entity(wall).try_despawn());
        }
        hits
    });
    assert_eq!(plain, mirrored);
}

#[test]
fn without_avian_rounds_wait_and_the_game_is_told() {
    let mut game = Game::new(Bullets::plugin(Pipeline::new()).with_world(Avian));
    let round = game.fire(Round::new(Vec3::ONE, Vec3::X));
    assert_eq!(game.collect::<SwarmError>(1), [SwarmError::NoWorld]);
    assert_eq!(
        game.world().resource::<Bullets>().get(round).unwrap().body.position.to_bevy(),
        Vec3::ONE
    );
}
