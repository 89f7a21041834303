//! A round without its lists, and the check of its numbers.
//!
//! Spawning is as hot as stepping when rounds are short-lived. A value that owns a list stays in memory, where a panic
//! could drop it; one that does not goes from the gun to its slot in registers.

use super::homing::Homing;
use springald_math::internal::convert;
use springald_math::{InvalidValue, Real, SVector};
use springald_physics::dynamics::{BodyState, Projectile};
use springald_physics::world::internal::{coordinates, length};
use springald_physics::world::{Layers, MAX_COORDINATE};

/// The fields are those of [`Round`](super::Round).
pub(crate) struct BareRound<T: Real, const D: usize, U> {
    pub(crate) body: Projectile<T, D>,
    pub(crate) radius: f32,
    pub(crate) proximity: f32,
    pub(crate) ticks_remaining: u32,
    pub(crate) layers: Layers,
    pub(crate) shooter: Option<u64>,
    pub(crate) homing: Option<Homing>,
    pub(crate) data: U,
    pub(crate) is_supported: bool,
    pub(crate) previous_position: SVector<T, D>,
}

/// Checks a round's numbers, with one test for the usual case.
#[inline(always)]
pub(crate) fn validate<T: Real, const D: usize>(
    body: Projectile<T, D>,
    [radius, proximity]: [f32; 2],
    homing: Option<Homing>,
) -> Result<(), InvalidValue> {
    let Projectile { position, velocity, mass, time, drag_scale, .. } = body;
    let size = position.abs().sum()
        + velocity.abs().sum()
        + mass
        + time.abs()
        + drag_scale
        + T::of((radius + proximity).into());
    let signs_hold =
        (mass > T::ZERO) & (drag_scale >= T::ZERO) & (radius >= 0.0) & (proximity >= 0.0);
    if (size < T::of(MAX_COORDINATE.into())) & signs_hold & homing.is_none() {
        Ok(())
    } else {
        validate_each(body, [radius, proximity], homing)
    }
}

#[cold]
#[inline(never)]
fn validate_each<T: Real, const D: usize>(
    body: Projectile<T, D>,
    [radius, proximity]: [f32; 2],
    homing: Option<Homing>,
) -> Result<(), InvalidValue> {
    body.validate()?;
    coordinates("position", &convert(body.position))?;
    length("radius", radius)?;
    length("proximity", proximity).and(length("proximity", radius + proximity))?;
    homing.as_ref().map_or(Ok(()), Homing::validate)
}

/// Whether two lists have the same bits. Unlike `==`, it tells the zeros apart, and costs nothing for a number that
/// has plainly not been changed.
#[inline(always)]
pub(crate) fn is_same(a: &[f32], b: &[f32]) -> bool {
    a.iter().zip(b).fold(true, |all, (a, b)| all & (a.to_bits() == b.to_bits()))
}
