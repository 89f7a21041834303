//! 2D levels from map editors, as tile maps and shapes.

mod builder;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(feature = "ldtk")]
pub use ldtk::{ldtk_from_bytes, load_ldtk};
#[cfg(feature = "tiled")]
pub use tiled::{load_tiled, tiled_from_bytes};

use super::{Extras, LayoutOptions, Node};
use crate::world::{Tile, TileMap};

/// The most cells in all the layers of a map.
const MAX_CELLS: usize = TileMap::MAX_TILES;

/// A tile of a Tiled tileset, or a value of an LDtk integer grid, as a [legend](LayoutOptions::with_legend) is asked about it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TileKind<'a> {
    /// The layer that it is in.
    pub layer: Node<'a, 2>,
    /// The tile's id in its tileset, or the grid's value.
    pub id: u32,
    /// The tile's class, or the value's identifier. It may be empty.
    pub name: &'a str,
    /// The tile's properties.
    pub extras: &'a Extras,
}

type Legend<'a> = dyn Fn(&TileKind<'_>) -> Option<Tile> + 'a;

/// The options that only maps have.
pub(super) struct MapOptions<'a> {
    is_y_up: bool,
    legend: Box<Legend<'a>>,
}

impl Default for MapOptions<'_> {
    fn default() -> Self {
        Self { is_y_up: false, legend: Box::new(|_| None) }
    }
}

impl<'a> LayoutOptions<'a, 2> {
    /// Makes +Y up, where the editor has it down. The map's top left corner stays at the origin, so it lies below that.
    #[must_use]
    pub fn with_y_up(mut self) -> Self {
        self.map.is_y_up = true;
        self
    }

    /// `legend` says what a kind of tile is, such as a slope or [`Tile::ONE_WAY`], or gives `None` to leave that to the file.
    /// Where the editor has flipped a tile, the answer is flipped too.
    #[must_use]
    pub fn with_legend(mut self, legend: impl Fn(&TileKind<'_>) -> Option<Tile> + 'a) -> Self {
        self.map.legend = Box::new(legend);
        self
    }
}
