//! A character's skeleton, described once: for its hitboxes, for what pushes its cape, and for its ragdoll.
//!
//! A [`Rig`] is a list of [joints](RigJoint), as a model has them. Those that matter have a [bone](RigBone): a capsule,
//! with [limits](BoneLimits). [`Rig::humanoid`] fits those to a person. A *pose* is a slice with a
//! [`ShapePose`](crate::world::ShapePose) for each joint, in the world.
//!
//! ```
//! use springald_physics::rig::{BoneLimits, Rig, RigBone, RigJoint};
//! use springald_physics::world::ShapePose;
//!
//! let link = RigBone::capsule([0.0; 3], [0.0, 0.5, 0.0], 0.05);
//! let elbow = BoneLimits::hinge([1.0, 0.0, 0.0], 0.0..=2.5);
//! let lamp = Rig::new([
//!     RigJoint::new("base", None, ShapePose::at([0.0; 3])).with_bone(link),
//!     RigJoint::new("arm", Some(0), ShapePose::at([0.0, 0.5, 0.0])).with_bone(link.with_limits(elbow)),
//! ])?;
//!
//! let mut pose: Vec<_> = lamp.joints().iter().map(|joint| joint.bind).collect();
//! lamp.to_world(&ShapePose::at([7.0, 0.0, 0.0]), &mut pose)?;
//! let arm = lamp.bones(&pose, &pose)?.last().unwrap();
//! assert_eq!((arm.ends[1].x, arm.ends[1].y), (7.0, 1.0));
//! # Ok::<(), springald_physics::rig::RigError>(())
//! ```

mod error;
mod humanoid;
mod joint;
mod names;
mod posed;
mod skeleton;

pub use error::RigError;
pub use joint::{BoneLimits, RigBone, RigJoint};
pub use posed::PosedBone;
pub use skeleton::Rig;
