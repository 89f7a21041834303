//! One thread's share of a step.

use super::advance::{Advance, BATCH, General, Pending, Stepper};
use super::events::Notebook;
use super::pool::victims_of;
use super::proof::{Heading, Payoff, Premises, prove_box, prove_line, straight_path};
use super::step::CHUNK;
use super::storage::{Block, Flags, Slot, WIDTH, read};
use super::{Expiry, RoundHit, RoundId};
use crate::hitbox::HitboxGrid;
use crate::round::{Flight, Homing, ImpactRule, Status, Tick};
use springald_math::Aabb;
use springald_math::internal::lanes::{SetBits, dispatch};
use springald_math::internal::{direction, is_finite};
use springald_physics::dynamics::{ForceModel, Plain, Projectile};
use springald_physics::world::{Cast, World};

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
    /// `None` if the world proves nothing.
    pub(super) premises: Option<Premises<D>>,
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
        let pending = &mut [Pending::NONE; BATCH];
        for first in (0..self.blocks.len()).step_by(BATCH) {
            let batch = first..self.blocks.len().min(first + BATCH);
            if !matches!(stale, Stale::None) {
                batch.clone().for_each(|block| self.forget_stale(block));
            }
            if self.flags[batch.clone()].iter().fold(false, |any, flags| any | (flags.wake == now))
            {
                batch.clone().for_each(|block| self.wake(block));
            }
            let (blocks, flags) = (&mut self.blocks[batch.clone()], &self.flags[batch]);
            let (count, longest) = dispatch(Advance {
                stepper,
                dt: tick.dt,
                blocks,
                flags,
                grid,
                largest_radius,
                pending,
            });
            self.notebook.longest_step = self.notebook.longest_step.max(longest);
            for pending in &pending[..count] {
                SetBits(pending.busy)
                    .for_each(|lane| self.attend(first + pending.block, lane % WIDTH, pending));
            }
        }
    }

    fn forget_stale(&mut self, index: usize) {
        let Shared { stale, premises, now, .. } = *self.shared;
        let block = &mut self.blocks[index];
        for lane in SetBits(self.flags[index].alive.into()) {
            let (slot, free) = (&self.slots[index * WIDTH + lane], block.free_box(lane));
            let is_stale = match (stale, premises.and_then(|premises| premises.straight_dt)) {
                (Stale::Within(_), _) if free.is_empty() => false,
                (Stale::Within(added), None) => added.touches(&free.grow([slot.radius * 1.001; D])),
                (Stale::Within(added), Some(dt)) => {
                    let (position, velocity) =
                        (read(&block.motion.position, lane), read(&block.motion.velocity, lane));
                    let [from, to] = straight_path(
                        position,
                        velocity * dt,
                        slot.radius,
                        slot.proof_ends.wrapping_sub(now),
                    );
                    added.touches(&from.union(&to))
                }
                _ => true,
            };
            if is_stale {
                block.forget(lane);
            }
        }
    }

    /// If the block is due, ends the rounds that have no moves left and the proofs that have run out.
    fn wake(&mut self, block: usize) {
        let now = self.shared.now;
        if self.flags[block].wake != now {
            return;
        }
        self.flags[block].wake = now.wrapping_sub(1);
        for lane in SetBits(self.flags[block].alive.into()) {
            let slot = &mut self.slots[block * WIDTH + lane];
            if slot.expires == now {
                self.end(
                    block,
                    lane,
                    Status::Expired,
                    read(&self.blocks[block].motion.position, lane),
                );
                continue;
            }
            if slot.proof_ends == now {
                slot.proof_ends = slot.expires;
                self.blocks[block].forget(lane);
            }
            self.flags[block].wake_by(slot.proof_ends, now);
        }
    }

    /// Settles a round whose step has been taken, but may have met something.
    #[inline]
    fn attend(&mut self, block: usize, lane: usize, pending: &Pending<D>) {
        let (tick, bit) = (&self.shared.tick, 1 << lane);
        let (slot, after) = (&self.slots[block * WIDTH + lane], &self.blocks[block].motion);
        let (start, end) = (read(&pending.before.position, lane), read(&after.position, lane));
        let step = Cast::sphere(start, end, slot.radius).with_filter(slot.layers);
        let is_plain = u32::from(self.flags[block].guided) & bit == 0;
        if !(is_plain && tick.scene.bounds.contains(end) && is_finite(&read(&after.velocity, lane)))
        {
            return self.fly(block, lane, pending, None);
        }
        let is_clear = pending.proven & bit != 0 || self.prove(block, lane, &step, pending);
        let wall = if is_clear { None } else { tick.scene.world.cast(&step) };
        let mut has_met = wall.is_some();
        if !has_met && pending.near & bit != 0 {
            tick.hitboxes_near(&step, [0.0, 1.0], |_| has_met = true);
        }
        if has_met {
            self.fly(block, lane, pending, Some((&step, &wall)));
        }
    }

    /// Tries to prove `step`, and as many after it as can be, clear of the world.
    #[inline]
    fn prove(&mut self, index: usize, lane: usize, step: &Cast<D>, pending: &Pending<D>) -> bool {
        let (Shared { tick, plain, premises, now, .. }, place) =
            (self.shared, index * WIDTH + lane);
        let (block, slot, payoff) =
            (&mut self.blocks[index], &mut self.slots[place], &mut self.payoffs[place / CHUNK]);
        block.forget(lane);
        let Some(premises) = premises else { return false };
        if slot.patience > 0 || !payoff.is_worth_trying(now.wrapping_add(place as u32)) {
            slot.patience = slot.patience.saturating_sub(1);
            return false;
        }

        let velocity = read(&block.motion.velocity, lane);
        let free = if premises.straight_dt.is_some() {
            let (ticks, is_blocked) = prove_line(
                tick.scene.world,
                step,
                velocity * tick.dt,
                slot.expires.wrapping_sub(*now),
            );
            slot.patience = payoff
                .record(if is_blocked { ticks as f32 } else { f32::MAX })
                .max(is_blocked.into());
            if ticks == 0 {
                return false;
            }
            slot.proof_ends = now.wrapping_add(ticks);
            self.flags[index].wake_by(slot.proof_ends, *now);
            premises.bounds
        } else {
            let acceleration = (velocity - read(&pending.before.velocity, lane)) * (1.0 / tick.dt);
            let gravity = plain.as_ref().map_or_else(
                // Whatever slows the round is taken for drag, which fades.
                || {
                    direction(velocity).map_or(acceleration, |heading| {
                        acceleration - heading * heading.dot(&acceleration).min(0.0)
                    })
                },
                Plain::gravity,
            );
            let proof =
                prove_box(tick.scene.world, step, Heading { velocity, acceleration, gravity });
            slot.patience =
                payoff.record(proof.map_or(0.0, |(_, seconds)| 1.0 + seconds / tick.dt));
            let Some((free, _)) = proof else { return false };
            Aabb::new(free.min.sup(&premises.bounds.min), free.max.inf(&premises.bounds.max))
        };
        block.set_free_box(lane, &free);
        true
    }

    /// Flies a round's tick in full, from `cast` and what it hit if that is already known.
    #[inline(never)]
    fn fly(
        &mut self,
        index: usize,
        lane: usize,
        pending: &Pending<D>,
        cast: Option<(&Cast<D>, &Option<springald_physics::world::Hit<D>>)>,
    ) {
        let (shared, place) = (self.shared, index * WIDTH + lane);
        let (block, slot, notebook) =
            (&mut self.blocks[index], &mut self.slots[place], &mut *self.notebook);
        let round =
            RoundId { index: (self.first_slot + place) as u32, generation: slot.generation };
        let Some(data) = &slot.data else { return };
        let Notebook { impacts, victims, crossings, .. } = notebook;
        victims.clear();
        if slot.has_victims {
            victims.extend(
                shared.victims[victims_of(shared.victims, round)].iter().map(|(_, entity)| entity),
            );
        }

        let (course, stepped) =
            (slot.course(block.body(&pending.before, lane)), block.body(&block.motion, lane));
        let homing = shared.homing.get(round.index as usize).and_then(Option::as_ref);
        let mut flight = Flight { tick: &shared.tick, course, data, victims, impacts, crossings };
        let status = match cast {
            Some((step, wall)) => flight.resume(stepped, *step, *wall),
            None => flight.fly(homing),
        };
        let course = flight.course;

        if status == Status::Flying {
            let known = notebook.new_victims.len();
            notebook
                .new_victims
                .extend(impacts.iter().filter_map(|impact| Some((round, impact.target.entity()?))));
            slot.has_victims |= notebook.new_victims.len() > known;
        }
        notebook.hits.extend(impacts.drain(..).map(|impact| RoundHit {
            round,
            impact,
            data: data.clone(),
        }));
        if status != Status::Flying {
            return self.end(index, lane, status, course.body.position);
        }
        // A round that only passed near a hitbox, or through a zone, is where its step left it, and keeps its proof.
        if cast.is_none() || course.body != stepped || course.passage.is_some() {
            block.set_body(lane, &course.body);
            slot.set_passage(course.passage);
            slot.patience = 0;
            self.flags[index].set_guided(lane, homing.is_some() || course.passage.is_some());
        }
    }

    #[inline]
    fn end(
        &mut self,
        block: usize,
        lane: usize,
        status: Status,
        position: springald_math::SVector<f32, D>,
    ) {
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
