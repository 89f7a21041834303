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
mod lattice;
mod mirror;
mod part;
#[cfg(feature = "parry2d-031")]
mod plane;
mod query;
mod scope;
mod shapes;
mod sieve;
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

pub use mirror::{ColliderState, Mirror, Mirrored, Reflection};
pub(crate) use part::Part;
pub use query::{Query, Search};

use super::contact::convex::Frame;
use lattice::{Cells, Lattice};
use springald_math::Aabb;

/// The cost of a box that cannot hold the answer; parry's traversal skips it.
pub(crate) const OUT_OF_REACH: f32 = f32::MAX;

/// Goes through a shape in that shape's own coordinates. It is shared, as parry's traversal takes `Fn` closures.
pub(crate) trait Visitor<const D: usize> {
    /// The visitor of one `part` of a compound, which lies at `pose` in it if that is given.
    fn within(&self, pose: Option<&Frame<D>>, part: u32) -> Self;

    fn meet(&self, piece: &dyn Part<D>, part: u32);

    /// A custom shape that offers neither a support map nor parts.
    fn meet_unknown(&self) {}

    /// Tells how late a box should be searched. Unless boxes `ARE_EXACT`, it allows for their rounding.
    fn costs<const ARE_EXACT: bool>(&self) -> impl Fn(&Aabb<f32, D>) -> f32;

    /// Visits those of some cells that it cares for, each with the heights that it cares for there.
    /// It may ask whether a block of them `has_any` that are not empty, and say that it will soon `expect` some of one.
    fn search_cells(
        &self,
        cells: (&Lattice<D>, Cells<D>),
        hints: (&impl Fn(Cells<D>) -> bool, &impl Fn(Cells<D>)),
        visit: &impl Fn([i32; D], [f64; 2]),
    );
}
