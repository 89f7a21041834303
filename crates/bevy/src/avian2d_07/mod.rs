//! avian2d 0.7, on Bevy 0.19: verbs on a [`Body`], its step model from [`StepModels`], and its [`Colliders`]
//! as a world, for casts, aiming and a [swarm](Avian).

mod body;
mod step_models;

pub use crate::avian_07::MadeOf;
pub use body::{Body, BodyItem, BodyReadOnly, BodyReadOnlyItem};
pub use step_models::StepModels;

use avian2d::parry::math::{self, Pose};

crate::avian_07::colliders!(avian2d, 2);
crate::avian_07::search!(avian2d, parry2d_027, 2);

fn pose(position: &Position, rotation: &Rotation) -> Pose {
    Pose::from_parts(position.0, math::Rotation { re: rotation.cos, im: rotation.sin })
}

fn turn(angular_velocity: f32) -> [f32; 3] {
    [0.0, 0.0, angular_velocity]
}

/// [`bevy_019::prelude`](crate::bevy_019::prelude), this module and the verbs. It can be imported beside
/// Bevy's prelude and avian's.
pub mod prelude {
    pub use super::{Avian, Body, BodyReadOnly, Colliders, MadeOf, StepModels};
    pub use crate::bevy_019::prelude::*;
    pub use springald::verbs::prelude::*;
}
