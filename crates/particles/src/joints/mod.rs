//! Ropes, chains and anything else built from particles, distance joints and angle limits.
//!
//! [`JointedSpheres`] holds them. Add a [`Rope`] whole, or particles and each [`DistanceJoint`] and [`Limit`] by hand.
//!
//! ```
//! use springald_particles::joints::{JointOptions, JointedSpheres, Rope};
//! use springald_physics::world::EmptyWorld;
//!
//! let mut crane = JointedSpheres::new(JointOptions::default())?;
//! let rope = crane.add_rope(Rope::new([0.0, 8.0, 0.0], [3.0, 4.0, 0.0], 20))?;
//! crane.pin(rope.first, [0.0, 8.0, 0.0])?;
//! crane.set_mass(rope.last, 100.0)?;
//!
//! for _ in 0..60 {
//!     crane.step(&EmptyWorld, 1.0 / 60.0)?;
//! }
//! let hook = crane.positions()[rope.last] - crane.positions()[rope.first];
//! assert!((hook.norm() - 5.0).abs() < 0.01);
//! # Ok::<(), springald_particles::ParticleError>(())
//! ```

mod chains;
mod frame;
mod limit;
mod limit_constraint;
mod parts;
mod places;
mod segment;
mod set;
mod step;
mod swing;
mod taut;

pub use limit::{BoneFrame, Limit};
pub use parts::{DistanceJoint, Rope, RopeParts};
pub use set::{JointOptions, JointedSpheres};
pub use swing::{Hold, Swinger};

pub(crate) use frame::{Carrier, basis};
pub(crate) use limit::Shape;
pub(crate) use limit_constraint::{LimitConstraint, LimitScratch, MAX_CARRIERS, MAX_TURN};
pub(crate) use step::SPACING;

pub(crate) const FLAT_FRAME: crate::ParticleError =
    crate::ParticleError::Inconsistent("a frame's two lines must have length, and not be parallel");
