//! How long a moving, growing box stays apart from a [`Convex`] piece.

use super::{Convex, Exact};
use springald_math::Aabb;
use springald_math::internal::convert;

/// While the two are apart along any one direction, they do not touch. Along each, that is a linear
/// condition on the fraction, so each direction tried narrows the window in which they might.
#[inline]
pub(super) fn clearance<const D: usize>(
    piece: &impl Convex<D>,
    from: [Exact<D>; 2],
    to: [Exact<D>; 2],
) -> f32 {
    let [center, half] = from;
    let [end, end_half] = to;
    let motion = end - center;
    let mut sweep =
        BoxSweep { center, half, motion, growth: end_half - half, first: 0.0, last: 1.0 };
    piece.faces(
        #[inline(always)]
        |direction| sweep.narrow(piece, direction),
    );
    if sweep.first <= sweep.last {
        // Round a ball or past a corner no face parts them, but the line across the closest approach does.
        let toward = piece.nearest(center, motion).normal;
        sweep.narrow(piece, toward);
        if let Some(heading) = motion.try_normalize(f64::MIN_POSITIVE) {
            sweep.narrow(piece, toward - heading * heading.dot(&toward));
        }
    }
    if sweep.first > sweep.last { 1.0 } else { (sweep.first as f32).next_down().max(0.0) }
}

/// A box, its change, and the fractions between which it may yet touch.
struct BoxSweep<const D: usize> {
    center: Exact<D>,
    half: Exact<D>,
    motion: Exact<D>,
    growth: Exact<D>,
    first: f64,
    last: f64,
}

impl<const D: usize> BoxSweep<D> {
    #[inline(always)]
    fn narrow(&mut self, piece: &impl Convex<D>, direction: Exact<D>) {
        let (low, high) = piece.span(direction, self.center);
        let size = direction.abs();
        let rounding =
            if piece.rounding() > 0.0 { piece.rounding() * direction.norm() } else { 0.0 };
        let reach = size.dot(&self.half) + rounding;
        let speed = direction.dot(&self.motion);
        let swell = size.dot(&self.growth);
        self.require(swell + speed, low - reach);
        self.require(swell - speed, -high - reach);
    }

    /// Keeps the fractions `t` with `rate·t ≥ needed`.
    #[inline(always)]
    fn require(&mut self, rate: f64, needed: f64) {
        if rate > 0.0 {
            self.first = self.first.max(needed / rate);
        } else if rate < 0.0 {
            self.last = self.last.min(needed / rate);
        } else if needed > 0.0 {
            self.last = -1.0;
        }
    }
}

/// The same, for a box that stands in for what is in it.
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
pub(crate) fn box_clearance<const D: usize>(
    bounds: &Aabb<f32, D>,
    from: &Aabb<f32, D>,
    to: &Aabb<f32, D>,
) -> f32 {
    let [middle, size] = centered(bounds);
    let [from, to] = [from, to].map(centered).map(|[center, half]| [center - middle, half]);
    clearance(&super::cuboid::Block(size), from, to)
}

/// A box as its centre and half extents.
#[inline(always)]
pub(super) fn centered<const D: usize>(bounds: &Aabb<f32, D>) -> [Exact<D>; 2] {
    let min: Exact<D> = convert(bounds.min);
    let max: Exact<D> = convert(bounds.max);
    [(min + max) * 0.5, (max - min) * 0.5]
}
