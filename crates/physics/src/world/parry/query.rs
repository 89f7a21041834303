//! One question to an engine's colliders, and its answer so far.

use super::scope::Scope;
use super::{OUT_OF_REACH, Visitor};
use crate::world::contact::convex::{Exact, Frame, Mover, Piece, Touch};
use crate::world::contact::is_graze;
use crate::world::search::{Finder, Found, NearSearch, Want};
use crate::world::{Cast, Contact, Hit, Layers, ObjectId, Probe, RigidMotion, ShapePose, Surface};
use springald_math::SVector;
use springald_math::internal::{convert, finite_or_zero};
use std::cell::{Cell, RefCell};
use std::fmt;

/// The static world's own keepers of answers, so that ties break as they do there.
enum Answer<'a, const D: usize> {
    Hits(Found<'a, D>),
    Contacts(NearSearch<'a, D>),
}

/// A cast or probe under way. Shared references change it, as parry's traversal takes `Fn` closures.
pub struct Query<'a, const D: usize> {
    /// A probe is the cast that goes nowhere.
    pub(super) cast: Cast<D>,
    /// Nothing past this fraction, or further than this radius, can change the answer.
    pub(super) fraction: Cell<f64>,
    pub(super) radius: Cell<f64>,
    answer: RefCell<Answer<'a, D>>,
}

/// An engine's colliders, which can show a query all the pieces that it might touch.
pub trait Search<const D: usize> {
    /// Passes each collider that the query [admits](Query::admits) and may [reach](Query::reach) to `search_collider`.
    fn search(&self, query: &Query<'_, D>);

    /// Where a collider stands, if it is still there.
    fn pose(&self, object: ObjectId) -> Option<ShapePose<D>>;

    /// The motion in one second of a collider's body, about its centre of mass; `None` if it has no body that moves.
    fn velocity(&self, object: ObjectId) -> Option<RigidMotion<D>>;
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
fn describe_hit<const D: usize>(world: &dyn Search<D>, hit: &mut Hit<D>) {
    if let Some(pose) = world.pose(hit.surface.object) {
        hit.local_point = pose.to_local(hit.point);
    }
    hit.surface_velocity = velocity_at(world, hit.surface, hit.point);
}

fn describe_contact<const D: usize>(world: &dyn Search<D>, contact: &mut Contact<D>) {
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
        let search = Answer::Contacts(NearSearch::new(probe, all));
        let Answer::Contacts(near) = Self::ask(world, probe.at_rest(), search) else { return None };
        let mut contact = near.nearest?;
        describe_contact(world, &mut contact);
        Some(contact)
    }

    /// The first hit, if that is what is wanted.
    fn find(world: &dyn Search<D>, cast: &'a Cast<D>, want: Want<'a, D>) -> Option<Hit<D>> {
        match Self::ask(world, *cast, Answer::Hits(Found::new(cast, want))) {
            Answer::Hits(mut found) => {
                found.finish(&|ray, retries| Query::find(world, ray, Want::First { retries }))
            }
            Answer::Contacts(_) => None,
        }
    }

    fn ask(world: &dyn Search<D>, cast: Cast<D>, answer: Answer<'a, D>) -> Answer<'a, D> {
        let fraction = Cell::new(1.0);
        let radius = Cell::new(cast.radius.into());
        let query = Self { cast, fraction, radius, answer: answer.into() };
        if cast.is_valid() {
            world.search(&query);
        }
        query.answer.into_inner()
    }

    /// Whether the query's filter lets it see `object`, which is on `layers`.
    pub fn admits(&self, object: ObjectId, layers: Layers) -> bool {
        self.cast.filter.admits(object, layers)
    }

    /// A test for an engine's tree: how late to search the box between two corners, or `None` if
    /// nothing in it can change the answer as it then stands.
    pub fn reach(&self) -> impl Fn([f32; D], [f32; D]) -> Option<f32> {
        let scope = self.whole();
        let exact = |corner: [f32; D]| Exact::from(corner.map(f64::from));
        move |a, b| Some(scope.cost(exact(a), exact(b))).filter(|&cost| cost < OUT_OF_REACH)
    }

    /// The scope for a tree over colliders, which meets no piece itself.
    pub(crate) fn whole(&self) -> impl Visitor<D> {
        Scope::new(self, &|_| Surface::default())
    }

    /// Takes on a piece. It and `mover` are in the coordinates of `frame`.
    pub(super) fn meet(
        &self,
        piece: &dyn Piece<D>,
        mover: &Mover<D>,
        frame: &Frame<D>,
        surface: impl Fn() -> Surface,
    ) {
        match &mut *self.answer.borrow_mut() {
            Answer::Contacts(near) => {
                let gap = piece.gap(mover);
                if gap.distance <= mover.radius {
                    near.offer(frame.turn_gap(gap), surface());
                    self.radius.set(near.limit.into());
                }
            }
            Answer::Hits(found) => {
                let touches = if self.cast.is_ray() {
                    let exit = self.cast.exits.then(|| piece.exit(mover.start, mover.end));
                    [piece.ray(mover.start, mover.end), exit.flatten()]
                } else {
                    let is_stopped = |radius| piece.sweep(&Mover { radius, ..*mover }).is_some();
                    let slides = |touch: &Touch<D>| {
                        let motion = Mover::new(&self.cast).motion();
                        is_graze(&self.cast, motion, &frame.turn_touch(*touch), is_stopped)
                    };
                    [piece.sweep(mover).filter(|touch| !slides(touch)), None]
                };
                for touch in touches.into_iter().flatten() {
                    if touch.fraction <= self.fraction.get() {
                        found.offer(frame.turn_touch(touch), surface());
                        self.fraction.set(found.limit.into());
                    }
                }
            }
        }
    }
}

impl<const D: usize> fmt::Debug for Query<'_, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Query").field("cast", &self.cast).finish_non_exhaustive()
    }
}
