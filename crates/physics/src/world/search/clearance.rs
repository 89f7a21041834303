//! Proofs of free space.

use super::SearchPieces;
use crate::world::convex::Piece;
use crate::world::tree::{Boxes, Drift, Search, WIDTH};
use crate::world::{MAX_COORDINATE, Surface};
use springald_math::Aabb;
use springald_math::internal::lanes::{Mask, Packed, Vector};

/// A growing box takes a node as solid unless the node is this many times its own growth so far.
const COARSENESS: f32 = 8.0;

pub(crate) struct ClearanceSearch<'a, const D: usize> {
    drift: Drift<D>,
    from: &'a Aabb<f32, D>,
    to: &'a Aabb<f32, D>,
    /// Covers the rounding of any coordinate of the two boxes.
    margin: f32,
    /// At a fraction of 1, boxes whose sides add up to less than this are not looked into.
    detail: f32,
    /// The least fraction found at which the box might touch something.
    pub(crate) limit: f32,
}

impl<'a, const D: usize> ClearanceSearch<'a, D> {
    /// With a box that is empty or out of range, the search is over before it starts: its limit is 0.
    #[inline(always)]
    pub(crate) fn new(from: &'a Aabb<f32, D>, to: &'a Aabb<f32, D>) -> Self {
        let size = magnitude(from, to);
        let (margin, limit) = (4.0 * f32::EPSILON * size.unwrap_or(0.0), f32::from(size.is_some()));
        let detail = COARSENESS * (to.size() - from.size()).sum();
        Self { drift: Drift::new(from, to, margin), from, to, margin, detail, limit }
    }

    #[cfg(feature = "world-3d")]
    pub(crate) fn only_grows(&self) -> bool {
        self.drift.only_grows
    }
}

/// The greatest magnitude of any coordinate; `None` if a box is empty or out of range.
#[inline(always)]
fn magnitude<const D: usize>(from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> Option<f32> {
    let mut size = 0.0;
    for bounds in [from, to] {
        for axis in 0..D {
            let reach = if -bounds.min[axis] > bounds.max[axis] {
                -bounds.min[axis]
            } else {
                bounds.max[axis]
            };
            size = if reach > size { reach } else { size };
        }
    }
    (size <= MAX_COORDINATE && !from.is_empty() && !to.is_empty()).then_some(size)
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D> for ClearanceSearch<'_, D> {
    type Sieve = Drift<D>;

    #[inline(always)]
    fn sieve(&self) -> Drift<D> {
        self.drift
    }

    #[inline(always)]
    fn enter(&mut self, drift: &Drift<D>, boxes: &Boxes<D>) -> (L, u32) {
        let window = drift.window::<L>(boxes, Search::<L, D>::limit(self));
        if !drift.only_grows {
            return (window.first, window.open());
        }
        // Looking inside a box that is small for its distance would gain little, and miss the cache: take it as solid.
        let size = (Vector::<L, D>::load(&boxes[1]) - Vector::load(&boxes[0]))
            .dot(Vector([L::splat(1.0); D]));
        let is_far = size.lt(window.first * L::splat(self.detail));
        let bounds =
            L::select(is_far & window.first.le(window.last), window.first, L::splat(self.limit));
        self.limit = least(bounds);
        (window.first, window.first.lt(L::splat(self.limit)).bits())
    }

    /// A tie changes nothing, and at zero there are many.
    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit * (1.0 - f32::EPSILON) - f32::MIN_POSITIVE
    }
}

/// The least lane.
#[inline(always)]
fn least<L: Packed<WIDTH, Scalar = f32>>(values: L) -> f32 {
    let (mut lanes, lesser) = (values.to_array(), |a: f32, b: f32| if a < b { a } else { b });
    for half in [4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = lesser(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}

impl<const D: usize> SearchPieces<D> for ClearanceSearch<'_, D> {
    #[inline(always)]
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), _: Surface) {
        let margins = [self.margin; D];
        self.limit =
            self.limit.min(piece.clearance(&self.from.grow(margins), &self.to.grow(margins)));
    }
}

#[cfg(feature = "world-3d")]
mod sift {
    use super::{ClearanceSearch, Packed, WIDTH};
    use crate::world::search::triangles::{Owner, ROUNDING, SearchTriangles, Triangles};
    use springald_math::internal::lanes::{SetBits, Vector};

    impl<L: Packed<WIDTH, Scalar = f32>> SearchTriangles<L> for ClearanceSearch<'_, 3> {
        /// The box is apart from a triangle while it is so along an axis, the normal, or across an edge.
        #[inline(always)]
        fn triangles(&mut self, leaf: &Triangles, lanes: u32, _: &Owner<'_>) {
            let mut window = self.drift.window::<L>(&leaf.boxes::<L>(), self.limit);
            if window.open() & lanes == 0 {
                return;
            }
            let (center, half) = (self.from.center(), self.from.size() * 0.5);
            let (motion, growth) = (self.to.center() - center, self.to.size() * 0.5 - half);
            let seen = leaf.seen_from::<L>(&center);
            let size = motion.abs().sum() + growth.abs().sum() + half.sum();
            let margin = seen.rounding + L::splat(2.0 * self.margin + size * ROUNDING);
            let (half, motion, growth) =
                (Vector::splat(&half), Vector::splat(&motion), Vector::splat(&growth));
            // A box that only grows is large beside most triangles, and seldom slips past an edge.
            for turn in 0..if self.drift.only_grows { 1 } else { 4 } {
                let (direction, length) =
                    if turn == 0 { (seen.normal, L::splat(1.0)) } else { seen.across(turn - 1) };
                let (low, high) = seen.span(direction);
                let reach = direction.abs().dot(half) + margin * length;
                let (speed, swell) = (direction.dot(motion), direction.abs().dot(growth));
                window.require_at_least(swell + speed, low - reach);
                window.require_at_least(swell - speed, -high - reach);
            }
            let earliest = window.first.to_array();
            for lane in SetBits(window.open() & lanes) {
                let fraction = earliest[lane % WIDTH];
                self.limit = if fraction < self.limit { fraction } else { self.limit };
            }
        }
    }
}
