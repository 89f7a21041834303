//! Putting objects somewhere else: at once, or in the course of a tick.

use super::{Slot, StaticWorld};
use crate::world::past::Move;
use crate::world::{Edit, ObjectId, RigidMotion, ShapePose, WorldError};
use springald_math::internal::convert;
use springald_math::{Aabb, Digest};

/// A mover that has stood still for this many ticks is filed as a still object again.
const RESTING_TICKS: u32 = 120;

/// How many movers are looked at for that in one tick.
const REVIEWS: usize = 16;

/// Stands for the end of a tick in the journal, where other edits start with their slot.
const END_OF_TICK: u32 = u32::MAX;

/// The objects that move, or lately have.
#[derive(Debug, Default)]
pub(super) struct Movers<const D: usize> {
    /// This tick's, in no order.
    pub(super) moves: Vec<Move<D>>,
    /// The slots whose `moved_at` is set, and the place of the next to be reviewed.
    lately: Vec<u32>,
    next_review: usize,
    ticks: u32,
}

impl<const D: usize> Movers<D> {
    /// The slots that may have room reserved.
    pub(super) fn lately(&self) -> impl Iterator<Item = u32> {
        self.lately.iter().copied()
    }

    /// `slot`'s move in this tick.
    #[inline(always)]
    pub(super) fn of(&self, slot: &Slot<D>) -> Option<&Move<D>> {
        self.moves.get(slot.mover? as usize)
    }
}

impl<const D: usize> Clone for Movers<D> {
    springald_math::clone_fields!(moves, lately, next_review, ticks);
}

impl<const D: usize> StaticWorld<D> {
    /// Says where an object will be at the end of this tick, which lasts `dt` seconds.
    ///
    /// Its origin goes straight there while it turns the shorter way, so model a door with its hinge at the origin.
    /// Simulations that are then stepped are swept against it. Call [`end_tick`](Self::end_tick) when they all have
    /// been. A second call in one tick takes the place of the first.
    ///
    /// ```
    /// use springald_physics::world::{Cast, Shape, ShapePose, StaticWorld, World};
    ///
    /// let mut world = StaticWorld::new();
    /// let lift = world.insert(Shape::cuboid([0.0, -0.1, 0.0], [1.0, 0.1, 1.0]))?;
    /// world.move_to(lift, ShapePose::at([0.0, 1.0, 0.0]), 0.5)?;
    ///
    /// let fly = [0.0, 0.25, 0.0];
    /// let hit = world.cast(&Cast::ray(fly, fly).during(0.0, 1.0)).unwrap();
    /// assert_eq!((hit.fraction, hit.surface_velocity.y), (0.25, 2.0));
    /// world.end_tick();
    /// # Ok::<(), springald_physics::world::WorldError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A number out of range, another scale than the object's, or an `id` that names nothing.
    #[doc(alias = "MoveKinematic", alias = "MovePosition", alias = "set_next_kinematic_position")]
    pub fn move_to(&mut self, id: ObjectId, pose: ShapePose<D>, dt: f32) -> Result<(), WorldError> {
        let start = self.get(id).ok_or(WorldError::NoSuchObject(id))?.pose;
        self.begin(id, RigidMotion::between(&start, &pose), pose, dt)
    }

    /// As [`move_to`](Self::move_to), by a [`RigidMotion`]: for a turn about any pivot, or of over half a circle.
    ///
    /// # Errors
    ///
    /// A number out of range, or an `id` that names nothing.
    pub fn move_by(
        &mut self,
        id: ObjectId,
        motion: RigidMotion<D>,
        dt: f32,
    ) -> Result<(), WorldError> {
        let start = self.get(id).ok_or(WorldError::NoSuchObject(id))?.pose;
        motion.validate()?;
        self.move_about(id, motion, start.moved(&motion, 1.0), dt)
    }

    /// Moves an object to `end`, turning as `motion` does and about its pivot.
    pub(crate) fn move_about(
        &mut self,
        id: ObjectId,
        motion: RigidMotion<D>,
        end: ShapePose<D>,
        dt: f32,
    ) -> Result<(), WorldError> {
        let start = self.get(id).ok_or(WorldError::NoSuchObject(id))?.pose;
        // Far out a position is rounded by more than a skin. The shift takes that up, so that the way there is smooth.
        let rounding = convert(end.position) - motion.carry(convert(start.position), [0.0, 1.0]);
        let motion = motion.with_shift(motion.shift + convert(rounding));
        self.begin(id, motion, end, dt)
    }

    /// Puts an object somewhere else at once, in place of any move in this tick. It pushes nothing on the way.
    ///
    /// # Errors
    ///
    /// A number out of range, or an `id` that names nothing.
    #[doc(alias = "teleport", alias = "set_position")]
    pub fn set_pose(&mut self, id: ObjectId, pose: ShapePose<D>) -> Result<(), WorldError> {
        self.get(id).ok_or(WorldError::NoSuchObject(id))?;
        pose.validate()?;
        self.edit(id.index(), |object| object.iter_mut().for_each(|object| object.pose = pose));
        Ok(())
    }

    /// Ends the tick: each object that moved now stands where it was going, until it is moved again.
    pub fn end_tick(&mut self) {
        if !self.movers.moves.is_empty() {
            self.journal.record(END_OF_TICK, Edit::none(), self.slots.len());
        }
        for Move { object, end, .. } in self.movers.moves.drain(..) {
            let slot = &mut self.slots[object.index() as usize];
            slot.mover = None;
            slot.object.iter_mut().for_each(|object| object.pose = end);
        }
        self.movers.ticks = self.movers.ticks.wrapping_add(1);
        for _ in 0..REVIEWS.min(self.movers.lately.len()) {
            self.review();
        }
    }

    /// Takes on a move of `id`.
    pub(super) fn begin(
        &mut self,
        id: ObjectId,
        motion: RigidMotion<D>,
        end: ShapePose<D>,
        dt: f32,
    ) -> Result<(), WorldError> {
        let index = id.index();
        let object = self.get(id).ok_or(WorldError::NoSuchObject(id))?;
        let mut step =
            Move { object: id, start: object.pose, motion, end, dt, bounds: Aabb::empty() };
        step.validate()?;
        if motion.is_none() && end == object.pose {
            if self.stop(index) {
                self.journal.record(index, Edit::none(), self.slots.len());
            }
            return Ok(());
        }

        step.bounds = object.swept_bounds(&motion, &end);
        let slot = &mut self.slots[index as usize];
        match slot.mover {
            Some(place) => self.movers.moves[place as usize] = step,
            None => {
                slot.mover = Some(self.movers.moves.len() as u32);
                self.movers.moves.push(step);
            }
        }
        if slot.moved_at.replace(self.movers.ticks).is_none() {
            self.movers.lately.push(index);
        }
        slot.is_plain = false;
        let added = self.broad_phase.reserve(index, &step.bounds, motion.shift);
        // Two sums, which the processor works out side by side.
        let what = ((id, dt, motion).checksum(), end.checksum());
        self.journal.record(what, Edit { added, disturbed: step.bounds }, self.slots.len());
        Ok(())
    }

    /// Drops a slot's move. False if it had none.
    pub(super) fn stop(&mut self, index: u32) -> bool {
        let Some(place) = self.slots[index as usize].mover.take() else { return false };
        self.movers.moves.swap_remove(place as usize);
        if let Some(other) = self.movers.moves.get(place as usize) {
            self.slots[other.object.index() as usize].mover = Some(place);
        }
        true
    }

    /// Gives up the room of the next mover in turn, if that has come to rest.
    fn review(&mut self) {
        let Movers { lately, next_review, ticks, .. } = &mut self.movers;
        let place = *next_review % lately.len();
        let index = lately[place];
        let slot = &mut self.slots[index as usize];
        *next_review = place + 1;
        if slot.moved_at.is_some_and(|moved_at| ticks.wrapping_sub(moved_at) <= RESTING_TICKS) {
            return;
        }
        lately.swap_remove(place);
        slot.moved_at = None;
        if self.broad_phase.reserved(index).is_some() {
            slot.is_plain = slot.object.as_ref().is_some_and(|object| object.is_plain());
            self.broad_phase.place(index, slot.bounds());
            // No answer changes, but worlds of one revision must have the same rooms.
            self.journal.record(index, Edit::none(), self.slots.len());
        }
    }
}
