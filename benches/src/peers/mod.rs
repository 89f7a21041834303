//! The peers that are written in C++. They are loaded at run time, so that the benchmarks build without them.

pub(crate) mod embree;
pub(crate) mod jolt;
pub(crate) mod physx;
mod shim;

use std::error::Error;

/// Fetches and builds the peer of the row `name` under `target/peers`, if it has such a peer and that is not there yet.
pub fn install_peer(name: &str) -> Result<(), Box<dyn Error>> {
    match name.rsplit('_').next() {
        Some("jolt" | "pile") => jolt::install(),
        Some("physx" | "overlap") => physx::install(),
        _ => Ok(()),
    }
}
