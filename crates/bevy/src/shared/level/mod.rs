//! A level made of entities.

mod entities;
mod error;
mod follow;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "meshes")]
mod meshes;
mod object;
mod plugin;
#[cfg(feature = "meshes")]
mod triangles;

pub use entities::{LevelEntities, LevelQuery};
pub use error::LevelError;
#[cfg(feature = "meshes")]
pub use meshes::{LevelMeshes, LevelReady};
pub use object::LevelObject;
pub use plugin::{LevelPlugin, LevelSystems};

use super::engine;
