//! The crate as a game uses it.

#![cfg(feature = "world-3d")]

mod between;
mod bouncing;
mod capes;
mod cargo;
mod carried;
mod cloth;
mod contacts;
mod cutting;
mod grapples;
mod impossible;
mod joints;
mod limits;
mod locality;
mod pile;
mod promises;
mod ragdolls;
mod refusals;
mod resting;
mod rigged;
mod rolling;
mod shaken;
#[cfg(feature = "serde")]
mod snapshots;
mod stage;
mod stairs;
mod struck;
#[cfg(feature = "parallel")]
mod threads;
mod troupe;
