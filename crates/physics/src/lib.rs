//! A force-first pipeline and a watertight BVH world for games.

pub mod body2d;
pub mod dynamics;
#[cfg(feature = "import")]
pub mod import;
#[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
pub mod rapier;
pub mod world;

pub use springald_math::{self as math, nalgebra};
