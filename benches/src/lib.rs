//! Workloads, each run on Springald and on a peer. `cargo xtask compare` races the two sides;
//! `cargo bench` tracks ours over time.

mod meshes;
mod peers;
mod race;
mod rows;

pub use peers::install_peer;
pub use race::{Agreement, Case, Lap, Outcome, Row, Setup, Side};
pub use rows::all;
