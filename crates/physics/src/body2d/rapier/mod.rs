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

pub use contacts::{BodyContact, ContactRecorder};

use rapier2d::prelude::{IntegrationParameters, RigidBody};
use springald_math::motion::{Scheme, StepModel};
use springald_math::{IntoVector, InvalidValue};

/// How rapier moves `body` while it touches nothing: the world's step, substeps, gravity and speed cap,
/// with the body's damping, gravity scale, extra solver iterations and the force added to it.
///
/// Locked axes and joints are not modelled, nor are steps that `max_ccd_substeps` above 1 splits.
///
/// # Errors
/// If one of those settings is out of the range of a [`StepModel`].
pub fn step_model(
    body: &RigidBody,
    gravity: impl IntoVector<f32, 2>,
    parameters: &IntegrationParameters,
) -> Result<StepModel<f32>, InvalidValue> {
    let inverse_mass = body.mass_properties().effective_inv_mass;
    let pushed = (body.user_force() * inverse_mass).into_vector();
    let (gravity_scale, substeps) = if body.is_dynamic() {
        (body.gravity_scale(), body.additional_solver_iterations())
    } else {
        (0.0, 0)
    };
    let substeps = substeps.saturating_add(parameters.num_solver_iterations);
    let acceleration = gravity.into_vector() * gravity_scale + pushed;
    StepModel::new(Scheme::DampAfterStep, parameters.dt, acceleration)?
        .with_substeps(substeps.try_into().unwrap_or(u32::MAX))?
        .with_damping(body.linear_damping())?
        .with_max_speed(parameters.max_linear_velocity().min(f32::MAX))
}
