//! avian2d 0.7, on Bevy 0.19: verbs on a [`Body`], its step model from [`StepModels`], and its [`Colliders`]
//! as a world, for casts, aiming and a [swarm](Avian).

macro_rules! example_imports {
    () => {
        "# use {avian2d07::prelude::*, bevy019::{self as bevy, prelude::*}, springald_bevy::avian2d_07::prelude::*};"
    };
}

#[path = "avian/plane/mod.rs"]
mod shared;

pub use {base::MadeOf, shared::*};

use crate::bevy_019::{self as base, engine};
use avian2d07 as avian;
use springald::physics::world::internal::parry2d_027 as shapes;

crate::avian::solved!(component);
