//! Exact segment casts against single shapes, and a grid for finding what is near a point.
//!
//! | To learn | Use |
//! |---|---|
//! | Where a moving point enters a box, ball or convex polygon | [`cast_box`], [`cast_ball`], [`cast_polygon`] |
//! | Whether a moving box touches another | [`swept_intersects`] |
//! | Which of many items lie in a box or within a radius | [`Grid`] |
//!
//! A cast reports the first crossing from outside to inside. It misses when the start is strictly inside,
//! the segment has no length, or any input is not finite. From the surface, heading in hits at fraction 0
//! and heading out misses; ending on the surface hits at 1. A segment from outside to inside always hits,
//! so rounding opens no gap between one step and the next.
//!
//! ```
//! use springald_math::{Aabb, Vector2, geometry::cast_box};
//!
//! // One tick at 1200 units a second jumps clean over this wall, but its path does not.
//! let wall = Aabb::new([5.0, -50.0], [11.0, 50.0]);
//! let hit = cast_box([0.0, 0.0], [20.0, 0.0], &wall).unwrap();
//! assert_eq!((hit.fraction, hit.normal), (0.25, Vector2::new(-1.0, 0.0)));
//! ```

mod ball;
mod boxes;
mod grid;
mod hit;
mod polygon;

pub use ball::cast_ball;
pub use boxes::{cast_box, swept_intersects};
pub use grid::Grid;
pub use hit::SegmentHit;
pub use polygon::{Polygon, PolygonError, cast_polygon};
