//! NaN, infinities, zeros and huge values, everywhere that a number goes in.

use crate::range::{DT, WEIGHTLESS, gravity, world_of};
use springald_ballistics::hitbox::{History, Hitbox, hitscan};
use springald_ballistics::math::{Aabb, Digest, Rng, Vector3};
use springald_ballistics::physics::dynamics::QuadraticDrag;
use springald_ballistics::physics::world::{Cast, EmptyWorld, Shape};
use springald_ballistics::round::{Homing, Impact, OnImpact, Round, Scene};
use springald_ballistics::swarm::{Events, Swarm};

const ODD: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    -1e30,
    1e20,
    1e9,
    -9e8,
    1e-42,
    1e-20,
    0.0,
    -1.0,
];

/// Mostly a tame number, so that a case often gets past the checks with one wild one.
fn odd(rng: &mut Rng) -> f32 {
    if rng.int(0, 11) == 0 { ODD[rng.int(0, 11) as usize] } else { rng.between(0.0, 2.0) }
}

fn vector(rng: &mut Rng) -> Vector3<f32> {
    Vector3::from_fn(|_, _| odd(rng) - if rng.bool() { 0.0 } else { 1.0 })
}

fn is_sound(impact: &Impact<f32, 3>) -> bool {
    let vectors = [impact.position, impact.point, impact.normal, impact.velocity];
    vectors.iter().flatten().all(|value| value.is_finite())
        && (0.0..=1.0).contains(&impact.fraction)
        && impact.angle() >= 0.0
}

#[test]
fn odd_numbers_are_refused_or_flown_without_nan() {
    let world =
        world_of([Shape::cuboid([0.0, -2.0, 0.0], [9.0, 1.0, 9.0]), Shape::sphere([2.0; 3], 1.0)]);
    let forces = gravity().with(QuadraticDrag::new(0.4, 0.01).unwrap());
    let rng = &mut Rng::new(1);
    let mut impacts = Vec::new();
    let mut events = Events::new();
    let mut flown = 0;
    for _ in 0..20_000 {
        let homing = if rng.bool() {
            Homing::pursuit(1, odd(rng))
        } else {
            Homing::proportional(1, odd(rng), odd(rng))
        };
        let mut round = Round::new(vector(rng), vector(rng))
            .with_mass(odd(rng))
            .with_drag_scale(odd(rng))
            .with_radius(odd(rng) * 0.1);
        round.homing = Some(homing).filter(|_| rng.bool());
        let hitbox = if rng.bool() {
            Hitbox::capsule(1, vector(rng), vector(rng), odd(rng))
        } else {
            Hitbox::cuboid(1, vector(rng), vector(rng).abs())
        };
        let hitboxes = [hitbox.with_motion(vector(rng))];
        let response = OnImpact::ricochet(odd(rng), odd(rng), odd(rng))
            .or_pierce(odd(rng))
            .with_sheet_thickness(odd(rng));
        let bounds = Aabb::around(vector(rng), [odd(rng) * 100.0; 3]);
        let scene = Scene::new(&forces, &world)
            .with_hitboxes(&hitboxes)
            .with_bounds(bounds)
            .on_impact(response);
        let time = odd(rng);
        let dt = odd(rng);

        assert!(
            homing
                .steer(&round.body, vector(rng), vector(rng), dt)
                .iter()
                .all(|value| value.is_finite())
        );
        assert!(
            hitbox
                .closest_point(vector(rng))
                .is_none_or(|contact| (contact.point.sum() + contact.distance).is_finite())
        );
        assert!(
            hitscan(&Cast::sphere(vector(rng), vector(rng), odd(rng)), &world, hitboxes, None)
                .iter()
                .all(is_sound)
        );
        let mut history = History::new(2).unwrap();
        if history.record(0, &hitboxes).is_ok()
            && history
                .catch_up(&mut round.clone(), &scene, odd(rng).into(), dt, &mut impacts)
                .is_ok()
        {
            assert!(impacts.iter().all(is_sound), "{impacts:?}");
        }
        if round.clear_muzzle(vector(rng), &scene).is_ok() {
            assert_eq!(round.validate(), Ok(()));
        }

        let mut swarm = Swarm::new();
        let spawned = swarm.spawn(round.clone());
        let before = round.checksum();
        let preview = round.preview(&scene, time, dt, 3);
        if round.step(&scene, time, dt, &mut impacts).is_err() {
            assert!(round.checksum() == before && preview.is_err());
            assert!(spawned.is_err() || swarm.step(&scene, time, dt, &mut events).is_err());
            continue;
        }
        flown += 1;
        assert!(impacts.iter().all(is_sound) && round.validate().is_ok(), "{round:?} {impacts:?}");
        let preview = preview.unwrap();
        assert!(
            preview.impacts.iter().all(is_sound)
                && preview.points.iter().flatten().all(|value| value.is_finite())
        );
        swarm.step(&scene, time, dt, &mut events).unwrap();
        assert!(events.hits().map(|hit| &hit.impact).eq(&impacts), "{round:?} {impacts:?}");
    }
    assert!(flown > 5000);
}

#[test]
fn a_refused_step_names_the_value_and_leaves_the_swarm_as_it_was() {
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    swarm.spawn(Round::new([0.0; 2], [1.0; 2])).unwrap();
    assert_eq!(
        swarm.spawn(Round::new([0.0; 2], [1.0; 2]).with_mass(0.0)).unwrap_err().name,
        "mass"
    );
    let before = swarm.checksum();
    let bad = [Hitbox::sphere(1, [0.0; 2], f32::NAN)];
    let scene = || Scene::new(WEIGHTLESS, &EmptyWorld);
    assert_eq!(swarm.step(&scene(), 0.0, 0.0, &mut events).unwrap_err().name, "dt");
    assert_eq!(swarm.step(&scene(), f32::NAN, DT, &mut events).unwrap_err().name, "time");
    assert_eq!(
        swarm.step(&scene().with_hitboxes(&bad), 0.0, DT, &mut events).unwrap_err().name,
        "radius"
    );
    assert_eq!(swarm.checksum(), before);
}
