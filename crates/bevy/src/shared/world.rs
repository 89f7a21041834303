//! What rounds, characters and ragdolls collide with.

use super::engine::*;
use super::reflect::MaterialRemote;
use super::{LevelEntities, Sealed};
use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::{ScheduleSystem, StaticSystemParam};
use bevy::prelude::{
    Component, Deref, DerefMut, Entity, IntoScheduleConfigs, Reflect, ReflectComponent, Res,
    Resource,
};
use job::Job;
use springald::physics::world::{EmptyWorld, Material, ObjectId, StaticWorld, World};

/// What an avian collider or a [`LevelObject`](super::LevelObject) is made of, for impact rules and hits to read. On a rigid
/// body, it stands for each of its colliders that has none. The default is material 0.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, no_auto_register)]
pub struct MadeOf(#[reflect(remote = MaterialRemote)] pub Material);

/// The static world of every swarm in `D` dimensions that was [given no other](super::SwarmPlugin::with_world).
/// It starts empty: insert shapes into it, replace it, or let a [`LevelPlugin`](super::LevelPlugin) keep entities in it.
///
/// It proves flights free for many ticks at a time, so a large swarm is much quicker here than among an
/// engine's colliders. Where a world is wanted, pass `&level.0`.
#[derive(Resource, Deref, DerefMut, Debug, Default)]
pub struct Level<const D: usize>(pub StaticWorld<D>);

impl<const D: usize> Clone for Level<D> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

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

/// Where a plugin finds its world each tick, in place of the [`Level`]: the `Avian` of an avian module. Sealed.
pub trait WorldSource<const D: usize>: Sealed {
    /// The system that does a job there.
    #[doc(hidden)]
    fn system<J: Job<D>>() -> ScheduleConfigs<ScheduleSystem>;
}

pub(super) mod job {
    use super::bevy::ecs::system::{SystemParam, SystemParamItem};
    use super::{EntityWorld, LevelEntities};

    /// A tick's work, in whatever world.
    pub trait Job<const D: usize>: 'static {
        /// All that it needs besides.
        type Param: SystemParam;

        /// `world` is `None` if that is missing. If it is the level, `entities` has the entities of its objects.
        fn run(
            param: SystemParamItem<'_, '_, Self::Param>,
            world: Option<&(impl EntityWorld<D> + Sync)>,
            entities: Option<&LevelEntities<D>>,
        );
    }
}

/// The system that does a job in the [`Level`].
pub(super) fn in_level<const D: usize, J: Job<D>>() -> ScheduleConfigs<ScheduleSystem>
where
    StaticWorld<D>: World<D>,
{
    fn run<const D: usize, J: Job<D>>(
        job: StaticSystemParam<J::Param>,
        level: Option<Res<Level<D>>>,
        entities: Option<Res<LevelEntities<D>>>,
    ) where
        StaticWorld<D>: World<D>,
    {
        J::run(job.into_inner(), level.as_ref().map(|level| &level.0), entities.as_deref());
    }
    run::<D, J>.into_configs()
}
