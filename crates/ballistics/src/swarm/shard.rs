//! The slots that one thread steps.

use super::events::{Expiry, ShardEvents};
use super::forces::BlockForces;
use super::free_box::StepsSaved;
use super::id::RoundId;
use super::memories::Memories;
use super::occupancy::Occupancy;
use super::sleep::Sleepers;
use super::stale::Stale;
use super::storage::{Block, Flags, Slot, WIDTH};
use crate::hitbox::HitboxIndex;
use crate::round::{Homing, ImpactRule, OnImpact, Scene, Status, Tick};
use springald_math::internal::lanes::SetBits;
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::World;

/// What every shard of a step reads of the swarm.
pub(super) struct Shared<'a, const D: usize> {
    pub(super) index: &'a HitboxIndex<D>,
    pub(super) occupancy: &'a Occupancy<D>,
    pub(super) homing: &'a [Option<Homing>],
    pub(super) proximities: &'a [f32],
    pub(super) memories: &'a Memories,
    pub(super) can_prove: bool,
    /// Whether straight rounds must look ahead by casting.
    pub(super) lacks_clearance: bool,
    pub(super) stale: Stale<'a, D>,
    pub(super) sleepers: &'a Sleepers<D>,
    /// Whether the sleepers' free steps need not be taken, as nothing that those depend on has changed.
    pub(super) is_undisturbed: bool,
    pub(super) largest_radius: f32,
    pub(super) now: u32,
}

/// A scene without its types. That hides whether it is `Sync`, so each thread makes its own.
pub(super) struct Environment<'a, const D: usize, U> {
    pub(super) tick: Tick<'a, f32, D>,
    pub(super) forces: BlockForces<'a, D>,
    pub(super) rule: &'a dyn ImpactRule<f32, D, U>,
    /// What the rule says, if that is constant.
    pub(super) response: Option<OnImpact>,
}

impl<'a, const D: usize, U> Environment<'a, D, U> {
    #[inline(always)]
    pub(super) fn new<F, W, R>(scene: &'a Scene<'_, f32, D, F, W, R>, time: f32, dt: f32) -> Self
    where
        F: ForceModel<Projectile<f32, D>>,
        W: World<D> + ?Sized,
        R: ImpactRule<f32, D, U>,
    {
        Self {
            tick: scene.tick(time, dt),
            forces: BlockForces::new(scene.pipeline, time),
            rule: &scene.rule,
            response: scene.rule.constant_response(),
        }
    }

    /// The same, with its hitboxes in `index`.
    pub(super) fn indexed(&self, index: &'a HitboxIndex<D>) -> Self {
        Self { tick: Tick { index: Some(index), ..self.tick }, ..*self }
    }
}

/// A run of a swarm's slots, in whole chunks.
pub(super) struct Slots<'a, const D: usize, U> {
    pub(super) first: usize,
    pub(super) blocks: &'a mut [Block<D>],
    pub(super) flags: &'a mut [Flags],
    pub(super) slots: &'a mut [Slot<U>],
    pub(super) steps_saved: &'a mut [StepsSaved],
}

#[cfg(feature = "parallel")]
impl<'a, const D: usize, U: Send> Slots<'a, D, U> {
    /// In runs of so many `chunks`.
    pub(super) fn par_split(
        self,
        chunks: usize,
    ) -> impl rayon::iter::IndexedParallelIterator<Item = Self> {
        use super::storage::CHUNK;
        use rayon::prelude::*;
        let each = chunks * CHUNK;
        let runs = (
            self.blocks.par_chunks_mut(each / WIDTH),
            self.flags.par_chunks_mut(each / WIDTH),
            self.slots.par_chunks_mut(each),
            self.steps_saved.par_chunks_mut(chunks),
        );
        runs.into_par_iter().enumerate().map(move |(run, (blocks, flags, slots, steps_saved))| {
            Self { first: self.first + run * each, blocks, flags, slots, steps_saved }
        })
    }
}

/// Those that one thread steps. Indices into it count from its own start.
pub(super) struct Shard<'a, const D: usize, U> {
    pub(super) shared: &'a Shared<'a, D>,
    pub(super) first_slot: usize,
    pub(super) blocks: &'a mut [Block<D>],
    pub(super) flags: &'a mut [Flags],
    pub(super) slots: &'a mut [Slot<U>],
    pub(super) steps_saved: &'a mut [StepsSaved],
    pub(super) events: &'a mut ShardEvents<D, U>,
}

impl<'a, const D: usize, U> Shard<'a, D, U> {
    #[inline(always)]
    pub(super) fn new(
        shared: &'a Shared<'a, D>,
        slots: Slots<'a, D, U>,
        events: &'a mut ShardEvents<D, U>,
    ) -> Self {
        let Slots { first, blocks, flags, slots, steps_saved } = slots;
        Self { shared, first_slot: first, blocks, flags, slots, steps_saved, events }
    }

    /// If the block is due, ends the rounds that have no moves left.
    pub(super) fn expire(&mut self, block: usize) {
        let now = self.shared.now;
        if self.flags[block].next_check != now {
            return;
        }
        self.events.is_eventful = true;
        self.flags[block].next_check = now.wrapping_sub(1);
        for lane in SetBits(self.flags[block].alive.into()) {
            match self.slots[block * WIDTH + lane].expires {
                expires if expires == now => {
                    let body = self.blocks[block].body(&self.blocks[block].motion, lane);
                    self.end(block * WIDTH + lane, Status::Expired, &body);
                }
                expires => self.flags[block].check_by(expires, now),
            }
        }
    }

    /// The id of the round in a slot.
    #[inline(always)]
    pub(super) fn id(&self, place: usize) -> RoundId {
        RoundId {
            index: (self.first_slot + place) as u32,
            generation: self.slots[place].generation,
        }
    }

    /// Empties a slot, and gives back its data.
    #[inline(always)]
    pub(super) fn vacate(&mut self, place: usize) -> Option<U> {
        let slot = &mut self.slots[place];
        self.events.has_stale_memories |= slot.has_memory;
        self.events.vacated.push((self.first_slot + place) as u32);
        slot.vacate(&mut self.flags[place / WIDTH], place % WIDTH)
    }

    #[inline]
    pub(super) fn end(&mut self, place: usize, status: Status, body: &Projectile<f32, D>) {
        let round = self.id(place);
        if let Some(data) = self.vacate(place)
            && status != Status::Stopped
        {
            let Projectile { position, velocity, .. } = *body;
            self.events.expiries.push(Expiry { round, status, position, velocity, data });
        }
    }
}
