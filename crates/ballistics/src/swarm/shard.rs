//! One thread's share of a step.

use super::advance::{Advance, General, Stepper};
use super::events::Notebook;
use super::proof::Payoff;
use super::step::CHUNK;
use super::storage::{Block, Flags, Slot, WIDTH, read};
use super::{Expiry, RoundId};
use crate::hitbox::HitboxGrid;
use crate::round::{Homing, ImpactRule, Status, Tick};
use springald_math::internal::lanes::{SetBits, dispatch};
use springald_math::{Aabb, SVector};
use springald_physics::dynamics::{ForceModel, Projectile, SimdForces};
use springald_physics::world::World;

/// Which proofs no longer hold.
#[derive(Clone, Copy)]
pub(super) enum Stale<const D: usize> {
    None,
    /// Those that reach into this box.
    Within(Aabb<f32, D>),
    All,
}

/// What every shard of a step reads.
pub(super) struct Shared<'a, const D: usize, F, W: ?Sized, R> {
    pub(super) tick: Tick<'a, f32, D, F, W, R>,
    pub(super) plain: Option<SimdForces<f32, D>>,
    pub(super) grid: &'a HitboxGrid<D>,
    pub(super) homing: &'a [Option<Homing>],
    pub(super) victims: &'a [(RoundId, u64)],
    pub(super) can_prove: bool,
    pub(super) stale: Stale<D>,
    pub(super) largest_radius: f32,
    pub(super) now: u32,
}

/// A run of whole chunks. Indices into it count from its own start.
pub(super) struct Shard<'a, const D: usize, F, W: ?Sized, R, U> {
    pub(super) shared: &'a Shared<'a, D, F, W, R>,
    pub(super) first_slot: usize,
    pub(super) blocks: &'a mut [Block<D>],
    pub(super) flags: &'a mut [Flags],
    pub(super) slots: &'a mut [Slot<U>],
    pub(super) payoffs: &'a mut [Payoff],
    pub(super) notebook: &'a mut Notebook<D, U>,
}

impl<const D: usize, F, W, R, U> Shard<'_, D, F, W, R, U>
where
    F: ForceModel<Projectile<f32, D>>,
    W: World<D> + ?Sized,
    R: ImpactRule<f32, D, U>,
    U: Clone,
{
    pub(super) fn step(mut self) {
        let tick = &self.shared.tick;
        match &self.shared.plain {
            Some(plain) => self.step_with(plain),
            None => self.step_with(&General { pipeline: tick.scene.pipeline, time: tick.time }),
        }
    }

    fn step_with(&mut self, stepper: &impl Stepper<D>) {
        let Shared { ref tick, grid, largest_radius, now, stale, .. } = *self.shared;
        let (dt, bounds, mut desk) =
            (tick.dt, tick.scene.bounds, core::mem::take(&mut self.notebook.desk));
        for first in (0..self.blocks.len()).step_by(CHUNK / WIDTH) {
            let chunk = first..self.blocks.len().min(first + CHUNK / WIDTH);
            if !matches!(stale, Stale::None) {
                chunk.clone().for_each(|block| self.forget_stale(block));
            }
            if self.flags[chunk.clone()].iter().fold(false, |any, flags| any | (flags.wake == now))
            {
                chunk.clone().for_each(|block| self.wake(block));
            }
            let mut next = first;
            while next < chunk.end {
                let (flags, blocks, busy) =
                    (&self.flags[..chunk.end], &mut *self.blocks, desk.busy());
                let progress = dispatch(Advance {
                    stepper,
                    dt,
                    first: next,
                    flags,
                    blocks,
                    grid,
                    bounds,
                    largest_radius,
                    busy,
                });
                self.notebook.longest_step = self.notebook.longest_step.max(progress.longest);
                self.settle(&mut desk, progress.busy);
                next = progress.next;
            }
        }
        self.notebook.desk = desk;
    }

    fn forget_stale(&mut self, index: usize) {
        let block = &mut self.blocks[index];
        for lane in SetBits(self.flags[index].alive.into()) {
            let (age, radius) = (block.motion.age[lane], self.slots[index * WIDTH + lane].radius);
            if !matches!(&self.shared.stale, Stale::Within(added) if !block.proof(lane).reaches(added, age, radius))
            {
                block.forget(lane);
            }
        }
    }

    /// If the block is due, ends the rounds that have no moves left.
    fn wake(&mut self, block: usize) {
        let now = self.shared.now;
        if self.flags[block].wake != now {
            return;
        }
        self.flags[block].wake = now.wrapping_sub(1);
        for lane in SetBits(self.flags[block].alive.into()) {
            match self.slots[block * WIDTH + lane].expires {
                expires if expires == now => self.end(
                    block * WIDTH + lane,
                    Status::Expired,
                    read(&self.blocks[block].motion.position, lane),
                ),
                expires => self.flags[block].wake_by(expires, now),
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
        self.notebook.has_stale_victims |= slot.has_victims;
        self.notebook.vacated.push((self.first_slot + place) as u32);
        slot.vacate(&mut self.flags[place / WIDTH], place % WIDTH)
    }

    #[inline]
    pub(super) fn end(&mut self, place: usize, status: Status, position: SVector<f32, D>) {
        let round = self.id(place);
        if let Some(data) = self.vacate(place)
            && status != Status::Stopped
        {
            self.notebook.expiries.push(Expiry { round, status, position, data });
        }
    }
}
