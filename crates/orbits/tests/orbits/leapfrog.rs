use crate::{EARTH, assert_near, launch};
use springald_orbits::{
    ASTRONOMICAL_UNIT, LIGHT_YEAR, Orbit, OrbitError, OrbitState, PARSEC, propagate,
};
use std::f64::consts::PI;

const PERIOD: f64 = 9952.01;

#[test]
fn one_period_closes_on_time_and_conserves_energy_and_momentum() {
    let start = launch();
    let end = propagate(EARTH, launch(), PERIOD, 1.0).unwrap();
    assert!((end.position - start.position).norm() < 100.0);
    assert!((end.velocity - start.velocity).norm() < 0.1);
    assert!((start.energy(EARTH) / (-EARTH / 2e7) - 1.0).abs() < 1e-6);
    assert!((end.energy(EARTH) / start.energy(EARTH) - 1.0).abs() < 1e-10);
    assert!((end.angular_momentum().z / (7.5e6 * 8150.669) - 1.0).abs() < 1e-13);

    let period = Orbit::new(EARTH, start).unwrap().period().unwrap();
    let closure = (propagate(EARTH, start, period, 1.0).unwrap().position - start.position).norm();
    assert!((23.0..25.0).contains(&closure), "{closure}");
}

#[test]
fn half_a_period_reaches_apoapsis() {
    let OrbitState { position, velocity } = propagate(EARTH, launch(), PERIOD / 2.0, 1.0).unwrap();
    assert!((position.x + 1.25e7).abs() < 50.0 && position.y.abs() < 50.0);
    assert!((velocity.norm() - 4890.4).abs() < 0.05);
}

#[test]
fn one_step_is_kick_drift_kick() {
    // The pull is 125/25 = 5 at the start, which turns the velocity to (0, 6, 0) and ends at (5, 12, 0).
    let end =
        propagate(125.0, OrbitState::new([5.0, 0.0, 0.0], [5.0, 6.0, 0.0]), 2.0, 2.0).unwrap();
    let pull = 125.0 / (13.0 * 13.0 * 13.0);
    assert_near(
        end,
        OrbitState::new([5.0, 12.0, 0.0], [-5.0 * pull, 6.0 - 12.0 * pull, 0.0]),
        1e-15,
    );
}

#[test]
fn halving_the_step_quarters_the_error() {
    let exact = Orbit::new(EARTH, launch()).unwrap().after(4000.0).unwrap().state().position;
    let error = |dt| (propagate(EARTH, launch(), 4000.0, dt).unwrap().position - exact).norm();
    assert!((error(4.0) / error(2.0) - 4.0).abs() < 0.01);
}

#[test]
fn energy_does_not_drift_over_a_thousand_laps() {
    let end = propagate(EARTH, launch(), 1000.0 * PERIOD, 20.0).unwrap();
    assert!((end.energy(EARTH) / launch().energy(EARTH) - 1.0).abs() < 2e-4);
}

#[test]
fn a_negative_duration_retraces_the_path_and_zero_stays_put() {
    let out = propagate(EARTH, launch(), 5000.0, 10.0).unwrap();
    assert_near(propagate(EARTH, out, -5000.0, 10.0).unwrap(), launch(), 1e-12);
    assert_eq!(propagate(EARTH, launch(), 0.0, 1.0), Ok(launch()));
    assert_eq!(propagate(EARTH, launch(), 0.25, 1.0), propagate(EARTH, launch(), 0.25, 0.25));
}

#[test]
fn the_centre_exerts_no_pull() {
    let resting = OrbitState::new([0.0, 9e-13, 0.0], [0.0; 3]);
    assert_eq!(propagate(EARTH, resting, 10.0, 1.0), Ok(resting));
}

#[test]
fn endless_work_is_refused() {
    let error = propagate(EARTH, launch(), 1e12, 1.0).unwrap_err();
    assert!(matches!(error, OrbitError::TooManySteps { steps: 1e12, limit: 1e8, .. }));
}

#[test]
fn the_units_follow_from_their_definitions() {
    assert_eq!(ASTRONOMICAL_UNIT, 149_597_870_700.0);
    assert_eq!(LIGHT_YEAR, 299_792_458.0 * 365.25 * 86_400.0);
    assert!((PARSEC / (ASTRONOMICAL_UNIT * 648_000.0 / PI) - 1.0).abs() < 3e-16);
}
