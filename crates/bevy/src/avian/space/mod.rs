//! avian3d, of the version that the module above names.

mod body;
mod step_models;

use super::engine::{self, *};
use super::{avian, base, shapes, solved::Solved};
use avian::parry::math::{self, Pose};
use bevy::prelude::Vec3;

crate::avian::colliders!(3);
crate::avian::search!(3);

fn pose(position: Vec3, rotation: impl Into<Rotation>) -> Pose {
    Pose::from_parts(
        position.to_array().into(),
        math::Rotation::from_array(rotation.into().to_array()),
    )
}

fn turn(angular_velocity: Vec3) -> [f32; 3] {
    angular_velocity.to_array()
}

/// [The prelude for Bevy](base::prelude) and this module. It can be imported beside Bevy's prelude and avian's.
pub mod prelude {
    pub use super::base::{MadeOf, prelude::*};
    pub use super::{Avian, Colliders};
}

/// The [`prelude`], with the verbs: a [`Body`](bodies::Body) to query for, and [`StepModels`](bodies::StepModels). It too
/// can be imported beside Bevy's prelude and avian's.
pub mod bodies {
    pub use super::body::{Body, BodyItem, BodyReadOnly, BodyReadOnlyItem};
    pub use super::prelude::*;
    pub use super::step_models::StepModels;
    pub use springald::verbs::prelude_3d::*;
}
