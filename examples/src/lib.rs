//! Scenes shared by the examples, benchmarks, checksums and playground.

pub mod arena;
pub mod barrage;
pub mod bullet_hell;
#[cfg(feature = "rapier")]
pub mod car_ball;
pub mod clockwork;
pub mod corpses;
pub mod level;
pub mod orbits;
pub mod particles;
#[cfg(feature = "native")]
pub mod picture;
pub mod platformer;
pub mod siege;
pub mod walkers;

use std::process::ExitCode;

/// Ends an example: an error is printed in plain words, where returning it from `main` would print its `Debug`.
pub fn exit_code(outcome: Result<(), impl std::fmt::Display>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
