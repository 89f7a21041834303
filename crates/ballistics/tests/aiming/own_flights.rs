//! Targets at the edges of what a weapon can do, each taken from one of its own flights.

use crate::proving_ground::{miss, pointing, position_at, scaled, within};
use springald_ballistics::aim::{AimError, Gun, Loft, Solver, Throw};
use springald_ballistics::flight::Ballistics;
use springald_ballistics::math::Rng;
use springald_ballistics::physics::dynamics::{Integrator, QuadraticDrag};
use std::f64::consts::PI;

const TICKS: [f64; 3] = [1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0];

fn air(rng: &mut Rng, area: f64) -> Ballistics<f64, 3> {
    let integrators =
        [Integrator::Flight, Integrator::SemiImplicitEuler, Integrator::Verlet, Integrator::Rk4];
    Ballistics::new()
        .with_drag(QuadraticDrag::new(0.5, area).unwrap())
        .with_integrator(integrators[rng.int(-4, 3).max(0) as usize])
}

#[test]
fn a_slow_round_reaches_far_below_on_both_arcs_of_the_closed_form() {
    let vacuum = Ballistics::new();
    let gun = Gun::new([0.0; 3], 8.0).unwrap();
    let solver = Solver::new(&vacuum, 1.0 / 60.0).unwrap();
    for loft in [Loft::Low, Loft::High] {
        for target in [[0.0, -500.0, 0.0], [80.0, -500.0, 0.0], [3.0, -9e4, 4.0]] {
            let exact = Throw::new([0.0; 3], target, 9.80665).at_speed(8.0, loft).unwrap();
            let shot = solver.with_loft(loft).solve(&gun, target).unwrap();
            assert!(f64::abs(shot.time - exact.time) < 0.01, "{target:?} {loft:?}");
        }
        assert_eq!(
            solver.with_loft(loft).solve(&gun, [82.0, -500.0, 0.0]),
            Err(AimError::OutOfRange)
        );
    }
}

#[test]
fn every_point_of_a_long_fall_is_solved() {
    let mut rng = Rng::new(11);
    for case in 0..300 {
        let speed = scaled(&mut rng, 0.5, 50.0);
        let area = if case % 2 == 0 { 0.0 } else { scaled(&mut rng, 1e-4, 0.3) };
        let air = air(&mut rng, area);
        let dt = TICKS[case % 3];
        let gun = Gun::new(within(&mut rng, 5000.0), speed).unwrap();
        let direction = pointing(rng.between(-PI, PI), rng.between(-1.5, 1.5));
        let fired = gun.fire(direction, speed).unwrap().body;
        let target = position_at(&air, fired, dt, rng.between(1.0, 40.0));
        let shot = Solver::new(&air, dt).unwrap().solve(&gun, target);
        let shot = shot.unwrap_or_else(|error| panic!("case {case}: {error}"));
        assert!(miss(&air, &shot, dt, target) <= 0.01, "case {case}");
    }
}

#[test]
fn a_catapult_in_heavy_drag_reaches_every_point_of_its_own_flights() {
    let mut rng = Rng::new(12);
    for case in 0..600 {
        let speed = scaled(&mut rng, 10.0, 300.0);
        let dt = TICKS[case % 3];
        let loss_a_tick = rng.between(0.1, 0.45);
        let wind = within(&mut rng, 0.02 * speed) * (case % 2) as f64;
        let air = air(&mut rng, loss_a_tick / (0.25 * 1.225 * speed * dt)).with_wind(wind).unwrap();
        let elevation = rng.between(-0.3, 1.4);
        let top_speed = speed * [1.0, 1.001, 1.2, 3.0, 100.0][case % 5];
        let gun =
            Gun::new(within(&mut rng, 5000.0), top_speed).unwrap().with_fixed_elevation(elevation);
        let thrown = gun.fire(pointing(rng.between(-PI, PI), elevation), speed).unwrap().body;
        let time = scaled(&mut rng, 0.5 * dt, 10.0);
        let target = position_at(&air, thrown, dt, time);

        for loft in [Loft::Low, Loft::High] {
            let shot = Solver::new(&air, dt).unwrap().with_loft(loft).solve(&gun, target);
            let shot = shot.unwrap_or_else(|error| panic!("case {case}, {loft:?}: {error}"));
            assert!(miss(&air, &shot, dt, target) <= 0.01, "case {case}");
            assert!(shot.muzzle_speed <= top_speed, "case {case}");
            // A slow round takes a twentieth of a second to cross the tolerance.
            let is_latest = shot.time >= 0.9 * time - 0.05;
            assert!(loft == Loft::Low || is_latest, "case {case}: {} for {time}", shot.time);
        }
    }
}

#[test]
fn a_catapult_still_refuses_what_lies_just_beyond_its_hardest_throw() {
    let air = Ballistics::new().with_drag(QuadraticDrag::new(0.5, 1.0).unwrap());
    let dt = 1.0 / 60.0;
    let gun = Gun::new([0.0; 3], 60.0).unwrap().with_fixed_elevation(0.6);
    let hardest = gun.fire(pointing(0.0, 0.6), 60.0).unwrap().body;
    for time in [0.1, 1.0, 4.0] {
        let mut target = position_at(&air, hardest, dt, time);
        target +=
            pointing(0.0, PI / 2.0) * 0.1 + pointing(0.0, 0.0) * if time < 0.5 { 0.0 } else { 0.1 };
        assert_eq!(Solver::new(&air, dt).unwrap().solve(&gun, target), Err(AimError::OutOfRange));
    }
}
