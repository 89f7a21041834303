//! A step: splitting the swarm into shards, stepping each, and taking in what they found.

use super::advance::Advance;
use super::candidates::NarrowPhaseScratch;
use super::events::Events;
use super::occupancy::StepSizes;
use super::pool::Swarm;
use super::shard::{Environment, Shard, Shared};
use super::storage::{CHUNK, WIDTH};
use crate::round::{ImpactRule, OnImpact, Scene, Tick};
use springald_math::InvalidValue;
use springald_math::internal::lanes::SetBits;
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::World;

/// A step's shards, each with its working memory.
type Jobs<'a, 'b, const D: usize, U> =
    &'b mut dyn Iterator<Item = (Shard<'a, D, U>, &'a mut NarrowPhaseScratch<D>)>;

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
        self.step_in_shards((&scene.tick(time, dt), scene.rule.constant_response()), events, 1, &|jobs| {
            for (shard, scratch) in jobs {
                shard.step(Environment::new(scene, time, dt), scratch);
            }
        })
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
        let shards =
            (16 * rayon::current_num_threads()).min(MAX_SHARDS).min(self.steps_saved.len()).max(1);
        let Environment { tick, rule, .. } = environment();
        self.step_in_shards((&tick, rule.constant_response()), events, shards, &|jobs| {
            let mut jobs: [_; MAX_SHARDS] = core::array::from_fn(|_| jobs.next());
            let count = jobs.iter().flatten().count();
            jobs[..count]
                .par_iter_mut()
                .with_max_len(1)
                .filter_map(Option::take)
                .for_each(|(shard, scratch)| shard.step(environment(), scratch));
        })
    }

    fn step_in_shards(
        &mut self,
        (tick, response): (&Tick<'_, f32, D>, Option<OnImpact>),
        events: &mut Events<D, U>,
        shards: usize,
        run: &dyn Fn(Jobs<'_, '_, D, U>),
    ) -> Result<(), InvalidValue> {
        tick.validate()?;
        events.begin(shards);
        let index = tick.index.unwrap_or_else(|| {
            events.index.fill(tick.hitboxes);
            &events.index
        });
        events.occupancy.rebuild(index.boxes(), self.len(), self.reach);
        self.note_large(index.hitboxes(), events.occupancy.large());

        self.wake_if_unlike(tick.dt, response);
        let stale = self.catch_up(tick.world, &mut events.edits);
        let shared = &Shared {
            index,
            occupancy: &events.occupancy,
            homing: &self.homing,
            proximities: &self.proximities,
            memories: &self.memories,
            can_prove: self.revision.is_some(),
            lacks_clearance: self.lacks_clearance,
            stale,
            sleepers: &self.sleepers,
            response,
            largest_radius: self.largest_radius,
            now: self.now,
        };

        let chunks = self.steps_saved.len().div_ceil(shards).max(1);
        let slots_each = chunks * CHUNK;
        let mut blocks = self.blocks.chunks_mut(slots_each / WIDTH);
        let mut flags = self.flags.chunks_mut(slots_each / WIDTH);
        let mut slots = self.slots.chunks_mut(slots_each);
        let mut steps_saved = self.steps_saved.chunks_mut(chunks);
        let shards = events.shards.iter_mut().enumerate().map_while(|(number, events)| {
            Some(Shard {
                shared,
                first_slot: number * slots_each,
                blocks: blocks.next()?,
                flags: flags.next()?,
                slots: slots.next()?,
                steps_saved: steps_saved.next()?,
                events,
            })
        });
        run(&mut shards.zip(&mut events.scratch));
        self.finish(events);
        Ok(())
    }

    /// Takes in what the shards recorded.
    fn finish(&mut self, events: &mut Events<D, U>) {
        events.sort();
        let mut step_sizes = StepSizes::default();
        for shard in &events.shards {
            self.free.extend(&shard.vacated);
            if shard.has_stale_memories {
                shard.vacated.iter().for_each(|&index| self.forget(index as usize));
            }
            self.memories.apply(&shard.memories, self.slots.len());
            self.sleepers.include(&shard.fallen_asleep, self.slots.len());
            step_sizes.include(shard.step_sizes);
        }
        self.reach = step_sizes.reach();
        self.now = self.now.wrapping_add(1);
        debug_assert!(self.is_consistent());
    }
}

impl<const D: usize, U: Clone> Shard<'_, D, U> {
    /// Takes each chunk through the broad phase and the narrow phase by turns, while it is in the cache.
    fn step(mut self, environment: Environment<'_, D, U>, scratch: &mut NarrowPhaseScratch<D>) {
        let shared = self.shared;
        let Shared { index, occupancy, largest_radius, now, .. } = *shared;
        let environment =
            Environment { tick: Tick { index: Some(index), ..environment.tick }, ..environment };
        let is_homing = self.first_slot < shared.homing.len() && !index.hitboxes().is_empty();
        if is_homing {
            scratch.targets.begin();
        }
        for first in (0..self.blocks.len()).step_by(CHUNK / WIDTH) {
            let chunk = first..self.blocks.len().min(first + CHUNK / WIDTH);
            self.forget_stale(chunk.clone());
            if self.flags[chunk.clone()].iter().fold(false, |any, flags| any | (flags.next_check == now))
            {
                chunk.clone().for_each(|block| self.expire(block));
            }
            if shared.response.is_none() && !shared.sleepers.beds.is_empty() {
                self.ask_rule_again(&environment, chunk.clone());
            }
            if is_homing {
                self.steer(&environment.tick, &mut scratch.targets, chunk.clone());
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
                let advance = Advance {
                    dt: environment.tick.dt,
                    first: next,
                    flags: &mut self.flags[..chunk.end],
                    blocks: self.blocks,
                    occupancy,
                    ignoring: &ignoring,
                    bounds: environment.tick.bounds,
                    largest_radius,
                    busy: &mut scratch.busy,
                };
                let progress = advance.run(&environment.forces, &mut scratch.batch);
                self.events.step_sizes.include(progress.step_sizes);
                if progress.busy > 0 {
                    self.narrow_phase(&environment, scratch, progress.busy);
                }
                next = progress.next;
            }
        }
    }
}
