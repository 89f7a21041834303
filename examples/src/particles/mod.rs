//! Spheres, ragdolls, ropes and cloth. Each scene has `new`, a `step` of [`DT`] and a checksum.

#[cfg(feature = "native")]
mod draw;
mod flag;
mod room;
mod scenery;
mod stairs;

pub use flag::Flag;
pub use room::Room;
pub use scenery::{Block, Scenery};
pub use stairs::{Stairs, random_pose};

/// The length of every scene's tick, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// A scene, or why it could not be built or stepped.
pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
