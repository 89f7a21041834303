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
    let mut sweep = BoxSweep::new(from, to);
    let BoxSweep { center, motion, .. } = sweep;
    piece.faces(
        #[inline(always)]
        |direction| sweep.narrow(piece, direction),
    );
    if sweep.may_touch() {
        // Round a ball or past a corner no face parts them, but the line across the closest approach does.
        let toward = piece.nearest(center, motion).normal;
        sweep.narrow(piece, toward);
        if let Some(heading) = motion.try_normalize(f64::MIN_POSITIVE) {
            sweep.narrow(piece, toward - heading * heading.dot(&toward));
        }
    }
    sweep.clearance()
}

/// The same for a piece that lists no faces, and reaches a `border` beyond its `support`.
///
/// The first direction is across the box's whole path, and each later one from where it is known to get to.
#[cfg(any(feature = "world-3d", feature = "parry2d-031"))]
pub(super) fn support_clearance<const D: usize>(
    (support, border): (impl Fn(Exact<D>) -> Exact<D>, f64),
    from: [Exact<D>; 2],
    to: [Exact<D>; 2],
) -> f32 {
    const DIRECTIONS: usize = 3;
    /// Any direction is sound, and one that is nearly the best is found in a few rounds.
    const SLACK: f64 = 0.1;
    /// An engine may choose its furthest point in `f32`.
    const DOUBT: f64 = 8.0 * f32::EPSILON as f64;

    let mut sweep = BoxSweep::new(from, to);
    let BoxSweep { center, motion, .. } = sweep;
    let mut segment = [center + motion * 0.5, motion * 0.5];
    for _ in 0..DIRECTIONS {
        if let Some(gap) = super::gjk::gap(&support, segment[0], segment[1], SLACK) {
            let [least, most] = [-gap.normal, gap.normal].map(&support);
            let span = (gap.normal.dot(&(least - center)), gap.normal.dot(&(most - center)));
            sweep.narrow_to(gap.normal, span, border + DOUBT * least.amax().max(most.amax()));
        }
        let next = [center + motion * sweep.first, Exact::zeros()];
        if !sweep.may_touch() || next == core::mem::replace(&mut segment, next) {
            break;
        }
    }
    sweep.clearance()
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
    fn new([center, half]: [Exact<D>; 2], [end, end_half]: [Exact<D>; 2]) -> Self {
        Self { center, half, motion: end - center, growth: end_half - half, first: 0.0, last: 1.0 }
    }

    #[inline(always)]
    fn may_touch(&self) -> bool {
        self.first <= self.last
    }

    #[inline(always)]
    fn clearance(&self) -> f32 {
        if self.may_touch() { (self.first as f32).next_down().max(0.0) } else { 1.0 }
    }

    #[inline(always)]
    fn narrow(&mut self, piece: &impl Convex<D>, direction: Exact<D>) {
        let rounding =
            if piece.rounding() > 0.0 { piece.rounding() * direction.norm() } else { 0.0 };
        self.narrow_to(direction, piece.span(direction, self.center), rounding);
    }

    /// For a piece that spans from `low` to `high` along `direction`, from the box's centre, and `rounding` more each way.
    #[inline(always)]
    fn narrow_to(&mut self, direction: Exact<D>, (low, high): (f64, f64), rounding: f64) {
        let size = direction.abs();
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
