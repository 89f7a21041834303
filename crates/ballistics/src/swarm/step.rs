//! A step: what comes before the shards, and after them.

use super::shard::{Shard, Shared, Stale};
use super::storage::WIDTH;
use super::{Events, Swarm};
use crate::round::{ImpactRule, Scene, Tick};
use springald_math::InvalidValue;
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::World;

/// Slots that are never split between threads, so that nothing depends on how many there are.
pub(super) const CHUNK: usize = 4096;

impl<const D: usize, U: Clone> Swarm<D, U> {
    /// Flies every round for one tick from `time`, and replaces `events` with what happened.
    ///
    /// Rounds that stop, expire or leave the bounds are removed. All see the world as it is now, so two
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
        self.step_in_shards(scene.tick(time, dt), events, 1, |shards| shards.for_each(Shard::step))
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
        use rayon::prelude::*;
        const MOST: usize = super::events::MAX_NOTEBOOKS;
        // Several shards to a thread, so that one which is held up can be helped out.
        let shards = (16 * rayon::current_num_threads()).min(MOST).min(self.payoffs.len()).max(1);
        self.step_in_shards(scene.tick(time, dt), events, shards, |shards| {
            let mut shards: [_; MOST] = core::array::from_fn(|_| shards.next());
            let count = shards.iter().flatten().count();
            shards[..count]
                .par_iter_mut()
                .with_max_len(1)
                .filter_map(Option::take)
                .for_each(Shard::step);
        })
    }

    fn step_in_shards<F, W, R>(
        &mut self,
        tick: Tick<'_, f32, D, F, W, R>,
        events: &mut Events<D, U>,
        shards: usize,
        run: impl for<'a> FnOnce(&mut dyn Iterator<Item = Shard<'a, D, F, W, R, U>>),
    ) -> Result<(), InvalidValue>
    where
        F: ForceModel<Projectile<f32, D>>,
        W: World<D> + ?Sized,
    {
        let Tick { scene, time, dt, .. } = tick;
        scene.validate(time, dt)?;
        events.begin(shards);
        events.grid.rebuild(scene.hitboxes, self.len(), self.reach);
        if !self.homing.is_empty() {
            events.grid.index_entities(scene.hitboxes);
        }

        let plain = scene.pipeline.simd_forces();
        let revision = scene.world.revision();
        let stale = match core::mem::replace(&mut self.revision, revision) {
            Some(old) if Some(old) != revision => {
                match revision.and(scene.world.added_since(old)) {
                    Some(added) if added.is_empty() => Stale::None,
                    Some(added) => Stale::Within(added),
                    None => Stale::All,
                }
            }
            _ => Stale::None,
        };
        let can_prove = revision.is_some();
        let (grid, homing, victims) = (&events.grid, &self.homing, &self.victims);
        let (tick, largest_radius, now) =
            (Tick { grid: Some(grid), ..tick }, self.largest_radius, self.now);
        let shared =
            &Shared { tick, plain, grid, homing, victims, can_prove, stale, largest_radius, now };

        let chunks = self.payoffs.len().div_ceil(shards).max(1);
        let blocks = self
            .blocks
            .chunks_mut(chunks * CHUNK / WIDTH)
            .zip(self.flags.chunks_mut(chunks * CHUNK / WIDTH));
        let slots = self.slots.chunks_mut(chunks * CHUNK).zip(self.payoffs.chunks_mut(chunks));
        run(&mut blocks.zip(slots).zip(&mut events.notebooks).enumerate().map(
            |(number, (((blocks, flags), (slots, payoffs)), notebook))| Shard {
                shared,
                first_slot: number * chunks * CHUNK,
                blocks,
                flags,
                slots,
                payoffs,
                notebook,
            },
        ));
        self.finish(events);
        Ok(())
    }

    /// Takes in what the shards wrote down.
    fn finish(&mut self, events: &mut Events<D, U>) {
        events.sort();
        let (known, mut has_stale_victims, mut longest_step) = (self.victims.len(), false, 0.0_f32);
        for notebook in &events.notebooks {
            self.free.extend(&notebook.vacated);
            self.victims.extend(&notebook.new_victims);
            has_stale_victims |= notebook.has_stale_victims;
            longest_step = longest_step.max(notebook.longest_step);
        }
        if self.victims.len() > known {
            self.victims.sort_unstable();
        }
        if has_stale_victims {
            self.victims
                .retain(|(id, _)| self.slots[id.index as usize].generation == id.generation);
        }
        // Half the side, and a little over for rounds that are speeding up.
        self.reach = longest_step * 0.55;
        self.now = self.now.wrapping_add(1);
    }
}
