//! Bodies in orbit round the Earth.

use core::f64::consts::TAU;
use springald::math::Rng;
use springald::orbits::{Anomaly, Elements, Orbit, OrbitBatch, OrbitError, OrbitState};

/// The Earth's gravitational parameter, in m³/s².
pub const EARTH_GM: f64 = 3.986_004_418e14;
/// The Earth's mean radius, in metres.
pub const EARTH_RADIUS: f64 = 6.371e6;
/// The greatest speed at which a fragment leaves the satellite, on each axis, in m/s.
const BURST_SPEED: f64 = 250.0;

/// A satellite on a low ellipse, at periapsis.
pub fn satellite() -> Result<Orbit, OrbitError> {
    Orbit::from_elements(EARTH_GM, Elements::ellipse(1.2e7, 0.25))
}

/// The fragments of the [`satellite`], at the moment that it bursts.
pub fn debris(count: usize) -> Result<OrbitBatch, OrbitError> {
    let whole = satellite()?.state();
    let mut rng = Rng::new(1);
    let mut kick = move || BURST_SPEED * (rng.unit::<f64>() - rng.unit::<f64>());
    let fragment = |_| OrbitState::new(whole.position, whole.velocity.map(|speed| speed + kick()));
    OrbitBatch::new(EARTH_GM, (0..count).map(fragment))
}

/// Satellites on ellipses of many sizes, shapes and tilts, all clear of the ground.
pub fn constellation(count: usize) -> Result<OrbitBatch, OrbitError> {
    let mut batch = OrbitBatch::new(EARTH_GM, [])?;
    let mut rng = Rng::new(2);
    for _ in 0..count {
        let elements = Elements::conic(rng.between(1.1, 4.0) * EARTH_RADIUS, rng.between(0.0, 0.6))
            .with_inclination(rng.between(0.0, TAU / 2.0))
            .with_ascending_node(rng.between(0.0, TAU))
            .with_argument_of_periapsis(rng.between(0.0, TAU))
            .with_anomaly(Anomaly::Mean(rng.between(0.0, TAU)));
        batch.push(Orbit::from_elements(EARTH_GM, elements)?.state())?;
    }
    Ok(batch)
}
