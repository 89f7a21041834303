//! Scenes shared by the examples, benchmarks, checksums and playground.

pub mod barrage;
#[cfg(feature = "rapier")]
pub mod car_ball;
pub mod clockwork;
pub mod level;
pub mod orbits;
pub mod particles;
#[cfg(feature = "native")]
pub mod picture;
pub mod siege;
pub mod walkers;
