//! What a level's tick could not do.

use super::engine::*;
use bevy::prelude::{Entity, Message, MessageWriter, warn, warn_once};
use springald::math::InvalidValue;
use springald::particles::ParticleError;
use springald::physics::rig::RigError;
use springald::physics::world::WorldError;

/// The message for something that a [`LevelPlugin`](super::LevelPlugin) could not do. The rest of the tick goes on. It is also logged.
#[derive(Message, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// A [`LevelObject`](super::LevelObject), or a transform above it, has a bad number. It is left out until one of them changes.
    #[error("the level object {entity} is left out: {error}")]
    #[non_exhaustive]
    Object {
        /// Which.
        entity: Entity,
        /// What the world said.
        error: WorldError,
    },
    /// A level object is under a scale that its shape cannot take. It is left out until that changes.
    #[error("the level object {entity} is left out: its shape cannot be stretched or sheared")]
    #[non_exhaustive]
    UnevenScale {
        /// Which.
        entity: Entity,
    },
    /// Meshes or authored colliders could not be made into objects.
    #[cfg(feature = "meshes")]
    #[error("the meshes of {entity} are left out: {reason}")]
    #[non_exhaustive]
    Meshes {
        /// The entity with the `LevelMeshes`, or the one beneath it that is at fault.
        entity: Entity,
        /// For people to read.
        reason: String,
    },
    /// A character's `Transform` has a bad number. It waits, and this comes every tick.
    #[error("the character {entity} waits: {error}")]
    #[non_exhaustive]
    Character {
        /// Which.
        entity: Entity,
        /// The number.
        error: InvalidValue,
    },
    /// The characters refused the step, as for a tick that is too long. They wait.
    #[error("the characters did not step: {0}")]
    Step(InvalidValue),
    /// No rig fits a `Humanoid`.
    #[error("no rig fits {entity}: {error}")]
    #[non_exhaustive]
    Rig {
        /// Which.
        entity: Entity,
        /// Such as the joint that is missing.
        error: RigError,
    },
    /// A [`Ragdoll`](super::super::Ragdoll) could not be made, and is removed; or the ragdolls refused the step.
    #[error("a ragdoll did not fall: {error}")]
    #[non_exhaustive]
    Ragdoll {
        /// Which, if it is one.
        entity: Option<Entity>,
        /// What the set said.
        error: ParticleError,
    },
    /// The world is missing. Characters and ragdolls wait.
    #[error("there is no world: add avian's `PhysicsPlugins`, or put back the `Level`")]
    NoWorld,
}

impl LevelError {
    pub(in super::super) fn report(self, errors: &mut MessageWriter<Self>) {
        match self {
            Self::Character { .. }
            | Self::Step(_)
            | Self::Ragdoll { entity: None, .. }
            | Self::NoWorld => {
                warn_once!("{self} (each `LevelError` is also a message)");
            }
            _ => warn!("{self}"),
        }
        errors.write(self);
    }
}
