//! The crate as a game uses it.

#![cfg(feature = "world-3d")]

mod bouncing;
mod cloth;
mod contacts;
mod cutting;
mod impossible;
mod joints;
mod limits;
mod locality;
mod pile;
mod promises;
mod ragdolls;
mod refusals;
#[cfg(feature = "serde")]
mod snapshots;
mod stage;
mod stairs;
mod troupe;
