//! avian2d, of the version that the module above names.

mod body;
mod step_models;

pub use body::{Body, BodyItem, BodyReadOnly, BodyReadOnlyItem};
pub use step_models::StepModels;

use super::engine::{self, *};
use super::{avian, base, shapes, solved::Solved};
use avian::parry::math::{self, Pose};
use bevy::prelude::Vec2;

crate::avian::colliders!(2);
crate::avian::search!(2);

fn pose(position: Vec2, rotation: impl Into<Rotation>) -> Pose {
    let Rotation { cos, sin } = rotation.into();
    Pose::from_parts(position.to_array().into(), math::Rotation { re: cos, im: sin })
}

fn turn(angular_velocity: f32) -> [f32; 3] {
    [0.0, 0.0, angular_velocity]
}

/// [The prelude for Bevy](base::prelude), this module and the verbs. It can be imported beside Bevy's prelude and avian's.
pub mod prelude {
    pub use super::base::{MadeOf, prelude::*};
    pub use super::{Avian, Body, BodyReadOnly, Colliders, StepModels};
    pub use springald::verbs::prelude::*;
}
