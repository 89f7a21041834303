//! How far from a surface something must keep, for rounding not to put it through.

use springald_math::{Real, SVector};

/// A step of an `f32` coordinate at `point`, or up to twice that.
#[inline]
pub fn rounding<T: Real, const D: usize>(point: &SVector<T, D>) -> T {
    T::of(f32::EPSILON.into()) * point.amax()
}

/// The gap to keep at `point`: `least`, or two steps of an `f32` where that is more.
#[inline]
pub fn skin<T: Real, const D: usize>(least: T, point: &SVector<T, D>) -> T {
    least.max(T::of(2.0) * rounding(point))
}

/// `radius`, or two skins if that is more, so that rounding cannot carry the centre across a surface.
#[inline]
pub fn safe_radius<const D: usize>(radius: f32, center: &SVector<f32, D>) -> f32 {
    radius.max(2.0 * skin(0.0, center))
}
