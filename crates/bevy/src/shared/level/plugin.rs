//! Setting a level up.

use super::super::character::Walking;
use super::super::plugin::add_shared;
use super::super::ragdoll::{Falling, pose_joints};
use super::super::world::in_level;
use super::super::{
    CharacterController, Level, Ragdoll, Ragdolls, Skeleton, SwarmSystems, WorldSource, skeleton,
};
use super::engine::*;
use super::follow::{end_tick, follow, mark_removals};
use super::{LevelEntities, LevelError, LevelObject};
use bevy::app::AnimationSystems;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use springald::particles::rigged::RiggedOptions;

/// The stages of a level's tick, in their order. By default they run in `FixedLast`, with [`SwarmSystems`] before the last.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelSystems {
    /// Makes objects of meshes, and rigs of skins, that have arrived.
    Load,
    /// Tells the level where each [`LevelObject`] is going.
    Objects,
    /// Steps each [`CharacterController`].
    Characters,
    /// Steps the [`Ragdolls`], and poses their joints.
    Ragdolls,
    /// Ends the level's tick. Step ropes, cloth or anything else of your own before this and after [`Objects`](Self::Objects).
    EndTick,
}

type Job = fn() -> ScheduleConfigs<ScheduleSystem>;

/// Keeps each [`LevelObject`] in the [`Level`], and steps characters and, in 3D, ragdolls. `Level::<3>::plugin()` makes it.
///
/// It adds the resources [`Level`], [`LevelEntities`], [`Hitboxes`](super::super::Hitboxes) and [`Ragdolls`], and the message
/// [`LevelError`]. It calls the level's `end_tick`, so objects that you insert yourself need only `move_to`.
#[derive(Debug)]
pub struct LevelPlugin<const D: usize> {
    walk: Job,
    /// In 3D.
    fall: Option<Job>,
    schedule: InternedScheduleLabel,
    #[cfg(feature = "gizmos")]
    draws: bool,
}

impl Level<2> {
    /// The plugin that makes a level of entities, in 2D.
    pub fn plugin() -> LevelPlugin<2> {
        LevelPlugin::new(in_level::<2, Walking<2>>, None)
    }
}

impl Level<3> {
    /// The plugin that makes a level of entities, in 3D.
    pub fn plugin() -> LevelPlugin<3> {
        LevelPlugin::new(in_level::<3, Walking<3>>, Some(in_level::<3, Falling>))
    }
}

impl LevelPlugin<2> {
    /// Characters collide with this world, such as avian's colliders, and not with the [`Level`].
    #[must_use]
    pub fn with_world<S: WorldSource<2>>(self, _source: S) -> Self {
        Self { walk: S::system::<Walking<2>>, ..self }
    }
}

impl LevelPlugin<3> {
    /// Characters and ragdolls collide with this world, such as avian's colliders, and not with the [`Level`].
    #[must_use]
    pub fn with_world<S: WorldSource<3>>(self, _source: S) -> Self {
        Self { walk: S::system::<Walking<3>>, fall: Some(S::system::<Falling>), ..self }
    }
}

impl<const D: usize> LevelPlugin<D> {
    fn new(walk: Job, fall: Option<Job>) -> Self {
        Self {
            walk,
            fall,
            schedule: FixedLast.intern(),
            #[cfg(feature = "gizmos")]
            draws: false,
        }
    }

    /// Steps in `schedule`, such as a rollback library's, by that schedule's `Time`. Order [`LevelSystems`] after whatever moves things there.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Draws the level, the characters, the skeletons and the hitboxes, as [`LevelGizmos`](super::super::LevelGizmos) says.
    /// In an app without Bevy's `GizmoPlugin`, such as a server, it does nothing.
    #[cfg(feature = "gizmos")]
    #[must_use]
    pub fn with_gizmos(self) -> Self {
        Self { draws: true, ..self }
    }

    /// Adds what only 3D has.
    fn add_models(&self, app: &mut App, fall: Job) {
        if let (false, Ok(ragdolls)) =
            (app.world().contains_resource::<Ragdolls>(), Ragdolls::new(RiggedOptions::default()))
        {
            app.insert_resource(ragdolls);
        }
        app.register_type::<(Skeleton, Ragdoll)>()
            .add_systems(self.schedule, skeleton::add_hitboxes.in_set(LevelSystems::Objects))
            .add_systems(
                self.schedule,
                (fall(), pose_joints).chain().in_set(LevelSystems::Ragdolls),
            )
            .add_systems(
                PostUpdate,
                pose_joints.after(AnimationSystems).before(TransformSystems::Propagate),
            );
        #[cfg(feature = "meshes")]
        app.register_type::<(skeleton::Humanoid, super::LevelMeshes)>().add_systems(
            self.schedule,
            (super::meshes::read_meshes, skeleton::fit_humanoids)
                .chain()
                .in_set(LevelSystems::Load),
        );
        #[cfg(feature = "gltf")]
        super::gltf::add(app);
    }
}

impl<const D: usize> Plugin for LevelPlugin<D> {
    fn build(&self, app: &mut App) {
        use LevelSystems::{Characters, EndTick, Load, Objects};
        add_shared::<D>(app, self.schedule);
        app.init_resource::<LevelEntities<D>>()
            .add_message::<LevelError>()
            .register_type::<(LevelObject<D>, CharacterController<D>)>()
            .configure_sets(
                self.schedule,
                (
                    Load,
                    Objects,
                    Characters,
                    LevelSystems::Ragdolls,
                    SwarmSystems::Gather,
                    SwarmSystems::Step,
                    EndTick,
                )
                    .chain(),
            )
            .add_systems(Last, mark_removals)
            .add_systems(
                self.schedule,
                (
                    // The levels of two dimensions share nothing that they change but the list of errors.
                    (mark_removals, follow::<D>).chain().in_set(Objects).ambiguous_with(Objects),
                    (self.walk)().in_set(Characters).ambiguous_with(Characters),
                    end_tick::<D>.in_set(EndTick),
                ),
            );
        if let Some(fall) = self.fall {
            self.add_models(app, fall);
        }
    }

    #[cfg(any(feature = "gizmos", feature = "gltf"))]
    fn finish(&self, app: &mut App) {
        #[cfg(feature = "gltf")]
        if self.fall.is_some() {
            super::gltf::extend_loader(app);
        }
        #[cfg(feature = "gizmos")]
        if self.draws {
            super::super::gizmos::add_level::<D>(app);
        }
    }
}
