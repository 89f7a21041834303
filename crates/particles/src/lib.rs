//! Bouncing spheres, ropes, ragdolls and cloth for games.
//!
//! | To simulate | Reach for |
//! |---|---|
//! | A ball or a grenade | [`spheres::BouncingSphere`] |
//! | Many balls that stack and sleep | [`spheres::SpherePile`] |
//! | Ropes, chains and springs | [`joints::JointedSpheres`] |
//! | A character's body, from its [rig](physics::rig) | [`rigged::RiggedRagdolls`] |
//! | A distant crowd of bodies, cheaply | [`ragdoll::Ragdolls`] |
//! | Flags, capes and curtains | [`cloth::Cloth`] |
//!
//! Each is plain data that collides with any [`World<3>`](springald_physics::world::World), is swept so that
//! no particle crosses a wall at any speed, and can be shoved by a [`Pusher`].
//!
//! ```
//! use springald_particles::prelude::*;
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

#![cfg_attr(docsrs, feature(doc_cfg))]

mod carrier;
mod error;
mod pusher;
mod range;
mod shockwave;
mod solver;
mod state;
mod stepping;

pub mod cloth;
pub mod joints;
pub mod ragdoll;
pub mod rigged;
pub mod spheres;

pub use error::ParticleError;
pub use pusher::{MAX_PUSHERS, Pusher};
pub use range::{MAX_DISTANCE, MAX_PARTICLES};
pub use shockwave::Shockwave;
pub use springald_physics::{self as physics, math, nalgebra};

/// Every simulation and what it takes to make one, with the [physics prelude](physics::prelude).
pub mod prelude {
    pub use crate::cloth::{Blade, Cloth, ClothOptions, PinMode, Sheet};
    pub use crate::joints::{JointOptions, JointedSpheres, Rope};
    pub use crate::physics::prelude::*;
    pub use crate::ragdoll::{Humanoid, RagdollId, RagdollOptions, Ragdolls};
    pub use crate::spheres::{BouncingSphere, PileOptions, SphereOptions, SpherePile};
    pub use crate::{Pusher, Shockwave};
}

/// The types that everyday calls return, with [those of physics](physics::answers).
pub mod answers {
    pub use crate::ParticleError;
    pub use crate::cloth::{ClothStats, Cut, Link};
    pub use crate::joints::RopeParts;
    pub use crate::physics::answers::*;
    pub use crate::ragdoll::{BoneTransform, Ragdoll, RagdollId, RagdollStats};
    pub use crate::spheres::PileStats;
}
