//! Terrain as a grid of heights.

mod edit;

use super::clip;
use super::patches::{Patches, Patchwork};
use crate::world::search::{Owner, SearchTriangles, Triangles};
use crate::world::tree::{Paged, SharedTree, Tree, TreeView, WIDTH};
use crate::world::{MAX_COORDINATE, WorldError, coordinates};
use springald_math::internal::check;
use springald_math::internal::lanes::Packed;
use springald_math::{Aabb, Checksum, Digest, Expected, IntoVector, InvalidValue, Vector3};
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

/// How many samples a row or a column may have.
const SIDE: core::ops::RangeInclusive<usize> = 2..=u16::MAX as usize;

/// The heights, or the patches' holes, that an edit of shared ground copies together.
const PAGE: usize = 1024;

/// A leaf is a patch of 2 × 2 cells. For each corner of its eight triangles, the column and the row
/// within the patch. Lane `2·cell + half` is that half of that cell, and cells run row by row.
const PATCH: [[[usize; WIDTH]; 2]; 3] = [
    [[0, 1, 1, 2, 0, 1, 1, 2], [0, 0, 0, 0, 1, 1, 1, 1]],
    [[0, 0, 1, 1, 0, 0, 1, 1], [1, 1, 1, 1, 2, 2, 2, 2]],
    [[1, 1, 2, 2, 1, 1, 2, 2], [0, 1, 0, 1, 1, 2, 1, 2]],
];

/// Ground given as heights on a grid: about a fifth of the memory of the same triangles as a [`Mesh`](super::Mesh).
/// Clones share the data, and an [edit](crate::world::StaticWorld::set_heights) copies only what is near it.
///
/// Columns run along +X and rows along +Z. A cell is two triangles, split between its +X corner and its
/// +Z corner; a hit's part is `2·cell + half`, with cells counted row by row. It is a surface, hit from
/// either side, but a ray may leave upward from a point exactly on it.
#[derive(Clone)]
#[doc(alias = "Heightmap", alias = "TerrainCollider")]
pub struct Heightfield(Arc<Data>);

struct Data {
    tree: SharedTree<3>,
    bounds: Aabb<f32, 3>,
    grid: Grid,
    /// That of the ground as it was made, plus a term for each sample and hole as it is, less those as they were.
    checksum: u64,
    /// The heights in one piece, if edits have left them in several and they have been asked for.
    joined: OnceLock<Vec<f32>>,
}

/// A copy is made only to be edited.
impl Clone for Data {
    fn clone(&self) -> Self {
        Self { tree: self.tree.clone(), grid: self.grid.clone(), joined: OnceLock::new(), ..*self }
    }
}

#[derive(Clone)]
pub(crate) struct Grid {
    heights: Paged<f32, PAGE>,
    /// For each patch, the lanes of the triangles that are missing; `None` until one is.
    holes: Option<Paged<u8, PAGE>>,
    hole_count: usize,
    size: [usize; 2],
    cell: [f32; 2],
    origin: Vector3<f32>,
}

impl Heightfield {
    /// The most samples in one heightfield: 8,193 × 8,193, in any proportions up to 65,535 a side.
    pub const MAX_SAMPLES: usize = 8193 * 8193;

    /// Ground whose first sample is above the origin. `heights` runs row by row, `columns` to a row,
    /// and `cell` is the spacing along X and along Z.
    ///
    /// # Errors
    ///
    /// Fewer than two columns or rows, a partial row, too many samples, a height that is not finite, or a spacing that is not positive.
    pub fn new(
        columns: usize,
        heights: impl Into<Vec<f32>>,
        cell: [f32; 2],
    ) -> Result<Self, WorldError> {
        Self::at(columns, heights.into(), cell, Vector3::zeros())
    }

    /// Ground of `[columns, rows]` samples, each as high as `height(x, z)` says, where `x` and `z` are metres
    /// from the first sample.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new). A bad size is refused before `height` is called.
    pub fn from_fn(
        [columns, rows]: [usize; 2],
        cell: [f32; 2],
        mut height: impl FnMut(f32, f32) -> f32,
    ) -> Result<Self, WorldError> {
        let count = check::count("columns", columns, SIDE)? * check::count("rows", rows, SIDE)?;
        check::count("sample count", count, 4..=Self::MAX_SAMPLES)?;
        let sample = |at| height((at % columns) as f32 * cell[0], (at / columns) as f32 * cell[1]);
        Self::new(columns, (0..count).map(sample).collect::<Vec<_>>(), cell)
    }

    /// The same ground, with its first sample above `origin` and its heights measured from there.
    ///
    /// # Errors
    ///
    /// An origin that is not finite, or that takes the ground beyond [`MAX_COORDINATE`].
    pub fn with_origin(self, origin: impl IntoVector<f32, 3>) -> Result<Self, WorldError> {
        let heights = self.joined_heights().into_owned();
        let mut moved = Self::at(self.columns(), heights, self.cell(), origin.into_vector())?;
        self.holes().for_each(|cell| moved.toggle_hole(cell));
        Ok(moved)
    }

    pub(crate) fn at(
        columns: usize,
        heights: Vec<f32>,
        cell: [f32; 2],
        origin: Vector3<f32>,
    ) -> Result<Self, WorldError> {
        // A hit names its triangle in a `u32`.
        const { assert!(Heightfield::MAX_SAMPLES <= u32::MAX as usize / 2) };
        check::count("sample count", heights.len(), 4..=Self::MAX_SAMPLES)?;
        check::count("columns", columns, SIDE)?;
        if !heights.len().is_multiple_of(columns) {
            let expected = Expected::Other("a multiple of `columns`");
            return Err(InvalidValue::new("sample count", heights.len() as f64, expected).into());
        }
        let rows = check::count("rows", heights.len() / columns, SIDE)?;
        cell.iter().try_for_each(|&spacing| check::positive("cell", spacing).map(drop))?;
        coordinates("origin", &origin)?;
        for (index, &height) in heights.iter().enumerate() {
            check_height(index, height, origin)?;
        }
        let checksum = (&heights, columns, cell, origin).checksum();
        let heights = Paged::new(heights);
        let grid =
            Grid { heights, holes: None, hole_count: 0, size: [columns, rows], cell, origin };
        coordinates("far corner", &grid.vertex(columns - 1, rows - 1))?;

        let tree = Tree::over_grid(grid.size.map(|samples| samples as u32 / 2), |[column, row]| {
            let code = (row << 15) | column;
            (code, grid.patch_bounds(code))
        });
        let bounds = tree.bounds();
        let tree = SharedTree::new(tree);
        Ok(Self(Arc::new(Data { tree, bounds, grid, checksum, joined: OnceLock::new() })))
    }

    /// How much its checksum exceeds that of ground made from these `heights`, its own, with no holes.
    #[cfg(feature = "serde")]
    pub(super) fn checksum_offset(&self, heights: &[f32]) -> u64 {
        let made = (heights, self.columns(), self.cell(), self.origin()).checksum();
        self.0.checksum.wrapping_sub(made)
    }

    /// The ground that was saved with these `holes` and this [offset](Self::checksum_offset).
    #[cfg(feature = "serde")]
    pub(super) fn restore(mut self, holes: &[u32], offset: u64) -> Result<Self, WorldError> {
        let checksum = self.0.checksum.wrapping_add(offset);
        let [across, down] = self.0.grid.size.map(|samples| samples - 1);
        let mut least = 0;
        for &hole in holes {
            let cell = check::count("hole", hole as usize, least..=across * down - 1)?;
            self.toggle_hole([cell % across, cell / across]);
            least = cell + 1;
        }
        Arc::make_mut(&mut self.0).checksum = checksum;
        Ok(self)
    }

    #[cfg(feature = "serde")]
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(super) fn joined_heights(&self) -> Cow<'_, [f32]> {
        self.0.grid.heights.joined()
    }

    /// Samples in a row.
    pub fn columns(&self) -> usize {
        self.0.grid.size[0]
    }

    /// Samples in a column.
    pub fn rows(&self) -> usize {
        self.0.grid.size[1]
    }

    /// The heights above the origin, row by row.
    ///
    /// Once ground has been edited while a clone shared it, the first call after each edit copies them all.
    /// [`height`](Self::height) never does.
    pub fn heights(&self) -> &[f32] {
        let whole = self.0.grid.heights.view().whole();
        whole.unwrap_or_else(|| self.0.joined.get_or_init(|| self.joined_heights().into_owned()))
    }

    /// The height above the origin of the sample at this `[column, row]`; `None` beyond the edges.
    pub fn height(&self, [column, row]: [usize; 2]) -> Option<f32> {
        (column < self.columns() && row < self.rows())
            .then(|| self.0.grid.heights.view()[row * self.columns() + column])
    }

    /// The spacing of the samples along X and along Z.
    pub fn cell(&self) -> [f32; 2] {
        self.0.grid.cell
    }

    /// The point above which the first sample stands.
    pub fn origin(&self) -> Vector3<f32> {
        self.0.grid.origin
    }

    /// The box round the ground.
    #[inline]
    pub fn bounds(&self) -> Aabb<f32, 3> {
        self.0.bounds
    }

    /// The samples as points, row by row: for drawing.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vector3<f32>> {
        (0..self.columns() * self.rows())
            .map(|sample| self.0.grid.vertex(sample % self.columns(), sample / self.columns()))
    }

    /// The triangles that queries meet, in the order of their parts, as indices into [`vertices`](Self::vertices).
    /// Those of holes are left out.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> {
        let columns = self.columns();
        let cells = [columns - 1, self.rows() - 1];
        let mut closed =
            clip([0..cells[0], 0..cells[1]], cells).filter(|&cell| !self.is_hole(cell));
        let [mut column, mut row] = [0; 2];
        (0..2 * (cells[0] * cells[1] - self.0.grid.hole_count)).map(move |triangle| {
            let half = triangle % 2;
            if half == 0 {
                [column, row] = closed.next().unwrap_or_default();
            }
            PATCH
                .map(|[across, down]| ((row + down[half]) * columns + column + across[half]) as u32)
        })
    }

    /// The height of the triangles above (`x`, `z`); `None` beyond the edges, and in a hole.
    pub fn height_at(&self, x: f32, z: f32) -> Option<f32> {
        let grid = &self.0.grid;
        let first = grid.vertex(0, 0);
        let last = grid.vertex(grid.size[0] - 1, grid.size[1] - 1);
        if !((first.x..=last.x).contains(&x) && (first.z..=last.z).contains(&z)) {
            return None;
        }
        let [(column, u), (row, v)] =
            [(0, x, first.x), (1, z, first.z)].map(|(axis, at, start)| {
                let cells = (f64::from(at) - f64::from(start)) / f64::from(grid.cell[axis]);
                let whole = (cells as usize).min(grid.size[axis] - 2);
                (whole, (cells - whole as f64).min(1.0))
            });
        if self.is_hole([column, row]) {
            return None;
        }
        let height = |across, down| f64::from(grid.vertex(column + across, row + down).y);
        let (corner, u, v) =
            if u + v <= 1.0 { (height(0, 0), u, v) } else { (height(1, 1), 1.0 - v, 1.0 - u) };
        Some((corner + (height(1, 0) - corner) * u + (height(0, 1) - corner) * v) as f32)
    }

    #[inline(always)]
    pub(crate) fn search<L: Packed<WIDTH, Scalar = f32>, Q: SearchTriangles<L>>(
        &self,
        search: &mut Q,
        owner: Owner<'_>,
    ) {
        self.tree().search(search, &self.leaves(owner));
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> TreeView<'_, 3> {
        self.0.tree.view()
    }

    #[inline(always)]
    pub(crate) fn leaves<'a>(&'a self, owner: Owner<'a>) -> Patches<'a, Grid> {
        Patches { grid: &self.0.grid, owner }
    }
}

/// A code is the patch's row, above 15 bits of its column.
impl Patchwork for Grid {
    #[inline(always)]
    fn leaf(&self, code: u32) -> (Triangles, u32) {
        let [column, row] = first_sample(code);
        self.patch(column, row)
    }
}

/// The column and row at which the patch with this code starts.
#[inline(always)]
fn first_sample(code: u32) -> [usize; 2] {
    [(code as usize & 0x7FFF) * 2, (code as usize >> 15) * 2]
}

fn check_height(index: usize, value: f32, origin: Vector3<f32>) -> Result<(), WorldError> {
    let is_valid = (value + origin.y).abs() <= MAX_COORDINATE;
    if is_valid { Ok(()) } else { Err(WorldError::BadVertex { index, value }) }
}

impl Grid {
    /// The box round the samples from the `first` column and row to the `last`.
    fn bounds(&self, [first, last]: [[usize; 2]; 2]) -> Aabb<f32, 3> {
        let samples = clip([0, 1].map(|axis| first[axis]..last[axis] + 1), self.size);
        samples.fold(Aabb::empty(), |all, [column, row]| all.including(self.vertex(column, row)))
    }

    fn patch_bounds(&self, code: u32) -> Aabb<f32, 3> {
        let first = first_sample(code);
        self.bounds([first, first.map(|at| at + 2)])
    }

    /// The sample at this column and row, or the nearest that exists.
    #[inline(always)]
    fn vertex(&self, column: usize, row: usize) -> Vector3<f32> {
        let column = column.min(self.size[0] - 1);
        let row = row.min(self.size[1] - 1);
        let height = self.heights.view()[row * self.size[0] + column];
        self.origin
            + Vector3::new(
                column as i32 as f32 * self.cell[0],
                height,
                row as i32 as f32 * self.cell[1],
            )
    }

    /// The triangles of the patch that starts at this sample, and the lanes of those that exist.
    #[inline(always)]
    fn patch(&self, column: usize, row: usize) -> (Triangles, u32) {
        let mut samples = [[Vector3::zeros(); 3]; 3];
        for down in 0..3 {
            for across in 0..3 {
                samples[down][across] = self.vertex(column + across, row + down);
            }
        }
        let mut leaf = Triangles { corners: [[[0.0; WIDTH]; 3]; 3], parts: [0; WIDTH] };
        for lane in 0..WIDTH {
            leaf.parts[lane] =
                (2 * ((row + lane / 4) * (self.size[0] - 1) + column) + lane % 4) as u32;
            for corner in 0..3 {
                let sample = samples[PATCH[corner][1][lane]][PATCH[corner][0][lane]];
                for axis in 0..3 {
                    leaf.corners[corner][axis][lane] = sample[axis];
                }
            }
        }
        let across = if column + 2 < self.size[0] { 0xFF } else { 0x33 };
        let down = if row + 2 < self.size[1] { 0xFF } else { 0x0F };
        (leaf, across & down & !u32::from(self.hole_lanes([column, row])))
    }
}

impl Digest for Heightfield {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0.checksum);
    }
}

impl core::fmt::Debug for Heightfield {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut out = out.debug_struct("Heightfield");
        out.field("samples", &self.0.grid.size)
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
