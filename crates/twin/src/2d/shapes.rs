//! The shapes that only 2D has, edits to a tile map, and box sweeps.

use crate::shared::geometry::Region;
use crate::shared::slots::{Address, answer, next, next_list};
use crate::shared::world::{Shape, World};
use crate::shared::{Outcome, Vector};
use springald_physics::world::{
    self as library, BoxCast, BoxSweeps, Filter, Material, Tile, TileGrid, TileMap,
};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

arguments! {
    Tile => {
        let tile = match next::<u8>() {
            0 => Tile::EMPTY,
            1 => Tile::SOLID,
            2 => Tile::ONE_WAY,
            3 => Tile::floor(next(), next()),
            _ => Tile::ceiling(next(), next()),
        };
        with_next!(tile, with_material(Material))
    };
    TileGrid => {
        let cell: Vector = next();
        let grid = if next() { TileGrid::y_down(cell) } else { TileGrid::y_up(cell) };
        with_next!(grid, with_origin(Vector))
    };
}

fn points(coordinates: &[f32]) -> &[[f32; 2]] {
    coordinates.as_chunks().0
}

/// Reads a list of kinds of tile. Gives the tile at each index of `cells`, which holds places in that list.
fn next_tiles(cells: &[u32]) -> impl Fn(usize) -> Option<Tile> {
    let kinds: Vec<Tile> = next_list().collect();
    move |index| kinds.get(*cells.get(index)? as usize).copied()
}

#[wasm_bindgen]
impl Shape {
    pub fn segment() -> Outcome<Self> {
        Self::checked(library::Shape::segment(next::<Vector>(), next::<Vector>()))
    }

    pub fn polyline(positions: &[f32]) -> Outcome<Self> {
        Self::checked(library::Shape::polyline(points(positions)))
    }

    pub fn polygon(positions: &[f32]) -> Outcome<Self> {
        Self::checked(library::Shape::polygon(points(positions)))
    }

    pub fn tile_map(cells: &[u32]) -> Outcome<Self> {
        let size @ [columns, _] = next();
        let grid = next();
        let tile = next_tiles(cells);
        let at = |[column, row]: [usize; 2]| tile(row * columns + column).unwrap_or_default();
        Self::checked(TileMap::from_fn(size, grid, at)?)
    }

    pub fn tile_map_from_text(text: &str) -> Outcome<Self> {
        let grid = next();
        let legend: BTreeMap<u32, Tile> = next_list().collect();
        let tile = |letter: char| legend.get(&letter.into()).copied().unwrap_or_default();
        Self::checked(TileMap::from_text(text, grid, tile)?)
    }
}

#[wasm_bindgen]
impl World {
    pub fn set_tiles(&mut self, cells: &[u32]) -> Outcome {
        let id = next();
        let region: Region = next();
        let tile = next_tiles(cells);
        let at = |place, old| tile(region.index_of(place)).unwrap_or(old);
        Ok(self.0.set_tiles(id, region.ranges(), at)?)
    }

    pub fn set_tile(&mut self) -> Outcome {
        Ok(self.0.set_tile(next(), next(), next())?)
    }

    /// The corners, material and kind of the tile at a place, unless it is empty.
    pub fn tile(&self) -> Address {
        answer(self.0.tile_map(next()).and_then(|map| {
            let place = next();
            let tile = map.get(place);
            Some((map.corners(place)?, (tile.material(), tile.is_one_way())))
        }))
    }

    pub fn tile_map_size(&self) -> Address {
        answer(self.0.tile_map(next()).map(TileMap::size))
    }

    pub fn cast_box(&self) -> Address {
        let cast = BoxCast::new(next::<Vector>(), next::<Vector>(), next::<Vector>());
        let cast = cast.with_angle(next()).with_filter(next::<Filter>()).during(next(), next());
        answer(self.0.cast_box(&cast))
    }
}
