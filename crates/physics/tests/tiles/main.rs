//! Tile maps and edited heightfields, against closed forms, brute force and the same levels built another way.

#![cfg(all(feature = "world-2d", feature = "world-3d"))]

mod by_hand;
mod edits;
mod ground;
mod level;
mod one_way;
mod random;
#[cfg(feature = "serde")]
mod saving;
