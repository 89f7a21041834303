//! The cast against a circle or sphere.
//!
//! With `m` from the centre to the start and `d` along the segment, the entry is `c / (√q − m·d)` where
//! `c = m·m − r²`. The textbook `q = (m·d)² − (d·d)·c` loses a small, distant ball to cancellation, so it is
//! taken as `(d·d)·r² − |m ∧ d|²` (Lagrange's identity), and in `f64` whatever the caller's precision.

use super::hit::{SegmentHit, point_along};
use crate::internal::{convert, direction, is_finite};
use crate::{IntoVector, Real};
use nalgebra::SVector;

/// Squared lengths in this range can be multiplied together with no overflow or underflow.
const SAFE_SQUARES: core::ops::Range<f64> = 1e-100..1e100;

/// Where the segment from `start` to `end` enters a circle or sphere.
///
/// A tangent hits. A radius that is not above zero misses. "Inside" means that
/// `(point − center).norm_squared() < radius * radius`, rounded as `T` rounds it.
#[inline]
pub fn raycast_sphere<T: Real, const D: usize>(
    start: impl IntoVector<T, D>,
    end: impl IntoVector<T, D>,
    center: impl IntoVector<T, D>,
    radius: T,
) -> Option<SegmentHit<T, D>> {
    let start = start.into_vector();
    let end = end.into_vector();
    let center = center.into_vector();
    let finite = is_finite(&start) && is_finite(&end) && is_finite(&center) && radius.is_finite();
    if !(finite && radius > T::ZERO) || start == end {
        return None;
    }
    let before = clearance(start - center, radius);
    let after = clearance(end - center, radius);
    if before < T::ZERO {
        return None;
    }
    // An end that the next step would find inside is a hit, whatever the quadratic makes of it.
    let arrives = after < T::ZERO || (after == T::ZERO && before > T::ZERO);
    let line = Line::new(convert(start), convert(end), convert(center), radius.as_f64());
    let (fraction, outward) = match line.entry() {
        _ if before == T::ZERO && (arrives || line.approaches()) => (0.0, line.offset),
        Some((fraction, outward)) if fraction <= 1.0 => (fraction, outward),
        _ if arrives => (1.0, convert(end - center)),
        _ => return None,
    };
    // A ball smaller than the rounding of its own position leaves no offset to take a normal from.
    let normal = direction(outward).or_else(|| direction(-line.path))?;
    let point = point_along(&start, &end, fraction);
    Some(SegmentHit { fraction: T::of(fraction), point, normal: convert(normal) })
}

/// Negative inside, zero on the surface and positive outside.
#[inline]
fn clearance<T: Real, const D: usize>(offset: SVector<T, D>, radius: T) -> T {
    let squared = radius * radius;
    if squared >= T::MIN_POSITIVE && squared <= T::MAX {
        offset.dot(&offset) - squared
    } else {
        (offset / radius).norm_squared() - T::ONE
    }
}

/// The segment's line as the ball sees it, rescaled if need be so that its squares are safe.
struct Line<const D: usize> {
    offset: SVector<f64, D>,
    radius: f64,
    path: SVector<f64, D>,
    /// The fraction of the segment that one `path` stands for.
    unit: f64,
}

impl<const D: usize> Line<D> {
    #[inline]
    fn new(
        start: SVector<f64, D>,
        end: SVector<f64, D>,
        center: SVector<f64, D>,
        radius: f64,
    ) -> Self {
        let offset = start - center;
        let path = end - start;
        if SAFE_SQUARES.contains(&offset.dot(&offset)) && SAFE_SQUARES.contains(&path.dot(&path)) {
            return Self { offset, radius, path, unit: 1.0 };
        }
        let shrink = if is_finite(&offset) && is_finite(&path) { 1.0 } else { 0.5 };
        let offset = start * shrink - center * shrink;
        let path = end * shrink - start * shrink;
        let distance = offset.amax();
        let length = path.amax();
        Self {
            offset: offset / distance,
            radius: radius * shrink / distance,
            path: path / length,
            unit: distance / length,
        }
    }

    #[inline]
    fn approaches(&self) -> bool {
        self.offset.dot(&self.path) < 0.0
    }

    /// The fraction at which the line enters, which may exceed 1, and a vector along the normal there.
    #[inline]
    fn entry(&self) -> Option<(f64, SVector<f64, D>)> {
        let Self { offset, radius, path, unit } = *self;
        if !self.approaches() {
            return None;
        }
        // `aside` runs from the centre to the line's nearest point, times `path·path`.
        let mut wedge = 0.0;
        let mut aside = SVector::<f64, D>::zeros();
        for i in 0..D {
            for j in 0..i {
                let area = offset[i] * path[j] - offset[j] * path[i];
                wedge += area * area;
                aside[i] += area * path[j];
                aside[j] -= area * path[i];
            }
        }
        let discriminant = path.dot(&path) * (radius * radius) - wedge;
        if !(discriminant >= 0.0) {
            return None;
        }
        let root = nalgebra::ComplexField::sqrt(discriminant);
        let outside = offset.dot(&offset) - radius * radius;
        let fraction =
            if outside > 0.0 { outside / (root - offset.dot(&path)) * unit } else { 0.0 };
        Some((fraction, aside - path * root))
    }
}
