//! The generator, checksum, boxes, portable functions, vector arguments, lanes, memory hints and snapshot pieces.

mod aabb;
mod checksum;
mod lanes;
#[cfg(all(target_os = "linux", feature = "std"))]
mod memory;
mod portable;
mod rng;
#[cfg(feature = "derive")]
mod rollback;
#[cfg(feature = "serde")]
mod snapshot;
mod vector;
