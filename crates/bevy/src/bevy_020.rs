//! Bevy 0.20: swarms, a level, characters and ragdolls on the fixed timestep.
//!
#![doc = include_str!("shared/overview.md")]

/// The crates of this version, by the names that the shared source and Bevy's derives use.
pub(crate) mod engine {
    #[cfg(feature = "gizmos")]
    pub(crate) use bevy020::gizmos as bevy_gizmos;
    pub(crate) use bevy020::{self as bevy, ecs as bevy_ecs, reflect as bevy_reflect};
}

#[path = "shared/mod.rs"]
mod shared;

pub use shared::*;

/// What a game uses. It can be imported beside Bevy's prelude and avian's.
///
/// Bevy has a `World` and a `Material` of its own. So Springald's `World` brings its methods but not
/// its name, and its `Material` is here as `SurfaceMaterial`.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use super::LevelGizmos;
    pub use super::shared::swarm_prelude::*;
    pub use super::{
        CharacterController, LevelError, LevelObject, LevelQuery, LevelSystems, MadeOf, Ragdoll,
        Ragdolls, Skeleton,
    };
    #[cfg(feature = "meshes")]
    pub use super::{Humanoid, LevelMeshes, LevelReady};
    pub use springald::character::CharacterOptions;
}
