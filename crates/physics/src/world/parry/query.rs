//! One question to an engine's colliders, and its answer so far.

use super::sieve::{Sieve, is_apart};
use super::{OUT_OF_REACH, Reflection};
use crate::world::contact::convex::{Frame, Mover, Piece, Touch};
use crate::world::search::{Finder, Found, NearSearch, Want};
use crate::world::{
    Cast, Contact, Hit, Layers, Material, ObjectId, Probe, RigidMotion, ShapePose, Surface,
};
use springald_math::internal::lanes::SetBits;
use springald_math::internal::{convert, finite_or_zero};
use springald_math::{Aabb, SVector};
use std::cell::{Cell, RefCell};
use std::fmt;

/// Keeps an answer. These are the static world's own keepers, so that ties break as they do there.
trait Keep<const D: usize> {
    /// Takes on a piece. It and `mover` are in the coordinates of `frame`, if there is one. Returns the limit from then on.
    fn meet(
        &mut self,
        piece: &dyn Piece<D>,
        mover: &Mover<D>,
        frame: Option<&Frame<D>>,
        surface: &dyn Fn() -> Surface,
    ) -> Limit;
}

/// Nothing past it can change the answer.
enum Limit {
    Fraction(f32),
    Radius(f32),
}

/// A cast or probe under way. Shared references change it, as parry's traversal takes `Fn` closures.
pub struct Query<'a, const D: usize> {
    /// A probe is the cast that goes nowhere.
    pub(super) cast: &'a Cast<D>,
    /// Nothing past this fraction, or further than this radius, can change the answer.
    pub(super) fraction: Cell<f32>,
    pub(super) radius: Cell<f32>,
    /// In the world's coordinates.
    pub(super) sieve: Sieve,
    answer: RefCell<&'a mut (dyn Keep<D> + 'a)>,
}

/// An engine's colliders, which can show a query all the pieces that it might touch.
pub trait Search<const D: usize> {
    /// Passes each collider that the query [admits](Query::admits) and may [reach](Query::reach) to `search_collider`.
    fn search(&self, query: &Query<'_, D>);

    /// A box that the engine has round every collider, if one is at hand.
    fn bounds(&self) -> Option<Aabb<f32, D>> {
        None
    }

    /// Where a collider stands, if it is still there.
    fn pose(&self, object: ObjectId) -> Option<ShapePose<D>>;

    /// The motion in one second of a collider's body, about its centre of mass; `None` if it has no body that moves.
    fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>>;

    /// What one part of a collider is made of.
    fn material(&self, _object: ObjectId, _part: u32) -> Material {
        Material::default()
    }

    /// Shows `visit` every collider that a search may find, once each.
    fn reflect(&self, visit: &mut dyn FnMut(&dyn Reflection<D>));
}

/// The velocity at `point` of the collider that `surface` is part of; zero if that is not finite.
fn velocity_at<const D: usize>(
    world: &dyn Search<D>,
    surface: Surface,
    point: SVector<f32, D>,
) -> SVector<f32, D> {
    let body = world.velocity(surface.object);
    let velocity = body.map(|body| convert(body.velocity(convert(point), 0.0)));
    velocity.map_or(SVector::zeros(), finite_or_zero)
}

/// Fills in what depends on how the collider stands and moves.
pub(super) fn describe_hit<const D: usize>(world: &dyn Search<D>, hit: &mut Hit<D>) {
    // The sign of a zero depends on the way by which a hit was found.
    for vector in [&mut hit.center, &mut hit.point, &mut hit.normal, &mut hit.face_normal] {
        vector.add_scalar_mut(0.0);
    }
    if let Some(pose) = world.pose(hit.surface.object) {
        hit.local_point = pose.to_local(hit.point);
    }
    hit.surface_velocity = velocity_at(world, hit.surface, hit.point);
}

pub(super) fn describe_contact<const D: usize>(world: &dyn Search<D>, contact: &mut Contact<D>) {
    contact.point.add_scalar_mut(0.0);
    contact.normal.add_scalar_mut(0.0);
    contact.surface_velocity = velocity_at(world, contact.surface, contact.point);
}

/// Implements `World<$dimension>` for types that implement [`Search`], each after its generics in brackets.
/// Not public API.
#[doc(hidden)]
#[macro_export]
macro_rules! world_by_search {
    ($dimension:expr; $([$($generics:tt)*] $world:ty),*) => {$(
        const _: () = {
            use $crate::world::internal::{Query, Search};
            use $crate::world::{Cast, Contact, Hit, ObjectId, ShapePose, Probe, World};

            impl<$($generics)*> World<$dimension> for $world {
                fn cast(&self, cast: &Cast<$dimension>) -> Option<Hit<$dimension>> {
                    Query::first(self, cast)
                }
                fn cast_batch(&self, casts: &[Cast<$dimension>], hits: &mut Vec<Option<Hit<$dimension>>>) {
                    Query::first_of_each(self, casts, hits);
                }
                fn is_blocked(&self, cast: &Cast<$dimension>) -> bool {
                    Query::any(self, cast)
                }
                fn cast_all(&self, cast: &Cast<$dimension>, hits: &mut Vec<Hit<$dimension>>) {
                    Query::all(self, cast, hits);
                }
                fn closest(&self, probe: &Probe<$dimension>) -> Option<Contact<$dimension>> {
                    Query::near(self, probe, None)
                }
                fn overlap(&self, probe: &Probe<$dimension>, contacts: &mut Vec<Contact<$dimension>>) {
                    Query::touching(self, probe, contacts);
                }
                fn pose_of(&self, object: ObjectId) -> Option<ShapePose<$dimension>> {
                    Search::pose(self, object).filter(|pose| pose.validate().is_ok())
                }
            }
        };
    )*};
}

impl<'a, const D: usize> Query<'a, D> {
    /// As `World::cast`.
    pub fn first(world: &impl Search<D>, cast: &'a Cast<D>) -> Option<Hit<D>> {
        let mut hit = Self::find(world, cast, Want::FIRST)?;
        describe_hit(world, &mut hit);
        Some(hit)
    }

    /// As `World::cast_batch`. Rounds that are high over the level cost a comparison of boxes.
    pub fn first_of_each(
        world: &impl Search<D>,
        casts: &'a [Cast<D>],
        hits: &mut Vec<Option<Hit<D>>>,
    ) {
        let bounds = world.bounds();
        hits.clear();
        hits.resize(casts.len(), None);
        for (casts, hits) in
            casts.chunks(u32::BITS as usize).zip(hits.chunks_mut(u32::BITS as usize))
        {
            // They are all sifted first, since a branch for each could not be predicted.
            let is_near = |cast| !bounds.as_ref().is_some_and(|bounds| is_apart(cast, bounds));
            let near =
                casts.iter().rev().fold(0, |near, cast| near << 1 | u32::from(is_near(cast)));
            for index in SetBits(near) {
                if let Some(hit) = Self::first(world, &casts[index]) {
                    hits[index] = Some(hit);
                }
            }
        }
    }

    /// As `World::is_blocked`.
    pub fn any(world: &impl Search<D>, cast: &Cast<D>) -> bool {
        let mut is_found = false;
        Query::find(world, cast, Want::Any(&mut is_found));
        is_found
    }

    /// As `World::cast_all`.
    pub fn all(world: &impl Search<D>, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        hits.clear();
        Query::find(world, cast, Want::All(hits));
        hits.iter_mut().for_each(|hit| describe_hit(world, hit));
    }

    /// As `World::overlap`.
    pub fn touching(world: &impl Search<D>, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        contacts.clear();
        Query::near(world, probe, Some(contacts));
        NearSearch::sort(contacts);
        contacts.iter_mut().for_each(|contact| describe_contact(world, contact));
    }

    /// As `World::closest`, unless `all` takes every contact.
    pub fn near(
        world: &impl Search<D>,
        probe: &'a Probe<D>,
        all: Option<&'a mut Vec<Contact<D>>>,
    ) -> Option<Contact<D>> {
        let mut near = NearSearch::new(probe, all);
        Query::ask(world, &probe.at_rest(), &mut near);
        let mut contact = near.nearest?;
        describe_contact(world, &mut contact);
        Some(contact)
    }

    /// The first hit, if that is what is wanted.
    fn find(world: &dyn Search<D>, cast: &'a Cast<D>, want: Want<'a, D>) -> Option<Hit<D>> {
        let mut found = Found::new(cast, want);
        Query::ask(world, cast, &mut found);
        found.finish(&|ray, retries| Query::find(world, ray, Want::First { retries }))
    }

    #[inline(always)]
    fn ask(world: &dyn Search<D>, cast: &'a Cast<D>, answer: &'a mut (dyn Keep<D> + 'a)) {
        if cast.is_valid() {
            let radius = Cell::new(cast.radius);
            let sieve = Sieve::new(cast, cast.start == cast.end, 0.0);
            world.search(&Self {
                cast,
                fraction: Cell::new(1.0),
                radius,
                sieve,
                answer: answer.into(),
            });
        }
    }

    /// Whether the query's filter lets it see `object`, which is on `layers`.
    #[inline]
    pub fn admits(&self, object: ObjectId, layers: Layers) -> bool {
        self.cast.filter.admits(object, layers)
    }

    /// Whether its filter leaves no layer out.
    #[inline]
    pub fn sees_every_layer(&self) -> bool {
        self.cast.filter.layers == Layers::ALL
    }

    /// A test for an engine's tree: how late to search the box between two corners, or `None` if
    /// nothing in it can change the answer as it then stands.
    #[inline(always)]
    pub fn reach(&self) -> impl Fn([f32; D], [f32; D]) -> Option<f32> {
        let cost = self.costs();
        move |min, max| Some(cost(&Aabb::new(min, max))).filter(|&cost| cost < OUT_OF_REACH)
    }

    /// The same, as parry's traversal takes it.
    #[inline(always)]
    pub(crate) fn costs(&self) -> impl Fn(&Aabb<f32, D>) -> f32 {
        #[inline(always)]
        |bounds| self.sieve.cost((bounds, false), self.limits())
    }

    #[inline(always)]
    pub(super) fn limits(&self) -> [f32; 2] {
        [self.fraction.get(), self.radius.get()]
    }

    /// As [`Keep::meet`].
    #[inline(always)]
    pub(super) fn meet(
        &self,
        piece: &dyn Piece<D>,
        mover: &Mover<D>,
        frame: Option<&Frame<D>>,
        surface: impl Fn() -> Surface,
    ) {
        match self.answer.borrow_mut().meet(piece, mover, frame, &surface) {
            Limit::Fraction(fraction) => self.fraction.set(fraction),
            Limit::Radius(radius) => self.radius.set(radius),
        }
    }
}

impl<const D: usize> Keep<D> for NearSearch<'_, D> {
    fn meet(
        &mut self,
        piece: &dyn Piece<D>,
        mover: &Mover<D>,
        frame: Option<&Frame<D>>,
        surface: &dyn Fn() -> Surface,
    ) -> Limit {
        let gap = piece.gap(mover);
        if gap.distance <= mover.radius {
            self.offer(frame.map_or(gap, |frame| frame.turn_gap(gap)), surface());
        }
        Limit::Radius(self.limit)
    }
}

impl<const D: usize> Keep<D> for Found<'_, D> {
    fn meet(
        &mut self,
        piece: &dyn Piece<D>,
        mover: &Mover<D>,
        frame: Option<&Frame<D>>,
        surface: &dyn Fn() -> Surface,
    ) -> Limit {
        let cast = self.cast;
        let turned = |touch: Touch<D>| frame.map_or(touch, |frame| frame.turn_touch(touch));
        if cast.is_ray() {
            let entry = piece.ray(mover.start, mover.end);
            let exit = self.wants_exit(entry.is_some()).then(|| piece.exit(mover.start, mover.end));
            for touch in entry.into_iter().chain(exit.flatten()) {
                self.offer(turned(touch), surface());
            }
        } else if let Some(touch) = piece.sweep(mover) {
            let is_stopped = |radius| piece.sweep(&Mover { radius, ..*mover }).is_some();
            self.offer_sweep(turned(touch), is_stopped, surface);
        }
        Limit::Fraction(self.limit)
    }
}

impl<const D: usize> fmt::Debug for Query<'_, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Query").field("cast", self.cast).finish_non_exhaustive()
    }
}
