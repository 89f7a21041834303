//! What the gameplay verbs need from a 3D body, and the operations that they perform on one.
//!
//! Implement [`Body3`] to ask questions of your own type, and [`Body3Mut`] to act on it. They come implemented for
//! [`RigidBody3`](crate::dynamics::RigidBody3), [`Projectile`](crate::dynamics::Projectile), [`MotionSnapshot3`]
//! and, under `rapier3d-036`, for rapier's `RigidBody`. Game code calls the verbs of `springald-verbs`; [`ops`] is
//! the layer beneath, from which to build verbs of your own.
//!
//! ```
//! use springald_physics::body3d::{Body3, MotionSnapshot3, ops};
//!
//! let mut ball = MotionSnapshot3::at([0.0, 1.0, 0.0]).with_velocity([4.0, -9.0, 2.0]);
//! ops::cancel_velocity_into(&mut ball, [0.0, 1.0, 0.0], 1.0);
//! assert_eq!(ball.linear_velocity().y, 0.0);
//! ```

mod body;
mod built_in;
pub mod ops;
#[cfg(feature = "rapier3d-036")]
pub mod rapier;
mod snapshot;

pub use crate::body::WithUp;
pub use body::{Body3, Body3Mut};
pub use snapshot::MotionSnapshot3;
