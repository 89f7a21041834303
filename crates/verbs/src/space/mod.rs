//! The verbs on 3D bodies.

mod drive;
mod engine;
mod facing;
mod launch;
mod predictions;
mod questions;
mod turn;

pub use drive::DriveVerbs3;
pub use engine::EnginePredictions3;
pub use facing::FacingFrame3;
pub use launch::LaunchVerbs3;
pub use predictions::Predictions3;
pub use questions::Questions3;
pub use turn::TurnVerbs3;
