//! Lag compensation.

use crate::range::{DT, assert_near, gravity, world_of};
use springald_ballistics::hitbox::{History, HistoryError, Hitbox};
use springald_ballistics::math::{Digest, Rng, Vector2};
use springald_ballistics::physics::world::{
    Cast, EmptyWorld, Object, ObjectId, RigidMotion, Shape, ShapePose, StaticWorld, World,
};
use springald_ballistics::round::{OnImpact, Round, Scene, Status};

fn history_of(
    ticks: core::ops::Range<u64>,
    hitboxes: impl Fn(f32) -> Vec<Hitbox<2>>,
) -> History<2> {
    let mut history = History::new(64).unwrap();
    ticks.for_each(|tick| history.record(tick, &hitboxes(tick as f32)).unwrap());
    history
}

#[test]
fn a_shot_hits_the_pose_that_the_shooter_saw() {
    let height = |tick: f32| 12.0 * DT * (tick - 100.0);
    for motion in [0.0, 12.0 * DT] {
        let history = history_of(90..110, |tick| {
            vec![Hitbox::sphere(7, [20.0, height(tick)], 0.05).with_motion([0.0, motion])]
        });
        let before = history.checksum();
        let shoot = |aimed_at| {
            history.hitscan(
                100.25,
                &Cast::ray([0.0, height(aimed_at)], [50.0, height(aimed_at)]),
                &EmptyWorld,
                None,
            )
        };
        assert_near(shoot(100.25).unwrap().unwrap().point.x, 19.95, 1e-5);
        assert_eq!((shoot(101.25), history.checksum()), (Ok(None), before));
    }
}

#[test]
fn hitboxes_are_matched_by_entity_and_tag_whatever_their_order() {
    let history = history_of(0..2, |tick| {
        let mut hitboxes = vec![
            Hitbox::sphere(1, [tick, 0.0], 0.1).with_tag(1),
            Hitbox::capsule(1, [0.0, 5.0], [2.0 * tick, 7.0], 0.1).with_tag(2),
            Hitbox::rectangle(2, [0.0, 20.0], [4.0, 0.1], tick),
            Hitbox::sphere(3 + tick as u64, [9.0 * tick, 30.0], 0.1).with_motion([0.0, 2.0]),
        ];
        hitboxes.rotate_left(tick as usize);
        hitboxes
    });
    let halfway: Vec<_> = history.at(0.5).unwrap().collect();
    let centers: Vec<_> = halfway.iter().map(Hitbox::center).collect();
    assert_eq!(centers, [[0.5, 0.0], [0.5, 6.0], [0.0, 20.0], [0.0, 31.0]].map(Vector2::from));
    // Turned by half a radian, the plank passes through (3·cos ½, 3·sin ½).
    assert_near(halfway[2].closest_point([2.632_748, 21.438_277]).unwrap().distance, -0.1, 1e-5);
}

#[test]
fn a_teleported_hitbox_is_never_seen_on_the_way() {
    let history = history_of(0..2, |tick| vec![Hitbox::sphere(1, [100.0 * tick, 0.0], 1.0)]);
    let middle = |history: &History<2>| history.at(0.5).unwrap().next().unwrap().center().x;
    assert_eq!(
        (middle(&history), middle(&history.clone().with_teleport_distance(5.0).unwrap())),
        (50.0, 0.0)
    );
}

#[test]
fn a_history_is_bounded_refuses_gaps_and_rolls_back() {
    let mut history = history_of(0..100, |_| Vec::new());
    assert_eq!(history.ticks(), 36..100);
    for tick in [35.99, 100.01, -1.0, 1e300] {
        assert_eq!(history.at(tick).err(), Some(HistoryError::NotRecorded { tick }));
    }
    assert!(
        history.at(f64::NAN).is_err() && history.at(99.5).is_ok() && History::<3>::new(0).is_err()
    );
    assert_eq!(history.record(101, &[]), Err(HistoryError::Skipped { tick: 101, expected: 100 }));
    assert!(
        history.record(100, &[Hitbox::sphere(1, [0.0; 2], -1.0)]).is_err()
            && history.ticks() == (36..100)
    );
    history.record(50, &[]).unwrap();
    assert_eq!(history.ticks(), 0..51);

    let mut history = history_of(0..300, |_| Vec::new());
    history.record(200, &[]).unwrap();
    assert_eq!(history.ticks(), 172..201);
    history.record(3, &[]).unwrap();
    assert_eq!(history.ticks(), 3..4);
}

#[test]
fn a_history_that_rolls_back_is_that_of_a_peer_who_never_ran_ahead() {
    let rng = &mut Rng::new(1);
    let random = (0..200).map(|_| {
        let length = rng.int(1, 20);
        let latest = rng.int(0, 70);
        [length, latest, rng.int((latest - length).max(0), latest)].map(|number| number as u64)
    });
    for [length, latest, again] in random.chain([[16, 48, 40]]) {
        let up_to = |last| {
            let mut history = History::new(length as usize).unwrap();
            for tick in 0..=last {
                history.record(tick, &[Hitbox::sphere(1, [tick as f32, 0.0], 1.0)]).unwrap();
            }
            history
        };
        let mut ahead = up_to(latest);
        #[cfg(feature = "serde")]
        if latest % 2 == 0 {
            ahead = postcard::from_bytes(&postcard::to_allocvec(&ahead).unwrap()).unwrap();
        }
        ahead.record(again, &[Hitbox::sphere(1, [again as f32, 0.0], 1.0)]).unwrap();
        assert_eq!(ahead.ticks(), (again + 1).saturating_sub(length)..again + 1);
        for tick in ahead.ticks() {
            assert_eq!(ahead.at(tick as f64).unwrap().next().unwrap().center().x, tick as f32);
        }
        assert_eq!(ahead.checksum(), up_to(again).checksum());
    }
}

#[test]
fn a_late_round_catches_up_to_the_very_flight_that_it_would_have_had() {
    let rng = &mut Rng::new(1);
    let forces = gravity();
    let world = world_of([Shape::segment([-99.0, -6.0], [99.0, -6.0])]);
    let crowd = |tick: f32| -> Vec<_> {
        let runner = |n: u8| {
            Hitbox::sphere(n.into(), [5.0 + f32::from(n), 0.2 * (tick - 15.0 - f32::from(n))], 0.4)
                .with_motion([0.0, 0.2])
        };
        (0..20).map(runner).collect()
    };
    let history = history_of(0..40, crowd);
    let mut victims = 0;
    let scene = || Scene::new(&forces, &world).on_impact(OnImpact::pierce(300.0));
    for _ in 0..100 {
        let mut live = Round::new([0.0; 2], [rng.between(20.0, 90.0), rng.between(-9.0, 9.0)]);
        let mut late = live.clone();
        let mut status = Status::Flying;
        let mut expected = Vec::new();
        let mut impacts = Vec::new();
        for tick in 10..40_u8 {
            if status == Status::Flying {
                status = live
                    .step(
                        &scene().with_hitboxes(&crowd(tick.into())),
                        f32::from(tick) * DT,
                        DT,
                        &mut impacts,
                    )
                    .unwrap();
                expected.append(&mut impacts);
            }
        }
        assert_eq!(history.catch_up(&mut late, &scene(), 10.0, DT, &mut impacts), Ok(status));
        assert_eq!((&late, &impacts), (&live, &expected));
        victims += impacts.len();
    }
    assert!(victims > 100);
}

/// A wall at x = 20, and before it nine doors, hinged at (10, 3·n), that swing in turns and rest between.
fn corridor() -> (StaticWorld<2>, Vec<ObjectId>) {
    let door = |n: u8| {
        let hinge = ShapePose::at([10.0, 3.0 * f32::from(n)]);
        Object::new(Shape::polyline([[0.0, 0.0], [0.0, 1.0], [0.0, 2.0]])).with_pose(hinge)
    };
    let mut world = world_of((0..9).map(door));
    let doors = world.iter().map(|(id, _)| id).collect();
    world.insert(Shape::segment([20.0, -9.0], [20.0, 40.0])).unwrap();
    world.insert(Shape::cuboid([0.0, -2.0], [30.0, 1.0])).unwrap();
    (world, doors)
}

/// The angle that door `n` turns by in `tick`.
fn swing(n: usize, tick: u64) -> f32 {
    if (tick / 5 + n as u64).is_multiple_of(3) { 0.1 } else { 0.0 }
}

/// Plays ticks 0 to 40, and shows `watch` each before it ends.
fn play(mut watch: impl FnMut(u64, &StaticWorld<2>)) -> (StaticWorld<2>, History<2>) {
    let (mut world, doors) = corridor();
    let mut history = History::new(32).unwrap();
    for tick in 0..40 {
        for (n, &door) in doors.iter().enumerate() {
            let hinge = world.pose_of(door).unwrap().position;
            world.move_by(door, RigidMotion::turn_by_angle(hinge, swing(n, tick)), DT).unwrap();
        }
        history.record_with(tick, &[], &world).unwrap();
        watch(tick, &world);
        world.end_tick();
    }
    (world, history)
}

#[test]
fn a_late_shot_is_judged_against_the_door_as_the_client_saw_it() {
    let (world, history) = play(|_, _| ());
    #[cfg(feature = "serde")]
    let history = {
        let loaded: History<2> =
            postcard::from_bytes(&postcard::to_allocvec(&history).unwrap()).unwrap();
        assert_eq!(loaded.checksum(), history.checksum());
        loaded
    };
    let mut rng = Rng::new(5);
    let mut stopped = 0;
    for case in 0..2000 {
        let seen = rng.between(8.0_f64, 40.0);
        let seen = if case % 3 == 0 { seen.ceil() } else { seen };
        let n = case % 9;
        let part = |tick: u64| swing(n, tick) * (seen - tick as f64).clamp(0.0, 1.0) as f32;
        let (sin, cos) = springald_ballistics::math::sin_cos((0..40).map(part).sum::<f32>());
        let height = rng.between(0.01, 2.0);
        let y = 3.0 * n as f32 + height;
        let impact = history.hitscan(seen, &Cast::ray([0.0, y], [30.0, y]), &world, None).unwrap();
        let x = impact.unwrap().point.x;
        if height < 2.0 * cos - 1e-3 {
            assert_near(x, 10.0 - height * sin / cos, 1e-3);
            stopped += 1;
        } else if height > 2.0 * cos + 1e-3 {
            assert_eq!(x, 20.0);
        }
    }
    assert!((500..1900).contains(&stopped));
}

#[test]
fn a_late_round_catches_up_among_the_doors_as_they_swung_and_tells_the_ticks() {
    let forces = gravity();
    let rule = OnImpact::ricochet(0.9, 0.7, 0.2).or_pierce(3000.0);
    let mut rng = Rng::new(6);
    let fired: Vec<_> = (0..200)
        .map(|n| {
            let start = [rng.between(7.0, 9.0), rng.between(0.0, 26.0)];
            Round::new(start, [rng.between(0.0, 40.0), rng.between(-9.0, 9.0)])
                .with_radius((n % 2) as f32 * 0.05)
        })
        .collect();
    let mut live: Vec<_> =
        fired.iter().map(|round| (round.clone(), Status::Flying, Vec::new())).collect();
    let mut impacts = Vec::new();
    let (world, history) = play(|tick, world| {
        for (round, status, all) in
            live.iter_mut().filter(|it| tick >= 12 && it.1 == Status::Flying)
        {
            let scene = Scene::new(&forces, world).on_impact(rule);
            *status = round.step(&scene, tick as f32 * DT, DT, &mut impacts).unwrap();
            all.extend(impacts.iter().map(|impact| (tick as f64, impact.checksum())));
        }
    });
    let scene = Scene::new(&forces, &world).on_impact(rule);
    let mut on_movers = 0;
    for (mut late, (round, status, all)) in fired.into_iter().zip(live) {
        assert_eq!(history.catch_up(&mut late, &scene, 12.0, DT, &mut impacts), Ok(status));
        assert_eq!(late.checksum(), round.checksum());
        assert!(impacts.iter().map(|impact| (impact.tick, impact.checksum())).eq(all));
        on_movers += impacts.iter().filter(|it| it.surface_velocity != Vector2::zeros()).count();
    }
    assert!(on_movers > 20);
}

#[test]
fn a_client_with_no_lag_sees_the_present() {
    let history = history_of(0..10, |tick| {
        vec![Hitbox::sphere(7, [20.0, tick], 0.1).with_motion([0.0, 1.0])]
    });
    let shot = Cast::ray([0.0, 10.0], [50.0, 10.0]);
    assert!(history.hitscan(10.0, &shot, &EmptyWorld, None).unwrap().is_some());
    let forces = gravity();
    let fired = Round::new([0.0, 0.0], [400.0, 0.0]);
    for (history, now) in [(history, 10.0), (History::new(8).unwrap(), 0.0)] {
        let mut round = fired.clone();
        let status = history.catch_up(
            &mut round,
            &Scene::new(&forces, &EmptyWorld),
            now,
            DT,
            &mut Vec::new(),
        );
        assert_eq!((status, round), (Ok(Status::Flying), fired.clone()));
    }
}
