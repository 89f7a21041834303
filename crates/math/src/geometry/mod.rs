//! Exact segment casts against single shapes, and a grid for finding what is near a point.
//!
//! | To learn | Use |
//! |---|---|
//! | Where a moving point enters a box, sphere or convex polygon | [`raycast_box`], [`raycast_sphere`], [`raycast_polygon`] |
//! | Whether a moving box touches another | [`swept_intersects`] |
//! | Which of many items lie in a box or within a radius | [`Grid`] |
//!
//! A cast reports the first crossing from outside to inside. It misses when the start is strictly inside,
//! the segment has no length, or any input is not finite. From the surface, heading in hits at fraction 0
//! and heading out misses; ending on the surface hits at 1. A segment from outside to inside always hits,
//! so rounding opens no gap between one step and the next.
//!
//! ```
//! use springald_math::{Aabb, Vector2, geometry::raycast_box};
//!
//! // One tick at 1200 units a second jumps clean over this wall, but its path does not.
//! let wall = Aabb::new([5.0, -50.0], [11.0, 50.0]);
//! let hit = raycast_box([0.0, 0.0], [20.0, 0.0], &wall).unwrap();
//! assert_eq!((hit.fraction, hit.normal), (0.25, Vector2::new(-1.0, 0.0)));
//! ```

mod boxes;
mod grid;
mod hit;
mod polygon;
mod sphere;

pub use boxes::{raycast_box, swept_intersects};
pub use grid::Grid;
pub use hit::SegmentHit;
pub use polygon::{Polygon, PolygonError, raycast_polygon};
pub use sphere::raycast_sphere;
