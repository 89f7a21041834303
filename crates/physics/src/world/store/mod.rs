//! The static world: its objects, and the tree over them.

#[cfg(feature = "world-3d")]
mod batch;
mod broad_phase;
mod journal;
mod moves;
mod nearby;
mod object;
mod posed;
mod queries;
mod reshape;
mod rewound;
#[cfg(feature = "serde")]
mod snapshot;

pub use object::Object;

use super::{Edit, ObjectId, WorldError};
use broad_phase::BroadPhase;
use journal::Journal;
use moves::Movers;
use springald_math::internal::check;
use springald_math::{Aabb, Checksum, Digest};

/// Level geometry, and the doors and lifts that [move](Self::move_to) in it, in wide SIMD trees. Ask it questions through [`World`](super::World).
///
/// Rays are watertight and sweeps exact, and no answer depends on the order of edits that led here,
/// beyond the ids that they gave out. Each mesh keeps its own tree, so adding or removing a crate
/// never rebuilds the level. A clone shares the meshes.
///
/// Under `serde` it saves its objects, ids and moves, with each shared mesh once, and rebuilds its trees on loading.
///
/// ```
/// use springald_physics::world::{Shape, StaticWorld, World};
///
/// let mut world = StaticWorld::new();
/// world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0]))?;
/// let barrel = world.insert(Shape::capsule([5.0, 0.0, 0.0], [5.0, 1.0, 0.0], 0.5))?;
///
/// let eye = [0.0, 1.0, 0.0];
/// let target = [9.0, 1.0, 0.0];
/// assert_eq!(world.raycast(eye, target).unwrap().surface.object, barrel);
/// world.remove(barrel);
/// assert!(world.line_of_sight(eye, target));
/// # Ok::<(), springald_physics::world::WorldError>(())
/// ```
#[derive(Debug)]
#[doc(alias = "MeshWorld", alias = "CollisionWorld", alias = "ColliderSet", alias = "Bvh")]
pub struct StaticWorld<const D: usize> {
    slots: Vec<Slot<D>>,
    /// Empty slots; the last is used first.
    free: Vec<u32>,
    count: usize,
    broad_phase: BroadPhase<D>,
    movers: Movers<D>,
    journal: Journal<D>,
}

#[derive(Clone, Debug)]
struct Slot<const D: usize> {
    generation: u32,
    object: Option<Object<D>>,
    /// Whether queries can take the shape as it is: it has no pose and no conveyor, and has not lately moved.
    is_plain: bool,
    /// The place of its move, if it has one in this tick.
    mover: Option<u32>,
    /// The last tick in which it had one, if that was lately.
    moved_at: Option<u32>,
}

impl<const D: usize> Slot<D> {
    fn new(generation: u32, object: Option<Object<D>>) -> Self {
        let is_plain = object.as_ref().is_some_and(Object::is_plain);
        Self { generation, object, is_plain, mover: None, moved_at: None }
    }

    fn bounds(&self) -> Aabb<f32, D> {
        self.object.as_ref().map_or_else(Aabb::empty, Object::bounds)
    }
}

impl<const D: usize> StaticWorld<D> {
    /// The most objects in one world: 1,048,576.
    pub const MAX_OBJECTS: usize = 1 << 20;

    /// A world with nothing in it. `D` is 2 with the `world-2d` feature, or 3 with `world-3d`.
    pub fn new() -> Self {
        const {
            let is_enabled =
                (D == 2 && cfg!(feature = "world-2d")) || (D == 3 && cfg!(feature = "world-3d"));
            assert!(
                is_enabled,
                "a `StaticWorld` needs the `world-2d` or `world-3d` feature, to match its dimension"
            );
        }
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            count: 0,
            broad_phase: BroadPhase::default(),
            movers: Movers::default(),
            journal: Journal::starting_at(0),
        }
    }

    /// Adds an [`Object`], or a bare [`Shape`](super::Shape), mesh or heightfield.
    ///
    /// # Errors
    ///
    /// Whatever was wrong with the shape or its pose, or more than [`MAX_OBJECTS`](Self::MAX_OBJECTS).
    pub fn insert(&mut self, object: impl Into<Object<D>>) -> Result<ObjectId, WorldError> {
        let object = Self::admit(object)?;
        let index = match self.free.pop() {
            Some(index) => index,
            None => {
                check::count("object count", self.slots.len() + 1, 0..=Self::MAX_OBJECTS)?;
                self.slots.push(Slot::new(0, None));
                self.slots.len() as u32 - 1
            }
        };
        self.count += 1;
        self.set(index, Some(object));
        Ok(ObjectId::new(index, self.slots[index as usize].generation))
    }

    /// Adds all of `objects`, or none.
    #[cfg(feature = "import")]
    pub(crate) fn insert_all<'a>(
        &mut self,
        objects: impl Iterator<Item = &'a Object<D>> + Clone,
    ) -> Result<Vec<ObjectId>, WorldError> {
        objects.clone().try_for_each(|object| Self::admit(object.clone()).map(drop))?;
        let slots = self.slots.len() - self.free.len() + objects.clone().count();
        check::count("object count", slots, 0..=Self::MAX_OBJECTS)?;
        objects.map(|object| self.insert(object.clone())).collect()
    }

    /// Puts another object in the place of `id`, which goes on naming it. Returns the old one.
    ///
    /// The change is made at once, in place of any move in this tick. A door is swung with [`move_to`](Self::move_to).
    ///
    /// # Errors
    ///
    /// Whatever was wrong with the shape or its pose, or an `id` that names nothing.
    pub fn replace(
        &mut self,
        id: ObjectId,
        object: impl Into<Object<D>>,
    ) -> Result<Object<D>, WorldError> {
        let object = Self::admit(object)?;
        let held = self.get(id).is_some();
        held.then(|| self.set(id.index(), Some(object)))
            .flatten()
            .ok_or(WorldError::NoSuchObject(id))
    }

    /// Takes an object out; `None` if it is already gone.
    pub fn remove(&mut self, id: ObjectId) -> Option<Object<D>> {
        self.get(id)?;
        // A slot that has run out of generations is retired, so that no id comes round again.
        if let Some(generation) = id.generation().checked_add(1) {
            self.slots[id.index() as usize].generation = generation;
            self.free.push(id.index());
        }
        self.count -= 1;
        self.set(id.index(), None)
    }

    /// The object that `id` names, unless it has been removed.
    pub fn get(&self, id: ObjectId) -> Option<&Object<D>> {
        let slot = self.slots.get(id.index() as usize)?;
        slot.object.as_ref().filter(|_| slot.generation == id.generation())
    }

    /// Every object, by rising index.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Object<D>)> {
        let slots = self.slots.iter().zip(0..);
        slots.filter_map(|(slot, index)| {
            Some((ObjectId::new(index, slot.generation), slot.object.as_ref()?))
        })
    }

    /// How many objects it holds.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// A box round everything in it, as the tick starts.
    pub fn bounds(&self) -> Aabb<f32, D> {
        let movers = self.movers.lately().map(|index| self.slots[index as usize].bounds());
        movers.fold(self.broad_phase.still_bounds(), |all, bounds| all.union(&bounds))
    }

    pub(crate) fn admit(object: impl Into<Object<D>>) -> Result<Object<D>, WorldError> {
        let object = object.into();
        object.shape.0.as_ref().map_err(Clone::clone)?;
        object.validate()?;
        Ok(object)
    }

    /// Has `id`'s slot hold an [admitted](Self::admit) `object` under that id, or nothing: for a copy of another world.
    #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
    pub(super) fn put(&mut self, id: ObjectId, object: Option<Object<D>>) {
        let index = id.index() as usize;
        self.slots.resize(self.slots.len().max(index + 1), Slot::new(0, None));
        self.slots[index].generation = id.generation();
        self.count += usize::from(object.is_some());
        let old = self.set(id.index(), object);
        self.count -= usize::from(old.is_some());
    }

    /// Notes that `what` has changed within some `bounds` in the world that this is a copy of.
    #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
    pub(super) fn disturb(&mut self, what: impl Digest, bounds: Aabb<f32, D>) {
        self.journal.record(what, Edit { disturbed: bounds, ..Edit::none() }, self.slots.len());
    }

    /// Swaps a slot's object.
    fn set(&mut self, index: u32, object: Option<Object<D>>) -> Option<Object<D>> {
        self.edit(index, |old| core::mem::replace(old, object))
    }

    /// Lets `change` at a slot's object, and brings the tree and the journal up to date.
    fn edit<R>(&mut self, index: u32, change: impl FnOnce(&mut Option<Object<D>>) -> R) -> R {
        self.stop(index);
        let slots = self.slots.len();
        let slot = &mut self.slots[index as usize];
        let disturbed = slot.bounds();
        let result = change(&mut slot.object);
        slot.is_plain = slot.object.as_ref().is_some_and(Object::is_plain);
        let added = slot.bounds();
        self.journal.record((index, &slot.object), Edit { added, disturbed }, slots);
        self.broad_phase.place(index, added);
        result
    }
}

impl<const D: usize> Default for StaticWorld<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const D: usize> Clone for StaticWorld<D> {
    springald_math::clone_fields!(slots, free, count, broad_phase, movers, journal);
}

impl<const D: usize> Digest for StaticWorld<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.free).add(&self.slots.len());
        for slot in &self.slots {
            sum.add(&slot.generation).add(&slot.object);
            if let Some(step) = self.movers.of(slot) {
                sum.add(step);
            }
        }
    }
}
