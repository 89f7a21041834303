//! Aiming without drag.

use crate::proving_ground::assert_near;
use springald_ballistics::aim::{Landing, Launch, Loft, Path, Throw, best_range, intercept};
use springald_ballistics::math::{Rng, Vector2, Vector3, sin_cos};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

fn throw(x: f64, y: f64) -> Throw<f64, 2> {
    Throw::new([0.0, 0.0], [x, y], 10.0)
}

#[track_caller]
fn assert_arc(launch: Option<Launch<f64, 2>>, degrees: f64, time: f64) {
    assert_near(launch.unwrap().elevation.to_degrees(), degrees, 1e-4);
    assert_near(launch.unwrap().time, time, 1e-5);
}

#[test]
fn intercept_covers_closing_crossing_and_fleeing_at_any_scale() {
    for scale in [1.0, 1e-200, 1e200] {
        let time = |velocity: [f64; 2]| {
            let met = intercept(
                [0.0, 0.0],
                50.0 * scale,
                [100.0 * scale, 0.0],
                Vector2::from(velocity) * scale,
            );
            met.map(|met| (met.time * 1e9).round() / 1e9)
        };
        assert_eq!(time([0.0, 30.0]), Some(2.5));
        assert_eq!(time([-50.0, 0.0]), Some(1.0));
        assert_eq!(time([-150.0, 0.0]), Some(0.5));
        assert_eq!(time([0.0, 50.0]), None);
        assert_eq!(time([60.0, 0.0]), None);
        assert_eq!(time([-60.0, 90.0]), None);
    }
    assert_eq!(intercept([1.0, 2.0], 5.0, [1.0, 2.0], [90.0, 0.0]).unwrap().time, 0.0);
    assert_eq!(intercept([1.0, 2.0], 0.0, [1.0, 2.0], [0.0, 0.0]), None);
}

#[test]
fn the_archer_has_two_arcs_that_merge_at_the_limit() {
    let table = [
        ([30.0, 5.0, 25.0], [24.5477, 1.31924, 74.9146, 4.61081]),
        ([-30.0, 5.0, 25.0], [24.5477, 1.31924, 74.9146, 4.61081]),
        ([40.0, 0.0, 20.0], [45.0, 2.82843, 45.0, 2.82843]),
        ([0.0, 15.0, 20.0], [90.0, 1.0, 90.0, 3.0]),
        ([0.0, -25.0, 20.0], [-90.0, 1.0, 90.0, 5.0]),
    ];
    for ([x, y, speed], [low, soon, high, late]) in table {
        assert_arc(throw(x, y).at_speed(speed, Loft::Low), low, soon);
        assert_arc(throw(x, y).at_speed(speed, Loft::High), high, late);
    }
    assert_eq!(throw(41.0, 0.0).at_speed(20.0, Loft::Low), None);
    assert_eq!(throw(0.0, 0.0).at_speed(20.0, Loft::High), None);

    let weightless = Throw::new([0.0, 0.0], [30.0, 30.0], 0.0);
    assert_arc(weightless.at_speed(30.0, Loft::Low), 45.0, 2_f64.sqrt());
    assert_eq!(weightless.at_speed(30.0, Loft::High), None);
}

#[test]
fn a_rifle_at_ten_metres_keeps_its_tiny_angle_in_single_precision() {
    let shot = Throw::new([0.0_f32, 0.0], [10.0, 0.0], 9.81).at_speed(900.0, Loft::Low).unwrap();
    assert_near(shot.elevation.into(), 6.0556e-5, 1e-9);
}

#[test]
fn the_catapult_needs_its_target_under_the_arm() {
    assert_arc(throw(30.0, 5.0).at_elevation(FRAC_PI_4), 45.0, 2.23607);
    assert_near(throw(30.0, 5.0).at_elevation(FRAC_PI_4).unwrap().speed, 18.97367, 1e-5);
    assert_eq!(throw(30.0, 31.0).at_elevation(FRAC_PI_4), None);
    assert_eq!(throw(30.0, 5.0).at_elevation(2.0), None);
    assert_eq!(throw(0.0, -5.0).at_elevation(0.3), None);
    assert_eq!(Throw::new([0.0, 0.0], [30.0, 5.0], 0.0).at_elevation(FRAC_PI_4), None);
}

#[test]
fn every_kind_of_throw_lands_on_its_target_and_keeps_its_condition() {
    let mut rng = Rng::new(6);
    for _ in 0..2000 {
        let [from, to] = [(); 2].map(|()| Vector3::from_fn(|_, _| rng.between(-100.0, 100.0)));
        let (gravity, wanted): (f64, f64) = (rng.between(1.0, 30.0), rng.between(1.0, 20.0));
        let throw = Throw::new(from, to, gravity);
        let least = throw.least_speed().unwrap();
        let apex = (to.y - from.y).max(0.0) + wanted;
        let launches = [
            throw.in_time(wanted),
            throw.over_apex(apex),
            throw.at_ground_speed(wanted),
            throw.at_speed(least.speed + wanted, Loft::Low),
            throw.at_speed(least.speed * 1.000_001, Loft::High),
            throw.at_elevation(least.elevation),
            Some(least),
        ]
        .map(Option::unwrap);
        for Launch { velocity, time, .. } in launches {
            let landed = from + velocity * time - Vector3::y() * (0.5 * gravity * time * time);
            assert!((landed - to).norm() < 1e-8);
        }
        assert_eq!(launches[0].time, wanted);
        assert_near(launches[1].velocity.y * launches[1].velocity.y / (2.0 * gravity), apex, 1e-9);
        assert_near(launches[2].velocity.xz().norm(), wanted, 1e-9);
        assert_near(launches[3].velocity.norm(), least.speed + wanted, 1e-9);
        assert_eq!(throw.at_speed(least.speed * 0.999_999, Loft::Low), None);
    }
    assert_eq!(
        throw(0.0, -20.0).least_speed().map(|drop| (drop.speed, drop.time)),
        Some((0.0, 2.0))
    );
    assert_eq!(throw(10.0, 5.0).over_apex(4.0), None);
}

#[test]
fn the_best_range_is_the_edge_of_what_the_archer_reaches() {
    let from_a_wall = best_range(20.0_f64, Landing::Height(-10.0), 10.0).unwrap();
    assert_near(from_a_wall.elevation.to_degrees(), 39.2315, 1e-4);
    assert_near(from_a_wall.range, 48.9898, 1e-4);
    assert_near(from_a_wall.time, 10_f64.sqrt(), 1e-12);
    assert_eq!(best_range(20.0, Landing::Height(20.1), 10.0), None);
    assert_eq!(best_range(20.0, Landing::Slope(-FRAC_PI_2), 10.0), None);
    for slope in [-1.5, -0.4, 0.0, 0.7, FRAC_PI_2] {
        let best = best_range(20.0, Landing::Slope(slope), 10.0).unwrap();
        let (up, across) = sin_cos(slope);
        let least = throw(across * best.range, up * best.range).least_speed().unwrap();
        assert_near(least.speed, 20.0, 1e-9);
        assert_near(least.elevation, best.elevation, 1e-9);
        assert_near(least.time, best.time, 1e-9);
    }
}

#[test]
fn a_runner_is_led_on_both_arcs_and_a_falling_monkey_is_aimed_straight_at() {
    let runner = throw(30.0, 5.0).leading([4.0, 0.0]);
    let low = runner.at_speed(25.0, Loft::Low).unwrap();
    assert!((low.velocity - Vector2::new(22.3319, 11.2378)).norm() < 1e-4);
    assert_near(low.time, 1.63649, 1e-5);
    assert_near(runner.at_speed(25.0, Loft::High).unwrap().time, 4.24861, 1e-5);
    assert_near(runner.in_time(low.time).unwrap().speed, 25.0, 1e-12);

    let monkey = throw(30.0, 40.0).leading([0.0, 0.0]).with_acceleration([0.0, -10.0]);
    assert_eq!(monkey.at_speed(25.0, Loft::Low).unwrap().velocity, Vector2::new(15.0, 20.0));
    assert_eq!(monkey.at_speed(25.0, Loft::High), None);
    assert_eq!(throw(0.0, 0.0).leading([4.0, 0.0]).at_speed(25.0, Loft::Low), None);
}

#[test]
fn a_lead_finds_every_root_that_a_fine_scan_does() {
    let mut rng = Rng::new(7);
    let mut fours = 0;
    for _ in 0..1000 {
        let mut pick =
            |x: f64, y: [f64; 2]| Vector2::new(rng.between(-x, x), rng.between(y[0], y[1]));
        let offset = pick(20.0, [-50.0, 100.0]);
        let velocity = pick(5.0, [-70.0, 10.0]);
        let acceleration = pick(1.0, [-3.0, 3.0]);
        let lead = throw(offset.x, offset.y).leading(velocity).with_acceleration(acceleration);
        let found: Vec<_> = lead.all_at_speed(12.0).collect();
        let pull = acceleration + Vector2::new(0.0, 10.0);
        let in_reach =
            |time: f64| (offset + (velocity + pull * (0.5 * time)) * time).norm() < 12.0 * time;
        let crossed = |tick: &i32| {
            in_reach(f64::from(*tick) * 0.005) != in_reach(f64::from(tick + 1) * 0.005)
        };
        let scanned: Vec<_> = (0..8000).filter(crossed).collect();
        assert_eq!(found.len(), scanned.len());
        for (launch, tick) in found.iter().zip(scanned) {
            assert_near(launch.time, (f64::from(tick) + 0.5) * 0.005, 0.0026);
            assert_near(launch.speed, 12.0, 1e-9);
        }
        fours += usize::from(found.len() == 4);
    }
    assert!(fours > 20, "only {fours} cases had four roots");
}

#[test]
fn a_walker_stops_at_the_end_of_its_path() {
    let path = Path::new([[0.0, 30.0], [0.0, 30.0], [40.0, 30.0]]).unwrap();
    assert_eq!((path.length(), path.point_at(99.0)), (40.0, Vector2::new(40.0, 30.0)));
    let meeting =
        |pace| path.walk(pace).intercept([0.0, 0.0], 10.0).map(|met| (met.point.x, met.time));
    assert_eq!(
        [meeting(100.0), meeting(0.0), meeting(-1.0)],
        [Some((40.0, 5.0)), Some((0.0, 3.0)), None]
    );
    assert_eq!(Path::<f64, 2>::new([[0.0; 2]; 0]).unwrap_err().name, "waypoints");
    assert_eq!(Path::new(std::iter::repeat([0.0, 0.0])).unwrap_err().name, "waypoints");
}
