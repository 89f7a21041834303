//! The answer to a segment cast.

use crate::{Checksum, Digest, IntoVector, Real};
use nalgebra::SVector;

/// Where a segment enters a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentHit<T: Real, const D: usize> {
    /// How far along the segment, from 0 at its start to 1 at its end.
    pub fraction: T,
    /// `start + (end − start)·fraction`, to within rounding.
    pub point: SVector<T, D>,
    /// The shape's outward unit normal there.
    pub normal: SVector<T, D>,
}

impl<T: Real, const D: usize> SegmentHit<T, D> {
    /// A hit found by a cast of your own.
    #[inline]
    pub fn new(fraction: T, point: impl IntoVector<T, D>, normal: impl IntoVector<T, D>) -> Self {
        Self { fraction, point: point.into_vector(), normal: normal.into_vector() }
    }
}

impl<T: Real, const D: usize> Digest for SegmentHit<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.fraction).add(&self.point).add(&self.normal);
    }
}

/// The point `fraction` of the way along: exact at both ends, and finite however far apart they are.
#[inline]
pub(super) fn point_along<T: Real, const D: usize>(
    start: &SVector<T, D>,
    end: &SVector<T, D>,
    fraction: f64,
) -> SVector<T, D> {
    if fraction >= 1.0 {
        return *end;
    }
    start.zip_map(end, |from, to| {
        let from = from.as_f64();
        let to = to.as_f64();
        let point = from + (to - from) * fraction;
        T::of(if point.is_finite() { point } else { from * (1.0 - fraction) + to * fraction })
    })
}
