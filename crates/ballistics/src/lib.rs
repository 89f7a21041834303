//! Projectiles that never tunnel and aim solvers that hit.

pub mod aim;
pub mod flight;
pub mod hitbox;
pub mod plane;
pub mod round;
pub mod splash;
pub mod swarm;
pub mod terrain;
pub mod weapon;

pub use springald_physics::{self as physics, math, nalgebra};
