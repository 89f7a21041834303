//! The 2D step, weapons, splash and flight over terrain.

mod blast;
#[cfg(all(feature = "world-2d", feature = "world-3d"))]
mod cover;
mod flight;
mod ground;
mod plane;
mod runner;
#[cfg(feature = "serde")]
mod snapshot;
mod splash;
mod totality;
mod weapon;
#[cfg(feature = "world-3d")]
mod world;
