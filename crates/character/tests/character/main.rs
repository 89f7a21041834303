//! The controller on courses whose outcome is known in closed form.

#![cfg(all(feature = "world-2d", feature = "world-3d"))]

mod bad_input;
mod course;
mod crowds;
mod modes;
mod movers;
mod slopes;
mod steps;
mod tile_maps;
