use crate::{EARTH, assert_near, launch, random_direction};
use springald_orbits::math::{Rng, Vector3, cos, pow, rotation_about, sin};
use springald_orbits::{Anomaly, Elements, Orbit, OrbitState};
use std::f64::consts::{FRAC_PI_2, PI, SQRT_2, TAU};

#[test]
fn the_launch_has_the_stated_axis_apsides_and_period() {
    let orbit = Orbit::new(EARTH, launch()).unwrap();
    assert!(
        (orbit.semi_major_axis() - 1e7).abs() < 2.0 && (orbit.eccentricity() - 0.25).abs() < 1e-6
    );
    assert!(
        (orbit.periapsis() - 7.5e6).abs() < 1e-6
            && (orbit.apoapsis().unwrap() - 1.25e7).abs() < 4.0
    );
    assert!((orbit.period().unwrap() - 9952.01).abs() < 0.01);
}

#[test]
fn elements_give_the_textbook_state_and_come_back_from_it() {
    let mut rng = Rng::new(1);
    for case in 0..5000 {
        let gm = rng.between(0.5, 9.0);
        let periapsis = rng.between(0.5, 9.0);
        let e: f64 = if case % 10 == 0 { 1.0 } else { rng.between(0.05, 3.0) };
        let tilt = rng.between(0.05, 3.0);
        let anomaly = rng.between(-1.8, 1.8);
        let [node, argument] = [(); 2].map(|()| rng.between(0.01, 6.2));

        let rectum = periapsis * (1.0 + e);
        let turn = rotation_about(Vector3::z(), node)
            * rotation_about(Vector3::x(), tilt)
            * rotation_about(Vector3::z(), argument);
        let sin = sin(anomaly);
        let cos = cos(anomaly);
        let position = Vector3::new(cos, sin, 0.0) * rectum / (1.0 + e * cos);
        let velocity = Vector3::new(-sin, e + cos, 0.0) * f64::sqrt(gm / rectum);
        let state = OrbitState::new(turn * position, turn * velocity);

        let elements = Elements::conic(periapsis, e)
            .with_inclination(tilt)
            .with_ascending_node(node)
            .with_argument_of_periapsis(argument)
            .with_anomaly(Anomaly::True(anomaly + TAU * f64::from(case % 3 - 1)));
        assert_near(Orbit::from_elements(gm, elements).unwrap().state(), state, 1e-13);

        let orbit = Orbit::new(gm, state).unwrap();
        let found = orbit.elements();
        let errors = [
            found.periapsis - periapsis,
            orbit.eccentricity() - e,
            found.inclination - tilt,
            found.ascending_node - node,
            found.argument_of_periapsis - argument,
            orbit.true_anomaly() - anomaly,
        ];
        assert!(errors.iter().all(|error| error.abs() < 1e-12), "{errors:?}");
    }
}

#[test]
fn every_degenerate_orbit_and_its_neighbours_survive_the_round_trip() {
    let mut rng = Rng::new(2);
    let x = Vector3::x();
    let y = Vector3::y();
    let z = Vector3::z();
    for case in 0..200 {
        let a = random_direction(&mut rng);
        let b = random_direction(&mut rng);
        let nudge =
            random_direction(&mut rng) * pow(0.1, f64::from(case % 20)) * f64::from(case / 20 % 2);
        let frames =
            [(x, y), (x, -y), (-y, x), (z, x), (-z, y), (y, z), (a, a.cross(&b).normalize())];
        for (out, along) in frames {
            // Circular, parabolic, hyperbolic; then radial, rising and falling, at each energy.
            let velocities = [1.0, SQRT_2, 30.0].map(|speed| along * speed).into_iter();
            for velocity in
                velocities.chain([0.5, -0.5, SQRT_2, -SQRT_2, 3.0, -300.0].map(|speed| out * speed))
            {
                let state = OrbitState::new(out, velocity + nudge * 0.3);
                let elements = Orbit::new(1.0, state).unwrap().elements();
                assert_near(Orbit::from_elements(1.0, elements).unwrap().state(), state, 1e-13);
            }
        }
    }
}

#[test]
fn undefined_angles_are_reported_as_zero() {
    let orbit = Orbit::new(1.0, OrbitState::new([0.0, 4.0, 0.0], [0.5, 0.0, 0.0])).unwrap();
    let elements = orbit.elements();
    assert_eq!(
        [elements.inclination, elements.ascending_node, elements.argument_of_periapsis],
        [PI, 0.0, 0.0]
    );
    assert_eq!((orbit.eccentricity(), orbit.apoapsis()), (0.0, Some(4.0)));
    assert!((orbit.true_anomaly() + FRAC_PI_2).abs() < 1e-15);
}

#[test]
fn a_negative_inclination_tilts_the_other_way() {
    let elements = Elements::circle(1.0).with_inclination(-0.5);
    let orbit = Orbit::from_elements(1.0, elements).unwrap();
    assert_near(orbit.state(), OrbitState::new([1.0, 0.0, 0.0], [0.0, cos(0.5), -sin(0.5)]), 1e-15);
    assert_eq!(orbit.elements().inclination, 0.5);
}

#[test]
fn an_escaping_body_has_no_period_or_apoapsis() {
    for (eccentricity, axis) in [(1.0, f64::INFINITY), (3.0, -1.0)] {
        let orbit = Orbit::from_elements(1.0, Elements::conic(2.0, eccentricity)).unwrap();
        assert_eq!((orbit.period(), orbit.apoapsis(), orbit.semi_major_axis()), (None, None, axis));
    }
}

#[test]
fn impossible_elements_are_refused_with_the_reason() {
    let refused = [
        Elements::ellipse(1.0, 1.5),
        Elements::ellipse(1.0, -0.5),
        Elements::from_apsides(2.0, 1.0),
        Elements::circle(1.0).with_inclination(f64::NAN),
        Elements::conic(1.0, 2.0).with_anomaly(Anomaly::True(2.2)),
        Elements::conic(1.0, 1.0).with_anomaly(Anomaly::True(PI)),
        Elements::conic(1.0, 1.0).with_anomaly(Anomaly::Mean(1.0)),
        Elements::ellipse(1.0, 1.0).with_anomaly(Anomaly::True(1.0)),
    ];
    let messages =
        refused.map(|elements| Orbit::from_elements(1.0, elements).unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"), @r"
    `periapsis` must be finite and not negative, but is -0.5
    `semi_major_axis` must be at least the periapsis, or negative, but is 1
    `semi_major_axis` must be at least the periapsis, or negative, but is 1.5
    `inclination` must be finite, but is NaN
    `anomaly` must be an angle that fixes a point of this orbit, but is 2.2
    `anomaly` must be an angle that fixes a point of this orbit, but is 3.141592653589793
    `anomaly` must be a true anomaly or a time on a parabola, but is 1
    `anomaly` must be an angle that fixes a point of this orbit, but is 1
    ");
    assert!(Orbit::new(1.0, OrbitState::default()).is_err());
}
