//! What rays and sweeps share: a box that moves down the tree, and the hits so far.

use crate::world::contact::convex::{Mover, Touch};
use crate::world::tree::{Boxes, MovingBox, Search, Slab, WIDTH};
use crate::world::{Cast, Surface};
use springald_math::internal::lanes::Packed;

/// Keeps the answer to a cast, which it may have brought into an object's frame.
pub(crate) trait Finder<const D: usize> {
    /// What the exact tests get.
    fn mover(&self) -> Mover<D>;

    /// How far that may be from the cast that the sifts follow.
    fn blur(&self) -> f32;

    /// How far below a one-way edge rounding may have put the mover's start. `None` for a scout, which meets both sides.
    #[cfg(feature = "world-2d")]
    fn leeway(&self) -> Option<f64>;

    /// As [`Cast::with_borders`].
    #[cfg(feature = "world-2d")]
    fn sees_borders(&self) -> bool;

    /// No contact past this fraction can change the answer.
    fn limit(&self) -> f32;

    /// No overlap at the start that is shallower than this can change the answer.
    #[cfg(feature = "world-3d")]
    fn least_depth(&self) -> f32;

    /// Whether a ray [may pass over](Cast::knowing) this triangle.
    #[cfg(feature = "world-3d")]
    fn knows(&self, object: crate::world::ObjectId, part: u32) -> bool;

    /// Whether it matters where a ray leaves a solid.
    fn wants_exit(&self, has_entry: bool) -> bool;

    fn offer(&mut self, touch: Touch<D>, surface: Surface);

    /// Takes a sweep's contact, unless it is only a graze. `is_stopped` sweeps the same piece with a smaller radius.
    fn offer_sweep(
        &mut self,
        touch: Touch<D>,
        is_stopped: impl Fn(f64) -> bool,
        surface: impl FnOnce() -> Surface,
    );
}

/// `M` is what the leaves need to know of the mover, and `F` a [`Finder`].
pub(crate) struct CastSearch<'a, M, F, const D: usize> {
    /// What the sifts follow.
    pub(super) cast: &'a Cast<D>,
    pub(super) slab: Slab<D>,
    pub(super) mover: M,
    pub(crate) found: F,
}

impl<L: Packed<WIDTH, Scalar = f32>, M, F: Finder<D>, const D: usize> Search<L, D>
    for CastSearch<'_, M, F, D>
{
    type Sieve = Slab<D>;

    #[inline(always)]
    fn sieve(&self) -> Slab<D> {
        self.slab
    }

    #[inline(always)]
    fn enter(&mut self, slab: &Slab<D>, boxes: &Boxes<D>) -> (L, u32) {
        let window = slab.window::<L>(boxes, self.found.limit());
        (window.first, window.open())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.found.limit()
    }
}
