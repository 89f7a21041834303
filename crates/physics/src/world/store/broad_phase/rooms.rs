//! How much room a mover reserves. A larger room lasts longer, but more queries enter it in vain.

use crate::world::tree::exposure;
use springald_math::{Aabb, SVector};

/// A room reaches ahead by the mover's own size, but for no fewer ticks than the first, and no more than the second.
const TICKS_AHEAD: [f32; 2] = [4.0, 32.0];

/// A turn or a change of pace moves a wall of the room out by at most this fraction of the mover's size.
const MOST_SWELL: f32 = 0.25;

/// A mover that comes back keeps all of its beat, if that has at most this many times its own area.
const LARGEST_BEAT: f32 = 16.0;

/// The number of a slot that has no [`Mover`].
const NONE: u32 = u32::MAX;

/// The room of each mover.
#[derive(Debug, Default)]
pub(super) struct Rooms<const D: usize> {
    /// By slot: its place among the `movers`, or [`NONE`].
    numbers: Vec<u32>,
    movers: Vec<Mover<D>>,
}

impl<const D: usize> Clone for Rooms<D> {
    springald_math::clone_fields!(numbers, movers);
}

impl<const D: usize> Rooms<D> {
    #[inline(always)]
    fn number(&self, slot: u32) -> usize {
        self.numbers.get(slot as usize).copied().unwrap_or(NONE) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: u32) -> Option<&Aabb<f32, D>> {
        self.movers.get(self.number(slot))?.room.as_ref()
    }

    /// Notes a tick's motion, and gives a new room if that needs one.
    pub(super) fn reserve(
        &mut self,
        slot: u32,
        swept: &Aabb<f32, D>,
        shift: SVector<f32, D>,
    ) -> Option<Aabb<f32, D>> {
        if swept.is_empty() {
            return None;
        }
        if self.number(slot) == NONE as usize {
            self.numbers.resize(self.numbers.len().max(slot as usize + 1), NONE);
            self.numbers[slot as usize] = self.movers.len() as u32;
            self.movers.push(Mover::new(slot));
        }
        let mover = &mut self.movers[self.numbers[slot as usize] as usize];
        let fits = mover.room.is_some_and(|room| holds(&room, swept));
        let room = (!fits).then(|| mover.next_room(swept, shift));
        mover.room = room.or(mover.room);
        mover.last = *swept;
        mover.beat = mover.beat.union(swept);
        mover.travel += shift;
        room
    }

    /// Gives up the room, but remembers the beat: a lift that waits at a floor will go on as before.
    pub(super) fn vacate(&mut self, slot: u32) {
        let number = self.number(slot);
        if let Some(mover) = self.movers.get_mut(number) {
            mover.room = None;
        }
    }

    pub(super) fn forget(&mut self, slot: u32) {
        let number = self.number(slot);
        if let Some(last) = self.movers.last().filter(|_| number != NONE as usize) {
            self.numbers[last.slot as usize] = number as u32;
            self.numbers[slot as usize] = NONE;
            self.movers.swap_remove(number);
        }
    }
}

fn holds<const D: usize>(outer: &Aabb<f32, D>, inner: &Aabb<f32, D>) -> bool {
    outer.contains(inner.min) && outer.contains(inner.max)
}

/// An object that moves, or once did.
#[derive(Clone, Copy, Debug)]
struct Mover<const D: usize> {
    slot: u32,
    room: Option<Aabb<f32, D>>,
    /// What it swept in its last tick.
    last: Aabb<f32, D>,
    /// All that it has swept, since that was last too much to keep.
    beat: Aabb<f32, D>,
    /// The sum of its shifts in that time.
    travel: SVector<f32, D>,
    /// Its greatest area in that time, as it left a room. That of something long changes as it turns.
    area: f32,
    /// Whether it has left a room for somewhere within its beat, other than by tumbling on its way.
    comes_back: bool,
}

impl<const D: usize> Mover<D> {
    fn new(slot: u32) -> Self {
        Self {
            slot,
            room: None,
            last: Aabb::empty(),
            beat: Aabb::empty(),
            travel: SVector::zeros(),
            area: 0.0,
            comes_back: false,
        }
    }

    /// Its whole beat if it goes to and fro, and otherwise just the room ahead.
    fn next_room(&mut self, swept: &Aabb<f32, D>, shift: SVector<f32, D>) -> Aabb<f32, D> {
        let ahead = self.room_ahead(swept, shift);
        let whole = self.beat.union(&ahead);
        self.area = self.area.max(exposure(swept));
        if !(exposure(&whole) <= LARGEST_BEAT * self.area) {
            *self = Self::new(self.slot);
        }
        self.comes_back |= holds(&self.beat, swept) && self.travel.dot(&shift) <= 0.0;
        if !self.comes_back {
            return ahead;
        }
        self.beat = whole;
        whole
    }

    /// Where it will be for some ticks, if each side of its box goes on as it is going.
    fn room_ahead(&self, swept: &Aabb<f32, D>, shift: SVector<f32, D>) -> Aabb<f32, D> {
        let size = swept.size().sum() / D as f32;
        // From ¾ to 1¼, by the golden ratio, so that movers that set off together do not run out of room together.
        let stagger = 0.75 + (self.slot.wrapping_mul(0x9E37_79B9) >> 24) as f32 / 512.0;
        let [fewest, most] = TICKS_AHEAD;
        let ticks = stagger * (size / shift.amax()).min(most).max(fewest);
        let reach = |shift: f32, advance: f32| {
            let advance = if self.last.touches(swept) { advance } else { 0.0 };
            (shift * ticks).max((advance * ticks).min(MOST_SWELL * size)).max(0.0)
        };
        let mut room = *swept;
        for axis in 0..D {
            let below = reach(-shift[axis], self.last.min[axis] - swept.min[axis]);
            let above = reach(shift[axis], swept.max[axis] - self.last.max[axis]);
            room.min[axis] = (swept.min[axis] - below).max(f32::MIN);
            room.max[axis] = (swept.max[axis] + above).min(f32::MAX);
        }
        room
    }
}
