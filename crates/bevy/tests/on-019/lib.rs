//! The tests, in a game on Bevy 0.19.

#[cfg(test)]
#[path = "../headless/mod.rs"]
mod headless;

#[cfg(test)]
use springald_bevy::{avian2d_07 as plane, avian3d_07 as space, bevy_019 as base};

/// How many random questions `agreement` asks. This build is not optimised.
#[cfg(test)]
const QUESTIONS: usize = 400;

/// A glob import of the prelude leaves these names to the game, as it always has.
#[cfg(test)]
#[expect(unused_imports, dead_code, reason = "naming them is the test")]
mod beside_a_game {
    mod game {
        pub(super) struct CharacterController;
        pub(super) struct LevelObject;
        pub(super) struct MadeOf;
        pub(super) struct Ragdoll;
        pub(super) struct Skeleton;
    }
    use {crate::base::prelude::*, game::*};

    type Own = (CharacterController, LevelObject, MadeOf, Ragdoll, Skeleton);
}
