//! avian3d 0.7, on Bevy 0.19: its [`Colliders`] as a world, for casts, aiming and a [swarm](Avian), and verbs on its
//! [`bodies`].

mod body;
mod step_models;

pub use crate::avian_07::MadeOf;
use avian3d::parry::math::Pose;

crate::avian_07::colliders!(avian3d, 3);
crate::avian_07::search!(avian3d, parry3d_027, 3);

fn pose(position: &Position, rotation: &Rotation) -> Pose {
    Pose::from_parts(position.0, rotation.0)
}

fn turn(angular_velocity: bevy::prelude::Vec3) -> [f32; 3] {
    angular_velocity.to_array()
}

/// [`bevy_019::prelude`](crate::bevy_019::prelude) and this module. It can be imported beside Bevy's prelude and avian's.
pub mod prelude {
    pub use super::{Avian, Colliders, MadeOf};
    pub use crate::bevy_019::prelude::*;
}

/// The [`prelude`], with the verbs: a [`Body`](bodies::Body) to query for, and [`StepModels`](bodies::StepModels). It too
/// can be imported beside Bevy's prelude and avian's.
pub mod bodies {
    pub use super::body::{Body, BodyItem, BodyReadOnly, BodyReadOnlyItem};
    pub use super::prelude::*;
    pub use super::step_models::StepModels;
    pub use springald::verbs::prelude_3d::*;
}
