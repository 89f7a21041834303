//! Ragdolls: figures of particles and bones that fall, tumble and go to sleep. For a real character, see [`rigged`](crate::rigged).
//!
//! [`Ragdolls`] holds any number that share a [`Skeleton`], which is [`Humanoid`]'s or your own. Each starts
//! from a [`Pose`], and gives a [`BoneTransform`] for each bone to skin a mesh with.
//!
//! ```
//! use springald_particles::ragdoll::{Humanoid, RagdollOptions, Ragdolls};
//! use springald_physics::world::{Shape, StaticWorld};
//!
//! let mut world = StaticWorld::new();
//! world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0]))?;
//!
//! let mut fallen = Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default())?;
//! let guard = fallen.spawn(Humanoid::standing([0.0; 3]).with_height(1.8))?;
//! fallen.apply_impulse(guard, [0.0, 1.4, 0.1], [0.0, 0.0, -80.0])?;
//!
//! while fallen.step(&world, 1.0 / 60.0)?.awake > 0 {}
//! assert!(fallen.get(guard).unwrap().positions()[Humanoid::HEAD].y < 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod humanoid;
mod pose;
mod set;
mod skeleton;
mod step;
#[cfg(feature = "parallel")]
mod threads;
mod view;

pub use humanoid::Humanoid;
pub use pose::Pose;
pub use set::{RagdollId, RagdollOptions, Ragdolls};
pub use skeleton::{Bone, MAX_BONES, Skeleton};
pub use step::RagdollStats;
pub use view::{BoneTransform, Ragdoll};
