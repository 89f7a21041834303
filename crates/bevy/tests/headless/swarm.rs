//! The plugin, in a static level.

use super::game::{DT, Game, assert_near};
use crate::base::prelude::*;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use springald::math::{Checksum, Vector3};
use springald::physics::dynamics::{Projectile, Wrench};

type Bullets = Rounds<2>;
type Shells = Rounds<3, &'static str>;

fn build<const D: usize>(game: &mut Game, object: impl Into<Object<D>>) {
    game.world_mut().resource_mut::<Level<D>>().insert(object).unwrap();
}

#[test]
fn a_shell_lands_where_and_when_the_parabola_says() {
    let mut game =
        Game::new(Shells::plugin(Pipeline::new().with(UniformGravity::downward(10.0).unwrap())));
    build(&mut game, Shape::cuboid(Vec3::NEG_Y, vec3(99.0, 1.0, 99.0)));
    let shell = game.fire(Round::new(Vec3::Y * 1.8, vec3(30.0, 0.0, 0.0)).with_data("live"));

    // 0.6 s is 38.4 ticks.
    assert!(game.collect::<RoundHit<3, &str>>(38).is_empty());
    let [hit] = game.collect::<RoundHit<3, &str>>(1)[..] else { panic!("no hit in tick 39") };
    assert_eq!((hit.round, hit.data, hit.entity, hit.shape), (shell, "live", None, None));
    assert!(hit.point().distance(vec3(18.0, 0.0, 0.0)) < 2e-3 && hit.normal() == Vec3::Y);
    assert!(hit.velocity().distance(vec3(30.0, -6.0, 0.0)) < 1e-2);
    assert!(game.world().resource::<Shells>().is_empty());
}

#[test]
fn the_rule_sees_the_material_and_the_data() {
    const WOOD: SurfaceMaterial = SurfaceMaterial(1);
    let mut game =
        Game::new(Shells::plugin(Pipeline::new()).on_impact_with(|impact, kind| {
            match (impact.material, *kind) {
                (WOOD, "slug") => OnImpact::pierce(1800.0),
                (_, "rubber") => OnImpact::bounce(0.5, 0.0),
                _ => OnImpact::STOP,
            }
        }));
    build(
        &mut game,
        Object::new(Shape::cuboid(Vec3::X * 2.0, Vec3::splat(0.5))).with_material(WOOD),
    );
    for kind in ["slug", "rubber", "dart"] {
        game.fire(Round::new(Vec3::ZERO, Vec3::X * 100.0).with_data(kind));
    }
    assert_eq!(game.collect::<RoundHit<3, &str>>(4).len(), 3);
    let speeds: Vec<_> =
        game.world().resource::<Shells>().iter().map(|round| round.velocity.x).collect();
    // 5,000 J less 1,800 leaves 80 m/s.
    assert!(matches!(speeds[..], [slug, -50.0] if (slug - 80.0).abs() < 1e-3), "{speeds:?}");
}

#[test]
fn lifetimes_and_bounds_send_expiries() {
    let plugin =
        Bullets::plugin(Pipeline::new()).with_bounds(Aabb::around(Vec2::ZERO, Vec2::splat(2.5)));
    let mut game = Game::new(plugin);
    let fuse = game.fire(Round::new(Vec2::ZERO, Vec2::X / DT).with_lifetime(1));
    let stray = game.fire(Round::new(Vec2::ZERO, Vec2::Y / DT));
    let ends: Vec<_> = game
        .collect::<Expiry<2>>(4)
        .iter()
        .map(|end| (end.round, end.status, end.position()))
        .collect();
    assert_eq!(
        ends,
        [(fuse, Status::Expired, Vec2::X), (stray, Status::OutOfBounds, Vec2::Y * 3.0)]
    );
}

#[test]
fn a_force_of_the_games_own_sees_the_clock_and_can_be_replaced() {
    let ramp = |_: &Projectile<f32, 3>, time: f32| Wrench::from_force(Vector3::new(time, 0.0, 0.0));
    let mut game = Game::new(Shells::plugin(Pipeline::new().with(ramp)));
    let shell = game.fire(Round::new(Vec3::ZERO, Vec3::ZERO).with_data(""));
    let speed = |game: &Game| game.world().resource::<Shells>().get(shell).unwrap().body.velocity.x;
    game.ticks(4);
    // Each tick feels the force at its start: 0, 1, 2 and 3 ticks of time.
    assert_near(speed(&game), 6.0 * DT * DT, 1e-9);
    game.world_mut().resource_mut::<SwarmRules<3, &str>>().forces = Pipeline::new().boxed();
    game.ticks(4);
    assert_near(speed(&game), 6.0 * DT * DT, 1e-9);
}

fn pinball() -> Game {
    let forces = Pipeline::new().with(UniformGravity::earth()).with(LinearDrag::new(0.1).unwrap());
    let mut game = Game::new(Bullets::plugin(forces).on_impact(OnImpact::bounce(0.8, 0.1)));
    build(&mut game, Shape::polyline([vec2(-9.0, 9.0), Vec2::NEG_Y, vec2(9.0, 9.0)]));
    for ball in 0..8 {
        game.fire(Round::new(Vec2::Y, vec2(ball as f32 * 3.0 - 10.0, -5.0)));
    }
    game
}

fn checksum(game: &Game) -> u64 {
    Checksum::default().add(&game.world().resource::<Bullets>().0).finish()
}

#[test]
fn the_frame_rate_changes_no_bit_and_loses_no_message() {
    #[derive(Resource, Default)]
    struct Heard(usize);

    let play = |frames: u32| {
        let mut game = pinball();
        let frame = core::time::Duration::from_millis(500) / frames;
        game.insert_resource(TimeUpdateStrategy::ManualDuration(frame)).init_resource::<Heard>();
        game.add_systems(
            Update,
            |mut hits: MessageReader<RoundHit<2>>, mut heard: ResMut<Heard>| {
                heard.0 += hits.read().count();
            },
        );
        game.ticks(frames);
        (checksum(&game), game.world().resource::<Heard>().0)
    };
    let steady = play(32);
    assert!(steady.1 >= 8);
    assert_eq!([play(4), play(125)], [steady; 2]);
}

#[test]
fn a_clone_of_the_rounds_rolls_back_and_a_preview_foretells() {
    let mut game = pinball();
    game.ticks(5);
    let saved = game.world().resource::<Bullets>().clone();
    let first = saved.iter().next().unwrap().id;
    let mut round = saved.get(first).unwrap();
    let rules = game.world().resource::<SwarmRules<2>>();
    let level = game.world().resource::<Level<2>>();
    for _ in 0..20 {
        round.step(&rules.scene(&level.0), 0.0, DT, &mut Vec::new()).unwrap();
    }
    game.ticks(20);
    let played = checksum(&game);
    assert_eq!(game.world().resource::<Bullets>().get(first).unwrap().body, round.body);
    game.insert_resource(saved);
    assert_ne!(checksum(&game), played);
    game.ticks(20);
    assert_eq!(checksum(&game), played);
}

#[test]
fn rounds_wait_while_paused_or_without_a_world() {
    let mut game = pinball();
    let before = checksum(&game);
    let level = game.world_mut().remove_resource::<Level<2>>().unwrap();
    assert_eq!(game.collect::<SwarmError>(2), [SwarmError::NoWorld; 2]);
    game.insert_resource(level).configure_sets(FixedLast, SwarmSystems::Step.run_if(|| false));
    assert_eq!(game.collect::<SwarmError>(2), []);
    assert_eq!(checksum(&game), before);
}

#[test]
fn several_swarms_share_targets_without_ambiguity_in_any_schedule() {
    let mut game = Game::new((
        Bullets::plugin(Pipeline::new()),
        Shells::plugin(Pipeline::new()),
        Rounds::<2, u8>::plugin(Pipeline::new()),
        Rounds::<2, u16>::plugin(Pipeline::new()).in_schedule(FixedPostUpdate),
    ));
    game.edit_schedule(FixedLast, |schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
    });
    let target = game.spawn((Hitbox::sphere(Vec2::ZERO, 0.1), Transform::from_xyz(1.0, -5.0, 0.0)));
    game.ticks(1);
    // It crosses the line of fire in mid-tick, so each swarm needs its motion.
    game.insert(target, Transform::from_xyz(1.0, 5.0, 0.0));
    let round = || Round::new(Vec2::ZERO, Vec2::X * 2.0 / DT);
    game.fire(round());
    game.fire(round().with_data(1_u8));
    game.fire(round().with_data(1_u16));
    assert_eq!(game.collect::<RoundHit<2>>(1).len(), 1);
    assert_eq!(
        (game.take::<RoundHit<2, u8>>().len(), game.take::<RoundHit<2, u16>>().len()),
        (1, 1)
    );
}

#[test]
fn a_swarm_on_threads_has_the_same_hits_and_the_same_bits() {
    let fly = |on_threads: bool| {
        let plugin = Rounds::<3>::plugin(Pipeline::new().with(UniformGravity::earth()))
            .on_impact(OnImpact::bounce(0.5, 0.2));
        let mut game = Game::new(if on_threads { plugin.on_threads() } else { plugin });
        game.world_mut()
            .resource_mut::<Level<3>>()
            .insert(Shape::cuboid(Vec3::NEG_Y, vec3(99.0, 1.0, 99.0)))
            .unwrap();
        game.spawn((Transform::from_xyz(3.0, 1.0, 0.0), Hitbox::sphere(Vec3::ZERO, 0.6)));
        for at in 0..500 {
            game.fire(Round::new(Vec3::Y, vec3(20.0, at as f32 / -40.0, 0.0)));
        }
        let hits = game.collect::<RoundHit<3>>(20);
        (hits, springald::math::Digest::checksum(&game.world().resource::<Rounds<3>>().0))
    };
    let alone = fly(false);
    assert!(alone.0.len() > 400 && alone == fly(true));
}
