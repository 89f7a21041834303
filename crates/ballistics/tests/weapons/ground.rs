use crate::flight::{flat, fly, gravity, shell, stepper};
use springald_ballistics::math::{Rng, Vector3};
use springald_ballistics::physics::dynamics::{Pipeline, Projectile, UniformGravity};
use springald_ballistics::terrain::{ImpactReason, NoGround, Terrain, TrajectoryRunner};
use std::cell::Cell;

#[test]
fn a_long_step_lands_on_the_ground_and_not_under_it() {
    let impact = fly(
        stepper(0.6, 0.15),
        &gravity(),
        &Terrain::new(flat),
        shell([0.0, 60.0, 0.0], [0.0, -90.0, 0.0]),
    );
    assert_eq!(
        (impact.reason, impact.normal, impact.surface),
        (ImpactReason::Ground, Vector3::y(), None)
    );
    assert!((0.15..0.15 + 1e-12).contains(&impact.position.y));
    assert!((impact.speed - (90.0 + 10.0 * impact.time)).abs() < 1e-12);
}

#[test]
fn a_lob_onto_a_slope_lands_where_and_when_the_parabola_says() {
    // 30t − 5t² = 0.75·20t at t = 3.
    let slope = Terrain::new(|x: f64, _| 0.75 * x);
    let impact = fly(stepper(0.007, 0.0), &gravity(), &slope, shell([0.0; 3], [20.0, 30.0, 15.0]));
    assert!((impact.time - 3.0).abs() < 1e-5 && (impact.distance - 75.0).abs() < 1e-3);
    assert!((impact.position - Vector3::new(60.0, 45.0, 45.0)).norm() < 1e-3);
    assert!((impact.velocity - Vector3::new(20.0, 0.0, 15.0)).norm() < 1e-4);
    assert!((impact.normal - Vector3::new(-0.6, 0.8, 0.0)).norm() < 1e-9);
}

#[test]
fn a_thin_ridge_is_caught_wherever_it_stands() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let foot = rng.between(1.0, 90.0);
        let ridge =
            Terrain::new(|x: f64, _| if (foot..foot + 0.051).contains(&x) { 9.0 } else { 0.0 });
        let impact =
            fly(stepper(0.1, 0.08), &gravity(), &ridge, shell([0.0, 5.0, 0.0], [900.0, 0.0, 0.0]));
        assert!((impact.position.x - foot).abs() < 1e-9 && impact.normal.x < -0.999);
    }
}

#[test]
fn finer_detail_catches_a_thinner_ridge_and_a_peak_saves_the_samples() {
    let samples = Cell::new(0);
    let fence = Terrain::new(|x: f64, _| {
        samples.set(samples.get() + 1);
        if (7.313..7.315).contains(&x) { 2.0 } else { 0.0 }
    });
    let fence = fence
        .with_detail(0.001)
        .unwrap()
        .with_peak(2.0)
        .unwrap()
        .with_range([-9.0; 2], [9.0; 2])
        .unwrap();
    let at_height = |y| {
        fly(stepper(0.01, 0.0), &Pipeline::new(), &fence, shell([0.0, y, 0.0], [100.0, 0.0, 0.0]))
    };
    assert_eq!((at_height(3.0).reason, samples.get()), (ImpactReason::OutOfRange, 1));
    assert_eq!(at_height(1.0).reason, ImpactReason::Ground);
}

#[test]
fn a_shot_from_the_surface_climbs_away_but_a_buried_or_sinking_one_ends_at_once() {
    let time = |y, climb| {
        fly(
            stepper(0.001, 0.08),
            &gravity(),
            &Terrain::new(flat),
            shell([0.0, y, 0.0], [9.0, climb, 0.0]),
        )
        .time
    };
    assert!((time(0.0, 10.0) - (1.0 + f64::sqrt(0.984))).abs() < 1e-6);
    assert_eq!([time(0.0, -1.0), time(0.05, 0.0), time(-0.5, 900.0)], [0.0; 3]);
}

#[test]
fn nan_is_a_hole_and_infinity_is_a_wall() {
    let pit = Terrain::new(|x: f64, _| if x < 5.0 { f64::NAN } else { f64::INFINITY });
    let impact = fly(stepper(0.1, 0.0), &gravity(), &pit, shell([0.0; 3], [2.5, 0.0, 0.0]));
    assert!((impact.position - Vector3::new(5.0, -20.0, 0.0)).norm() < 1e-9);
    assert!((impact.normal.norm() - 1.0).abs() < 1e-12);
}

#[test]
fn a_range_exit_is_marked_on_the_boundary_just_above_the_ground() {
    let range = Terrain::new(flat).with_range([0.0, 0.0], [100.0, 100.0]).unwrap();
    let impact =
        fly(stepper(0.1, 0.08), &gravity(), &range, shell([90.0, 8.0, 50.0], [120.0, 0.0, 0.0]));
    assert_eq!(
        (impact.reason, impact.position),
        (ImpactReason::OutOfRange, Vector3::new(100.0, 0.05, 50.0))
    );
    assert_eq!((impact.distance, impact.normal), (10.0, -Vector3::x()));
    assert!((impact.time - 1.0 / 12.0).abs() < 1e-15);
}

#[test]
fn a_range_may_have_any_corners_and_a_start_outside_it_ends_at_once() {
    let range = Terrain::new(NoGround).with_range([-10.0, -70.0], [-30.0, -50.0]).unwrap();
    let from = |x| {
        fly(
            stepper(1.0, 0.0),
            &Pipeline::new(),
            &range,
            shell([x, 1.0, -60.0], [-16.0, 4.0, -40.0]),
        )
    };
    assert_eq!((from(-20.0).position, from(-20.0).time), (Vector3::new(-24.0, 2.0, -70.0), 0.25));
    assert_eq!((from(-9.0).position, from(-9.0).time), (Vector3::new(-10.0, 1.0, -60.0), 0.0));
}

#[test]
fn the_earlier_of_ground_and_boundary_wins_within_one_step() {
    let range = Terrain::new(flat).with_range([-10.0; 2], [10.0; 2]).unwrap();
    let from = |y| {
        fly(stepper(1.0, 0.0), &Pipeline::new(), &range, shell([0.0, y, 0.0], [50.0, -50.0, 0.0]))
    };
    assert_eq!(
        [from(9.9).reason, from(10.1).reason],
        [ImpactReason::Ground, ImpactReason::OutOfRange]
    );
    assert!((from(9.9).time - 0.198).abs() < 1e-12);
}

#[test]
fn single_precision_lands_alike_five_kilometres_out() {
    let land = |offset: f32| {
        let slope = Terrain::new(|x: f32, _| offset + 0.75 * (x - offset));
        let shell = Projectile::new([offset; 3], [20.0, 30.0, 0.0], 1.0).unwrap();
        let pipeline = Pipeline::new().with(UniformGravity::earth());
        TrajectoryRunner::default()
            .preview(shell, &pipeline, &slope, 9.0, 2)
            .unwrap()
            .impact
            .unwrap()
    };
    let near = land(0.0);
    let far = land(5000.0);
    assert!((near.distance - far.distance).abs() < 0.2 && (near.normal - far.normal).norm() < 0.02);
}
