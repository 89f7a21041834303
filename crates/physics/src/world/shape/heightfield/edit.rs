//! Changing some of a heightfield's samples, and opening holes in it.

use super::{Data, Grid, Heightfield, check_height};
use crate::world::shape::{clip, term};
use crate::world::tree::Paged;
use crate::world::{Edit, WorldError};
use core::ops::Range;
use springald_math::Vector3;
use std::sync::Arc;

impl Heightfield {
    /// The same ground, with a hole in each cell for whose `[column, row]` `is_hole` is true, and in no other.
    #[must_use]
    pub fn with_holes(mut self, mut is_hole: impl FnMut([usize; 2]) -> bool) -> Self {
        self.set_holes([0..usize::MAX, 0..usize::MAX], &mut |cell, _| is_hole(cell));
        self
    }

    /// Whether the cell between this `[column, row]` of samples and the next has no triangles. False beyond the edges.
    pub fn is_hole(&self, cell: [usize; 2]) -> bool {
        let grid = &self.0.grid;
        let is_within = cell[0] < grid.size[0] - 1 && cell[1] < grid.size[1] - 1;
        is_within && grid.hole_lanes(cell) & lanes_of(cell) != 0
    }

    pub(crate) fn set_heights(
        &mut self,
        region: [Range<usize>; 2],
        height: &mut dyn FnMut([usize; 2], f32) -> f32,
    ) -> Result<Edit<3>, WorldError> {
        let grid = &self.0.grid;
        let mut changes = Vec::new();
        let mut first = [usize::MAX; 2];
        let mut last = [0; 2];
        for sample in clip(region, grid.size) {
            let index = sample[1] * grid.size[0] + sample[0];
            let old = grid.heights.view()[index];
            let new = height(sample, old);
            check_height(index, new, grid.origin)?;
            if new.to_bits() != old.to_bits() {
                changes.push((index, old, new));
                first = [0, 1].map(|axis| first[axis].min(sample[axis]));
                last = [0, 1].map(|axis| last[axis].max(sample[axis]));
            }
        }
        if changes.is_empty() {
            return Ok(Edit::none());
        }
        let triangles = [first.map(|at| at.saturating_sub(1)), last.map(|at| at + 1)];
        let disturbed = grid.bounds(triangles);

        let Data { tree, bounds, grid, checksum, joined } = Arc::make_mut(&mut self.0);
        joined.take();
        for (index, old, new) in changes {
            grid.heights.set(index, new);
            *checksum = checksum.wrapping_add(term(index, new)).wrapping_sub(term(index, old));
        }
        let mut column = grid.bounds([first, last]);
        (column.min.y, column.max.y) = (f32::MIN, f32::MAX);
        *bounds = tree.refit(&column, &|code| grid.patch_bounds(code));
        Ok(Edit { added: grid.bounds(triangles), disturbed })
    }

    /// Lowers the samples to the underside of a sphere.
    pub(crate) fn dig(&mut self, center: Vector3<f64>, radius: f64) -> Result<Edit<3>, WorldError> {
        let center = center - self.origin().cast::<f64>();
        let middle = [center.x, center.z];
        let cell = self.cell().map(f64::from);
        let region = [0, 1].map(|axis| {
            let sample = |offset: f64| ((middle[axis] + offset) / cell[axis]) as usize;
            sample(-radius)..sample(radius).saturating_add(1)
        });
        self.set_heights(region, &mut |sample, height| {
            let [x, z] = [0, 1].map(|axis| sample[axis] as f64 * cell[axis] - middle[axis]);
            let squared_depth = radius * radius - x * x - z * z;
            let floor = (center.y - squared_depth.sqrt()) as f32;
            if squared_depth > 0.0 && floor < height { floor } else { height }
        })
    }

    pub(crate) fn set_holes(
        &mut self,
        region: [Range<usize>; 2],
        is_hole: &mut dyn FnMut([usize; 2], bool) -> bool,
    ) -> Edit<3> {
        let mut edit = Edit::none();
        for cell in clip(region, self.0.grid.size.map(|samples| samples - 1)) {
            let was_hole = self.is_hole(cell);
            if is_hole(cell, was_hole) != was_hole {
                self.toggle_hole(cell);
                edit.include(&self.0.grid.bounds([cell, cell.map(|at| at + 1)]), was_hole);
            }
        }
        edit
    }

    /// Opens a cell that is closed, and closes one that is open.
    pub(crate) fn toggle_hole(&mut self, cell: [usize; 2]) {
        let was_hole = self.is_hole(cell);
        let Data { grid, checksum, .. } = Arc::make_mut(&mut self.0);
        let lanes = grid.hole_lanes(cell) ^ lanes_of(cell);
        let patch = grid.patch_of(cell);
        let patches = (grid.size[0] / 2) * (grid.size[1] / 2);
        grid.holes.get_or_insert_with(|| Paged::new(vec![0; patches])).set(patch, lanes);
        grid.hole_count = if was_hole { grid.hole_count - 1 } else { grid.hole_count + 1 };
        let term = term(cell[1] * grid.size[0] + cell[0], ());
        *checksum = checksum.wrapping_add(if was_hole { term.wrapping_neg() } else { term });
    }

    /// The cells that are holes, row by row.
    pub(crate) fn holes(&self) -> impl Iterator<Item = [usize; 2]> {
        let cells = clip([0..usize::MAX, 0..usize::MAX], self.0.grid.size);
        cells.filter(|&cell| self.is_hole(cell)).take(self.0.grid.hole_count)
    }
}

impl Grid {
    #[inline(always)]
    fn patch_of(&self, [column, row]: [usize; 2]) -> usize {
        row / 2 * (self.size[0] / 2) + column / 2
    }

    /// The lanes of the triangles that are missing from the patch that holds `cell`.
    #[inline(always)]
    pub(super) fn hole_lanes(&self, cell: [usize; 2]) -> u8 {
        self.holes.as_ref().map_or(0, |holes| holes.view()[self.patch_of(cell)])
    }
}

/// The lanes of a cell's two triangles in its patch.
fn lanes_of([column, row]: [usize; 2]) -> u8 {
    0b11 << (row % 2 * 4 + column % 2 * 2)
}
