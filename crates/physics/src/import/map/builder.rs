//! From an editor's pixels, with +Y down, to a layout.

use super::MAX_CELLS;
use crate::import::error::at_most;
use crate::import::layout::{Entry, Tree};
use crate::import::{ImportErrorKind, Layout, LayoutOptions};
use crate::world::{Material, Object, ShapePose, Tile, TileGrid, TileMap};
use springald_math::Vector2;
use springald_math::internal::check;
use std::collections::BTreeMap;

/// A point or a size in the editor.
pub(super) type Pixels = Vector2<f64>;

/// The cells of a layer.
pub(super) struct Cells {
    /// The top left corner of the first, from the layer's node.
    pub(super) corner: Pixels,
    /// The size of each.
    pub(super) cell: Pixels,
    pub(super) size: [usize; 2],
}

pub(super) struct Builder<'a> {
    pub(super) options: &'a LayoutOptions<'a, 2>,
    pub(super) tree: Tree<2>,
    /// By name. Material 0 has none.
    materials: BTreeMap<String, Material>,
    cell_count: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn new(options: &'a LayoutOptions<'a, 2>) -> Result<Self, ImportErrorKind> {
        check::positive("scale", options.scale)?;
        let materials = [(String::new(), Material(0))].into();
        Ok(Self { options, tree: Tree::default(), materials, cell_count: 0 })
    }

    pub(super) fn length(&self, pixels: f64) -> f32 {
        (pixels * f64::from(self.options.scale)) as f32
    }

    pub(super) fn point(&self, pixels: Pixels) -> Vector2<f32> {
        let y = if self.options.map.is_y_up { 0.0 - pixels.y } else { pixels.y };
        Vector2::new(self.length(pixels.x), self.length(y))
    }

    /// `degrees` is clockwise on the screen.
    pub(super) fn pose(&self, position: Pixels, degrees: f32) -> ShapePose<2> {
        let pose = ShapePose::at(self.point(position));
        let turn = if self.options.map.is_y_up { -degrees } else { degrees };
        if turn == 0.0 { pose } else { pose.with_angle(turn.to_radians()) }
    }

    /// Adds a node, and gives its index, and whether the filter lets it collide.
    pub(super) fn add(&mut self, entry: Entry<2>) -> Result<(usize, bool), ImportErrorKind> {
        let index = self.tree.push(entry)?;
        Ok((index, (self.options.filter)(self.tree.node(index))))
    }

    /// Materials are numbered in order of first use.
    pub(super) fn material(&mut self, name: &str) -> Material {
        let next = Material(self.materials.len() as u32);
        self.materials
            .get(name)
            .copied()
            .unwrap_or_else(|| *self.materials.entry(name.into()).or_insert(next))
    }

    /// The material of a kind of tile: what a legend has `said`, or else that of its `name`, if it has one.
    pub(super) fn tile_material(&mut self, said: Option<Tile>, name: &str) -> Option<Material> {
        said.and_then(Tile::material).or_else(|| (!name.is_empty()).then(|| self.material(name)))
    }

    /// Counts a layer of this size, before its tiles are listed.
    pub(super) fn reserve(&mut self, [columns, rows]: [usize; 2]) -> Result<(), ImportErrorKind> {
        self.cell_count = self.cell_count.saturating_add(columns.saturating_mul(rows));
        at_most(self.cell_count, MAX_CELLS, "cells")
    }

    /// Gives a layer's node its tile map, unless that is all air. `tiles` run row by row from the top.
    pub(super) fn add_tiles(
        &mut self,
        node: usize,
        cells: &Cells,
        tiles: &[Tile],
    ) -> Result<(), ImportErrorKind> {
        let &Cells { corner, cell, size: size @ [columns, rows] } = cells;
        if tiles.iter().all(|tile| tile.is_empty()) {
            return Ok(());
        }

        let extent = cell.map(|pixels| self.length(pixels));
        let is_y_up = self.options.map.is_y_up;
        let grid = if is_y_up {
            TileGrid::y_up(extent)
                .with_origin(self.point(corner + Pixels::y() * cell.y * rows as f64))
        } else {
            TileGrid::y_down(extent).with_origin(self.point(corner))
        };
        let tile = |[column, row]: [usize; 2]| {
            tiles[if is_y_up { rows - 1 - row } else { row } * columns + column]
        };
        let map =
            TileMap::from_fn(size, grid, tile).map_err(|error| self.tree.blame(node, error))?;
        self.tree.give(node, Object::new(map).with_pose(self.tree.node(node).pose()))
    }

    pub(super) fn finish(self) -> Layout<2> {
        let mut names: Vec<_> = self.materials.into_iter().collect();
        names.sort_by_key(|(_, material)| material.0);
        Layout::new(self.tree, names.into_iter().map(|(name, _)| name).collect())
    }
}
