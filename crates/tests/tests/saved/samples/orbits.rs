//! A batch of bodies, and each kind of conic.

use super::{Sample, assert_near};
use springald::orbits::Elements;
use springald::prelude::*;
use std::f64::consts::PI;

pub(crate) type Sky = (OrbitBatch, [Orbit; 3], OrbitState);

fn circling(radius: f64) -> OrbitState {
    OrbitState::new([radius, 0.0, 0.0], [0.0, 0.0, (4.0 / radius).sqrt()])
}

impl Sample for Sky {
    fn new() -> Self {
        let ellipse = Elements::from_apsides(0.5, 1.5).with_inclination(0.25);
        let ellipse = ellipse.with_ascending_node(0.5).with_argument_of_periapsis(0.75);
        let orbits = [ellipse, Elements::conic(2.0, 1.0), Elements::conic(3.0, 2.0)]
            .map(|elements| Orbit::from_elements(4.0, elements).unwrap().after(0.125).unwrap());
        (OrbitBatch::new(4.0, [1.0, 2.0, 3.0].map(circling)).unwrap(), orbits, circling(5.0))
    }

    fn verify(self) {
        let (mut batch, orbits, state) = self;
        assert!(batch.states().chain([state]).eq([1.0, 2.0, 3.0, 5.0].map(circling)));
        batch.advance(PI / 2.0, 1e-3).unwrap();
        assert_near(batch.states().next().unwrap().position.x, -1.0, 1e-5);
        for (orbit, (periapsis, eccentricity)) in
            orbits.iter().zip([(0.5, 0.5), (2.0, 1.0), (3.0, 2.0)])
        {
            assert_eq!(
                (orbit.gm(), orbit.periapsis(), orbit.time_since_periapsis()),
                (4.0, periapsis, 0.125)
            );
            assert_near(orbit.eccentricity(), eccentricity, 1e-12);
        }
        let Elements { inclination, ascending_node, argument_of_periapsis, .. } =
            orbits[0].elements();
        assert_eq!([inclination, ascending_node, argument_of_periapsis], [0.25, 0.5, 0.75]);
        assert_near(orbits[0].after(PI / 2.0 - 0.125).unwrap().state().position.norm(), 1.5, 1e-9);
    }

    fn run(&mut self) {
        let (batch, orbits, state) = self;
        _ = batch.push(*state);
        batch.advance(1.0, 0.3).unwrap();
        batch.step(1e30).unwrap();
        for orbit in orbits {
            *orbit = orbit.after(7.0).unwrap();
            let OrbitState { position, velocity } = orbit.state();
            assert!(position.iter().chain(&velocity).all(|x| x.is_finite()), "{orbit:?}");
        }
    }
}
