//! Bouncing spheres, ropes, ragdolls and cloth for games.
//!
//! | To simulate | Reach for |
//! |---|---|
//! | A ball or a grenade | [`spheres::BouncingSphere`] |
//! | Many balls that stack and sleep | [`spheres::SpherePile`] |
//! | Ropes, chains and springs | [`joints::JointedSpheres`] |
//! | Falling bodies | [`ragdoll::Ragdolls`] |
//! | Flags, capes and curtains | [`cloth::Cloth`] |
//!
//! Each is plain data that collides with any [`World<3>`](springald_physics::world::World), is swept so that
//! no particle crosses a wall at any speed, and can be shoved by a [`Pusher`].
//!
//! ```
//! use springald_particles::Pusher;
//! use springald_particles::cloth::{Cloth, ClothOptions, Sheet};
//! use springald_physics::world::EmptyWorld;
//!
//! let doorway = Sheet::new([-1.0, 2.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]);
//! let mut curtain = Cloth::sheet(doorway, ClothOptions::default())?;
//!
//! // Someone walks through it.
//! let body = |z: f32| [[0.0, 0.4, z], [0.0, 1.5, z]];
//! for tick in 0..40 {
//!     let z = -0.5 + 0.025 * tick as f32;
//!     curtain.step_with(&EmptyWorld, &[Pusher::capsule(body(z), body(z + 0.025), 0.3)], 1.0 / 60.0)?;
//! }
//! assert!(curtain.positions().iter().any(|position| position.z > 0.5));
//! # Ok::<(), springald_particles::ParticleError>(())
//! ```

mod blast;
mod error;
mod options;
mod pusher;
mod range;
mod solver;
mod state;

pub mod cloth;
pub mod joints;
pub mod ragdoll;
pub mod spheres;

pub use blast::Blast;
pub use error::ParticleError;
pub use pusher::{MAX_PUSHERS, Pusher};
pub use range::{MAX_DISTANCE, MAX_PARTICLES};
