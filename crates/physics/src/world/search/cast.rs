//! What rays and sweeps share: a box that moves down the tree, and the hits so far.

use super::Found;
use crate::world::tree::{Boxes, MovingBox, Search, Slab, WIDTH};
use springald_math::internal::lanes::Packed;

/// `M` is what the leaves need to know of the mover.
pub(crate) struct CastSearch<'a, M, const D: usize> {
    pub(super) slab: Slab<D>,
    pub(super) mover: M,
    pub(crate) found: Found<'a, D>,
}

impl<L: Packed<WIDTH, Scalar = f32>, M, const D: usize> Search<L, D> for CastSearch<'_, M, D> {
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
