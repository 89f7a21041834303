//! Generated levels, the same to the bit on every machine.
//!
//! [`terrain`], [`dungeon`] and [`far_terrain`] serve the benchmarks, and [`castle`] the siege.
//!
//! ```
//! use springald_examples::level;
//!
//! let hills = level::terrain(7, 50);
//! assert_eq!(hills.geometry().triangles.len(), 2 * 50 * 50);
//! ```

mod castle;
#[cfg(feature = "native")]
mod draw;
mod dungeon;
mod geometry;
mod hills;
mod masonry;
pub(crate) mod noise;
#[cfg(test)]
mod tests;

pub use castle::{Castle, castle};
#[cfg(feature = "native")]
pub use draw::draw_ground;
pub use dungeon::{Dungeon, dungeon};
pub use geometry::{CLOTH, FOLIAGE, GROUND, Geometry, IRON, STONE, TILE, WOOD};
pub use hills::{Hills, far_terrain, terrain};
