//! The verbs that are the same in 2D and 3D, as the methods of a trait over `$d` dimensions.
//!
//! One trait cannot serve both: each has its own body trait as its supertrait, so it takes macros. The caller
//! imports its own `ops`, and for predictions supplies `flight` and `vertical`, which read a body.

mod drive;
mod engine;
mod launch;
mod predictions;
mod questions;

pub(crate) use drive::drive_verbs;
pub(crate) use engine::engine_predictions;
pub(crate) use launch::launch_verbs;
pub(crate) use predictions::predictions;
pub(crate) use questions::questions;
