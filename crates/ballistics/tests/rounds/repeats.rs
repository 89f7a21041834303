//! Hitboxes that turn or can be hit again, fuses, instant shots that pierce, and arrows that stick.

use crate::carried::{Game, in_every_setting};
use crate::range::{WEIGHTLESS, assert_near, fly, world_of};
use springald_ballistics::hitbox::{HitboxIndex, Hits};
use springald_ballistics::math::{Rng, Vector2, Vector3, rotation_about};
use springald_ballistics::physics::world::{RigidMotion, ShapePose};
use springald_ballistics::prelude::*;
use springald_ballistics::round::Stuck;
use springald_stage::{Block, Level, Setting};

in_every_setting!(a_paddle_returns_a_ball_every_time, 20, |setting| {
    for (hits, returns) in [(Hits::EveryTime, 10), (Hits::OncePerEntity, 1), (Hits::OncePerTag, 1)]
    {
        let mut game = Game::new(setting.clone(), OnImpact::bounce(1.0, 0.0));
        let paddle = Hitbox::cuboid(1, [0.0; D], [9.0; D]).with_hits(hits);
        game.hitboxes.push(paddle.posed(&game.pose([0.0, -9.0, 0.0])));
        // From 1.25 up, it lands every second.
        game.fire([0.0, 1.3, 0.0], [0.0; 3], 0.05);
        let impacts = (0..game.setting.ticks(9.9)).flat_map(|_| game.step());
        assert_eq!(impacts.filter(|impact| impact.outcome == Outcome::Bounced).count(), returns);
    }
});

in_every_setting!(a_grenade_comes_to_rest_on_a_truck_bed_and_is_driven_off, 40, |setting| {
    let mut game = Game::new(setting, OnImpact::bounce(0.4, 0.7));
    let bed = Hitbox::cuboid(1, [0.0; D], [2.0; D]).with_hits(Hits::EveryTime);
    game.fire([0.0, 0.5, 0.0], [3.0, 0.0, 0.0], 0.05);
    let dt = f64::from(game.setting.dt);
    let driven = |tick: u32| 3.0 * f64::from(tick) * dt;
    let mut rested_at = None;
    for tick in 0..game.setting.ticks(5.0) {
        let [now, next] =
            [tick, tick + 1].map(|tick| bed.posed(&game.pose([driven(tick), -2.0, 0.0])));
        game.hitboxes = vec![now.moving_to(&next)];
        let impacts = game.step();
        let on_bed = game.position(0) - Vector3::x() * driven(tick + 1);
        if tick > game.setting.ticks(2.0) {
            let rounding = game.setting.rounding(20.0);
            let is_smooth = rounding / (dt * dt) < 1.0;
            assert!(impacts.is_empty() || !is_smooth, "{impacts:?}");
            let slipped = (on_bed - *rested_at.get_or_insert(on_bed)).norm();
            assert!(slipped < if is_smooth { 2e-3 + 40.0 * rounding } else { 0.3 }, "{slipped}");
            assert_near(on_bed.y as f32, 0.05, 2e-3 + 20.0 * rounding as f32);
        }
    }
});

#[test]
fn a_bullet_through_a_hand_reports_the_head_behind_it_and_no_more() {
    const HAND: u32 = 1;
    const HEAD: u32 = 2;
    for (hits, tags) in [
        (Hits::OncePerEntity, &[HAND][..]),
        (Hits::OncePerTag, &[HAND, HEAD]),
        (Hits::EveryTime, &[HAND, HEAD]),
    ] {
        for (speed, resistance, radius) in
            [(400.0, 0.0, 0.0), (2.0, 1.0, 0.0), (2.0, 0.0, 0.02), (9.0, 1.0, 0.02)]
        {
            let figure = [
                Hitbox::sphere(7, [1.0, 0.0], 0.1).with_tag(HAND).with_hits(hits),
                Hitbox::sphere(7, [1.4, 0.0], 0.15).with_tag(HEAD),
                Hitbox::sphere(7, [1.6, 0.0], 0.3),
            ];
            let scene = Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&figure);
            let mut round = Round::new([0.0, 0.0], [speed, 0.0]).with_radius(radius);
            let (_, impacts) = fly(&mut round, &scene.on_impact(OnImpact::pierce(resistance)), 200);
            let met: Vec<_> = impacts.iter().filter_map(Impact::tag).collect();
            assert_eq!(met, tags, "{hits:?} at {speed}");
            assert_eq!(round.victims(), [7]);
        }
    }
}

#[test]
fn a_zone_that_counts_every_time_reports_each_entry_alone_in_a_swarm_and_after_a_snapshot() {
    let mut game = Game::new(Setting::<2>::plain(), OnImpact::bounce(1.0, 0.0));
    game.add(&[Block::new([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0])]);
    game.hitboxes
        .push(Hitbox::sphere(3, [0.0, 0.6], 0.2).into_trigger().with_hits(Hits::EveryTime));
    game.fire([0.0, 1.3, 0.0], [0.0; 3], 0.05);
    let mut entries = 0;
    for _ in 0..300 {
        entries += game.step().iter().filter(|it| it.outcome == Outcome::Triggered).count();
        #[cfg(feature = "serde")]
        (game.rounds =
            serde_json::from_str(&serde_json::to_string(&game.rounds).unwrap()).unwrap());
    }
    assert_eq!(entries, 10);
}

#[test]
fn a_bat_that_turns_strikes_a_ball_at_the_speed_of_its_own_surface() {
    let swing = RigidMotion::turn_by_angle([0.0, 0.0], 1.2);
    let bat = [Hitbox::capsule(1, [0.0, 0.0], [2.0, 0.0], 0.0).moving_by(swing)];
    let scene = Scene::new(WEIGHTLESS, &EmptyWorld)
        .with_hitboxes(&bat)
        .on_impact(OnImpact::bounce(1.0, 0.0));
    let mut ball = Round::new([1.0, 1.0], [0.0, 0.0]).with_radius(0.001);
    let (_, impacts) = fly(&mut ball, &scene, 1);
    assert_near(impacts[0].fraction * 1.2, std::f32::consts::FRAC_PI_4, 1e-3);
    assert!((ball.body.velocity - Vector2::new(-2.0, 2.0) * 72.0).norm() < 0.3);
    // Y runs along a capsule, from its middle.
    assert!((impacts[0].local_point - Vector2::new(0.0, 2_f32.sqrt() - 1.0)).norm() < 1e-3);
}

#[test]
fn a_hitbox_that_moves_to_another_ends_the_tick_there() {
    let mut rng = Rng::new(8);
    for case in 0..300 {
        let mut any = || Vector3::from_fn(|_, _| rng.between(-2.0_f32, 2.0));
        let poses =
            [(); 2].map(|()| ShapePose::at(any()).with_rotation(rotation_about(any(), any().x)));
        let ends = [any(), any()];
        let [from, to] = poses.map(|pose| match case % 3 {
            0 => Hitbox::cuboid(1, ends[0], [0.1, 0.2, 0.3]).posed(&pose),
            1 => Hitbox::capsule(1, ends[0], ends[1], 0.1).posed(&pose),
            _ => Hitbox::capsule(1, pose.to_world(ends[0]), pose.to_world(ends[1]), 0.1),
        });
        let arrived = from.moving_to(&to).at(1.0);
        for point in [any(), any()] {
            let [got, wanted] = [arrived, to].map(|it| it.closest_point(point).unwrap().distance);
            assert_near(got, wanted, 1e-5);
            if case % 3 < 2 {
                let carried = poses[1].to_world(poses[0].to_local(from.pose().to_world(point)));
                assert!((to.pose().to_world(point) - carried).norm() < 1e-4);
                assert!((arrived.pose().to_world(point) - carried).norm() < 1e-4);
            }
        }
    }
}

in_every_setting!(
    a_fuse_goes_off_at_its_reach_from_a_target_in_sight_and_not_from_walls,
    20,
    |setting| {
        let mut game = Game::new(setting, OnImpact::bounce(1.0, 0.0));
        game.add(&[Block::new([-9.0, 1.0, -9.0], [12.0, 1.1, 9.0])]);
        let target = |entity, x| {
            Hitbox::sphere(entity, game.setting.point([x, 2.0, 0.0]), game.setting.length(0.5))
        };
        game.hitboxes = vec![target(1, 3.0), target(2, 18.0).into_trigger(), target(3, 25.0)];
        let shell =
            Round::new(game.setting.point([0.0; 3]), game.setting.vector([3000.0, 0.0, 0.0]));
        game.spawn(shell.with_proximity(game.setting.length(2.0)));
        let impacts: Vec<_> = (0..3).flat_map(|_| game.step()).collect();
        assert_eq!(
            (impacts.len(), impacts[0].entity(), impacts[0].outcome),
            (1, Some(3), Outcome::Stopped)
        );
        // A right triangle of sides 2.5, 2 and 1.5.
        assert_near(game.setting.local_point(impacts[0].position).x as f32, 23.5, 0.02);
        assert_near(game.setting.local_point(impacts[0].point).y as f32, 1.6, 0.02);
    }
);

in_every_setting!(
    an_instant_shot_pierces_and_ricochets_just_as_a_flown_round_does,
    30,
    |setting| {
        let rule = OnImpact::ricochet(0.3, 0.8, 0.1).or_pierce(900.0 * setting.size as f32);
        let mut game = Game::new(setting, rule);
        let walls = (1..6).map(|wall| {
            Block::new([5.0 * f64::from(wall), -9.0, -9.0], [5.0 * f64::from(wall) + 0.2, 9.0, 9.0])
        });
        game.add(&walls.collect::<Vec<_>>());
        game.add(&[Block::new([-1.0, -1.0, -9.0], [4.0, -0.3, 9.0])]);
        game.hitboxes.push(Hitbox::sphere(
            1,
            game.setting.point([7.0, 0.0, 0.0]),
            game.setting.length(0.5),
        ));
        let mut index = HitboxIndex::new();
        index.update(&game.hitboxes).unwrap();
        let scene =
            Scene::new(WEIGHTLESS, &game.world).with_hitboxes(&game.hitboxes).on_impact(rule);
        let bullet =
            Round::new(game.setting.point([0.0; 3]), game.setting.vector([400.0, -40.0, 0.0]))
                .with_mass(0.02);
        let (status, flown) = fly(&mut bullet.clone(), &scene, 100);
        assert!(
            status == Status::Stopped && flown.len() > 4 && flown[0].outcome == Outcome::Bounced
        );

        let mut instant = Vec::new();
        let range = game.setting.length(100.0);
        assert_eq!(bullet.clone().hitscan(&scene, range, &mut instant), Ok(Status::Stopped));
        assert_eq!(instant.len(), flown.len());
        let tolerance = game.setting.length(0.01 + 200.0 * game.setting.rounding(30.0));
        for (instant, flown) in instant.iter().zip(&flown) {
            assert_eq!((instant.entity(), instant.object()), (flown.entity(), flown.object()));
            assert!((instant.point - flown.point).norm() < tolerance);
            assert_near(
                instant.velocity.norm() / flown.velocity.norm(),
                1.0,
                0.02 + 5.0 * tolerance,
            );
        }
        let mut indexed = Vec::new();
        bullet.clone().hitscan(&scene.with_hitbox_index(&index), range, &mut indexed).unwrap();
        assert_eq!(indexed, instant);

        // Slowing down does not shorten its range.
        let mut short = bullet.clone();
        assert_eq!(
            short.hitscan(&scene, game.setting.length(9.0), &mut instant),
            Ok(Status::Flying)
        );
        assert_near(game.setting.local_point(short.body.position).x as f32, 8.96, 0.03);
        assert!(short.hitscan(&scene, 0.0, &mut instant).is_err());
    }
);

#[test]
fn an_arrow_stays_in_the_door_or_the_arm_that_it_hit() {
    let mut world = world_of([Shape::cuboid([1.0, 0.0, 0.0], [1.0, 1.0, 0.05])]);
    let door = world.iter().next().unwrap().0;
    let arm = Hitbox::capsule(7, [0.0; 3], [2.0, 0.0, 0.0], 0.05).with_tag(4);
    let turned =
        |angle: f32| ShapePose::default().with_rotation(rotation_about([0.3, 1.0, 0.0], angle));
    for is_arm in [false, true] {
        world.set_pose(door, if is_arm { ShapePose::at([90.0; 3]) } else { turned(0.0) }).unwrap();
        let other = Hitbox::sphere(7, [50.0; 3], 1.0).with_tag(4);
        let mut hitboxes = vec![other];
        if is_arm {
            hitboxes.push(
                arm.posed(&turned(0.0)).moving_by(RigidMotion::between(&turned(0.0), &turned(0.1))),
            );
        } else {
            world.move_to(door, turned(0.1), 1.0 / 60.0).unwrap();
        }
        let scene = Scene::new(WEIGHTLESS, &world).with_hitboxes(&hitboxes);
        let (_, impacts) = fly(&mut Round::new([1.5, 0.0, 0.5], [0.0, 0.0, -60.0]), &scene, 1);
        let arrow = Stuck::new(&impacts[0], &world, &hitboxes).unwrap();
        assert_eq!((arrow.entity().is_some(), arrow.object().is_none()), (is_arm, is_arm));

        let then = turned(0.1 * impacts[0].fraction);
        world.set_pose(door, turned(2.0)).unwrap();
        let pose = arrow.pose(&world, &[other, arm.posed(&turned(2.0))]).unwrap();
        assert!(
            (pose.position - turned(2.0).to_world(then.to_local(impacts[0].point))).norm() < 1e-4
        );
        let heading = turned(2.0).direction_to_world(then.direction_to_local([0.0, 0.0, -1.0]));
        assert!((pose.direction_to_world([1.0, 0.0, 0.0]) - heading).norm() < 1e-4);
        assert_eq!(arrow.pose(&StaticWorld::<3>::new(), &[other]), None);
    }
}
