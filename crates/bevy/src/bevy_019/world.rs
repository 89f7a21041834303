//! What a swarm's rounds collide with, besides hitboxes.

use super::Sealed;
use super::step::SwarmStep;
use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::{Deref, DerefMut, Entity, IntoScheduleConfigs, Res, Resource};
use springald::physics::world::{EmptyWorld, ObjectId, StaticWorld, World};

/// The static world of every swarm in `D` dimensions that was [given no other](super::SwarmPlugin::with_world).
/// It starts empty: insert shapes into it, or replace it.
///
/// It proves flights free for many ticks at a time, so a large swarm is much quicker here than among an
/// engine's colliders. Where a world is wanted, pass `&level.0`.
#[derive(Resource, Deref, DerefMut, Clone, Debug, Default)]
pub struct Level<const D: usize>(pub StaticWorld<D>);

/// A world that knows which entities its objects are, if any: a `StaticWorld`, the `EmptyWorld` or
/// avian's colliders. Sealed.
pub trait EntityWorld<const D: usize>: World<D> + Sealed {
    /// The [`entity`](super::EntityHit::entity) and [`shape`](super::EntityHit::shape) of a hit on `object`.
    #[doc(hidden)]
    fn entities(&self, _object: ObjectId) -> Option<(Entity, Entity)> {
        None
    }
}

impl Sealed for EmptyWorld {}
impl<const D: usize> EntityWorld<D> for EmptyWorld {}

impl<const D: usize> Sealed for StaticWorld<D> {}
impl<const D: usize> EntityWorld<D> for StaticWorld<D> where Self: World<D> {}

/// Where a swarm finds its world each tick, in place of the [`Level`]: the `Avian` of an avian module. Sealed.
pub trait WorldSource<const D: usize>: Sealed {
    /// The system that steps a swarm there.
    #[doc(hidden)]
    fn step<U: Clone + Send + Sync + 'static>() -> ScheduleConfigs<ScheduleSystem>;
}

pub(super) fn step_in_level<const D: usize, U: Clone + Send + Sync + 'static>()
-> ScheduleConfigs<ScheduleSystem>
where
    StaticWorld<D>: World<D>,
{
    fn step<const D: usize, U: Clone + Send + Sync>(
        mut swarm: SwarmStep<D, U>,
        level: Option<Res<Level<D>>>,
    ) where
        StaticWorld<D>: World<D>,
    {
        swarm.step(level.as_ref().map(|level| &level.0));
    }
    step::<D, U>.into_configs()
}
