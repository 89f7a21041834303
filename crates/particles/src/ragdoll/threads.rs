//! Ragdolls on rayon's threads. Each thread steps copies of some figures, which are then copied back.

use super::set::{Ragdolls, State};
use super::step::{Batch, RagdollScratch, RagdollStats};
use crate::solver::{LANES, Particles, SharedTick, Tick, share};
use crate::stepping::par_stepping;
use crate::{ParticleError, Pusher};
use springald_physics::world::World;

#[derive(Default)]
pub(super) struct Shard {
    batch: Batch,
    /// Its figures are in the first slots; any later ones are stale.
    copy: Option<State>,
    /// Where each came from.
    slots: Vec<usize>,
    fallen_asleep: usize,
}

impl Shard {
    fn step(&mut self, source: &State, slots: &[usize], tick: &Tick<'_>) {
        let copy = self.copy.get_or_insert_with(|| State {
            options: source.options,
            skeleton: source.skeleton.clone(),
            figures: Vec::new(),
            particles: Particles::default(),
            lengths: Vec::new(),
        });
        // A rollback may have brought another kind of figure.
        copy.options = source.options;
        copy.skeleton.clone_from(&source.skeleton);
        copy.figures.clear();
        copy.lengths.clear();
        for &slot in slots {
            copy.particles.copy_span(copy.lengths.len(), &source.particles, source.span(slot));
            copy.lengths.extend(&source.lengths[source.span(slot)]);
            copy.figures.push(source.figures[slot].clone());
        }
        slots.clone_into(&mut self.slots);
        self.fallen_asleep = 0;
        for first in (0..slots.len()).step_by(LANES) {
            let batch: [usize; LANES] = core::array::from_fn(|lane| first + lane);
            self.fallen_asleep +=
                self.batch.step(copy, &batch[..LANES.min(slots.len() - first)], tick);
        }
    }

    fn copy_back(&self, state: &mut State) {
        let Some(copy) = &self.copy else { return };
        for (place, &slot) in self.slots.iter().enumerate() {
            state.particles.copy_span(state.span(slot).start, &copy.particles, copy.span(place));
            state.figures[slot].clone_from(&copy.figures[place]);
        }
    }
}

par_stepping! {
    /// As [`step`](Self::step), on rayon's threads, with the same bits.
    Ragdolls => RagdollStats
}

impl Ragdolls {
    fn par_advance(
        &mut self,
        world: &(dyn World<3> + Sync),
        pushers: &[Pusher],
        dt: f32,
    ) -> Result<RagdollStats, ParticleError> {
        let tick = Tick::new(world, pushers, self.state.options.settings(), dt)?;
        let mut stats = self.list_awake(&tick);
        let tick = SharedTick::new(&tick, world);
        let RagdollScratch { awake, shards, .. } = &mut self.scratch.0;
        for shard in share(shards, (awake, LANES), |shard, slots| {
            shard.step(&self.state, slots, &tick.get())
        }) {
            shard.copy_back(&mut self.state);
            stats.put_to_sleep(shard.fallen_asleep);
        }
        Ok(stats)
    }
}
