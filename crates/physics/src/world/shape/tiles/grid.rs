//! Where a tile map's cells are.

use super::tile::{Form, Tile};
use crate::world::contact::convex::Exact;
use springald_math::internal::convert;
use springald_math::{Checksum, Digest, IntoVector, Vector2};

/// Where the cells of a [`TileMap`](super::TileMap) are, and which way is up.
///
/// Columns count along +X and rows along +Y, from the origin. So row 0 is the top one where +Y is down, as on a screen,
/// and the bottom one where +Y is up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// A cell's width and height.
    pub cell: Vector2<f32>,
    /// The corner of the map with the least X and Y.
    pub origin: Vector2<f32>,
    /// Whether +Y is down.
    pub is_y_down: bool,
}

springald_math::versioned!(TileGrid { cell, origin, is_y_down });

/// The part of a cell that is solid: for its left and its right side, the least and the greatest Y, from 0 to 1.
pub(super) type Spans = [[f64; 2]; 2];

impl TileGrid {
    /// Cells of this width and height, with +Y up.
    pub fn y_up(cell: impl IntoVector<f32, 2>) -> Self {
        Self { cell: cell.into_vector(), origin: Vector2::zeros(), is_y_down: false }
    }

    /// Cells of this width and height, with +Y down.
    pub fn y_down(cell: impl IntoVector<f32, 2>) -> Self {
        Self { is_y_down: true, ..Self::y_up(cell) }
    }

    /// The same grid, with its [`origin`](Self::origin) here.
    #[must_use]
    pub fn with_origin(self, origin: impl IntoVector<f32, 2>) -> Self {
        Self { origin: origin.into_vector(), ..self }
    }

    /// The Y of the unit vector that points up.
    pub(super) fn up(&self) -> f64 {
        if self.is_y_down { -1.0 } else { 1.0 }
    }

    /// The point so many cells from the origin. Tiles that share a corner get the same bits for it.
    #[inline]
    pub(super) fn point(&self, cells: [f64; 2]) -> Exact<2> {
        convert(self.origin) + Exact::from(cells).component_mul(&convert(self.cell))
    }

    /// How many cells `point` is from the origin.
    #[inline]
    pub(super) fn cells(&self, point: Exact<2>) -> Exact<2> {
        (point - convert(self.origin)).component_div(&convert(self.cell))
    }

    /// `None` if nothing of `tile` is solid.
    #[inline]
    pub(super) fn spans(&self, tile: Tile) -> Option<Spans> {
        let (sides, starts_at_zero) = match tile.form {
            Form::Empty | Form::OneWay => return None,
            Form::Solid => return Some([[0.0, 1.0]; 2]),
            Form::Floor(sides) => (sides, !self.is_y_down),
            Form::Ceiling(sides) => (sides, self.is_y_down),
        };
        let span = |side: f64| if starts_at_zero { [0.0, side] } else { [1.0 - side, 1.0] };
        Some([span(sides[0].into()), span(sides[1].into())])
    }
}

impl Digest for TileGrid {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.cell).add(&self.origin).add(&self.is_y_down);
    }
}
