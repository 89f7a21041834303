//! rapier3d 0.36: its `RigidBody` as a body, its [`step_model`], and a [`ContactRecorder`] for impact speeds.
//!
//! # What differs on rapier
//!
//! - Its own setters wake a body only when the value changes, and take −0 for +0. These wake on every
//!   velocity or spin other than zero, which restarts the sleep timer, and keep the sign of zero.
//! - Fixed and position-based kinematic bodies ignore velocity writes.
//! - Its next step caps the speed and the spin.
//! - `body.position()` is rapier's own method, which returns a pose; `Body3::position(body)` is the origin.

mod body;
mod contacts;

pub use body::step_model;
pub use contacts::{BodyContact, ContactRecorder};
