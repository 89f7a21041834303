//! The static world, against closed forms and brute force.

#![cfg(all(feature = "world-2d", feature = "world-3d"))]

mod bad_input;
mod batches;
mod box_sweeps;
mod brute_force;
mod building;
mod by_hand;
mod edits;
mod hulls;
mod moving;
mod oracle;
mod overlaps;
#[cfg(all(feature = "parry2d-031", feature = "parry3d-031"))]
mod parry;
mod poses;
#[cfg(feature = "serde")]
mod saving;
mod scenery;
mod seams;
mod sliding;
mod watertight;
