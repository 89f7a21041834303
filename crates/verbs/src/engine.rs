//! Predictions that repeat an engine's own stepping.

use springald_math::motion::{FlightState, StepModel, Touchdown, Vertical, ZoneEntry};
use springald_math::{Aabb, IntoVector, Vector2};
use springald_physics::body2d::Body2;

/// Predictions that agree with an engine, given its [`StepModel`]. Every [`Body2`] has them.
///
/// They follow the centre of mass, which is the point that an engine flies, and count the engine's steps in
/// `ticks`. On rapier, `rapier::step_model` reads the model from the world. Gravity is the model's, and a `floor` is a
/// height along the body's [up](Body2::with_up).
pub trait EnginePredictions: Body2 {
    crate::shared::engine_predictions!(2);
}

impl<B: Body2 + ?Sized> EnginePredictions for B {}

fn flight<B: Body2 + ?Sized>(body: &B) -> FlightState<Vector2<B::Real>> {
    FlightState::new(body.world_center(), body.linear_velocity())
}
