//! A copy of an engine's fixed colliders in a world of our own, kept in step with it.
//!
//! The other colliders are *live*. Each has a room, which the copy holds as a solid box, so that no space is proved free
//! there. A query that comes to a room is put to the engine. Both run the same kernels on the same numbers.

use super::query::{Search, describe_contact, describe_hit};
use crate::world::contact::buried;
use crate::world::tree::BoxTree;
use crate::world::{
    Cast, Contact, Edit, Filter, Hit, Layers, MAX_COORDINATE, Material, Object, ObjectId, Probe,
    RigidMotion, Shape, ShapePose, StaticWorld, World,
};
use core::any::Any;
use springald_math::internal::magnitude;
use springald_math::{Aabb, SVector};

/// A fixed collider whose shape or place has changed is live until it has been left alone for this many ticks.
const SETTLING_TICKS: u32 = 120;

/// A room reaches beyond its collider by this fraction of that's size, and ahead by as far as it goes in so many ticks.
const SLACK: f32 = 0.25;
const TICKS_AHEAD: f32 = 30.0;

/// One of an engine's colliders, as a mirror sees it.
pub trait Reflection<const D: usize> {
    /// What is quick to find, and changes whenever any answer about it might.
    fn state(&self) -> ColliderState<D>;

    /// A box round it.
    fn bounds(&self) -> Aabb<f32, D>;

    /// A copy, on which queries give the same bits.
    fn copy(&self) -> Object<D>;

    /// A share in its shape. While that is held, the engine cannot edit the shape in place, nor put another at its address.
    fn share_shape(&self) -> Box<dyn Any + Send + Sync>;
}

/// See [`Reflection::state`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "not public API")]
pub struct ColliderState<const D: usize> {
    pub id: ObjectId,
    pub layers: Layers,
    /// That of its first part.
    pub material: Material,
    pub shape_address: usize,
    pub position: [f32; D],
    /// In any form.
    pub rotation: [f32; 4],
    /// Whether it has no body that can move.
    pub is_fixed: bool,
}

/// Gives an engine's colliders the speed of a [`StaticWorld`], with the same hits.
///
/// Keep one, and once a tick, after the engine's step, [`update`](Self::update) it with the colliders. It copies those
/// that are fixed, and follows every change. Rounds are then not cast in free space, nor while they lie at rest. It only
/// saves time, so it need not be saved or rolled back.
///
/// ```
/// # #[cfg(feature = "rapier3d-036")] {
/// use rapier3d::prelude::*;
/// use springald_physics::world::{Mirror, World};
///
/// let mut physics = PhysicsWorld::new();
/// physics.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0), None);
/// let mut mirror = Mirror::new();
///
/// physics.step();
/// let world = mirror.update(&physics);
/// assert_eq!(world.raycast([0.0, 9.0, 0.0], [0.0; 3]), physics.raycast([0.0, 9.0, 0.0], [0.0; 3]));
/// # }
/// ```
#[derive(Default)]
pub struct Mirror<const D: usize> {
    copy: StaticWorld<D>,
    /// By the index of its id.
    colliders: Vec<Option<Known<D>>>,
    /// The indices of those that there are.
    present: Vec<u32>,
    /// The live colliders, the room of each, and a tree over the rooms.
    live: Vec<(ObjectId, Layers)>,
    rooms: Vec<Aabb<f32, D>>,
    tree: BoxTree<D>,
    /// Whether a collider's index is beyond the copy's, so that everything is left to the engine.
    is_overflowing: bool,
    tick: u32,
}

struct Known<const D: usize> {
    state: ColliderState<D>,
    velocity: Option<RigidMotion<D>>,
    _shape: Box<dyn Any + Send + Sync>,
    /// `None` if it is copied.
    room: Option<Aabb<f32, D>>,
    /// The last tick in which it was there.
    seen: u32,
    /// How many more it must be left alone before it is copied.
    settling: u32,
}

/// An engine's colliders, seen in a [`Mirror`]: a [`World`] for one tick.
pub struct Mirrored<'a, S: ?Sized, const D: usize> {
    mirror: &'a Mirror<D>,
    engine: &'a S,
}

impl<const D: usize> Mirror<D> {
    /// One that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Brings itself up to date with `colliders`, and gives them as a world. They may be rapier's `PhysicsWorld` or
    /// `QueryPipeline`, or the `Colliders` of either engine with any filter and materials.
    ///
    /// It looks at every collider, for some nanoseconds each. A new mesh costs as much as building a `Mesh`.
    #[doc(alias = "sync")]
    pub fn update<'a, S: Search<D> + World<D>>(
        &'a mut self,
        colliders: &'a S,
    ) -> Mirrored<'a, S, D> {
        self.take_in_all(colliders);
        Mirrored { mirror: self, engine: colliders }
    }

    fn take_in_all(&mut self, engine: &dyn Search<D>) {
        self.tick = self.tick.wrapping_add(1);
        self.live.clear();
        self.rooms.clear();
        self.is_overflowing = false;
        let mut count = 0;
        engine.reflect(&mut |collider| count += usize::from(self.take_in(collider, engine)));
        if count < self.present.len() {
            self.present.retain(|&index| {
                let known = &mut self.colliders[index as usize];
                let gone = known.take_if(|known| known.seen != self.tick);
                gone.inspect(|gone| self.copy.put(gone.state.id, None)).is_none()
            });
        }
        self.tree.update(&self.rooms);
    }

    /// False if there is no room for it.
    fn take_in(&mut self, collider: &dyn Reflection<D>, engine: &dyn Search<D>) -> bool {
        let state = collider.state();
        let index = state.id.index() as usize;
        if index >= StaticWorld::<D>::MAX_OBJECTS {
            self.is_overflowing = true;
            return false;
        } else if index >= self.colliders.len() {
            self.colliders.resize_with(index + 1, || None);
        }
        let velocity = if state.is_fixed { None } else { engine.velocity(state.id) };
        let place = &mut self.colliders[index];
        if place.is_none() {
            self.present.push(index as u32);
        }
        let known = match place {
            Some(known) if known.state.id == state.id => {
                if known.state != state || known.velocity != velocity {
                    known.change(collider, velocity, &mut self.copy);
                } else if known.settling > 0 && state.is_fixed {
                    known.settling -= 1;
                    if known.settling == 0 {
                        known.settle(collider, &mut self.copy);
                    }
                }
                known
            }
            _ => {
                let _shape = collider.share_shape();
                let known = place.insert(Known {
                    state,
                    velocity,
                    _shape,
                    room: None,
                    seen: 0,
                    settling: 0,
                });
                known.settle(collider, &mut self.copy);
                known
            }
        };
        known.seen = self.tick;
        if let Some(room) = known.room.filter(|room| !room.is_empty()) {
            self.live.push((state.id, state.layers));
            self.rooms.push(room);
        }
        true
    }
}

impl<const D: usize> Known<D> {
    /// Copies it, if it is fixed and can be copied.
    fn settle(&mut self, collider: &dyn Reflection<D>, copy: &mut StaticWorld<D>) {
        let ColliderState { id, layers, material, is_fixed, .. } = self.state;
        let object = is_fixed.then(|| collider.copy().with_layers(layers).with_material(material));
        match object.and_then(|object| StaticWorld::admit(object).ok()) {
            Some(object) => {
                self.room = None;
                copy.put(id, Some(object));
            }
            None => self.reserve(collider.bounds(), SVector::zeros(), copy),
        }
    }

    fn change(
        &mut self,
        collider: &dyn Reflection<D>,
        velocity: Option<RigidMotion<D>>,
        copy: &mut StaticWorld<D>,
    ) {
        let state = collider.state();
        let old = core::mem::replace(&mut self.state, state);
        self.velocity = velocity;
        self.settling = SETTLING_TICKS;
        if state.shape_address != old.shape_address {
            self._shape = collider.share_shape();
        }
        let bounds = collider.bounds();
        match self.room {
            Some(room) if old.layers == state.layers && holds(&room, &bounds) => {
                let what = (
                    (state.id, state.material),
                    state.position,
                    state.rotation,
                    state.shape_address,
                );
                copy.disturb((what, velocity), room);
            }
            _ => self.reserve(
                bounds,
                SVector::from(state.position) - SVector::from(old.position),
                copy,
            ),
        }
    }

    /// Gives it a room round `bounds`, which have just come by `shift`.
    fn reserve(&mut self, bounds: Aabb<f32, D>, shift: SVector<f32, D>, copy: &mut StaticWorld<D>) {
        let everywhere = Aabb::around([0.0; D], [MAX_COORDINATE; D]);
        let size = bounds.size().norm();
        // What has been put somewhere else at once is not expected to go on.
        let ahead = if shift.norm() < size { shift * TICKS_AHEAD } else { SVector::zeros() };
        let room = bounds.union(&Aabb::new(bounds.min + ahead, bounds.max + ahead));
        let room = room.grow([SLACK * bounds.size().min() + 8.0 * rounding(&room); D]);
        let is_sound = everywhere.contains(room.min) && everywhere.contains(room.max);
        let is_nowhere =
            self.state.position.iter().chain(&self.state.rotation).any(|it| !it.is_finite());
        let room = if is_nowhere {
            Aabb::empty()
        } else if is_sound {
            room
        } else {
            everywhere
        };
        self.room = Some(room);
        // A little smaller, so that whatever meets it has surely come to the room.
        let half_extents = (room.size() * 0.5).add_scalar(-rounding(&room));
        let solid =
            Object::new(Shape::cuboid(room.center(), half_extents)).with_layers(self.state.layers);
        copy.put(self.state.id, StaticWorld::admit(solid).ok());
    }
}

/// Covers the rounding of a box, by the engine or by us.
fn rounding<const D: usize>(bounds: &Aabb<f32, D>) -> f32 {
    16.0 * f32::EPSILON * magnitude(bounds)
}

/// Whether `bounds` are well within the solid that stands for `room`.
fn holds<const D: usize>(room: &Aabb<f32, D>, bounds: &Aabb<f32, D>) -> bool {
    let inner = room.grow([-3.0 * rounding(room); D]);
    inner.contains(bounds.min) && inner.contains(bounds.max)
}

impl<const D: usize> Mirror<D> {
    fn admits(&self, live: usize, filter: Filter) -> bool {
        let (id, layers) = self.live[live];
        filter.admits(id, layers)
    }

    /// Whether something within `bounds` may see a live collider.
    fn has_live_within(&self, bounds: &Aabb<f32, D>, filter: Filter) -> bool {
        self.is_overflowing || self.tree.any_touching(bounds, &mut |live| self.admits(live, filter))
    }

    /// Whether `cast` may, by the fraction `limit`.
    fn has_live_along(&self, cast: &Cast<D>, limit: f32) -> bool {
        let mut is_found = self.is_overflowing;
        if !self.live.is_empty() && cast.is_valid() {
            self.tree.visit_along(cast, limit, &mut |live| {
                is_found |= self.admits(live, cast.filter);
                if is_found { -1.0 } else { limit }
            });
        }
        is_found
    }

    /// Whether a live collider may have a say in which face lies open at `hit`.
    fn has_live_beside(&self, cast: &Cast<D>, hit: &Hit<D>) -> bool {
        !self.live.is_empty() && self.has_live_within(&buried::surroundings(hit), cast.filter)
    }
}

impl<S: Search<D> + World<D>, const D: usize> Mirrored<'_, S, D> {
    /// The colliders themselves.
    pub fn colliders(&self) -> &S {
        self.engine
    }

    /// The answer to `cast`, given the copy's.
    #[inline]
    fn settle(&self, cast: &Cast<D>, hit: &mut Option<Hit<D>>) {
        let mirror = self.mirror;
        let limit = hit.as_ref().map_or(1.0, |hit| hit.fraction);
        if mirror.has_live_along(cast, limit)
            || hit.as_ref().is_some_and(|hit| mirror.has_live_beside(cast, hit))
        {
            *hit = self.engine.cast(cast);
        } else if let Some(hit) = hit {
            self.describe(hit);
        }
    }

    fn describe(&self, hit: &mut Hit<D>) {
        hit.surface.material = self.engine.material(hit.surface.object, hit.surface.part);
        describe_hit(self.engine, hit);
    }

    fn describe_contact(&self, contact: &mut Contact<D>) {
        contact.surface.material =
            self.engine.material(contact.surface.object, contact.surface.part);
        describe_contact(self.engine, contact);
    }
}

impl<S: Search<D> + World<D>, const D: usize> World<D> for Mirrored<'_, S, D>
where
    StaticWorld<D>: World<D>,
{
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        let mut hit = self.mirror.copy.cast(cast);
        self.settle(cast, &mut hit);
        hit
    }

    fn cast_batch(&self, casts: &[Cast<D>], hits: &mut Vec<Option<Hit<D>>>) {
        self.mirror.copy.cast_batch(casts, hits);
        casts.iter().zip(hits).for_each(|(cast, hit)| self.settle(cast, hit));
    }

    fn is_blocked(&self, cast: &Cast<D>) -> bool {
        match self.mirror.has_live_along(cast, 1.0) {
            true => self.engine.is_blocked(cast),
            false => self.mirror.copy.is_blocked(cast),
        }
    }

    fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        if !self.mirror.has_live_along(cast, 1.0) {
            self.mirror.copy.cast_all(cast, hits);
            if !hits.iter().any(|hit| self.mirror.has_live_beside(cast, hit)) {
                return hits.iter_mut().for_each(|hit| self.describe(hit));
            }
        }
        self.engine.cast_all(cast, hits);
    }

    fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        if self.mirror.has_live_within(&probe.at_rest().bounds(), probe.filter) {
            return self.engine.overlap(probe, contacts);
        }
        self.mirror.copy.overlap(probe, contacts);
        contacts.iter_mut().for_each(|contact| self.describe_contact(contact));
    }

    fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        if self.mirror.has_live_within(&probe.at_rest().bounds(), probe.filter) {
            return self.engine.closest(probe);
        }
        let mut contact = self.mirror.copy.closest(probe)?;
        self.describe_contact(&mut contact);
        Some(contact)
    }

    fn pose_of(&self, object: ObjectId) -> Option<ShapePose<D>> {
        self.engine.pose_of(object)
    }

    fn revision(&self) -> Option<u64> {
        self.mirror.copy.revision().filter(|_| !self.mirror.is_overflowing)
    }

    fn added_since(&self, revision: u64) -> Option<Aabb<f32, D>> {
        self.revision().and(self.mirror.copy.added_since(revision))
    }

    fn visit_edits_since(&self, revision: u64, visit: &mut dyn FnMut(&Edit<D>)) -> bool {
        !self.mirror.is_overflowing && self.mirror.copy.visit_edits_since(revision, visit)
    }

    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>, layers: Layers) -> f32 {
        if self.mirror.is_overflowing { 0.0 } else { self.mirror.copy.clearance(from, to, layers) }
    }

    fn clearance_batch(&self, questions: &[([Aabb<f32, D>; 2], Layers)], fractions: &mut Vec<f32>) {
        self.mirror.copy.clearance_batch(questions, fractions);
        if self.mirror.is_overflowing {
            fractions.fill(0.0);
        }
    }
}

impl<const D: usize> core::fmt::Debug for Mirror<D> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut out = out.debug_struct("Mirror");
        out.field("colliders", &self.present.len())
            .field("live", &self.live.len())
            .finish_non_exhaustive()
    }
}

impl<S: ?Sized, const D: usize> core::fmt::Debug for Mirrored<'_, S, D> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_tuple("Mirrored").field(self.mirror).finish()
    }
}
