//! Rounds, alone and in swarms, among walls and hitboxes.

#![cfg(all(feature = "world-2d", feature = "world-3d"))]

mod bad_input;
mod batched;
mod battle;
mod bounce;
mod carried;
mod cast_once;
mod edits;
mod homing;
mod index;
mod limits;
mod pierce;
mod pool;
mod range;
mod repeats;
mod resting;
mod rewind;
mod rollback;
mod same_bits;
mod scripts;
mod sleep;
mod targets;
mod tiles;
mod walls;
