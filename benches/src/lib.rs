//! Workloads, each run on Springald and on a peer. `cargo xtask compare` races the two sides;
//! `cargo bench` tracks ours over time.

mod embree;
mod meshes;
mod race;
mod rows;

pub use race::{Agreement, Case, Lap, Outcome, Row, Setup, Side};
pub use rows::all;
