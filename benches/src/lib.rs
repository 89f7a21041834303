//! Workloads, each run on Springald and on a peer. `cargo xtask compare` races the two sides;
//! `cargo bench` tracks ours over time.

mod embree;
mod jolt;
mod meshes;
mod race;
mod rows;

pub use jolt::install_jolt;
pub use race::{Agreement, Case, Lap, Outcome, Row, Setup, Side};
pub use rows::all;
