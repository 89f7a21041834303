//! Proofs of free space.

use super::SearchPieces;
use crate::world::contact::convex::Piece;
use crate::world::tree::{Boxes, Drift, MovingBox, Search, Slab, WIDTH};
use crate::world::{MAX_COORDINATE, Surface};
use springald_math::Aabb;
use springald_math::internal::lanes::{Mask, Packed, Vector};
use springald_math::internal::magnitude;

/// A growing box takes a node as solid unless the node is this many times its own growth so far.
const COARSENESS: f32 = 8.0;

/// `M` is a [`Slab`] for a box that slides, which is quicker, and a [`Drift`] for any other.
pub(crate) struct ClearanceSearch<'a, M, const D: usize> {
    motion: M,
    from: &'a Aabb<f32, D>,
    to: &'a Aabb<f32, D>,
    margin: f32,
    /// The least fraction found at which the box might touch something.
    pub(crate) limit: f32,
}

/// Covers the rounding of any coordinate of the two boxes; `None` if one is empty or out of range.
#[inline(always)]
pub(crate) fn margin<const D: usize>([from, to]: [&Aabb<f32, D>; 2]) -> Option<f32> {
    let size = magnitude(&from.union(to));
    (size <= MAX_COORDINATE && !from.is_empty() && !to.is_empty())
        .then_some(4.0 * f32::EPSILON * size)
}

impl<'a, M, const D: usize> ClearanceSearch<'a, M, D> {
    #[inline(always)]
    pub(crate) fn new([from, to]: [&'a Aabb<f32, D>; 2], margin: f32, motion: M) -> Self {
        Self { motion, from, to, margin, limit: 1.0 }
    }

    /// The two boxes, with room for rounding.
    #[inline(always)]
    pub(crate) fn padded(&self) -> [Aabb<f32, D>; 2] {
        [self.from.grow([self.margin; D]), self.to.grow([self.margin; D])]
    }

    /// A tie changes nothing, and at zero there are many.
    #[inline(always)]
    fn short_of_limit(&self) -> f32 {
        self.limit * (1.0 - f32::EPSILON) - f32::MIN_POSITIVE
    }
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D>
    for ClearanceSearch<'_, Slab<D>, D>
{
    type Sieve = Slab<D>;

    #[inline(always)]
    fn sieve(&self) -> Slab<D> {
        self.motion
    }

    #[inline(always)]
    fn enter(&mut self, slab: &Slab<D>, boxes: &Boxes<D>) -> (L, u32) {
        let window = slab.window::<L>(boxes, self.short_of_limit());
        (window.first, window.open())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.short_of_limit()
    }
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D>
    for ClearanceSearch<'_, Drift<D>, D>
{
    /// With the sum of the sides below which, at a fraction of 1, a box is not looked into.
    type Sieve = (Drift<D>, f32);

    #[inline(always)]
    fn sieve(&self) -> Self::Sieve {
        (self.motion, COARSENESS * (self.to.size() - self.from.size()).sum())
    }

    #[inline(always)]
    fn enter(&mut self, (drift, detail): &Self::Sieve, boxes: &Boxes<D>) -> (L, u32) {
        let window = drift.window::<L>(boxes, self.short_of_limit());
        if !drift.only_grows {
            return (window.first, window.open());
        }
        // Looking inside a box that is small for its distance would gain little, and miss the cache: take it as solid.
        let size = (Vector::<L, D>::load(&boxes[1]) - Vector::load(&boxes[0]))
            .dot(Vector([L::splat(1.0); D]));
        let is_far = size.lt(window.first * L::splat(*detail));
        let bounds =
            L::select(is_far & window.first.le(window.last), window.first, L::splat(self.limit));
        self.limit = least(bounds);
        (window.first, window.first.lt(L::splat(self.limit)).bits())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.short_of_limit()
    }
}

/// The least lane.
#[inline(always)]
fn least<L: Packed<WIDTH, Scalar = f32>>(values: L) -> f32 {
    let mut lanes = values.to_array();
    let lesser = |a: f32, b: f32| if a < b { a } else { b };
    for half in [4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = lesser(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}

impl<M, const D: usize> SearchPieces<D> for ClearanceSearch<'_, M, D> {
    #[inline(always)]
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), _: Surface) {
        let [from, to] = self.padded();
        self.limit = self.limit.min(piece.clearance(&from, &to));
    }
}

#[cfg(feature = "world-2d")]
impl<L: Packed<WIDTH, Scalar = f32>, M> super::SearchTiles<L> for ClearanceSearch<'_, M, 2>
where
    Self: Search<L, 2>,
{
    #[inline(always)]
    fn query(&self) -> super::TileQuery {
        let [from, to] = self.padded();
        let center = springald_math::internal::convert(self.from.center());
        let body = crate::world::contact::convex::Mover::sphere(center, center, 0.0);
        super::TileQuery::of_body(body, from.union(&to))
    }
}

#[cfg(feature = "world-3d")]
mod sift {
    use super::{ClearanceSearch, Drift, MovingBox, Packed, Slab, Vector, WIDTH, least};
    use crate::world::search::triangles::{
        LEAST_DOUBT, Owner, ROUNDING, SearchTriangles, Triangles,
    };

    impl<M: MovingBox<3>> ClearanceSearch<'_, M, 3> {
        /// The box is apart from a triangle while it is so along an axis, the normal, or across an edge.
        ///
        /// A box that `IS_RIGID` is taken to keep its greatest size throughout.
        #[inline(always)]
        fn meet<L: Packed<WIDTH, Scalar = f32>, const IS_RIGID: bool>(
            &mut self,
            leaf: &Triangles,
            lanes: u32,
            edges: usize,
        ) {
            let mut window = self.motion.window::<L>(&leaf.boxes::<L>(), self.limit);
            if window.open() & lanes == 0 {
                return;
            }
            let center = self.from.center();
            let half = self.from.size() * 0.5;
            let motion = self.to.center() - center;
            let growth = self.to.size() * 0.5 - half;
            let seen = leaf.seen_from::<L>(&center);
            let size = motion.abs().sum() + growth.abs().sum() + half.sum();
            let margin = seen.rounding + L::splat(2.0 * self.margin + size * ROUNDING);
            let motion = Vector::splat(&motion);
            let growth = Vector::<L, 3>::splat(&growth);
            let half = Vector::splat(&half) + Vector([margin; 3]);
            let half = if IS_RIGID { half + growth.max(Vector::zero()) } else { half };
            macro_rules! narrow {
                ($direction:expr) => {{
                    let direction = $direction;
                    let (low, high) = seen.span(direction);
                    let reach = direction.abs().dot(half) + L::splat(LEAST_DOUBT);
                    let speed = direction.dot(motion);
                    let swell = direction.abs().dot(growth);
                    if IS_RIGID {
                        window.require_between(speed, low - reach, high + reach);
                    } else {
                        window.require_at_least(swell + speed, low - reach);
                        window.require_at_least(swell - speed, -high - reach);
                    }
                }};
            }
            narrow!(seen.area);
            if window.open() & lanes == 0 {
                return;
            }
            for edge in 0..edges {
                narrow!(seen.across(edge));
            }
            // A leaf's spare lanes repeat its own triangles, or edges of them.
            self.limit =
                least(L::select(window.first.le(window.last), window.first, L::splat(self.limit)));
        }
    }

    impl<L: Packed<WIDTH, Scalar = f32>> SearchTriangles<L> for ClearanceSearch<'_, Slab<3>, 3> {
        #[inline(always)]
        fn sift(&self, leaf: &Triangles, lanes: u32) -> u32 {
            self.motion.window::<L>(&leaf.boxes::<L>(), self.limit).open() & lanes
        }

        #[inline(always)]
        fn test_exactly(&mut self, leaf: &Triangles, lanes: u32, _: &Owner<'_>) {
            self.meet::<L, true>(leaf, lanes, 3);
        }
    }

    impl<L: Packed<WIDTH, Scalar = f32>> SearchTriangles<L> for ClearanceSearch<'_, Drift<3>, 3> {
        /// A box that only grows is large beside most triangles, and seldom slips past an edge.
        #[inline(always)]
        fn test_exactly(&mut self, leaf: &Triangles, lanes: u32, _: &Owner<'_>) {
            self.meet::<L, false>(leaf, lanes, if self.motion.only_grows { 0 } else { 3 });
        }
    }
}
