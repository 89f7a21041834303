//! How long a moving, growing box stays apart from a [`Convex`] piece.

use super::{Convex, Exact};
use springald_math::Aabb;
use springald_math::internal::convert;

/// While the two are apart along any one direction, they do not touch. Along each, that is a linear
/// condition on the fraction, so each direction tried narrows the window in which they might.
pub(super) fn clearance<const D: usize>(
    piece: &impl Convex<D>,
    from: [Exact<D>; 2],
    to: [Exact<D>; 2],
) -> f32 {
    let [center, half] = from;
    let [end, end_half] = to;
    let motion = end - center;
    let growth = end_half - half;
    let mut first = 0.0_f64;
    let mut last = 1.0_f64;
    let mut narrow = |direction: Exact<D>| {
        let (low, high) = piece.span(direction, center);
        let size = direction.abs();
        let reach = size.dot(&half) + piece.rounding() * direction.norm();
        let speed = direction.dot(&motion);
        let swell = size.dot(&growth);
        for (rate, needed) in [(swell + speed, low - reach), (swell - speed, -high - reach)] {
            if rate > 0.0 {
                first = first.max(needed / rate);
            } else if rate < 0.0 {
                last = last.min(needed / rate);
            } else if needed > 0.0 {
                last = -1.0;
            }
        }
    };
    piece.faces(&mut narrow);
    // Round a ball or past a corner no face parts them, but the line across the closest approach does.
    let toward = piece.nearest(center, motion);
    narrow(toward.normal);
    let heading = motion.try_normalize(f64::MIN_POSITIVE).unwrap_or(motion);
    narrow(toward.normal - heading * heading.dot(&toward.normal));
    if first > last { 1.0 } else { (first as f32).next_down().max(0.0) }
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
#[inline]
pub(super) fn centered<const D: usize>(bounds: &Aabb<f32, D>) -> [Exact<D>; 2] {
    let min: Exact<D> = convert(bounds.min);
    let max: Exact<D> = convert(bounds.max);
    [(min + max) * 0.5, (max - min) * 0.5]
}
