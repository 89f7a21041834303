//! The range of each quantity: far beyond real use, and narrow enough that no product overflows an `f32`.

use crate::ParticleError;
use core::ops::RangeInclusive;
use springald_math::internal::check;
use springald_math::{Aabb, IntoVector, InvalidValue, Vector3};

/// The most particles in one pile, set of joints, cloth or set of ragdolls.
pub const MAX_PARTICLES: usize = 1 << 20;

/// How far from the origin, in metres on each axis, a particle may start or travel.
pub const MAX_DISTANCE: f32 = 1e7;

type Range = RangeInclusive<f64>;

pub(crate) const COORDINATE: Range = -(MAX_DISTANCE as f64)..=MAX_DISTANCE as f64;
pub(crate) const VELOCITY: Range = -1e6..=1e6;
pub(crate) const IMPULSE: Range = -1e12..=1e12;
pub(crate) const SPEED: Range = 0.0..=1e5;
pub(crate) const ACCELERATION: Range = -1e5..=1e5;
pub(crate) const RADIUS: Range = 1e-3..=1e3;
pub(crate) const LENGTH: Range = 1e-4..=1e5;
pub(crate) const MASS: Range = 1e-9..=1e9;
pub(crate) const RATE: Range = 0.0..=1e4;
pub(crate) const FRACTION: Range = 0.0..=1.0;
pub(crate) const FRICTION: Range = 0.0..=100.0;
pub(crate) const COMPLIANCE: Range = 0.0..=1e6;
pub(crate) const STRENGTH: Range = 0.0..=100.0;
pub(crate) const SUBSTEPS: RangeInclusive<usize> = 1..=256;

/// Standard gravity, with +Y up.
pub(crate) const GRAVITY: Vector3<f32> = Vector3::new(0.0, -9.80665, 0.0);

pub(crate) fn step(dt: f32) -> Result<f32, InvalidValue> {
    check::within("dt", dt, 1e-6..=1.0)
}

pub(crate) fn position(
    name: &'static str,
    value: impl IntoVector<f32, 3>,
) -> Result<Vector3<f32>, InvalidValue> {
    check::vector_within(name, value, COORDINATE)
}

pub(crate) fn velocity(value: impl IntoVector<f32, 3>) -> Result<Vector3<f32>, InvalidValue> {
    check::vector_within("velocity", value, VELOCITY)
}

pub(crate) fn interior(bounds: &Aabb<f32, 3>) -> Result<(), InvalidValue> {
    position("interior", bounds.min)?;
    position("interior", bounds.max)?;
    check::non_negative("the interior's size", bounds.size().min()).map(drop)
}

pub(crate) fn particle(index: usize, count: usize) -> Result<usize, ParticleError> {
    if index < count { Ok(index) } else { Err(ParticleError::NoSuchParticle { index, count }) }
}

pub(crate) fn same_length(
    name: &'static str,
    found: usize,
    expected: usize,
) -> Result<(), ParticleError> {
    if found == expected {
        Ok(())
    } else {
        Err(ParticleError::WrongLength { name, expected, found })
    }
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), ParticleError> {
    if holds { Ok(()) } else { Err(ParticleError::Inconsistent(otherwise)) }
}

/// `velocity`, slowed to `max_speed` if it is faster.
pub(crate) fn capped(velocity: Vector3<f32>, max_speed: f32) -> Vector3<f32> {
    let speed = velocity.norm();
    if speed > max_speed { velocity * (max_speed / speed) } else { velocity }
}
