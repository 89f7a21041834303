//! Argument checks. Each hands its value back, or names it in an [`InvalidValue`].

use crate::{Expected, IntoVector, InvalidValue, Real};
use nalgebra::SVector;

#[inline]
fn require<T: Real>(
    name: &'static str,
    value: T,
    holds: bool,
    expected: Expected,
) -> Result<T, InvalidValue> {
    if holds && value.is_finite() {
        Ok(value)
    } else {
        Err(InvalidValue::new(name, value.as_f64(), expected))
    }
}

/// Requires a finite number.
#[inline]
pub fn finite<T: Real>(name: &'static str, value: T) -> Result<T, InvalidValue> {
    require(name, value, true, Expected::Finite)
}

/// Requires a finite number above zero.
#[inline]
pub fn positive<T: Real>(name: &'static str, value: T) -> Result<T, InvalidValue> {
    require(name, value, value > T::ZERO, Expected::Positive)
}

/// Requires a finite number that is not negative.
#[inline]
pub fn non_negative<T: Real>(name: &'static str, value: T) -> Result<T, InvalidValue> {
    require(name, value, value >= T::ZERO, Expected::NonNegative)
}

/// Requires a number in `range`, whose ends are rounded to `T` first.
#[inline]
pub fn within<T: Real>(
    name: &'static str,
    value: T,
    range: core::ops::RangeInclusive<f64>,
) -> Result<T, InvalidValue> {
    let (min, max) = range.into_inner();
    require(name, value, T::of(min) <= value && value <= T::of(max), Expected::Within { min, max })
}

/// Requires a count in `range`.
#[inline]
pub fn count(
    name: &'static str,
    value: usize,
    range: core::ops::RangeInclusive<usize>,
) -> Result<usize, InvalidValue> {
    within(name, value as f64, *range.start() as f64..=*range.end() as f64).map(|_| value)
}

/// Requires finite coordinates.
#[inline]
pub fn vector<T: Real, const D: usize>(
    name: &'static str,
    value: impl IntoVector<T, D>,
) -> Result<SVector<T, D>, InvalidValue> {
    let value = value.into_vector();
    for coordinate in value.data.0[0] {
        finite(name, coordinate)?;
    }
    Ok(value)
}

/// Requires every coordinate to be in `range`.
#[inline]
pub fn vector_within<T: Real, const D: usize>(
    name: &'static str,
    value: impl IntoVector<T, D>,
    range: core::ops::RangeInclusive<f64>,
) -> Result<SVector<T, D>, InvalidValue> {
    let value = value.into_vector();
    for coordinate in value.data.0[0] {
        within(name, coordinate, range.clone())?;
    }
    Ok(value)
}

/// Requires a finite vector that is not zero, and brings it to unit length.
#[inline]
pub fn direction<T: Real, const D: usize>(
    name: &'static str,
    value: impl IntoVector<T, D>,
) -> Result<SVector<T, D>, InvalidValue> {
    super::direction(vector(name, value)?).ok_or(InvalidValue::new(
        name,
        0.0,
        Expected::Other("a vector of some length"),
    ))
}
