//! The tests, in a game on Bevy 0.20.

#[cfg(test)]
#[path = "../headless/mod.rs"]
mod headless;

#[cfg(test)]
use springald_bevy::{avian2d_08 as plane, avian3d_08 as space, bevy_020 as base};

/// How many random questions `agreement` asks. This build is not optimised.
#[cfg(test)]
const QUESTIONS: usize = 400;

/// The prelude's names for the level clash with none of Bevy's or avian's.
#[cfg(test)]
#[expect(unused_imports, reason = "naming them is the test")]
mod beside_the_engine {
    mod globs {
        pub(super) use {crate::space::bodies::*, avian3d::prelude::*, bevy::prelude::*};
    }
    use globs::{
        CharacterController, CharacterOptions, Humanoid, LevelError, LevelGizmos, LevelMeshes,
        LevelObject, LevelQuery, LevelReady, LevelSystems, Ragdoll, Ragdolls, Skeleton,
    };
}

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;

    #[doc = include_str!("../../../../docs/bevy.md")]
    struct Swarms;

    #[doc = include_str!("../../../../docs/bevy-levels.md")]
    struct Levels;

    #[doc = include_str!("../../../../docs/avian.md")]
    struct Avian;
}
