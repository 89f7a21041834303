//! Generated levels, the same to the bit on each target.
//!
//! [`terrain`], [`dungeon`] and [`far_terrain`] serve the benchmarks, [`castle`] the siege, [`plaza`] the walkers, and
//! [`fort`] the arena.
//!
//! ```
//! use springald::physics::world::{StaticWorld, World};
//! use springald_examples::level;
//!
//! let castle = level::castle();
//! let mut world = StaticWorld::new();
//! world.insert(castle.hills.heightfield()?)?;
//! world.insert(castle.buildings.mesh()?)?;
//! assert!(!world.line_of_sight(castle.camps[0], castle.courtyard.center()));
//! # Ok::<(), springald::physics::world::WorldError>(())
//! ```

mod castle;
#[cfg(feature = "native")]
mod draw;
mod dungeon;
mod fort;
mod geometry;
mod hills;
mod machines;
mod masonry;
pub(crate) mod noise;
mod plaza;

pub use castle::{Castle, castle};
#[cfg(feature = "native")]
pub use draw::{draw_ground, draw_machine, mesh_canvas};
pub use dungeon::{Dungeon, dungeon};
pub use fort::{Fort, Shaft, fort};
pub use geometry::{CLOTH, FOLIAGE, GROUND, Geometry, IRON, STONE, TILE, WOOD};
pub use hills::{Hills, far_terrain, terrain};
pub use machines::{door, hoist, lift, piston, turntable};
pub use plaza::{Plaza, plaza};
