//! A step: splitting the swarm into shards, stepping each, and taking in what they found.

use super::advance::Advance;
use super::candidates::NarrowPhaseScratch;
use super::events::{BroadPhase, Events};
use super::occupancy::StepSizes;
use super::pool::Swarm;
use super::shard::{Environment, Shard, Shared, Slots};
use super::storage::{CHUNK, WIDTH};
use crate::round::{ImpactRule, Scene};
use springald_math::InvalidValue;
use springald_math::internal::lanes::SetBits;
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::World;

impl<const D: usize, U: Clone> Swarm<D, U> {
    /// Flies every round for one tick from `time`, and replaces `events` with what happened.
    ///
    /// Rounds that stop, expire or leave the bounds are removed. All see the same world, so two
    /// that reach one crate in a tick both hit it.
    ///
    /// # Errors
    ///
    /// A bad hitbox, a `time` that is not finite, or a `dt` that is not above zero. Nothing is then changed.
    pub fn step<F, W, R>(
        &mut self,
        scene: &Scene<'_, f32, D, F, W, R>,
        time: f32,
        dt: f32,
        events: &mut Events<D, U>,
    ) -> Result<(), InvalidValue>
    where
        F: ForceModel<Projectile<f32, D>>,
        W: World<D> + ?Sized,
        R: ImpactRule<f32, D, U>,
    {
        self.step_on_this_thread(&Environment::new(scene, time, dt), events)
    }

    #[inline(never)]
    fn step_on_this_thread(
        &mut self,
        environment: &Environment<'_, D, U>,
        events: &mut Events<D, U>,
    ) -> Result<(), InvalidValue> {
        environment.tick.validate()?;
        events.begin(1);
        let Events { shards, scratch, broad_phase, .. } = events;
        let (shared, slots) = self.prepare(environment, broad_phase);
        Shard::new(&shared, slots, &mut shards[0]).step(environment, &mut scratch[0]);
        self.finish(events);
        Ok(())
    }

    /// [`Swarm::step`] on rayon's threads, with the same results.
    ///
    /// # Errors
    ///
    /// As for [`Swarm::step`].
    #[cfg(feature = "parallel")]
    pub fn par_step<F, W, R>(
        &mut self,
        scene: &Scene<'_, f32, D, F, W, R>,
        time: f32,
        dt: f32,
        events: &mut Events<D, U>,
    ) -> Result<(), InvalidValue>
    where
        F: ForceModel<Projectile<f32, D>> + Sync,
        W: World<D> + Sync + ?Sized,
        R: ImpactRule<f32, D, U> + Sync,
        U: Send,
    {
        let environment = || Environment::new(scene, time, dt);
        self.step_on_threads(&environment, events)
    }

    #[cfg(feature = "parallel")]
    fn step_on_threads<'a>(
        &mut self,
        environment: &(dyn Fn() -> Environment<'a, D, U> + Sync),
        events: &mut Events<D, U>,
    ) -> Result<(), InvalidValue>
    where
        U: Send + 'a,
    {
        use super::events::MAX_SHARDS;
        use rayon::prelude::*;
        // Several shards to a thread, so that one which is held up can be helped out.
        let count = (16 * rayon::current_num_threads()).min(MAX_SHARDS).min(self.steps_saved.len());
        if count <= 1 {
            return self.step_on_this_thread(&environment(), events);
        }
        let first = environment();
        first.tick.validate()?;
        events.begin(count);
        let chunks = self.steps_saved.len().div_ceil(count);
        let Events { shards, scratch, broad_phase, .. } = events;
        let (shared, slots) = self.prepare(&first, broad_phase);
        let jobs = slots.par_split(chunks).zip(shards).zip(scratch);
        jobs.with_max_len(1).for_each(|((slots, events), scratch)| {
            Shard::new(&shared, slots, events).step(&environment(), scratch);
        });
        self.finish(events);
        Ok(())
    }

    /// Takes in the tick's hitboxes and what the world has done, and lends the slots.
    #[inline(always)]
    fn prepare<'a>(
        &'a mut self,
        environment: &Environment<'a, D, U>,
        BroadPhase { index, occupancy, edits }: &'a mut BroadPhase<D>,
    ) -> (Shared<'a, D>, Slots<'a, D, U>) {
        let Environment { tick, response, .. } = environment;
        // Most swarms of a few rounds have no hitboxes either, and this would be much of their step.
        let has_hitboxes =
            !(tick.hitboxes.is_empty() && index.hitboxes().is_empty() && occupancy.is_empty());
        if has_hitboxes && tick.index.is_none() {
            index.fill(tick.hitboxes);
        }
        let index = tick.index.unwrap_or(index);
        if has_hitboxes {
            occupancy.rebuild(index.boxes(), self.len(), self.reach);
            self.note_large(index.hitboxes(), occupancy.large());
        }
        self.wake_if_unlike(tick.dt, *response);
        let stale = self.catch_up(tick.world, edits);
        let is_undisturbed = self.sleepers.are_undisturbed(environment);
        let shared = Shared {
            is_undisturbed,
            index,
            occupancy,
            homing: &self.homing,
            proximities: &self.proximities,
            memories: &self.memories,
            can_prove: self.revision.is_some(),
            lacks_clearance: self.lacks_clearance,
            stale,
            sleepers: &self.sleepers,
            largest_radius: self.largest_radius,
            now: self.now,
        };
        let Self { blocks, flags, slots, steps_saved, .. } = self;
        (shared, Slots { first: 0, blocks, flags, slots, steps_saved })
    }

    /// Takes in what the shards recorded.
    #[inline(always)]
    fn finish(&mut self, events: &mut Events<D, U>) {
        if events.shards.iter().any(|shard| shard.is_eventful) {
            self.take_in_events(events);
        }
        if !events.broad_phase.occupancy.is_empty() {
            let mut step_sizes = StepSizes::default();
            events
                .shards
                .iter_mut()
                .for_each(|shard| step_sizes.include(core::mem::take(&mut shard.step_sizes)));
            self.reach = step_sizes.reach();
        }
        self.now = self.now.wrapping_add(1);
        debug_assert!(self.is_consistent());
    }

    #[inline(never)]
    fn take_in_events(&mut self, events: &mut Events<D, U>) {
        events.sort();
        for shard in &events.shards {
            self.free.extend(&shard.vacated);
            if shard.has_stale_memories {
                shard.vacated.iter().for_each(|&index| self.forget(index as usize));
            }
            self.memories.apply(&shard.memories, self.slots.len());
            self.sleepers.include(&shard.fallen_asleep, self.slots.len());
        }
    }
}

impl<const D: usize, U: Clone> Shard<'_, D, U> {
    /// Takes each chunk through the broad phase and the narrow phase by turns, while it is in the cache.
    #[inline(always)]
    fn step(mut self, environment: &Environment<'_, D, U>, scratch: &mut NarrowPhaseScratch<D>) {
        let shared = self.shared;
        let Shared { index, occupancy, largest_radius, now, .. } = *shared;
        let has_sleepers = !shared.sleepers.beds.is_empty();
        let is_homing = self.first_slot < shared.homing.len() && !index.hitboxes().is_empty();
        if is_homing {
            scratch.targets.begin();
        }
        for first in (0..self.blocks.len()).step_by(CHUNK / WIDTH) {
            let chunk = first..self.blocks.len().min(first + CHUNK / WIDTH);
            self.forget_stale(chunk.clone());
            if self.flags[chunk.clone()]
                .iter()
                .fold(false, |any, flags| any | (flags.next_check == now))
            {
                chunk.clone().for_each(|block| self.expire(block));
            }
            if environment.response.is_none() && has_sleepers {
                self.ask_rule_again(environment, chunk.clone());
            }
            if is_homing {
                self.steer(&environment.indexed(index).tick, &mut scratch.targets, chunk.clone());
            }
            let mut next = first;
            while next < chunk.end {
                let ignoring = |block: usize, large: usize, lanes| {
                    let hitbox = &index.hitboxes()[occupancy.large()[large] as usize];
                    SetBits(lanes).fold(0, |ignoring, lane| {
                        let place = block * WIDTH + lane;
                        let ignores =
                            shared.ignores(&self.slots[place], self.first_slot + place, hitbox);
                        ignoring | u32::from(ignores) << lane
                    })
                };
                let mut advance = Advance {
                    dt: environment.tick.dt,
                    first: next,
                    flags: &mut self.flags[..chunk.end],
                    blocks: self.blocks,
                    occupancy,
                    ignoring: &ignoring,
                    bounds: &environment.tick.bounds,
                    largest_radius,
                    is_undisturbed: shared.is_undisturbed,
                    is_plain: occupancy.is_empty() && !has_sleepers,
                    busy: &mut scratch.busy,
                };
                let progress = advance.run(&environment.forces);
                if !occupancy.is_empty() {
                    self.events.step_sizes.include(progress.step_sizes);
                }
                if progress.busy > 0 {
                    self.narrow_phase(&environment.indexed(index), scratch, progress.busy);
                }
                next = progress.next;
            }
        }
    }
}
