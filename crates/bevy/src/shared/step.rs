//! One tick of one swarm, in whatever world.

use super::engine::*;
use super::{
    EntityWorld, Expiry, Hitboxes, Job, LevelEntities, RoundHit, Rounds, SwarmError, SwarmRules,
};
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res, ResMut, Time};
use springald::ballistics::swarm::{self, Events, Swarm};

#[derive(SystemParam)]
pub(super) struct SwarmStep<'w, 's, const D: usize, U: Clone + Send + Sync + 'static> {
    rounds: ResMut<'w, Rounds<D, U>>,
    rules: Res<'w, SwarmRules<D, U>>,
    hitboxes: Res<'w, Hitboxes<D>>,
    time: Res<'w, Time>,
    events: Local<'s, Events<D, U>>,
    hits: MessageWriter<'w, RoundHit<D, U>>,
    expiries: MessageWriter<'w, Expiry<D, U>>,
    errors: MessageWriter<'w, SwarmError>,
}

impl<const D: usize, U: Clone + Send + Sync> Job<D> for SwarmStep<'static, 'static, D, U> {
    type Param = Self;

    fn run(
        mut swarm: SwarmStep<D, U>,
        world: Option<&(impl EntityWorld<D> + Sync)>,
        entities: Option<&LevelEntities<D>>,
    ) {
        swarm.step(world, entities);
    }
}

impl<const D: usize, U: Clone + Send + Sync> SwarmStep<'_, '_, D, U> {
    fn step(
        &mut self,
        world: Option<&(impl EntityWorld<D> + Sync)>,
        entities: Option<&LevelEntities<D>>,
    ) {
        let Some(world) = world else { return SwarmError::NoWorld.report(&mut self.errors) };
        let dt = self.time.delta();
        // Outside the fixed schedules, the first frame and paused ones take no time.
        if dt.is_zero() {
            return;
        }
        // Bevy's clock already shows the end of the tick.
        let began = self.time.elapsed().saturating_sub(dt).as_secs_f32();
        let scene = self.rules.scene(world).with_hitboxes(self.hitboxes.as_slice());
        let step = match self.rules.uses_threads {
            #[cfg(feature = "parallel")]
            true => Swarm::par_step,
            _ => Swarm::step,
        };
        if let Err(error) =
            step(&mut self.rounds, &scene, began, dt.as_secs_f32(), &mut self.events)
        {
            return SwarmError::Step(error).report(&mut self.errors);
        }
        self.hits.write_batch(self.events.hits().map(|hit| RoundHit {
            round: hit.round,
            data: hit.data.clone(),
            hit: self.hitboxes.name(hit.impact, world, entities),
        }));
        self.expiries.write_batch(self.events.expiries().cloned().map(
            |swarm::Expiry { round, status, position, data, .. }| Expiry {
                round,
                status,
                data,
                position,
            },
        ));
    }
}
