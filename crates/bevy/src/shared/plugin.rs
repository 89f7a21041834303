//! Setting a swarm up.

use super::engine::*;
use super::gather::{clear_teleports, gather};
use super::step::SwarmStep;
use super::world::in_level;
use super::{
    Expiry, Hitbox, HitboxOwner, Hitboxes, Level, MadeOf, RoundHit, Rounds, SwarmError, SwarmRules,
    Teleported, WorldSource,
};
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use springald::ballistics::round::{Impact, OnImpact};
use springald::math::Aabb;
use springald::physics::dynamics::{ForceModel, Pipeline, Projectile};
use springald::physics::world::{StaticWorld, World as CastWorld};
use std::sync::{Mutex, PoisonError};

/// The stages of a swarm's tick, in their order. By default they run in `FixedLast`, after the game's
/// own movement and avian's step. To pause rounds, put a run condition on [`Step`](Self::Step).
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SwarmSystems {
    /// Fills [`Hitboxes`] from the components.
    Gather,
    /// Flies the rounds, and writes their messages.
    Step,
}

/// Steps one swarm on the fixed timestep. [`Rounds::plugin`] makes it.
///
/// It adds the resources [`Rounds`], [`SwarmRules`], [`Hitboxes`] and [`Level`], and the messages
/// [`RoundHit`], [`Expiry`] and [`SwarmError`]. A round spawned in `FixedUpdate` first moves in that same tick.
#[derive(Debug)]
pub struct SwarmPlugin<const D: usize, U: 'static = ()> {
    /// `Plugin::build` only borrows, and forces cannot be cloned.
    rules: Mutex<Option<SwarmRules<D, U>>>,
    step: fn() -> ScheduleConfigs<ScheduleSystem>,
    schedule: InternedScheduleLabel,
    #[cfg(feature = "gizmos")]
    draws: bool,
}

impl<const D: usize, U: Clone + Send + Sync> Rounds<D, U>
where
    StaticWorld<D>: CastWorld<D>,
{
    /// The plugin that flies these rounds under `forces`, through the [`Level`], stopping at what they hit.
    pub fn plugin<F>(forces: Pipeline<F>) -> SwarmPlugin<D, U>
    where
        F: ForceModel<Projectile<f32, D>> + Send + Sync + 'static,
    {
        let on_impact = Box::new(|_: &Impact<f32, D>, _: &U| OnImpact::STOP);
        SwarmPlugin {
            rules: Mutex::new(Some(SwarmRules {
                forces: forces.boxed(),
                on_impact,
                bounds: None,
                uses_threads: false,
            })),
            step: in_level::<D, SwarmStep<D, U>>,
            schedule: FixedLast.intern(),
            #[cfg(feature = "gizmos")]
            draws: false,
        }
    }
}

impl<const D: usize, U: Clone + Send + Sync> SwarmPlugin<D, U> {
    /// Rounds collide with this world, such as avian's colliders, and not with the [`Level`].
    #[must_use]
    pub fn with_world<S: WorldSource<D>>(self, _source: S) -> Self {
        Self { step: S::system::<SwarmStep<D, U>>, ..self }
    }

    /// Every round does the same at every impact.
    #[must_use]
    pub fn on_impact(self, response: OnImpact) -> Self {
        self.on_impact_with(move |_, _| response)
    }

    /// `choose` sees each impact and the round's data, and says what the round does.
    #[must_use]
    pub fn on_impact_with(
        self,
        choose: impl Fn(&Impact<f32, D>, &U) -> OnImpact + Send + Sync + 'static,
    ) -> Self {
        self.with_rules(|rules| rules.on_impact = Box::new(choose))
    }

    /// A round that ends a tick outside `bounds` is lost, with an [`Expiry`].
    #[must_use]
    pub fn with_bounds(self, bounds: Aabb<f32, D>) -> Self {
        self.with_rules(|rules| rules.bounds = Some(bounds))
    }

    /// Shares the rounds among rayon's threads, with the same results.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn on_threads(self) -> Self {
        self.with_rules(|rules| rules.uses_threads = true)
    }

    /// Steps in `schedule`, such as a rollback library's, by that schedule's `Time`.
    /// Order [`SwarmSystems`] after whatever moves targets there.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Draws its rounds and impacts, and the hitboxes, as [`SwarmGizmos`](super::SwarmGizmos) says.
    /// In an app without Bevy's `GizmoPlugin`, such as a server, it does nothing.
    #[cfg(feature = "gizmos")]
    #[must_use]
    pub fn with_gizmos(self) -> Self {
        Self { draws: true, ..self }
    }

    fn with_rules(mut self, change: impl FnOnce(&mut SwarmRules<D, U>)) -> Self {
        if let Some(rules) = self.rules.get_mut().unwrap_or_else(PoisonError::into_inner) {
            change(rules);
        }
        self
    }
}

/// The schedules that already gather the hitboxes of `D` dimensions.
#[derive(Resource, Default)]
struct Gathering<const D: usize>(Vec<InternedScheduleLabel>);

/// Adds what all the plugins of one dimension share: the level and the hitboxes.
pub(super) fn add_shared<const D: usize>(app: &mut App, schedule: InternedScheduleLabel) {
    app.init_resource::<Level<D>>().init_resource::<Hitboxes<D>>().add_message::<SwarmError>();
    app.register_type::<(Hitbox<D>, HitboxOwner, Teleported, MadeOf)>();
    let mut gathering = app.world_mut().get_resource_or_init::<Gathering<D>>();
    if !gathering.0.contains(&schedule) {
        gathering.0.push(schedule);
        let gather = gather::<D>.ambiguous_with(SwarmSystems::Gather);
        app.configure_sets(schedule, (SwarmSystems::Gather, SwarmSystems::Step).chain())
            .add_systems(schedule, (gather, clear_teleports).in_set(SwarmSystems::Gather));
    }
}

impl<const D: usize, U: Clone + Send + Sync> Plugin for SwarmPlugin<D, U> {
    fn build(&self, app: &mut App) {
        if let Some(rules) = self.rules.lock().unwrap_or_else(PoisonError::into_inner).take() {
            app.insert_resource(rules);
        }
        add_shared::<D>(app, self.schedule);
        app.init_resource::<Rounds<D, U>>()
            .add_message::<RoundHit<D, U>>()
            .add_message::<Expiry<D, U>>();
        // Two swarms share nothing that they change but the list of errors.
        let step = (self.step)().in_set(SwarmSystems::Step).ambiguous_with(SwarmSystems::Step);
        app.add_systems(self.schedule, step);
    }

    #[cfg(feature = "gizmos")]
    fn finish(&self, app: &mut App) {
        if self.draws {
            super::gizmos::add_swarm::<D, U>(app);
        }
    }
}
