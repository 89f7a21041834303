//! Guided rounds.

use crate::range::{DT, WEIGHTLESS, assert_near, fly};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{self, Rng, SVector, Vector2};
use springald_ballistics::physics::world::EmptyWorld;
use springald_ballistics::round::{Homing, Round, Scene, Status};
use std::f32::consts::PI;

const LAWS: [fn() -> Homing; 2] = [|| Homing::pursuit(1, PI), || Homing::proportional(1, PI, 4.0)];

/// The seconds that a missile takes to hit, flying from the origin along +X at 10. It must keep its speed and turn limit.
fn chase<const D: usize>(homing: Homing, mut target: Hitbox<D>) -> Option<f32> {
    let forward = SVector::<f32, D>::from_fn(|axis, _| if axis == 0 { 10.0 } else { 0.0 });
    let mut missile = Round::new([0.0; D], forward).with_homing(homing);
    (0..1500).find_map(|_| {
        let (before, hitboxes) = (missile.body.velocity, [target]);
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
        let flat = chase(law(), Hitbox::ball(1, [-50.0, 0.0], 0.5).with_motion([12.0 * DT, 0.0]));
        let solid = chase(
            law(),
            Hitbox::ball(1, [-50.0, 0.0, 0.0], 0.5).with_motion([12.0 * DT, 0.0, 0.0]),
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
                chase(law(), Hitbox::ball(1, at, 0.1)),
                chase(law(), Hitbox::ball(1, at.xy(), 0.1)),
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
    let crossing = Hitbox::ball(1, [80.0, 0.0], 0.1).with_motion([0.0, 6.0 * DT]);
    // A straight line meets it in 80/√(10² − 6²) s; Bouguer's pursuit curve in 80·10/(10² − 6²).
    assert_near(chase(LAWS[1](), crossing).unwrap(), 10.0, 0.4);
    assert_near(chase(LAWS[0](), crossing).unwrap(), 12.5, 0.1);
}

#[test]
fn a_missile_whose_target_is_gone_flies_straight() {
    let mut missile = Round::new([0.0; 2], [10.0, 0.0]).with_homing(Homing::pursuit(1, PI));
    let bystander = [Hitbox::ball(2, [0.0, 9.0], 1.0)];
    fly(&mut missile, &Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&bystander), 60);
    assert_eq!(missile.body.velocity, Vector2::new(10.0, 0.0));
}
