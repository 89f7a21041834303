//! Bevy 0.19: swarms, a level, characters and ragdolls on the fixed timestep.
//!
#![doc = include_str!("shared/overview.md")]

/// The crates of this version, by the names that the shared source and Bevy's derives use.
pub(crate) mod engine {
    #[cfg(feature = "gizmos")]
    pub(crate) use bevy019::gizmos as bevy_gizmos;
    pub(crate) use bevy019::{self as bevy, ecs as bevy_ecs, reflect as bevy_reflect};
}

#[path = "shared/mod.rs"]
mod shared;

pub use shared::*;

/// What a game uses. It can be imported beside Bevy's prelude and avian's.
///
/// Bevy has a `World` and a `Material` of its own. So Springald's `World` brings its methods but not
/// its name, and its `Material` is here as `SurfaceMaterial`.
///
/// It has what a swarm needs. Import the level's, the characters' and the rigs' types by name, from the module above.
pub mod prelude {
    pub use super::shared::swarm_prelude::*;
}
