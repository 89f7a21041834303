//! Guided rounds.

use crate::range::{DT, WEIGHTLESS, assert_near, fly, world_of};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{self, Rng, SVector, Vector2};
use springald_ballistics::physics::world::{EmptyWorld, Layers, Shape};
use springald_ballistics::round::{Homing, Round, Scene, Status};
use springald_ballistics::swarm::{Events, Swarm};
use springald_ballistics::weapon::OnTargetDeath;
use springald_stage::Counted;
use std::f32::consts::PI;

const LAWS: [fn() -> Homing; 2] = [|| Homing::pursuit(1, PI), || Homing::proportional(1, PI, 4.0)];

/// The seconds that a missile takes to hit, flying from the origin along +X at 10. It must keep its speed and turn limit.
fn chase<const D: usize>(homing: Homing, mut target: Hitbox<D>) -> Option<f32> {
    let forward = SVector::<f32, D>::from_fn(|axis, _| if axis == 0 { 10.0 } else { 0.0 });
    let mut missile = Round::new([0.0; D], forward).with_homing(homing);
    (0..1500).find_map(|_| {
        let before = missile.body.velocity;
        let hitboxes = [target];
        let (status, _) =
            fly(&mut missile, &Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&hitboxes), 1);
        assert_near(missile.body.velocity.norm(), 10.0, 1e-3);
        assert!((missile.body.velocity - before).norm() <= 20.0 * math::sin(PI * DT / 2.0) + 1e-4);
        target = target.translated(target.motion);
        (status == Status::Stopped).then_some(missile.body.time)
    })
}

#[test]
fn a_missile_turns_back_for_a_faster_target_behind_it() {
    for law in LAWS {
        let flat = chase(law(), Hitbox::sphere(1, [-50.0, 0.0], 0.5).with_motion([12.0 * DT, 0.0]));
        let solid = chase(
            law(),
            Hitbox::sphere(1, [-50.0, 0.0, 0.0], 0.5).with_motion([12.0 * DT, 0.0, 0.0]),
        );
        assert!(
            flat.is_some_and(|time| time < 6.0) && solid.is_some_and(|time| time < 6.0),
            "{:?}: {flat:?} {solid:?}",
            law()
        );
    }
}

#[test]
fn a_missile_never_circles_a_still_target() {
    let rng = &mut Rng::new(1);
    for law in LAWS {
        for _ in 0..300 {
            // The tightest circle has a radius of 3.2, so many of these lie inside it.
            let at = SVector::<f32, 3>::from_fn(|_, _| rng.between(-6.0, 6.0));
            let times = [
                chase(law(), Hitbox::sphere(1, at, 0.1)),
                chase(law(), Hitbox::sphere(1, at.xy(), 0.1)),
            ];
            assert!(
                times.iter().all(|time| time.is_some_and(|time| time < 4.5)),
                "{:?} at {at:?}: {times:?}",
                law()
            );
        }
    }
}

#[test]
fn proportional_navigation_nears_the_straight_intercept_and_pursuit_takes_the_curve() {
    let crossing = Hitbox::sphere(1, [80.0, 0.0], 0.1).with_motion([0.0, 6.0 * DT]);
    // A straight line meets it in 80/√(10² − 6²) s; Bouguer's pursuit curve in 80·10/(10² − 6²).
    assert_near(chase(LAWS[1](), crossing).unwrap(), 10.0, 0.4);
    assert_near(chase(LAWS[0](), crossing).unwrap(), 12.5, 0.1);
}

#[test]
fn a_missile_whose_target_is_gone_flies_straight() {
    let mut missile = Round::new([0.0; 2], [10.0, 0.0]).with_homing(Homing::pursuit(1, PI));
    let bystander = [Hitbox::sphere(2, [0.0, 9.0], 1.0)];
    fly(&mut missile, &Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&bystander), 60);
    assert_eq!(missile.body.velocity, Vector2::new(10.0, 0.0));
}

#[test]
fn a_swarm_retargets_only_orphans_and_only_to_what_they_can_hit() {
    let at = |entity, x| Hitbox::sphere(entity, [x, 5.0], 0.5);
    let hitboxes = [
        at(2, 0.0),
        at(3, 1.0).into_trigger(),
        at(4, 2.0).with_layers(Layers::only(1)),
        at(6, 9.0),
        at(5, 3.0),
    ];
    let round = || Round::new([0.0; 2], [10.0, 0.0]).with_shooter(2).with_layers(Layers::only(0));
    let mut swarm = Swarm::new();
    let [orphan, guided] =
        [1, 6].map(|target| swarm.spawn(round().with_homing(Homing::pursuit(target, PI))).unwrap());
    let dumb = swarm.spawn(round()).unwrap();

    let mut seeking = swarm.clone();
    seeking.retarget(OnTargetDeath::Reacquire, &hitboxes);
    let target = |id| seeking.get(id).unwrap().homing.map(|homing| homing.target);
    assert_eq!([orphan, guided, dumb].map(target), [Some(5), Some(6), None]);
    let again = || seeking.retarget(OnTargetDeath::Reacquire, &hitboxes[..4]);
    assert_eq!(allocation_counter::measure(again).count_total, 0);
    assert_eq!(seeking.get(orphan).unwrap().homing.unwrap().target, 6);

    let mut events = Events::new();
    swarm.retarget(OnTargetDeath::Fizzle, &hitboxes);
    swarm.step(&Scene::new(WEIGHTLESS, &EmptyWorld), 0.0, DT, &mut events).unwrap();
    assert!(events.expiries().map(|expiry| expiry.round).eq([orphan]));
    assert!(swarm.iter().map(|round| round.id).eq([guided, dumb]));
}

#[test]
fn pursuit_turns_by_its_rate_or_as_far_as_the_target_and_keeps_its_speed() {
    let rng = &mut Rng::new(5);
    for _ in 0..2000 {
        let [heading, bearing] = [(); 2].map(|()| rng.between(-3.1_f64, 3.1));
        let most = rng.between(0.01_f32, 4.0);
        let toward = |angle: f64| Vector2::new(math::cos(angle), math::sin(angle));
        let homing = Homing::pursuit(1, most * 32.0);
        let expected = toward(heading + bearing.clamp(-f64::from(most), most.into())) * 50.0;
        let [velocity, target] = [toward(heading) * 50.0, toward(heading + bearing) * 1e4];

        let body = Round::new([0.0; 2], velocity).body;
        assert!((homing.steer(&body, target, [0.0; 2], 1.0 / 32.0) - expected).norm() < 1e-11);
        let body = Round::new([0.0; 2], velocity.cast::<f32>()).body;
        let turned = homing.steer(&body, target.cast::<f32>(), [0.0; 2], 1.0 / 32.0);
        assert!((turned.cast::<f64>() - expected).norm() < 3e-4, "{bearing} {most}");
    }
}

#[test]
fn missiles_in_the_open_are_seldom_asked_about() {
    let level = world_of([Shape::cuboid([0.0, -1.0, 0.0], [900.0, 1.0, 900.0])]);
    let world = Counted::new(&level);
    let rng = &mut Rng::new(6);
    let mut swarm = Swarm::new();
    for _ in 0..100 {
        let velocity =
            [rng.between(-30.0, 30.0), rng.between(10.0, 40.0), rng.between(-30.0, 30.0)];
        swarm
            .spawn(Round::new([0.0, 20.0, 0.0], velocity).with_homing(Homing::pursuit(1, 2.0)))
            .unwrap();
    }
    let target = [Hitbox::sphere(1, [400.0, 60.0, 0.0], 1.0)];
    let scene = Scene::new(WEIGHTLESS, &world).with_hitboxes(&target);
    (0..300).for_each(|_| swarm.step(&scene, 0.0, DT, &mut Events::new()).unwrap());
    let questions = world.take_casts() + world.take_clearances();
    assert!(swarm.len() == 100 && questions < 100 * 300 / 10, "{questions}");
}
