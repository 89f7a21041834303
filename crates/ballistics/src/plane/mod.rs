//! Straight and arcing rounds in the plane, against whatever shapes you keep. Pure functions, with no world to build.
//!
//! | To | Use |
//! |---|---|
//! | Move a round one tick without tunnelling | [`step`], [`step_with_gravity`] |
//! | Fire a beam | [`hitscan`] |
//! | Write the cast that those call | [`raycast_box`], [`raycast_sphere`], [`raycast_polygon`], [`first_hit`] |
//! | Test a round that has a size | [`swept_intersects`] |
//! | Find what is near | [`Grid`] |
//!
//! ```
//! use springald_ballistics::plane::{self, Aabb, Bullet, Step, raycast_box, first_hit};
//!
//! let walls = [Aabb::new([90.0, -9.0], [96.0, 9.0]), Aabb::new([45.0, -9.0], [51.0, 9.0])];
//! let cast = |from, to| first_hit(walls.iter().map(|wall| raycast_box(from, to, wall)).enumerate());
//!
//! let mut bullet = Bullet::new([0.0, 0.0], [1200.0, 0.0], 120);
//! let struck = loop {
//!     match plane::step(bullet, 1.0 / 60.0, cast) {
//!         Step::Flew(moved) => bullet = moved,
//!         Step::Struck((wall, hit)) => break Some((wall, hit.point.x)),
//!         Step::Expired => break None,
//!     }
//! };
//! assert_eq!(struck, Some((1, 45.0)));
//! ```
//!
//! Every function is total: bad input gives the value that it documents, never a panic or a NaN.

mod cast;
mod step;

pub use cast::{CastHit, first_hit, hitscan};
pub use springald_math::Aabb;
pub use springald_math::geometry::{
    Grid, Polygon, PolygonError, SegmentHit, raycast_box, raycast_polygon, raycast_sphere,
    swept_intersects,
};
pub use step::{Bullet, Step, step, step_with_acceleration, step_with_gravity};
