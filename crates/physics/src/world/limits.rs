//! The range of numbers that worlds take.

use springald_math::internal::check;
use springald_math::{InvalidValue, SVector};

/// The greatest coordinate or radius that worlds accept, in metres. An `f32` this large moves in steps of 64.
pub const MAX_COORDINATE: f32 = 1e9;

/// Requires every coordinate to be in range.
#[inline]
pub fn coordinates<const D: usize>(
    name: &'static str,
    vector: &SVector<f32, D>,
) -> Result<(), InvalidValue> {
    let limit = f64::from(MAX_COORDINATE);
    check::vector_within(name, vector, -limit..=limit).map(drop)
}

/// Requires a size to be in range, and not negative.
#[inline]
pub fn length(name: &'static str, value: f32) -> Result<(), InvalidValue> {
    check::within(name, value, 0.0..=MAX_COORDINATE.into()).map(drop)
}

/// Checks the length of a tick in which something moves, in seconds. A shorter one could give velocities that overflow.
#[inline]
pub fn duration(dt: f32) -> Result<f32, InvalidValue> {
    check::within("dt", dt, 1e-9..=1e9)
}
