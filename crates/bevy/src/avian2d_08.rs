//! avian2d 0.8, on Bevy 0.20: verbs on a [`Body`], its step model from [`StepModels`], and its [`Colliders`]
//! as a world, for casts, aiming and a [swarm](Avian).

macro_rules! example_imports {
    () => {
        "# use {avian2d08::prelude::*, bevy020::{self as bevy, prelude::*}, springald_bevy::avian2d_08::prelude::*};"
    };
}

#[path = "avian/plane/mod.rs"]
mod shared;

pub use {base::MadeOf, shared::*};

use crate::bevy_020::{self as base, engine};
use avian2d08 as avian;
use springald::physics::world::internal::parry2d_031 as shapes;

crate::avian::solved!(resource);
