//! The generator, checksum, boxes, portable functions, vector arguments, lanes and snapshot pieces.

mod aabb;
mod checksum;
mod lanes;
mod portable;
mod rng;
#[cfg(feature = "serde")]
mod snapshot;
mod vector;
