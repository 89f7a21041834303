//! One thread's share of a step.

use super::advance::{Advance, BATCH, General, Stepped, Stepper};
use super::events::Notebook;
use super::pool::victims_of;
use super::proof::{Heading, Payoff, Plan};
use super::step::CHUNK;
use super::storage::{Block, Flags, Slot, WIDTH, read};
use super::{Expiry, RoundHit, RoundId};
use crate::hitbox::HitboxGrid;
use crate::round::{Flight, Homing, ImpactRule, Status, Tick};
use springald_math::internal::direction;
use springald_math::internal::lanes::{SetBits, dispatch};
use springald_math::{Aabb, SVector};
use springald_physics::dynamics::{ForceModel, Plain, Projectile};
use springald_physics::world::{Cast, Hit, World};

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
    pub(super) plain: Option<Plain<f32, D>>,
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
        let (dt, bounds, stepped) = (tick.dt, tick.scene.bounds, &mut [Stepped::NONE; BATCH]);
        let mut waiting = core::mem::take(&mut self.notebook.waiting);
        for first in (0..self.blocks.len()).step_by(CHUNK / WIDTH) {
            let chunk = first..self.blocks.len().min(first + CHUNK / WIDTH);
            if !matches!(stale, Stale::None) {
                chunk.clone().for_each(|block| self.forget_stale(block));
            }
            if self.flags[chunk.clone()].iter().fold(false, |any, flags| any | (flags.wake == now))
            {
                chunk.clone().for_each(|block| self.wake(block));
            }
            for first in chunk.clone().step_by(BATCH) {
                let end = chunk.end.min(first + BATCH);
                let (flags, blocks, slots) = (
                    &self.flags[first..end],
                    &mut self.blocks[first..],
                    &self.slots[first * WIDTH..],
                );
                let (busy, longest) = dispatch(Advance {
                    stepper,
                    dt,
                    flags,
                    blocks,
                    slots,
                    grid,
                    bounds,
                    largest_radius,
                    stepped,
                });
                self.notebook.longest_step = self.notebook.longest_step.max(longest);
                waiting.extend(SetBits(busy).map(|index| (first + index, stepped[index])));
                // Waiting lets the slots arrive in the cache, and gathers enough casts to stream.
                if waiting.len() >= BATCH || end == chunk.end {
                    self.settle(&mut waiting);
                    waiting.clear();
                }
            }
        }
        self.notebook.waiting = waiting;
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
                    block,
                    lane,
                    Status::Expired,
                    read(&self.blocks[block].motion.position, lane),
                ),
                expires => self.flags[block].wake_by(expires, now),
            }
        }
    }

    /// Settles the rounds whose steps have been taken, but may have met something. Those that need a cast get it together.
    #[inline]
    fn settle(&mut self, waiting: &mut [(usize, Stepped<D>)]) {
        let tick = &self.shared.tick;
        if self.shared.can_prove {
            self.prove(waiting);
        }
        self.notebook.casts.clear();
        for (block, stepped) in &*waiting {
            for lane in SetBits(stepped.unproven.into()) {
                let step = self.step_of(*block, lane, stepped);
                self.notebook.casts.push(step);
            }
        }
        let mut walls = core::mem::take(&mut self.notebook.walls);
        if !self.notebook.casts.is_empty() {
            tick.scene.world.cast_batch(&self.notebook.casts, &mut walls);
        }

        let mut answers = walls.iter();
        for &(block, ref stepped) in &*waiting {
            let Stepped { unproven, near, special, .. } = *stepped;
            for lane in SetBits((unproven | near | special).into()).map(|lane| lane % WIDTH) {
                let has = |mask: u8| mask >> lane & 1 == 1;
                if has(special) {
                    self.fly(block, lane, stepped, None);
                    continue;
                }
                let wall = if has(unproven) { answers.next().unwrap_or(&None) } else { &None };
                let mut has_met = wall.is_some();
                if !has_met && has(near) {
                    tick.hitboxes_near(&self.step_of(block, lane, stepped), [0.0, 1.0], |_| {
                        has_met = true
                    });
                }
                if has_met {
                    self.fly(
                        block,
                        lane,
                        stepped,
                        Some((&self.step_of(block, lane, stepped), wall)),
                    );
                }
            }
        }
        self.notebook.walls = walls;
    }

    #[inline(always)]
    fn step_of(&self, block: usize, lane: usize, stepped: &Stepped<D>) -> Cast<D> {
        let (slot, end) =
            (&self.slots[block * WIDTH + lane], read(&self.blocks[block].motion.position, lane));
        Cast::sphere(read(&stepped.before.position, lane), end, slot.radius)
            .with_filter(slot.layers)
    }

    /// Tries to prove the unproven steps, and as many after them as can be, clear of the world.
    #[inline]
    fn prove(&mut self, waiting: &mut [(usize, Stepped<D>)]) {
        let Shared { tick, plain, now, .. } = self.shared;
        self.notebook.questions.clear();
        self.notebook.attempts.clear();
        for (number, &(block, ref stepped)) in waiting.iter().enumerate() {
            let payoff = self.payoffs[block * WIDTH / CHUNK];
            for lane in SetBits(stepped.unproven.into()).map(|lane| lane % WIDTH) {
                self.blocks[block].forget(lane);
                if !payoff.is_worth_trying(now.wrapping_add((block * WIDTH + lane) as u32)) {
                    continue;
                }
                let plan = &mut self.slots[block * WIDTH + lane].plan;
                if let Plan::Cast(steps @ 1..) = plan {
                    *steps -= 1;
                    continue;
                }
                let (plan, after, velocity) =
                    (*plan, &self.blocks[block].motion, read(&stepped.before.velocity, lane));
                let acceleration = (read(&after.velocity, lane) - velocity) * (1.0 / tick.dt);
                let gravity = match plain {
                    Some(plain) => plain.gravity(),
                    // Whatever slows the round is taken for drag.
                    None => direction(velocity).map_or(acceleration, |heading| {
                        acceleration - heading * heading.dot(&acceleration).min(0.0)
                    }),
                };
                let (step, ages) = (
                    &self.step_of(block, lane, stepped),
                    [stepped.before.age[lane], after.age[lane]],
                );
                let (boxes, attempt) =
                    Heading { step, ages, dt: tick.dt, velocity, acceleration, gravity }
                        .attempt(plan, payoff);
                self.notebook.questions.push((boxes, step.filter.layers));
                self.notebook.attempts.push((number * WIDTH + lane, attempt));
            }
        }

        let Notebook { questions, attempts, shares, .. } = self.notebook;
        tick.scene.world.clearance_batch(questions, shares);
        for (((boxes, _), (place, attempt)), &share) in questions.iter().zip(attempts).zip(&*shares)
        {
            let (&mut (block, ref mut stepped), lane) =
                (&mut waiting[*place / WIDTH], *place % WIDTH);
            let (plan, payoff) = (
                &mut self.slots[block * WIDTH + lane].plan,
                &mut self.payoffs[block * WIDTH / CHUNK],
            );
            if let Some(proof) = attempt.conclude(boxes, share, plan, payoff) {
                self.blocks[block].set_proof(lane, &proof);
                stepped.unproven &= !(1 << lane);
            }
        }
    }

    /// Flies a round's tick in full, from `cast` and what it hit if that is already known.
    #[inline(never)]
    fn fly(
        &mut self,
        index: usize,
        lane: usize,
        stepped: &Stepped<D>,
        cast: Option<(&Cast<D>, &Option<Hit<D>>)>,
    ) {
        let (shared, place) = (self.shared, index * WIDTH + lane);
        let (block, slot, notebook) =
            (&mut self.blocks[index], &mut self.slots[place], &mut *self.notebook);
        let round =
            RoundId { index: (self.first_slot + place) as u32, generation: slot.generation };
        let Some(data) = &slot.data else { return };
        let Notebook { impacts, victims, crossings, .. } = notebook;
        impacts.clear();
        victims.clear();
        if slot.has_victims {
            victims.extend(
                shared.victims[victims_of(shared.victims, round)].iter().map(|(_, entity)| entity),
            );
        }

        let (course, plain_end) =
            (slot.course(block.body(&stepped.before, lane)), block.body(&block.motion, lane));
        let homing = shared.homing.get(round.index as usize).and_then(Option::as_ref);
        let mut flight = Flight { tick: &shared.tick, course, data, victims, impacts, crossings };
        let status = match cast {
            Some((step, wall)) => flight.resume(plain_end, *step, *wall),
            None => flight.fly(homing),
        };
        let course = flight.course;

        if status == Status::Flying {
            let known = notebook.new_victims.len();
            notebook
                .new_victims
                .extend(impacts.iter().filter_map(|impact| Some((round, impact.entity()?))));
            slot.has_victims |= notebook.new_victims.len() > known;
        }
        notebook.hits.extend(impacts.iter().map(|&impact| RoundHit {
            round,
            impact,
            data: data.clone(),
        }));
        if status != Status::Flying {
            return self.end(index, lane, status, course.body.position);
        }
        // A round that only passed near a hitbox, or through a zone, is where its step left it, and keeps its proof.
        if cast.is_none() || course.body != plain_end || course.passage.is_some() {
            block.set_body(lane, &course.body);
            slot.set_passage(course.passage);
            slot.plan = Plan::default();
            self.flags[index].set_guided(lane, homing.is_some() || course.passage.is_some());
        }
    }

    #[inline]
    fn end(&mut self, block: usize, lane: usize, status: Status, position: SVector<f32, D>) {
        let slot = &mut self.slots[block * WIDTH + lane];
        let round = RoundId {
            index: (self.first_slot + block * WIDTH + lane) as u32,
            generation: slot.generation,
        };
        self.notebook.has_stale_victims |= slot.has_victims;
        self.notebook.vacated.push(round.index);
        if let Some(data) = slot.vacate(&mut self.flags[block], lane)
            && status != Status::Stopped
        {
            self.notebook.expiries.push(Expiry { round, status, position, data });
        }
    }
}
