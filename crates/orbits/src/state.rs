//! A body's position and velocity.

use springald_math::{Checksum, Digest, IntoVector, Vector3};

/// Where a body is and how it moves, relative to the centre of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("StateVector"))]
pub struct OrbitState {
    /// The offset from the centre.
    pub position: Vector3<f64>,
    /// The velocity.
    pub velocity: Vector3<f64>,
}

springald_math::versioned!(OrbitState { position, velocity }, |saved: &Self| {
    springald_math::internal::check::vector("position", saved.position)?;
    springald_math::internal::check::vector("velocity", saved.velocity)
});

impl OrbitState {
    /// A state from any vector types. Whatever takes it checks that each coordinate is within ±1e30.
    pub fn new(position: impl IntoVector<f64, 3>, velocity: impl IntoVector<f64, 3>) -> Self {
        Self { position: position.into_vector(), velocity: velocity.into_vector() }
    }

    /// Energy per unit mass, `|v|²/2 − gm/|x|`: negative for a bound orbit, and −∞ at the centre.
    pub fn energy(&self, gm: f64) -> f64 {
        0.5 * self.velocity.norm_squared() - gm / self.position.norm()
    }

    /// Angular momentum per unit mass, `x × v`.
    pub fn angular_momentum(&self) -> Vector3<f64> {
        self.position.cross(&self.velocity)
    }
}

impl Digest for OrbitState {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.position).add(&self.velocity);
    }
}
