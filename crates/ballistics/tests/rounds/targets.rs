//! Moving hitboxes, trigger zones and muzzles.

use crate::range::{DT, WEIGHTLESS, assert_near, fly, world_of};
use springald_ballistics::hitbox::{Hitbox, hitscan};
use springald_ballistics::math::{self, Rng, Vector2, Vector3};
use springald_ballistics::physics::world::{Cast, EmptyWorld, Layers, Shape, Solid};
use springald_ballistics::round::{OnImpact, Outcome, Round, Scene, Status};
use springald_ballistics::swarm::{Events, Swarm};
use springald_stage::Setting;

fn first_hit<const D: usize>(mut round: Round<f32, D>, hitbox: Hitbox<D>) -> Option<f32> {
    let hitboxes = [hitbox];
    let (_, impacts) =
        fly(&mut round, &Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&hitboxes), 1);
    impacts.first().map(|impact| impact.fraction)
}

#[test]
fn a_round_and_a_target_that_fly_head_on_meet_in_mid_tick() {
    let round = Round::new([0.0; 3], [400.0, 0.0, 0.0]).with_radius(0.05);
    let target = Hitbox::sphere(1, [10.0, 0.0, 0.0], 0.05).with_motion([-400.0 * DT, 0.0, 0.0]);
    assert_near(first_hit(round, target).unwrap(), 0.7425, 1e-6);
}

#[test]
fn every_shape_is_hit_as_it_crosses_the_path_and_missed_if_it_stands_still() {
    let at = Vector3::new(5.0, -3.0, 0.0);
    let tilt = math::rotation_about([1.0, 2.0, 3.0], 1.0);
    for hitbox in [
        Hitbox::sphere(1, at, 0.1),
        Hitbox::cuboid(1, at, [0.1; 3]),
        Hitbox::oriented_cuboid(1, at, [0.1; 3], tilt),
        Hitbox::capsule(1, at - Vector3::z(), at + Vector3::z(), 0.1),
    ] {
        for radius in [0.0, 0.05] {
            let round = Round::new([0.0; 3], [600.0, 0.0, 0.0]).with_radius(radius);
            assert_eq!(first_hit(round.clone(), hitbox), None);
            assert_near(first_hit(round, hitbox.with_motion([0.0, 6.0, 0.0])).unwrap(), 0.49, 0.01);
        }
    }
}

#[test]
fn moving_balls_are_met_when_their_quadratic_says() {
    let rng = &mut Rng::new(1);
    let mut hits = 0;
    for _ in 0..5000 {
        let mut vector = |reach: f32| Vector2::from_fn(|_, _| rng.between(-reach, reach));
        let center = vector(4.0);
        let motion = vector(4.0);
        let velocity = vector(240.0);
        let apart = center.cast::<f64>();
        let closing = (motion - velocity * DT).cast::<f64>();
        let a = closing.norm_squared();
        let b = apart.dot(&closing);
        let c = apart.norm_squared() - 0.75 * 0.75;
        let root = if c <= 0.0 { 0.0 } else { (-b - (b * b - a * c).sqrt()) / a };
        let round = Round::new([0.0; 2], velocity).with_radius(0.25);
        let hit = first_hit(round, Hitbox::sphere(1, center, 0.5).with_motion(motion));
        assert_eq!(hit.is_some(), (0.0..=1.0).contains(&root));
        hits += hit.inspect(|&fraction| assert_near(fraction, root as f32, 1e-5)).iter().count();
    }
    assert!(hits > 300);
}

#[test]
fn a_target_that_steps_onto_a_round_or_holds_it_is_hit() {
    let still = Round::new([0.0; 2], [0.0; 2]);
    assert_eq!(
        first_hit(still, Hitbox::cuboid(1, [2.0, 0.0], [1.0; 2]).with_motion([-2.0, 0.0])),
        Some(0.5)
    );
    let leaving = Round::new([0.5, 0.0], [90.0, 0.0]);
    assert_eq!(first_hit(leaving, Hitbox::rectangle(1, [0.0; 2], [1.0; 2], 0.3)), Some(0.0));
}

#[test]
fn a_round_passes_through_its_shooter_and_other_layers() {
    let round = Round::new([0.0; 2], [90.0, 0.0]);
    let target = Hitbox::sphere(4, [1.0, 0.0], 0.5).with_layers(Layers::only(2));
    assert!(first_hit(round.clone().with_shooter(3), target).is_some());
    assert_eq!(first_hit(round.clone().with_shooter(4), target), None);
    assert_eq!(first_hit(round.with_layers(Layers::only(1)), target), None);
}

#[test]
fn a_wall_wins_a_tie_with_the_target_behind_it() {
    let world = world_of([Shape::segment([1.0, -1.0], [1.0, 1.0])]);
    let hitboxes = [Hitbox::cuboid(1, [2.0, 0.0], [1.0; 2])];
    let (_, impacts) = fly(
        &mut Round::new([0.0; 2], [120.0, 0.0]),
        &Scene::new(WEIGHTLESS, &world).with_hitboxes(&hitboxes),
        1,
    );
    assert!(impacts.len() == 1 && impacts[0].object().is_some());
    assert!(
        hitscan(&Cast::ray([0.0; 2], [2.0, 0.0]), &world, hitboxes, None)
            .unwrap()
            .object()
            .is_some()
    );
}

#[test]
fn trigger_zones_see_the_path_really_flown_once_each() {
    let world = world_of([Shape::segment([4.0, -9.0], [4.0, 9.0])]);
    // On the way in, on the way back after the bounce, and beyond the wall on the unbent line.
    let zones = [[2.0, 1.0], [2.0, 3.0], [6.0, 3.0]]
        .map(|at| Hitbox::sphere(at[0] as u64 * 10 + at[1] as u64, at, 0.5).into_trigger());
    let scene = Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::bounce(1.0, 0.0));
    for speed in [6.0, 600.0] {
        let round = Round::new([0.0; 2], [speed, speed / 2.0]);
        let mut watched = round.clone();
        let mut unwatched = round;
        fly(&mut unwatched, &scene, 90);
        let (_, impacts) = fly(
            &mut watched,
            &Scene::new(WEIGHTLESS, &world)
                .on_impact(OnImpact::bounce(1.0, 0.0))
                .with_hitboxes(&zones),
            90,
        );
        let seen: Vec<_> = impacts.iter().map(|impact| (impact.entity(), impact.outcome)).collect();
        assert_eq!(
            seen,
            [
                (Some(21), Outcome::Triggered),
                (None, Outcome::Bounced),
                (Some(23), Outcome::Triggered)
            ]
        );
        assert_eq!(watched.body, unwatched.body);
    }
}

fn each_is_met_once<const D: usize>() {
    for mut setting in Setting::<D>::many(1, 60) {
        // The zone is round the body, or behind it.
        let zone_is_first = setting.rng.bool();
        let zone = if zone_is_first { 30.0 } else { 60.0 };
        let ball =
            |x, radius| Hitbox::sphere(7, setting.point([x, 0.0, 0.0]), setting.length(radius));
        let hitboxes = [ball(zone, 20.0).into_trigger(), ball(30.0, 2.0), ball(45.0, 2.0)];
        let scene = Scene::new(WEIGHTLESS, &EmptyWorld)
            .with_hitboxes(&hitboxes)
            .on_impact(OnImpact::pierce(1.0));
        let speed = [60.0, 6000.0][setting.rng.int(0, 1) as usize];
        let mut round = Round::new(setting.point([0.0; 3]), setting.vector([speed, 0.0, 0.0]));
        let mut swarm = Swarm::new();
        let mut events = Events::new();
        let id = swarm.spawn(round.clone()).unwrap();
        let mut impacts = Vec::new();
        let mut outcomes = Vec::new();
        for _ in 0..=setting.ticks(90.0 / speed) {
            round.step(&scene, 0.0, setting.dt, &mut impacts).unwrap();
            swarm.step(&scene, 0.0, setting.dt, &mut events).unwrap();
            assert!(events.hits().map(|hit| &hit.impact).eq(&impacts));
            outcomes.extend(impacts.iter().map(|impact| impact.outcome == Outcome::Triggered));
        }
        assert_eq!(outcomes, [zone_is_first, !zone_is_first], "{setting:?}");
        assert_eq!((round.victims(), swarm.get(id).as_ref()), (&[7][..], Some(&round)));
    }
}

#[test]
fn an_entitys_trigger_zone_and_its_body_are_each_met_once_in_either_order() {
    each_is_met_once::<2>();
    each_is_met_once::<3>();
}

#[test]
fn a_muzzle_through_a_pane_hits_the_pane_and_nothing_behind_it() {
    let world = world_of([Shape::cuboid([0.4, 0.0, 0.0], [0.0, 2.0, 2.0])]);
    let people = [Hitbox::sphere(1, [0.0; 3], 0.3), Hitbox::sphere(2, [2.0, 0.0, 0.0], 0.3)];
    let scene = Scene::new(WEIGHTLESS, &world).with_hitboxes(&people);
    for radius in [0.0, 0.05] {
        let fired = |x: f32| {
            Round::new([x, 0.0, 0.0], [300.0 * x.signum(), 0.0, 0.0])
                .with_radius(radius)
                .with_shooter(1)
        };
        let mut round = fired(0.7);
        assert_eq!(round.clear_muzzle([0.0; 3], &scene), Ok(true));
        let (status, impacts) = fly(&mut round, &scene, 5);
        assert!(status == Status::Stopped && impacts.len() == 1 && impacts[0].object().is_some());
        assert_near(impacts[0].point.x, 0.4, 1e-6);

        let mut away = fired(-0.7);
        assert_eq!((away.clear_muzzle([0.0; 3], &scene), &away), (Ok(false), &fired(-0.7)));
    }
}

#[test]
fn n_ticks_buy_n_moves() {
    let mut round = Round::new([0.0; 2], [60.0, 0.0]).with_lifetime(3);
    let scene = Scene::new(WEIGHTLESS, &EmptyWorld);
    assert_eq!(fly(&mut round, &scene, 3).0, Status::Flying);
    assert_eq!(fly(&mut round, &scene, 1).0, Status::Expired);
    assert_near(round.body.position.x, 3.0, 1e-6);
}

#[test]
fn the_closest_point_of_a_hitbox_is_on_its_surface() {
    let torso = Hitbox::capsule(1, [0.0, 0.0, 0.0], [0.0, 2.0, 0.0], 0.5);
    let outside = torso.closest_point([3.0, 1.0, 0.0]).unwrap();
    assert_eq!((outside.point, outside.distance), (Vector3::new(0.5, 1.0, 0.0), 2.5));
    assert_eq!(torso.closest_point([0.25, 1.0, 0.0]).unwrap().distance, -0.25);
}

#[test]
fn a_hitbox_made_of_a_solid_is_hit_on_that_solids_surface() {
    let post = Solid::Capsule { ends: [[4.0, -1.0].into(), [4.0, 1.0].into()], radius: 0.5 };
    let shot = Cast::ray([0.0, 0.75], [8.0, 0.75]);
    let impact = hitscan(&shot, &EmptyWorld, [Hitbox::new(7, post)], None).unwrap();
    assert_eq!(impact.entity(), Some(7));
    assert_near(impact.point.x, 3.5, 1e-6);
}
