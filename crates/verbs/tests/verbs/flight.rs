//! Swept questions, touchdowns and step models, against closed forms, brute force and the force pipeline.

use crate::by_hand::{CASES, number, spy, vector};
use springald_physics::dynamics::{LinearDrag, Pipeline, UniformGravity};
use springald_verbs::math::{InvalidValue, Rng, motion};
use springald_verbs::prelude::*;

const DT: f64 = 1.0 / 60.0;
const NO_FLOOR: f64 = f64::NEG_INFINITY;

fn thrown(velocity: [f64; 2]) -> MotionSnapshot<f64> {
    MotionSnapshot::at([0.0, 0.0]).with_velocity(velocity)
}

fn wall(x: f64) -> Aabb<f64, 2> {
    Aabb::new([x, f64::NEG_INFINITY], [x, f64::INFINITY])
}

#[test]
fn stepped_flight_runs_below_the_parabola_by_half_a_step_of_gravity() {
    let ball = thrown([3.0, 12.0]);
    let sag = ball.predict_position(2.0, 10.0).y
        - ball.predict_landing(10.0, DT, 120, NO_FLOOR, 0.0).position.y;
    assert!((sag - 10.0 * DT * 2.0 / 2.0).abs() < 1e-12);
}

#[test]
fn the_nearer_of_two_zones_in_one_step_is_entered_first() {
    let zones = [wall(15.0), wall(12.0), wall(12.0)];
    assert_eq!(thrown([600.0, 0.0]).predict_zone_entry(&zones, 10.0, DT, 60), None);
    let entry =
        thrown([600.0, 0.0]).predict_zone_entry_swept(&zones, 10.0, DT, 60, NO_FLOOR).unwrap();
    assert_eq!((entry.index, entry.step), (1, 2));
    assert!((entry.fraction - 0.2).abs() < 1e-12);
}

#[test]
fn a_floor_cuts_the_swept_path_within_a_step() {
    let entry = |x| thrown([10.0, -10.0]).predict_zone_entry_swept(&[wall(x)], 0.0, 1.0, 9, -5.0);
    assert_eq!(entry(4.0).map(|entry| entry.fraction), Some(0.4));
    assert_eq!(entry(6.0), None);
}

#[test]
fn a_swept_path_may_start_in_a_zone_but_needs_a_step() {
    let zone = Aabb::around([0.0, 0.0], [0.1, 0.1]);
    assert!(thrown([99.0, 0.0]).will_enter_swept(zone, 10.0, 1.0, 1));
    assert!(!thrown([99.0, 0.0]).will_enter_swept(zone, 10.0, 1.0, 0));
    assert!(!thrown([99.0, 0.0]).will_enter_swept(zone.grow([-0.2, 0.0]), 10.0, 1.0, 1));
    assert!(!thrown([f64::NAN, 0.0]).will_enter_swept(zone, 10.0, 1.0, 1));
}

#[test]
fn swept_entry_agrees_with_dense_sampling() {
    const SAMPLES: u32 = 500;
    let mut rng = Rng::new(3);
    let mut entries = 0;
    for _ in 0..1_000 {
        let mut point = |reach: f64| [(); 2].map(|()| rng.between(-reach, reach));
        let ball = thrown(point(20.0));
        let zone = Aabb::around(point(8.0), point(3.0).map(f64::abs));
        let corner = |steps| ball.predict_landing(10.0, 0.25, steps, NO_FLOOR, 0.0).position;
        let sampled = |zone: Aabb<f64, 2>| {
            (0..6).find_map(|step| {
                let from = corner(step);
                let to = corner(step + 1);
                let mut parts = (0..=SAMPLES).map(|part| f64::from(part) / f64::from(SAMPLES));
                Some(f64::from(step) + parts.find(|&part| zone.contains(from.lerp(&to, part)))?)
            })
        };
        let swept = ball.predict_zone_entry_swept(&[zone], 10.0, 0.25, 6, NO_FLOOR);
        let swept = swept.map_or(f64::INFINITY, |entry| f64::from(entry.step - 1) + entry.fraction);
        // Samples are under 0.03 apart, so the zone grown by that is sampled no later than it is crossed.
        let [early, late] =
            [zone.grow([0.03; 2]), zone].map(|zone| sampled(zone).unwrap_or(f64::INFINITY));
        assert!(early <= swept && swept <= late, "{early} {swept} {late}");
        entries += u32::from(swept.is_finite());
    }
    assert!(entries > 100);
}

#[test]
fn whatever_sampling_finds_sweeping_finds() {
    let mut rng = Rng::new(4);
    for _ in 0..CASES {
        let body = spy::<f32>(&mut rng);
        let g = number(&mut rng);
        // The zone's corner is exactly the end of a step, the hardest case for rounding.
        let end = body.predict_landing(g, 0.125, 8, f32::NEG_INFINITY, 0.0).position;
        let zone = Aabb::from_corners(end, vector(&mut rng));
        if end.iter().all(|coordinate| coordinate.is_finite()) {
            assert!(body.will_enter(zone, g, 1.0, 8));
            assert!(body.will_enter_swept(zone, g, 1.0, 8), "{body:?} {zone:?}");
        }
    }
}

#[test]
fn touchdown_is_the_first_bounce_of_predict_landing() {
    let mut rng = Rng::new(5);
    for _ in 0..500 {
        let ball = thrown([rng.between(-9.0, 9.0), rng.between(-9.0, 20.0)]);
        let floor = rng.between(-9.0, -0.1);
        let landing = ball.predict_touchdown(10.0, DT, 600, floor).unwrap();
        let after = |steps| ball.predict_landing(10.0, DT, steps, floor, 1.0);
        assert!(after(landing.step - 1).position.y > floor);
        assert_eq!(after(landing.step).velocity.y, -landing.velocity.y);
        assert_eq!(ball.predict_touchdown(10.0, DT, landing.step - 1, floor), None);

        // The steps' ends lie on a parabola, and their chords at most g·dt²/8 below it.
        let launch = ball.linear_velocity() - Vector2::new(0.0, 10.0 * DT / 2.0);
        let on_parabola = ball.with_velocity(launch).predict_position(landing.time, 10.0);
        assert!((on_parabola - landing.position).norm() <= 10.0 * DT * DT / 8.0 + 1e-12);
    }
}

#[test]
fn a_body_under_the_floor_lands_once_it_descends() {
    let landing = thrown([0.0, 1.5]).predict_touchdown(1.0, 1.0, 9, 5.0).unwrap();
    assert_eq!((landing.step, landing.time, landing.position.y), (2, 1.0, 5.0));
}

#[test]
fn a_throw_arrives_in_the_force_pipeline() -> Result<(), InvalidValue> {
    let pipeline =
        Pipeline::new().with(UniformGravity::downward(10.0)?).with(LinearDrag::new(0.5)?);
    let model = StepModel::new(Scheme::Parabolic, DT, [0.0, -10.0])?.with_damping(0.5)?;
    let mut ball = RigidBody2::new(1.0, 1.0)?;
    ball.velocity = ball.velocity_to_hit_using(&model, [30.0, 5.0], 120).unwrap();
    for _ in 0..120 {
        pipeline.step(&mut ball, 0.0, DT)?;
    }
    assert!((ball.position - Vector2::new(30.0, 5.0)).norm() < 1e-9);
    Ok(())
}

#[test]
fn each_damping_order_matches_its_geometric_series() -> Result<(), InvalidValue> {
    let ticks = 120;
    let substeps = 6;
    let damping = 0.5;
    let h = DT / f64::from(substeps);
    let series = |ratio: f64, terms: u32| {
        (1.0 - (0..terms).fold(1.0, |power, _| power * ratio)) / (1.0 - ratio)
    };
    let k = 1.0 / (1.0 + h * damping);
    let n = ticks * substeps;
    // Both substep rules close on a terminal velocity by the factor `k` a substep.
    for (scheme, terminal) in [
        (Scheme::DampBeforeGravity, -10.0 * h / (1.0 - k)),
        (Scheme::DampAfterGravity, -10.0 * h * k / (1.0 - k)),
    ] {
        let model = StepModel::new(scheme, DT, [0.0, -10.0])?
            .with_substeps(substeps)?
            .with_damping(damping)?;
        let reach = h * k * series(k, n);
        let due = Vector2::new(7.0 * reach, terminal * 2.0 + (9.0 - terminal) * reach);
        assert!((thrown([7.0, 9.0]).predict_position_using(&model, ticks) - due).norm() < 1e-9);
        let throw = thrown([0.0, 0.0]).velocity_to_hit_using(&model, due, ticks).unwrap();
        assert!((throw - Vector2::new(7.0, 9.0)).norm() < 1e-9);
    }
    Ok(())
}

#[test]
fn impossible_throws_are_refused() -> Result<(), InvalidValue> {
    let model = StepModel::new(Scheme::DampAfterStep, DT, [0.0, -10.0])?.with_max_speed(100.0)?;
    let throw = |target, ticks| thrown([0.0, 0.0]).velocity_to_hit_using(&model, target, ticks);
    assert!(throw([99.0, 0.0], 60).is_some());
    assert_eq!(throw([101.0, 0.0], 60), None);
    assert_eq!(throw([1.0, 0.0], 0), None);
    assert_eq!(throw([1.0, 0.0], motion::MAX_STEPS + 1), None);
    assert_eq!(throw([f64::NAN, 0.0], 60), None);
    assert_eq!(throw([f64::INFINITY, 0.0], 60), None);
    Ok(())
}

#[test]
fn a_step_model_names_the_setting_that_it_refuses() {
    let new = |dt, gravity| StepModel::new(Scheme::Parabolic, dt, [0.0, gravity]);
    let model = new(DT, -10.0).unwrap();
    let refused = [
        new(0.0, -10.0),
        new(DT, f64::NAN),
        model.with_substeps(0),
        model.with_substeps(257),
        model.with_damping(-1.0),
        model.with_max_speed(0.0),
    ];
    let names = ["dt", "gravity", "substeps", "substeps", "damping", "max_speed"];
    assert_eq!(refused.map(|result| result.unwrap_err().name), names);
}

#[test]
fn predictions_do_not_allocate() {
    let model = StepModel::new(Scheme::DampAfterStep, DT, [0.0, -10.0]).unwrap();
    let used = allocation_counter::measure(|| {
        let ball = thrown([9.0, 9.0]);
        assert!(ball.predict_zone_entry_using(&model, &[wall(5.0)], 120, -1.0).is_some());
        assert!(ball.velocity_to_hit_using(&model, [9.0, 0.0], 120).is_some());
    });
    assert_eq!(used.count_total, 0);
}
