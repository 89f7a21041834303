//! Settings for property tests: one scene, turned, moved, scaled, stepped and grouped in many ways.
//!
//! A test describes its scene once, on the axes and near the origin, with three coordinates; 2D drops the third.
//! Each [`Setting`] places that scene in a world, and takes results back to it.

mod counted;
mod level;
mod mannequin;
mod only_cast;
mod setting;

pub use counted::Counted;
pub use level::{Block, Grouping, Level};
pub use mannequin::{Mannequin, angles, any_pose, beyond_limits, is_through};
pub use only_cast::OnlyCast;
pub use setting::Setting;
