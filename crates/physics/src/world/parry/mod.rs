//! parry's shapes, taken apart into pieces that the exact kernels know.
//!
//! A [`Visitor`] is shown the pieces. A query on an engine's colliders asks only for those near its
//! path; `Shape::from_parry` takes them all, once.

mod collector;
#[cfg(feature = "parry3d-031")]
mod facet;
#[cfg(feature = "parry3d-031")]
mod frustum;
mod half_space;
mod part;
#[cfg(feature = "parry2d-031")]
mod plane;
mod query;
mod scope;
mod shapes;
#[cfg(feature = "parry3d-031")]
mod space;

/// The shapes of parry2d 0.27.
#[cfg(feature = "parry2d-027")]
pub mod parry2d_027 {
    super::plane::plane!(parry2d027);
}
/// The shapes of parry2d 0.31.
#[cfg(feature = "parry2d-031")]
pub mod parry2d_031 {
    super::plane::plane!(parry2d);
}
/// The shapes of parry3d 0.27.
#[cfg(feature = "parry3d-027")]
pub mod parry3d_027 {
    super::space::space!(parry3d027);
}
/// The shapes of parry3d 0.31.
#[cfg(feature = "parry3d-031")]
pub mod parry3d_031 {
    super::space::space!(parry3d);
}

pub(crate) use part::Part;
pub use query::{Query, Search};

use super::contact::convex::{Exact, Frame};

/// The cost of a box that cannot hold the answer; parry's traversal skips it.
pub(crate) const OUT_OF_REACH: f32 = f32::MAX;

/// Goes through a shape in that shape's own coordinates. It is shared, as parry's traversal takes `Fn` closures.
pub(crate) trait Visitor<const D: usize> {
    /// The visitor of a shape that lies at `pose` in this one. The children of a compound are one `part` each.
    fn within(&self, pose: &Frame<D>, part: Option<u32>) -> Self;

    fn meet(&self, piece: &dyn Part<D>, part: u32);

    /// A custom shape that offers neither a support map nor parts.
    fn meet_unknown(&self) {}

    /// How late the box between two corners should be searched.
    fn cost(&self, a: Exact<D>, b: Exact<D>) -> f32;

    /// Searches the cells from `low` up to `high` by halves, the nearer first. `corners` bounds a
    /// block of cells, or gives `None` if it is empty.
    fn search_grid<const N: usize>(
        &self,
        [low, high]: [[i32; N]; 2],
        corners: &impl Fn([[i32; N]; 2]) -> Option<[Exact<D>; 2]>,
        visit: &impl Fn([i32; N]),
    ) {
        let length = |axis: usize| i64::from(high[axis]) - i64::from(low[axis]);
        let longest = (0..N).max_by_key(|&axis| length(axis)).unwrap_or(0);
        if length(longest) <= 1 {
            if (0..N).all(|axis| length(axis) == 1) {
                visit(low);
            }
            return;
        }
        let mut halves = [[low, high]; 2];
        let middle = low[longest].midpoint(high[longest]);
        (halves[0][1][longest], halves[1][0][longest]) = (middle, middle);
        let cost =
            |bounds: Option<[Exact<D>; 2]>| bounds.map_or(OUT_OF_REACH, |[a, b]| self.cost(a, b));
        let bounds = halves.map(corners);
        let nearer = usize::from(cost(bounds[1]) < cost(bounds[0]));
        for half in [nearer, 1 - nearer] {
            if cost(bounds[half]) < OUT_OF_REACH {
                self.search_grid(halves[half], corners, visit);
            }
        }
    }
}
