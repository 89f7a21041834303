//! avian3d 0.8, on Bevy 0.20: its [`Colliders`] as a world, for casts, aiming and a [swarm](Avian), and verbs on its
//! [`bodies`].

macro_rules! example_imports {
    () => {
        "# use {avian3d08::prelude::*, bevy020::{self as bevy, prelude::*}, springald_bevy::avian3d_08::bodies::*};"
    };
}

#[path = "avian/space/mod.rs"]
mod shared;

pub use {base::MadeOf, shared::*};

use crate::bevy_020::{self as base, engine};
use avian3d08 as avian;
use springald::physics::world::internal::parry3d_031 as shapes;

crate::avian::solved!(resource);
