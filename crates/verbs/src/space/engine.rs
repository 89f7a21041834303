//! Predictions that repeat an engine's own stepping.

use springald_math::motion::{FlightState, StepModel, Touchdown, Vertical, ZoneEntry};
use springald_math::{Aabb, IntoVector, Vector3};
use springald_physics::body3d::Body3;

/// [`EnginePredictions`](crate::EnginePredictions) in 3D, whose examples they show. Every [`Body3`] has them.
///
/// The model comes from [`StepModel::new_3d`], or on rapier from `rapier_3d::step_model`.
pub trait EnginePredictions3: Body3 {
    crate::shared::engine_predictions!(3);
}

impl<B: Body3 + ?Sized> EnginePredictions3 for B {}

fn flight<B: Body3 + ?Sized>(body: &B) -> FlightState<Vector3<B::Real>> {
    FlightState::new_3d(body.world_center(), body.linear_velocity())
}
