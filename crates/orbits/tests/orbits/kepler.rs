use crate::{EARTH, assert_near, launch, random_state};
use springald_orbits::math::{Rng, cos, cosh, pow, sin, sinh};
use springald_orbits::{Anomaly, Elements, Orbit, OrbitState};
use std::f64::consts::{FRAC_PI_2, PI};

fn after(elements: Elements, time: f64) -> OrbitState {
    Orbit::from_elements(1.0, elements).unwrap().after(time).unwrap().state()
}

fn planar(position: [f64; 2], velocity: [f64; 2]) -> OrbitState {
    OrbitState::new([position[0], position[1], 0.0], [velocity[0], velocity[1], 0.0])
}

#[test]
fn ellipses_satisfy_keplers_equation() {
    for e in [0.0, 1e-9, 0.3, 0.9, 0.999_999, 1.0] {
        for step in (-31..=31).filter(|step| *step != 0) {
            let anomaly = f64::from(step) / 10.0;
            let minor = f64::sqrt((1.0 - e) * (1.0 + e));
            let sin = sin(anomaly);
            let cos = cos(anomaly);
            let radius = 1.0 - e * cos;
            let expected = planar([cos - e, minor * sin], [-sin / radius, minor * cos / radius]);
            let elements = Elements::ellipse(1.0, e).with_anomaly(Anomaly::Mean(anomaly - e * sin));
            let orbit = Orbit::from_elements(1.0, elements).unwrap();
            assert_near(orbit.state(), expected, 1e-12);
            assert_eq!(Anomaly::Mean(orbit.mean_anomaly()), elements.anomaly);
        }
    }
}

#[test]
fn hyperbolas_satisfy_keplers_equation_far_out() {
    for e in [1.000_001, 1.5, 40.0, 1e8] {
        for anomaly in [-40.0, -3.0, -0.2, 0.3, 1.0, 1.5, 9.0, 45.0] {
            let sinh = sinh(anomaly);
            let cosh = cosh(anomaly);
            let minor = f64::sqrt((e - 1.0) * (e + 1.0));
            let radius = e * cosh - 1.0;
            let expected =
                planar([e - cosh, minor * sinh], [-sinh / radius, minor * cosh / radius]);
            assert_near(after(Elements::conic(e - 1.0, e), e * sinh - anomaly), expected, 1e-12);
        }
    }
}

#[test]
fn the_parabola_satisfies_barkers_equation_and_its_neighbours_approach_it() {
    for d in [-30.0, -1.0, 0.01, 2.0] {
        let time = 4.0 * (d + d * d * d / 3.0);
        let radius = 1.0 + d * d;
        let expected = planar([2.0 * (1.0 - d * d), 4.0 * d], [-d / radius, 1.0 / radius]);
        assert_near(after(Elements::conic(2.0, 1.0), time), expected, 1e-14);
        for digits in 6..16 {
            let gap = pow(0.1, f64::from(digits));
            for e in [1.0 - gap, 1.0 + gap] {
                assert_near(after(Elements::conic(2.0, e), time), expected, gap * radius + 1e-14);
            }
        }
    }
}

#[test]
fn a_dropped_body_falls_to_the_centre_and_rebounds() {
    let orbit = Orbit::new(1.0, OrbitState::new([0.0, 1.2, 1.6], [0.0; 3])).unwrap();
    let at = |time| orbit.after(time).unwrap().state();
    assert_near(at(FRAC_PI_2 + 1.0), OrbitState::new([0.0, 0.6, 0.8], [0.0, -0.6, -0.8]), 1e-14);
    assert!(at(PI).position.norm() < 1e-9);
    assert_near(
        at(3.0 * FRAC_PI_2 - 1.0),
        OrbitState::new([0.0, 0.6, 0.8], [0.0, 0.6, 0.8]),
        1e-14,
    );
    assert_eq!(after(Elements::ellipse(1.0, 1.0), 0.0), OrbitState::default());
}

#[test]
fn a_million_laps_lose_only_the_rounding_of_the_time() {
    let orbit = Orbit::new(EARTH, launch()).unwrap();
    assert_near(orbit.after(1e6 * orbit.period().unwrap()).unwrap().state(), launch(), 1e-8);
}

#[test]
fn agrees_with_runge_kutta_on_random_orbits_in_both_directions() {
    let mut rng = Rng::new(3);
    let mut compared = 0;
    for _ in 0..200 {
        let start = random_state(&mut rng);
        let duration = rng.between(-8.0, 8.0);
        let orbit = Orbit::new(1.0, start).unwrap();
        if orbit.periapsis() < 0.3 {
            continue;
        }
        let slope =
            |s: OrbitState| OrbitState::new(s.velocity, -s.position / pow(s.position.norm(), 3.0));
        let plus = |s: OrbitState, k: OrbitState, h: f64| {
            OrbitState::new(s.position + k.position * h, s.velocity + k.velocity * h)
        };
        let mut state = start;
        let h = duration / 4000.0;
        for _ in 0..4000 {
            let k1 = slope(state);
            let k2 = slope(plus(state, k1, h / 2.0));
            let k3 = slope(plus(state, k2, h / 2.0));
            let k4 = slope(plus(state, k3, h));
            state = plus(state, plus(plus(k1, k4, 1.0), plus(k2, k3, 1.0), 2.0), h / 6.0);
        }
        assert_near(orbit.after(duration).unwrap().state(), state, 1e-8);
        compared += 1;
    }
    assert!(compared > 100);
}
