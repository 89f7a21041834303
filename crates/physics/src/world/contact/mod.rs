//! Contact, for every crate: rounds, hitboxes, pushers and particles call these with their own constants.
//!
//! | To | Use |
//! |---|---|
//! | Cast against one convex shape, or measure the gap to it | [`Piece`] |
//! | The same, while it moves and turns | [`Moving`] |
//! | Ask a world that moves about one moment | [`Frozen`] |
//! | Keep clear of a surface, at any distance from the origin | [`skin()`], [`safe_radius`] |
//! | Slide along several surfaces | [`ContactPlanes`] |
//! | Bounce, and rub | [`rebound`], [`rubbed`] |
//! | Get out of an overlap | [`depenetrate()`] |
//! | Be carried, or crushed, and stay on one side | [`ride()`] |
//! | Not trip on a seam | [`take_nearest_surface`] for overlaps; worlds apply `graze` to sweeps and `buried` to rays |

#[cfg(any(feature = "world-2d", feature = "world-3d"))]
pub(super) mod buried;
pub(crate) mod convex;
mod depenetrate;
mod frozen;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod graze;
mod inner_edges;
mod moving;
mod planes;
mod response;
mod ride;
mod skin;
pub(crate) mod track;

pub use convex::{Gap, Mover, Piece, Solid, Touch, along_axis, fraction_along};
pub use depenetrate::{CORE, core_sweep, depenetrate};
pub use frozen::Frozen;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
pub(super) use graze::is_graze;
pub use inner_edges::{SAME_SURFACE, take_nearest_surface};
pub use moving::{Approach, Moving};
pub use planes::{ContactPlanes, SAME_PLANE};
pub use response::{rebound, rubbed, slowed};
pub use ride::{MOVING_SKIN, is_among_movers, ride};
pub use skin::{rounding, safe_radius, skin};
