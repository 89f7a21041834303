//! Contact, for every crate: rounds, hitboxes, pushers and particles call these with their own constants.

pub(crate) mod convex;
mod inner_edges;
mod moving;
mod planes;
mod response;
mod skin;

pub use convex::{Gap, Mover, Piece, Solid, Touch};
pub use inner_edges::{SAME_SURFACE, take_nearest_surface};
pub use moving::{Approach, Moving, MovingCapsule, nearest_on_segment};
pub use planes::{ContactPlanes, SAME_PLANE};
pub use response::slowed;
pub use skin::{rounding, safe_radius, skin};
