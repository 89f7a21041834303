//! An explosion's reach and kick.

use crate::range;
use springald_math::internal::{check, direction};
use springald_math::{IntoVector, InvalidValue, Vector3};

/// A ball of space in which cloth is cut and particles are thrown outwards. Walls give no cover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("Blast", "Explosion", "AddExplosionForce", "RadialImpulse"))]
pub struct Shockwave {
    /// Where it goes off.
    pub center: Vector3<f32>,
    /// How far it reaches.
    pub radius: f32,
    /// The speed added at the centre, which falls in a straight line to 0 at the rim.
    pub speed: f32,
    /// The way that a particle at the very centre goes, at any length; +Y by default.
    pub up: Vector3<f32>,
}

impl Shockwave {
    /// A shockwave with no kick.
    pub fn new(center: impl IntoVector<f32, 3>, radius: f32) -> Self {
        Self { center: center.into_vector(), radius, speed: 0.0, up: Vector3::y() }
    }

    /// Sets [`speed`](Self::speed).
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets [`up`](Self::up).
    #[must_use]
    pub fn with_up(self, up: impl IntoVector<f32, 3>) -> Self {
        Self { up: up.into_vector(), ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), InvalidValue> {
        range::position("center", self.center)?;
        check::within("radius", self.radius, range::LENGTH)?;
        check::direction("up", self.up)?;
        check::within("speed", self.speed, range::SPEED).map(drop)
    }

    /// The velocity added to a particle, if it is in reach.
    pub(crate) fn kick(&self, position: Vector3<f32>) -> Option<Vector3<f32>> {
        let away = position - self.center;
        let distance = away.norm();
        if !(distance <= self.radius) {
            return None;
        }
        let outward = direction(away).or_else(|| direction(self.up))?;
        Some(outward * (self.speed * (1.0 - distance / self.radius)))
    }
}
