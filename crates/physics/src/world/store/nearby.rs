//! Whether anything moves near a place.

use super::StaticWorld;
use crate::world::Layers;
use crate::world::tree::{Boxes, Search, WIDTH};
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Mask, Packed, Simd, Vector};

/// Asks whether any of this tick's moves, on `layers`, reaches `bounds`. The rooms only lead to them, so the answer
/// depends on nothing that a snapshot lacks.
pub(super) struct AnyMover<'a, const D: usize> {
    pub(super) world: &'a StaticWorld<D>,
    pub(super) bounds: &'a Aabb<f32, D>,
    pub(super) layers: Layers,
}

struct BoxSearch<'a, const D: usize> {
    bounds: &'a Aabb<f32, D>,
    is_found: bool,
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D> for BoxSearch<'_, D> {
    type Sieve = ();

    fn sieve(&self) {}

    #[inline(always)]
    fn enter(&mut self, (): &(), [least, most]: &Boxes<D>) -> (L, u32) {
        let touches = Vector::<L, D>::load(least).all_le(Vector::splat(&self.bounds.max))
            & Vector::<L, D>::splat(&self.bounds.min).all_le(Vector::load(most));
        let is_real = L::load(&least[0]).le(L::load(&most[0]));
        (L::splat(0.0), (touches & is_real).bits())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        if self.is_found { -1.0 } else { 0.0 }
    }
}

impl<const D: usize> Kernel for AnyMover<'_, D> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Self { world, bounds, layers } = self;
        let mut search = BoxSearch { bounds, is_found: false };
        let Some(movers) = world.broad_phase.trees().get(1) else { return false };
        movers.walk::<S::F32x8, _>(
            &mut search,
            |_| (),
            |search, index| {
                let slot = &world.slots[index as usize];
                search.is_found |= world
                    .movers
                    .of(slot)
                    .is_some_and(|it| it.bounds.touches(bounds))
                    && slot.object.as_ref().is_some_and(|object| object.layers.intersects(layers));
            },
        );
        search.is_found
    }
}
