//! rapier2d 0.36: its `RigidBody` as a body, its [`step_model`], and a [`ContactRecorder`] for impact speeds.
//!
//! ```
//! use rapier2d::prelude::*;
//! use springald_physics::body2d::rapier::step_model;
//!
//! let mut world = PhysicsWorld::new();
//! let body = RigidBodyBuilder::dynamic().linear_damping(0.5);
//! let (ball, _) = world.insert(body, ColliderBuilder::ball(0.2));
//!
//! let model = step_model(&world.bodies[ball], world.gravity, &world.integration_parameters)?;
//! let target = Vector::new(30.0, 5.0);
//! let throw = model.launch_velocity([0.0, 0.0], target, 120).unwrap();
//! world.bodies[ball].set_linvel(Vector::new(throw.x, throw.y), true);
//! (0..120).for_each(|_| world.step());
//! assert!(world.bodies[ball].translation().distance(target) < 0.001);
//! # Ok::<(), springald_physics::math::InvalidValue>(())
//! ```
//!
//! # What differs on rapier
//!
//! - It stores a cosine and sine, so `angle` is always from −π to π, and an angle that is written reads back
//!   wrapped, give or take its last bits. Both conversions use the portable functions.
//! - Its own setters wake a body only when the value changes, and take −0 for +0. These wake on every
//!   velocity or spin other than zero, which restarts the sleep timer, and keep the sign of zero.
//! - Fixed and position-based kinematic bodies ignore velocity writes.
//! - Its next step caps the speed (at 400 units a second by default) and the spin (at an eighth of a turn a
//!   step, unless the body allows fast rotation).
//! - `body.position()` is rapier's own method, which returns a pose; `Body2::position(body)` is the origin.

mod body;
mod contacts;

pub use body::step_model;
pub use contacts::{BodyContact, ContactRecorder};
