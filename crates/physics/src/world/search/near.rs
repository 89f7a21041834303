//! Overlaps and closest points.

use super::SearchPieces;
use crate::world::contact::convex::{Gap, Mover, Piece};
use crate::world::tree::{Boxes, Search, WIDTH};
use crate::world::{Contact, Probe, Surface};
use springald_math::Aabb;
use springald_math::internal::lanes::{Mask, Packed, Vector};

/// Lets a distance worked out in `f32` stand as a bound on the exact one.
const SLACK: f32 = 1.0 + 8.0 * f32::EPSILON;

pub(crate) struct NearSearch<'a, const D: usize> {
    #[cfg(feature = "world-3d")]
    probe: &'a Probe<D>,
    mover: Mover<D>,
    /// Holds the probe's centre or axis.
    core: Aabb<f32, D>,
    /// Nothing further from the core matters.
    pub(crate) limit: f32,
    /// Takes every contact; without it, only the nearest is kept.
    all: Option<&'a mut Vec<Contact<D>>>,
    pub(crate) nearest: Option<Contact<D>>,
}

impl<'a, const D: usize> NearSearch<'a, D> {
    #[inline(always)]
    pub(crate) fn new(probe: &'a Probe<D>, all: Option<&'a mut Vec<Contact<D>>>) -> Self {
        let reach = probe.half_axis.abs();
        let core = Aabb::around(probe.center, reach + (probe.center.abs() + reach) * (SLACK - 1.0));
        let mover = Mover::new(&probe.at_rest());
        Self {
            #[cfg(feature = "world-3d")]
            probe,
            mover,
            core,
            limit: probe.radius * SLACK,
            all,
            nearest: None,
        }
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, gap: Gap<D>, surface: Surface) {
        if gap.distance > self.mover.radius {
            return;
        }
        let contact = gap.to_contact(self.mover.start, surface);
        let key =
            |contact: &Contact<D>| (contact.distance, contact.surface.object, contact.surface.part);
        if let Some(all) = &mut self.all {
            all.push(contact);
        } else if self.nearest.as_ref().is_none_or(|nearest| key(&contact) < key(nearest)) {
            self.limit = contact.distance.max(0.0) * SLACK;
            self.nearest = Some(contact);
        }
    }

    /// Puts every contact of a probe in the order that `World::overlap` promises.
    pub(crate) fn sort(contacts: &mut [Contact<D>]) {
        contacts.sort_unstable_by_key(|contact| (contact.surface.object, contact.surface.part));
    }
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D> for NearSearch<'_, D> {
    type Sieve = ();

    fn sieve(&self) {}

    #[inline(always)]
    fn enter(&mut self, (): &(), boxes: &Boxes<D>) -> (L, u32) {
        let before = Vector::<L, D>::load(&boxes[0]) - Vector::splat(&self.core.max);
        let after = Vector::splat(&self.core.min) - Vector::load(&boxes[1]);
        let distance = before.max(after).max(Vector::zero()).length();
        (distance, distance.le(L::splat(self.limit)).bits())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

impl<const D: usize> SearchPieces<D> for NearSearch<'_, D> {
    #[inline(always)]
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), surface: Surface) {
        self.offer(piece.gap(&self.mover), surface);
    }
}

#[cfg(feature = "world-3d")]
mod sift {
    use super::{Mask, NearSearch, Packed, Search, Vector, WIDTH};
    use crate::world::search::triangles::{
        Owner, ROUNDING, SearchTriangles, Triangles, take_nearest,
    };

    impl<L: Packed<WIDTH, Scalar = f32>> SearchTriangles<L> for NearSearch<'_, 3> {
        /// A triangle is at least as far away as its box, and as its plane.
        #[inline(always)]
        fn test_exactly(&mut self, leaf: &Triangles, lanes: u32, owner: &Owner<'_>) {
            let (to_box, near): (L, u32) = self.enter(&(), &leaf.boxes::<L>());
            if near & lanes == 0 {
                return;
            }
            let seen = leaf.seen_from::<L>(&self.probe.center);
            let normal = seen.normal();
            let (low, high) = seen.span(normal);
            let half_axis = &self.probe.half_axis;
            let lean = normal.dot(Vector::splat(half_axis)).abs()
                + L::splat(half_axis.abs().sum() * ROUNDING);
            let distance = (low.max(-high) - lean - seen.rounding).max(to_box);

            let mut lanes = distance.le(L::splat(self.limit)).bits() & lanes;
            let distance = distance.to_array();
            while let Some(lane) = take_nearest(&mut lanes, &distance, self.limit) {
                self.offer(leaf.exact(lane).gap(&self.mover), owner.surface(leaf, lane));
            }
        }
    }
}
