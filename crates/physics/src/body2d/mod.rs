//! What the gameplay verbs need from a 2D body, and the operations that they perform on one.
//!
//! Implement [`Body2`] to ask questions of your own type, and [`Body2Mut`] to act on it. They come implemented for
//! [`RigidBody2`](crate::dynamics::RigidBody2), [`Projectile`](crate::dynamics::Projectile), [`MotionSnapshot`]
//! and, under `rapier2d-036`, for rapier's `RigidBody`. Game code calls the verbs of `springald-verbs`; [`ops`] is
//! the layer beneath, from which to build verbs of your own.
//!
//! ```
//! use springald_physics::body2d::{Body2, MotionSnapshot, ops};
//!
//! let mut ball = MotionSnapshot::at([0.0, 1.0]).with_velocity([4.0, -9.0]);
//! ops::cancel_velocity_into(&mut ball, [0.0, 1.0], 1.0);
//! assert_eq!(ball.linear_velocity().y, 0.0);
//! ```

mod body;
mod built_in;
pub mod ops;
#[cfg(feature = "rapier2d-036")]
pub mod rapier;
mod snapshot;

pub use crate::body::WithUp;
pub use body::{Body2, Body2Mut};
pub use snapshot::MotionSnapshot;
