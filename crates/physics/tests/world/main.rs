//! The static world, against closed forms and brute force.

#![cfg(all(feature = "world-2d", feature = "world-3d"))]

mod bad_input;
mod brute_force;
mod by_hand;
mod edits;
mod oracle;
#[cfg(feature = "serde")]
mod saving;
mod scenery;
mod watertight;
