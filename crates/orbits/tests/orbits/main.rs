//! Leapfrog batches, elements and Kepler propagation.

mod batch;
mod elements;
mod kepler;
mod leapfrog;
#[cfg(feature = "serde")]
mod snapshot;
mod totality;

use springald_orbits::OrbitState;
use springald_orbits::math::{Rng, Vector3};

const EARTH: f64 = 3.986_004_418e14;

/// At periapsis of the ellipse with a = 10,000 km and e = 0.25.
fn launch() -> OrbitState {
    OrbitState::new([7.5e6, 0.0, 0.0], [0.0, 8150.669, 0.0])
}

fn random_direction(rng: &mut Rng) -> Vector3<f64> {
    Vector3::from_fn(|_, _| rng.between(-1.0_f64, 1.0)).normalize()
}

/// A bound or escaping body round `gm` = 1.
fn random_state(rng: &mut Rng) -> OrbitState {
    let position = random_direction(rng) * rng.between(0.5, 3.0);
    OrbitState::new(position, random_direction(rng) * rng.between(0.1, 2.0))
}

#[track_caller]
fn assert_near(found: OrbitState, expected: OrbitState, share: f64) {
    let position = (found.position - expected.position).norm() / expected.position.norm();
    let velocity = (found.velocity - expected.velocity).norm() / expected.velocity.norm();
    assert!(
        position <= share && velocity <= share,
        "{position:e}, {velocity:e}: {found:?} is not {expected:?}"
    );
}
