//! avian3d 0.7, on Bevy 0.19: its [`Colliders`] as a world, for casts, aiming and a [swarm](Avian), and verbs on its
//! [`bodies`].

macro_rules! example_imports {
    () => {
        "# use {avian3d07::prelude::*, bevy019::{self as bevy, prelude::*}, springald_bevy::avian3d_07::bodies::*};"
    };
}

#[path = "avian/space/mod.rs"]
mod shared;

pub use {base::MadeOf, shared::*};

use crate::bevy_019::{self as base, engine};
use avian3d07 as avian;
use springald::physics::world::internal::parry3d_027 as shapes;

crate::avian::solved!(component);
