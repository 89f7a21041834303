//! Sphere and capsule sweeps.

use super::{Found, SearchPieces};
use crate::world::Surface;
use crate::world::convex::{Mover, Piece};
use crate::world::tree::{Boxes, Search, Slab, WIDTH};
use springald_math::internal::lanes::Packed;

pub(crate) struct SweepSearch<'a, const D: usize> {
    slab: Slab<D>,
    mover: Mover<D>,
    pub(crate) found: Found<'a, D>,
}

impl<'a, const D: usize> SweepSearch<'a, D> {
    #[inline(always)]
    pub(crate) fn new(found: Found<'a, D>) -> Self {
        let cast = found.cast;
        let half_extents = cast.half_axis.abs().add_scalar(cast.radius).into();
        Self {
            slab: Slab::new(&cast.start, &cast.end, half_extents),
            mover: Mover::new(cast),
            found,
        }
    }
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D> for SweepSearch<'_, D> {
    type Sieve = Slab<D>;

    #[inline(always)]
    fn sieve(&self) -> Slab<D> {
        self.slab
    }

    #[inline(always)]
    fn enter(&mut self, slab: &Slab<D>, boxes: &Boxes<D>) -> (L, u32) {
        let window = slab.window::<L>(boxes, self.found.limit);
        (window.first, window.open())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.found.limit
    }
}

impl<const D: usize> SearchPieces<D> for SweepSearch<'_, D> {
    #[inline(always)]
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), surface: Surface) {
        if let Some(touch) = piece.sweep(&self.mover) {
            self.found.offer(touch, surface);
        }
    }
}

#[cfg(feature = "world-3d")]
mod sift {
    use super::{Packed, SweepSearch, WIDTH};
    use crate::world::search::triangles::{
        Owner, ROUNDING, SearchTriangles, Triangles, take_nearest,
    };
    use springald_math::internal::lanes::Vector;

    impl<L: Packed<WIDTH, Scalar = f32>> SearchTriangles<L> for SweepSearch<'_, 3> {
        /// Bounds each contact's fraction from below, by how long the mover stays apart along the axes,
        /// the normal and across each edge. The exact kernel then needs only the earliest few.
        #[inline(always)]
        fn triangles(&mut self, leaf: &Triangles, lanes: u32, owner: &Owner<'_>) {
            let cast = self.found.cast;
            let mut window = self.slab.window::<L>(&leaf.boxes::<L>(), self.found.limit);
            if window.open() & lanes == 0 {
                return;
            }
            let seen = leaf.seen_from::<L>(&cast.start);
            let motion = cast.end - cast.start;
            let size = motion.abs().sum() + cast.half_axis.abs().sum() + cast.radius;
            let radius = seen.rounding + L::splat(cast.radius + size * ROUNDING);
            let (motion, half_axis) = (Vector::splat(&motion), Vector::splat(&cast.half_axis));
            for turn in 0..4 {
                let (direction, length) =
                    if turn == 0 { (seen.normal, L::splat(1.0)) } else { seen.across(turn - 1) };
                let (low, high) = seen.span(direction);
                let reach = radius * length + half_axis.dot(direction).abs();
                window.require_between(motion.dot(direction), low - reach, high + reach);
                if turn == 0 && window.open() & lanes == 0 {
                    return;
                }
            }

            let (mut lanes, earliest) = (window.open() & lanes, window.first.to_array());
            while let Some(lane) = take_nearest(&mut lanes, &earliest, self.found.limit) {
                if let Some(touch) = leaf.exact(lane).sweep(&self.mover, earliest[lane] == 0.0) {
                    self.found.offer(touch, owner.surface(leaf, lane));
                }
            }
        }
    }
}
