//! The pool: putting rounds in, looking at them, taking them out.

use super::free_box::{NextBox, StepsSaved};
use super::id::RoundId;
use super::ignored::LargeHitboxes;
use super::memories::Memories;
use super::script::is_same_place;
use super::sleep::Sleepers;
use super::storage::{
    Block, CHUNK, Flags, MAX_ROUNDS, Slot, State, Vectors, WIDTH, proximity, set_rare, write,
};
use super::view::RoundView;
use crate::round::{BareRound, Homing, Memory, Round, is_same, validate};
use springald_math::internal::{check, prefetch, rehouse};
use springald_math::{Checksum, Digest, InvalidValue};

/// A pool of [`Round`]s that carry data of type `U`. See the [module](super).
#[doc(alias = "ProjectilePool", alias = "BulletPool", alias = "BulletManager")]
#[derive(Debug)]
pub struct Swarm<const D: usize, U = ()> {
    pub(super) blocks: Vec<Block<D>>,
    pub(super) flags: Vec<Flags>,
    pub(super) slots: Vec<Slot<U>>,
    /// Empty slots; the last is used first. It always has room for them all.
    pub(super) free: Vec<u32>,
    /// By slot, as far as the last that ever held a homing round.
    pub(super) homing: Vec<Option<Homing>>,
    /// Likewise, for proximity fuses.
    pub(super) proximities: Vec<f32>,
    pub(super) memories: Memories,
    /// Counts steps, and wraps. Only differences from it mean anything.
    pub(super) now: u32,

    /// For drawing only. One for each block, once the game has asked for them.
    pub(super) previous_positions: Option<Vec<Vectors<D>>>,

    // The rest only saves time.
    /// The world that the free boxes were found in.
    pub(super) revision: Option<u64>,
    pub(super) lacks_clearance: bool,
    /// One for each chunk.
    pub(super) steps_saved: Vec<StepsSaved>,
    /// With the reach of any fuse.
    pub(super) largest_radius: f32,
    /// How far most steps' boxes reached from their middles, among the hitboxes, in the last step.
    pub(super) reach: f32,
    pub(super) large: LargeHitboxes,
    pub(super) sleepers: Sleepers<D>,
    /// Room for [`retarget`](Self::retarget) to sort the entities that are alive.
    pub(super) alive: Vec<u64>,
}

impl<const D: usize, U> Swarm<D, U> {
    /// The most rounds in flight at once: 16,777,216.
    pub const MAX_ROUNDS: usize = MAX_ROUNDS;

    /// An empty swarm.
    pub fn new() -> Self {
        Self {
            blocks: Vec::new(),
            flags: Vec::new(),
            slots: Vec::new(),
            free: Vec::new(),
            homing: Vec::new(),
            proximities: Vec::new(),
            memories: Memories::new(),
            now: 0,
            previous_positions: None,
            revision: None,
            lacks_clearance: false,
            steps_saved: Vec::new(),
            largest_radius: 0.0,
            reach: 0.0,
            large: LargeHitboxes::default(),
            sleepers: Sleepers::new(),
            alive: Vec::new(),
        }
    }

    /// An empty swarm with room for `rounds` (up to [`MAX_ROUNDS`](Self::MAX_ROUNDS)), so that spawning them allocates nothing.
    pub fn with_capacity(rounds: usize) -> Self {
        let rounds = rounds.min(MAX_ROUNDS);
        let mut swarm = Self::new();
        rehouse(&mut swarm.blocks, rounds.div_ceil(WIDTH));
        swarm.flags.reserve_exact(rounds.div_ceil(WIDTH));
        rehouse(&mut swarm.slots, rounds);
        swarm.free.reserve_exact(rounds);
        swarm.steps_saved.reserve_exact(rounds.div_ceil(CHUNK));
        swarm
    }

    /// How many rounds are in flight.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a round, which makes its first move in the next step.
    ///
    /// # Errors
    ///
    /// A [bad number](Round::validate) in it, or more than [`MAX_ROUNDS`](Self::MAX_ROUNDS).
    // A call would copy the round through memory, at as much cost as all the rest.
    #[inline(always)]
    pub fn spawn(&mut self, round: Round<f32, D, U>) -> Result<RoundId, InvalidValue> {
        let (round, memory) = round.into_parts();
        validate(round.body, [round.radius, round.proximity], round.homing)?;
        let index = match self.free.pop() {
            Some(index) => index as usize,
            None => self.add_slot(0)?,
        };
        // The slots that later spawns will fill are scattered, so they are asked for now.
        if let Some(&later) = self.free.iter().nth_back(8) {
            self.blocks[later as usize / WIDTH].expect_body();
            prefetch(&self.slots[later as usize]);
        }
        Ok(self.fill(index, (round, memory)))
    }

    /// Whether the round is still in flight.
    pub fn contains(&self, id: RoundId) -> bool {
        self.slots
            .get(id.index as usize)
            .is_some_and(|slot| slot.generation == id.generation && slot.data.is_some())
    }

    /// A copy of a round, unless its flight has ended.
    pub fn get(&self, id: RoundId) -> Option<Round<f32, D, U>>
    where
        U: Clone,
    {
        let round = self.round(id)?;
        let data = round.data.clone();
        Some(round.with_data(data))
    }

    /// Changes a round in flight: its velocity, its target, its data. Returns whether it was still there.
    /// For many rounds, [`update_all`](Self::update_all) is far quicker.
    ///
    /// # Errors
    ///
    /// A bad number in the changed round. It is then left as it was.
    pub fn update(
        &mut self,
        id: RoundId,
        change: impl FnOnce(&mut Round<f32, D, U>),
    ) -> Result<bool, InvalidValue>
    where
        U: Clone,
    {
        let Some(mut round) = self.get(id) else { return Ok(false) };
        let old = (round.radius, round.layers, round.is_supported, round.memory.walls.len());
        let body = round.body;
        change(&mut round);
        round.validate()?;
        let stays = is_same_place(&body, &round.body)
            && old == (round.radius, round.layers, round.is_supported, round.memory.walls.len());
        let swerves = !is_same(body.velocity.as_slice(), round.body.velocity.as_slice());

        let index = id.index as usize;
        let lane = index % WIDTH;
        let free_box = self.blocks[index / WIDTH].free_box(lane);
        let next_box = self.slots[index].next_box;
        let Flags { asleep, swerving, .. } = self.flags[index / WIDTH];
        self.flags[index / WIDTH].asleep &= !(1 << lane);
        self.forget(index);
        self.fill(index, round.into_parts());
        // So a round that is steered every tick does not look far ahead every tick.
        self.slots[index].next_box = next_box;
        let flags = &mut self.flags[index / WIDTH];
        flags.swerving = swerving | u8::from(swerves) << lane;
        if stays {
            flags.asleep = asleep;
            self.blocks[index / WIDTH].set_free_box(lane, &free_box);
            self.blocks[index / WIDTH].wake(flags, u8::from(swerves) << lane);
        }
        Ok(true)
    }

    /// Takes a round out, unless its flight has ended.
    pub fn remove(&mut self, id: RoundId) -> Option<Round<f32, D, U>> {
        let round = self.round(id)?.with_data(());
        let index = id.index as usize;
        self.forget(index);
        self.free.push(id.index);
        Some(
            round.with_data(
                self.slots[index].vacate(&mut self.flags[index / WIDTH], index % WIDTH)?,
            ),
        )
    }

    /// Takes out the rounds for which `keep` is false. It sees them by rising id.
    pub fn retain(&mut self, mut keep: impl FnMut(RoundView<'_, D, U>) -> bool) {
        for index in 0..self.slots.len() {
            if let Some(round) = self.view(index)
                && !keep(round)
            {
                self.remove(round.id);
            }
        }
    }

    /// Takes every round out, and keeps the memory.
    pub fn clear(&mut self) {
        self.memories.clear();
        self.free.clear();
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            if slot.data.is_some() {
                slot.vacate(&mut self.flags[index / WIDTH], index % WIDTH);
            }
            slot.has_memory = false;
            self.free.push(index as u32);
        }
    }

    /// The id of whatever is in a slot, or next will be.
    #[inline(always)]
    pub(super) fn id_at(&self, index: usize) -> RoundId {
        RoundId { index: index as u32, generation: self.slots[index].generation }
    }

    /// A round with its data borrowed.
    pub(super) fn round(&self, id: RoundId) -> Option<Round<f32, D, &U>> {
        let mut round = self.round_without_memory(id)?;
        if self.slots[id.index as usize].has_memory {
            self.memories.recall(id.index as usize, &mut round.memory);
        }
        Some(round)
    }

    fn round_without_memory(&self, id: RoundId) -> Option<Round<f32, D, &U>> {
        let index = id.index as usize;
        let slot = self.slots.get(index).filter(|slot| slot.generation == id.generation)?;
        let block = &self.blocks[index / WIDTH];
        let course =
            slot.course(block.body(&block.motion, index), proximity(&self.proximities, index));
        let mut round = Round::from(course.body)
            .with_radius(course.radius)
            .with_proximity(course.proximity)
            .with_lifetime(slot.expires.wrapping_sub(self.now))
            .with_layers(course.layers)
            .with_data(slot.data.as_ref()?);
        round.shooter = course.shooter;
        round.is_supported = course.is_supported;
        round.homing = self.homing.get(index).copied().flatten();
        round.previous_position = self.previous_position(index);
        Some(round)
    }

    /// Drops what the round in a slot remembers, or remembered when it ended.
    #[inline]
    pub(super) fn forget(&mut self, index: usize) {
        if core::mem::take(&mut self.slots[index].has_memory) {
            self.memories.forget(index);
        }
    }

    /// Adds an empty slot that is not on the free list.
    #[inline(never)]
    pub(super) fn add_slot(&mut self, generation: u32) -> Result<usize, InvalidValue> {
        let index = check::count("round count", self.slots.len() + 1, 0..=Self::MAX_ROUNDS)? - 1;
        if index == self.slots.capacity() {
            let rounds = (index + index / 2).next_multiple_of(WIDTH).max(8 * WIDTH);
            rehouse(&mut self.blocks, rounds / WIDTH);
            rehouse(&mut self.slots, rounds);
        }
        if index.is_multiple_of(WIDTH) {
            self.blocks.push(Block::EMPTY);
            self.previous_positions.iter_mut().for_each(|all| all.push([[0.0; WIDTH]; D]));
            self.flags.push(Flags { next_check: self.now.wrapping_sub(1), ..Flags::default() });
        }
        if index.is_multiple_of(CHUNK) {
            self.steps_saved.push(StepsSaved::default());
        }
        self.slots.push(Slot::empty(generation));
        self.free.reserve_exact(self.slots.capacity() - self.free.len());
        Ok(index)
    }

    /// Puts a valid round in a slot.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        index: usize,
        (round, memory): (BareRound<f32, D, U>, Memory),
    ) -> RoundId {
        let id = self.id_at(index);
        let slot = &mut self.slots[index];
        let flags = &mut self.flags[index / WIDTH];
        let lane = index % WIDTH;
        debug_assert!(!slot.has_memory, "the slot's last round has been forgotten");
        self.blocks[index / WIDTH].set_body(lane, &round.body);
        if let Some(previous) = &mut self.previous_positions {
            write(&mut previous[index / WIDTH], lane, round.previous_position);
        }

        let expires = self.now.wrapping_add(round.ticks_remaining);
        slot.expires = expires;
        slot.next_box = NextBox::default();
        slot.radius = round.radius;
        slot.layers = round.layers;
        slot.data = Some(round.data);
        slot.set_shooter(round.shooter);
        slot.is_supported = round.is_supported;

        flags.alive |= 1 << lane;
        flags.swerving &= !(1 << lane);
        let has_homing = round.homing.is_some();
        flags.set_state(
            lane,
            State { has_homing, is_supported: round.is_supported, is_in_wall: false },
        );
        flags.ignored.forget(lane);
        flags.check_by(expires, self.now);
        if round.radius + round.proximity > self.largest_radius {
            self.largest_radius = round.radius + round.proximity;
        }

        set_rare(&mut self.homing, index, round.homing);
        set_rare(&mut self.proximities, index, round.proximity);
        if !memory.is_empty() {
            self.remember(index, memory);
        }
        id
    }

    #[cold]
    fn remember(&mut self, index: usize, memory: Memory) {
        self.slots[index].has_memory = true;
        if !memory.walls.is_empty() {
            self.flags[index / WIDTH]
                .set_state(index % WIDTH, State { is_in_wall: true, ..State::default() });
        }
        self.memories.store(index, self.slots.len(), memory);
    }

    /// Whether the free list, the flags and the memories agree with the slots.
    pub(super) fn is_consistent(&self) -> bool {
        let alive: usize = self.flags.iter().map(|flags| flags.alive.count_ones() as usize).sum();
        let agrees = |(index, slot): (usize, &Slot<U>)| {
            let is_alive = self.flags[index / WIDTH].alive >> (index % WIDTH) & 1 == 1;
            is_alive == slot.data.is_some()
                && slot.has_memory == self.memories.holds(index)
                && (is_alive || !slot.has_memory)
        };
        // A different block each step, so that a debug build keeps its pace.
        let sample = self.now as usize % self.blocks.len().max(1);
        alive == self.len()
            && self.free.capacity() >= self.slots.len()
            && self.blocks.len() == self.slots.len().div_ceil(WIDTH)
            && self.slots.iter().enumerate().skip(sample * WIDTH).take(WIDTH).all(agrees)
    }
}

impl<const D: usize, U> Default for Swarm<D, U> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const D: usize, U: Clone> Clone for Swarm<D, U> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.slots.len());
        copy.clone_from(self);
        copy
    }

    /// Allocates nothing, once this swarm has been as large as `source`.
    fn clone_from(&mut self, source: &Self) {
        let Self {
            blocks,
            flags,
            slots,
            free,
            homing,
            proximities,
            memories,
            now,
            previous_positions,
            revision,
            lacks_clearance,
            steps_saved,
            largest_radius,
            reach,
            large,
            sleepers,
            alive: _,
        } = source;
        self.blocks.clone_from(blocks);
        self.flags.clone_from(flags);
        self.slots.clone_from(slots);
        self.free.clone_from(free);
        self.free.reserve_exact(slots.len() - free.len());
        self.homing.clone_from(homing);
        self.proximities.clone_from(proximities);
        self.memories.clone_from(memories);
        self.previous_positions.clone_from(previous_positions);
        self.steps_saved.clone_from(steps_saved);
        self.now = *now;
        self.revision = *revision;
        self.lacks_clearance = *lacks_clearance;
        self.largest_radius = *largest_radius;
        self.reach = *reach;
        self.large = *large;
        self.sleepers.clone_from(sleepers);
    }
}

impl<const D: usize, U: Digest> Digest for Swarm<D, U> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.free).add(&self.slots.len());
        for id in (0..self.slots.len()).map(|index| self.id_at(index)) {
            sum.add(&id.generation).add(&self.round_without_memory(id));
            if self.slots[id.index as usize].has_memory {
                self.memories.digest(id.index as usize, sum);
            }
        }
    }
}
