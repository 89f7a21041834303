//! What a tile map needs to know of a query.

use super::{CastSearch, Finder};
use crate::world::contact::convex::Mover;
use crate::world::tree::{Search, WIDTH};
use springald_math::Aabb;
use springald_math::internal::lanes::Packed;

/// A query, in the map's frame.
pub(crate) struct TileQuery {
    /// Holds all that it may touch.
    pub(crate) reach: Aabb<f32, 2>,
    /// The mover, if it matters that it starts inside a solid. To a ray it does not.
    pub(crate) body: Option<Mover<2>>,
    /// As [`Finder::leeway`].
    pub(crate) leeway: Option<f64>,
    /// As [`Finder::sees_borders`].
    pub(crate) sees_borders: bool,
}

impl TileQuery {
    /// A probe or a clearance, which follows no cast's rules.
    #[inline(always)]
    pub(super) fn of_body(body: Mover<2>, reach: Aabb<f32, 2>) -> Self {
        Self { reach, body: Some(body), leeway: None, sees_borders: false }
    }
}

/// A query that can take on a tile map.
pub(crate) trait SearchTiles<L: Packed<WIDTH, Scalar = f32>>: Search<L, 2> {
    fn query(&self) -> TileQuery;
}

impl<L: Packed<WIDTH, Scalar = f32>, M, F: Finder<2>> SearchTiles<L> for CastSearch<'_, M, F, 2> {
    #[inline(always)]
    fn query(&self) -> TileQuery {
        TileQuery {
            reach: self.cast.bounds().grow([self.found.blur(); 2]),
            body: Some(self.found.mover()).filter(|mover| !mover.is_ray()),
            leeway: self.found.leeway(),
            sees_borders: self.found.sees_borders(),
        }
    }
}
