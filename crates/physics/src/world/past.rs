//! What a world's objects did in earlier ticks: how a history rewinds doors and lifts.
//!
//! Only moves are recorded. An object that did not move in a tick stood where its next move began or, if it has made
//! none, where it stands now.

use super::tree::BoxTree;
use super::{ObjectId, RigidMotion, ShapePose, World};
use springald_math::{Aabb, Checksum, Digest};

/// What an object does in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move<const D: usize> {
    pub(crate) object: ObjectId,
    pub(crate) start: ShapePose<D>,
    pub(crate) motion: RigidMotion<D>,
    pub(crate) end: ShapePose<D>,
    /// The tick's length, in seconds.
    pub(crate) dt: f32,
    /// Round everywhere that it goes.
    pub(crate) bounds: Aabb<f32, D>,
}

springald_math::versioned!(Move<const D> as "PastMove" { object, start, motion, end, dt, bounds }, Self::validate);

#[cfg(any(feature = "serde", feature = "world-2d", feature = "world-3d"))]
impl<const D: usize> Move<D> {
    pub(crate) fn validate(&self) -> Result<(), springald_math::InvalidValue> {
        use springald_math::{Expected, InvalidValue};

        self.end.validate().and(self.motion.validate())?;
        super::limits::duration(self.dt)?;
        if self.end.scale != self.start.scale {
            let expected = Expected::Other("the object's own: only `set_pose` changes it");
            return Err(InvalidValue::new("scale", self.end.scale.into(), expected));
        }
        Ok(())
    }
}

impl<const D: usize> Digest for Move<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.object).add(&self.motion).add(&self.end).add(&self.dt);
    }
}

/// One tick's moves.
#[derive(Debug, Default)]
pub struct Moves<const D: usize> {
    /// By rising object.
    list: Vec<Move<D>>,
    boxes: Vec<Aabb<f32, D>>,
    tree: BoxTree<D>,
    /// The places of those whose object did not move in the tick before.
    starters: Vec<u32>,
}

impl<const D: usize> Moves<D> {
    /// Replaces them with those of `world`'s tick, which comes after `previous`.
    pub fn record(&mut self, world: &dyn World<D>, previous: &Self) {
        self.list.clear();
        world.visit_moves(&mut |step| self.list.push(*step));
        self.file(previous);
    }

    /// The same, from a snapshot.
    pub fn restore(&mut self, list: &[Move<D>], previous: &Self) {
        list.clone_into(&mut self.list);
        self.file(previous);
    }

    /// By rising object.
    pub fn list(&self) -> &[Move<D>] {
        &self.list
    }

    fn file(&mut self, previous: &Self) {
        self.list.retain(|step| !step.bounds.is_empty());
        self.list.sort_unstable_by_key(|step| step.object);
        self.list.dedup_by_key(|step| step.object);
        self.boxes.clear();
        self.boxes.extend(self.list.iter().map(|step| step.bounds));
        self.tree.clone_from(&previous.tree);
        self.tree.update(&self.boxes);
        self.starters.clear();
        self.starters.reserve(self.list.len());
        let places = (0..).zip(&self.list).filter(|(_, step)| previous.of(step.object).is_none());
        self.starters.extend(places.map(|(place, _)| place));
    }

    pub(crate) fn of(&self, object: ObjectId) -> Option<&Move<D>> {
        Some(&self.list[self.list.binary_search_by_key(&object, |step| step.object).ok()?])
    }

    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    pub(crate) fn visit_touching(&self, bounds: &Aabb<f32, D>, visit: &mut dyn FnMut(&Move<D>)) {
        self.tree.any_touching(bounds, &mut |place| {
            visit(&self.list[place]);
            false
        });
    }

    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    pub(crate) fn starters(&self) -> impl Iterator<Item = &Move<D>> {
        self.starters.iter().map(|&place| &self.list[place as usize])
    }
}

impl<const D: usize> Clone for Moves<D> {
    springald_math::clone_fields!(list, boxes, tree, starters);
}

/// The ticks from an earlier one up to the present.
pub trait Past<const D: usize> {
    /// The moves of the tick that came so many `later`; `None` from the present on.
    fn moves(&self, later: usize) -> Option<&Moves<D>>;

    /// How far through the first of them the rewound tick starts, from 0 up to 1.
    fn fraction(&self) -> f32;
}
