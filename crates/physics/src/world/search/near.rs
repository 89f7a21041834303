//! Overlaps and closest points.

use super::{SearchPieces, stand_in};
use crate::world::contact::convex::{Gap, Mover, Piece, Placement};
use crate::world::tree::{Boxes, Search, WIDTH};
use crate::world::{Contact, Probe, Surface};
use springald_math::Aabb;
use springald_math::internal::convert;
use springald_math::internal::lanes::{Mask, Packed, Vector};

/// Lets a distance worked out in `f32` stand as a bound on the exact one.
const SLACK: f32 = 1.0 + 8.0 * f32::EPSILON;

pub(crate) struct NearSearch<'a, const D: usize> {
    probe: &'a Probe<D>,
    view: View<D>,
    /// Nothing further from the core matters, in the units of the view.
    pub(crate) limit: f32,
    /// Takes every contact; without it, only the nearest is kept.
    all: Option<&'a mut Vec<Contact<D>>>,
    pub(crate) nearest: Option<Contact<D>>,
}

/// The probe in the frame that is being searched.
#[derive(Clone, Copy)]
struct View<const D: usize> {
    mover: Mover<D>,
    /// Holds the probe's centre or axis.
    core: Aabb<f32, D>,
    /// How far the mover is from itself in `f32`.
    #[cfg(feature = "world-3d")]
    blur: f32,
    /// `None` for the world's frame.
    placement: Option<Placement<D>>,
}

impl<const D: usize> View<D> {
    #[inline(always)]
    fn new(mover: Mover<D>, placement: Option<Placement<D>>) -> Self {
        let blur = if placement.is_some() { 2.0 * stand_in(&mover).1 } else { 0.0 };
        let center = convert::<f64, f32, D>(mover.start);
        let reach = convert::<f64, f32, D>(mover.half_axis).abs();
        let core = Aabb::around(center, reach + (center.abs() + reach) * (SLACK - 1.0));
        Self {
            mover,
            core: core.grow([blur; D]),
            #[cfg(feature = "world-3d")]
            blur,
            placement,
        }
    }
}

impl<'a, const D: usize> NearSearch<'a, D> {
    #[inline(always)]
    pub(crate) fn new(probe: &'a Probe<D>, all: Option<&'a mut Vec<Contact<D>>>) -> Self {
        let view = View::new(Mover::new(&probe.at_rest()), None);
        Self { probe, view, limit: probe.radius * SLACK, all, nearest: None }
    }

    pub(crate) fn moment(&self) -> f32 {
        self.probe.moment
    }

    /// Lets `search` go on in the frame of a shape at `placement`.
    pub(crate) fn in_frame(&mut self, placement: Placement<D>, search: impl FnOnce(&mut Self)) {
        let outer = self.view;
        self.view = View::new(placement.localize(&outer.mover), Some(placement));
        self.update_limit();
        search(self);
        self.view = outer;
        self.update_limit();
    }

    #[inline(always)]
    fn update_limit(&mut self) {
        let reach = self.nearest.map_or(self.probe.radius, |nearest| nearest.distance.max(0.0));
        let scale = self.view.placement.as_ref().map_or(1.0, |placement| placement.scale as f32);
        self.limit = reach / scale * SLACK;
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, gap: Gap<D>, surface: Surface) {
        if gap.distance > self.view.mover.radius {
            return;
        }
        let gap = self.view.placement.as_ref().map_or(gap, |placement| placement.place_gap(gap));
        let contact = gap.to_contact(convert(self.probe.center), surface);
        let key =
            |contact: &Contact<D>| (contact.distance, contact.surface.object, contact.surface.part);
        if let Some(all) = &mut self.all {
            all.push(contact);
        } else if self.nearest.as_ref().is_none_or(|nearest| key(&contact) < key(nearest)) {
            self.nearest = Some(contact);
            self.update_limit();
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
        let before = Vector::<L, D>::load(&boxes[0]) - Vector::splat(&self.view.core.max);
        let after = Vector::splat(&self.view.core.min) - Vector::load(&boxes[1]);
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
        self.offer(piece.gap(&self.view.mover), surface);
    }
}

#[cfg(feature = "world-2d")]
impl<L: Packed<WIDTH, Scalar = f32>> super::SearchTiles<L> for NearSearch<'_, 2> {
    #[inline(always)]
    fn query(&self) -> super::TileQuery {
        super::TileQuery::of_body(self.view.mover, self.view.core.grow([self.limit; 2]))
    }
}

#[cfg(feature = "world-3d")]
mod sift {
    use super::{Mask, NearSearch, Packed, Search, Vector, WIDTH, convert};
    use crate::world::search::triangles::{Owner, ROUNDING, SearchTriangles, Triangles};
    use crate::world::tree::take_nearest;

    impl<L: Packed<WIDTH, Scalar = f32>> SearchTriangles<L> for NearSearch<'_, 3> {
        /// A triangle is at least as far away as its box, and as its plane.
        #[inline(always)]
        fn test_exactly(&mut self, leaf: &Triangles, lanes: u32, owner: &Owner<'_>) {
            let (to_box, near): (L, u32) = self.enter(&(), &leaf.boxes::<L>());
            if near & lanes == 0 {
                return;
            }
            let seen = leaf.seen_from::<L>(&convert(self.view.mover.start));
            let normal = seen.normal();
            let (low, high) = seen.span(normal);
            let half_axis = &convert::<f64, f32, 3>(self.view.mover.half_axis);
            let lean = normal.dot(Vector::splat(half_axis)).abs()
                + L::splat(half_axis.abs().sum() * ROUNDING + self.view.blur);
            let distance = (low.max(-high) - lean - seen.rounding).max(to_box);

            let mut lanes = distance.le(L::splat(self.limit)).bits() & lanes;
            let distance = distance.to_array();
            while let Some(lane) = take_nearest(&mut lanes, &distance, self.limit) {
                self.offer(leaf.exact(lane).gap(&self.view.mover), owner.surface(leaf, lane));
            }
        }
    }
}
