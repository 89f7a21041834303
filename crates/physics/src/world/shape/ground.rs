//! parry's heightfield, copied with its own triangles and parts.

use super::patches::Patchwork;
use crate::world::contact::convex::Frame;
use crate::world::search::Triangles;
use crate::world::tree::{Tree, WIDTH};
use crate::world::{WorldError, coordinates};
use springald_math::internal::{check, convert};
use springald_math::{Aabb, Digest, Vector3};

/// What a cell holds: each of its two triangles, and whether it is cut from its first corner to its last.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) halves: [bool; 2],
    pub(crate) is_zigzag: bool,
}

impl Cell {
    /// The row and column, counted from the cell's own, of each corner of one half.
    #[inline(always)]
    pub(crate) fn corners(self, half: usize) -> [[usize; 2]; 3] {
        const CUTS: [[[[usize; 2]; 3]; 2]; 2] = [
            [[[0, 0], [1, 0], [0, 1]], [[1, 0], [1, 1], [0, 1]]],
            [[[0, 0], [1, 0], [1, 1]], [[0, 0], [1, 1], [0, 1]]],
        ];
        CUTS[usize::from(self.is_zigzag)][half % 2]
    }

    fn pack(self) -> u8 {
        u8::from(self.halves[0]) | u8::from(self.halves[1]) << 1 | u8::from(self.is_zigzag) << 2
    }

    #[inline(always)]
    fn unpack(bits: u8) -> Self {
        Self { halves: [bits & 1 != 0, bits & 2 != 0], is_zigzag: bits & 4 != 0 }
    }
}

/// The part that a hit on one half of a cell names, in ground of this `size` in rows and columns of cells.
#[inline(always)]
pub(crate) fn part([row, column]: [usize; 2], half: usize, [rows, columns]: [usize; 2]) -> u32 {
    ((half * columns + column) * rows + row) as u32
}

/// Like a [`Heightfield`](super::Heightfield), it makes a leaf of 2 × 2 cells as that is visited.
pub(crate) struct Ground {
    /// Each row's Z, and each column's X.
    lines: [Vec<f32>; 2],
    /// These two run column by column.
    heights: Vec<f32>,
    cells: Vec<u8>,
    /// `None` for the shape's own.
    frame: Option<Frame<3>>,
    pub(crate) tree: Tree<3>,
    pub(super) checksum: u64,
}

impl Ground {
    /// `height` and `cell` are given a row and a column.
    pub(crate) fn new(
        lines: [Vec<f32>; 2],
        height: impl Fn([usize; 2]) -> f32,
        cell: impl Fn([usize; 2]) -> Cell,
        frame: Option<Frame<3>>,
    ) -> Result<Self, WorldError> {
        let [rows, columns] = lines.each_ref().map(Vec::len);
        check::count("sample count", rows * columns, 4..=super::Heightfield::MAX_SAMPLES)?;
        let places =
            |[rows, columns]: [usize; 2]| (0..rows * columns).map(move |at| [at % rows, at / rows]);
        let heights = places([rows, columns]).map(height).collect();
        let cells = places([rows - 1, columns - 1]).map(|place| cell(place).pack()).collect();
        let mut ground = Self { lines, heights, cells, frame, tree: Tree::default(), checksum: 0 };
        places([rows, columns])
            .try_for_each(|place| coordinates("vertex", &ground.vertex(place)))?;

        let patches = [rows, columns].map(|samples| samples as u32 / 2);
        let bounds = |[row, column]: [usize; 2]| {
            Aabb::from_points(
                places([3, 3])
                    .map(|[down, across]| ground.vertex([2 * row + down, 2 * column + across])),
            )
        };
        let leaf = |patch: [u32; 2]| {
            (patch[1] * patches[0] + patch[0], bounds(patch.map(|at| at as usize)))
        };
        ground.tree = Tree::over_grid(patches, leaf);
        let pose = frame.map(|frame| (frame.axes, frame.origin));
        ground.checksum = (&ground.lines, &ground.heights, &ground.cells, pose).checksum();
        Ok(ground)
    }

    /// The sample at this row and column, or the nearest that exists.
    #[inline(always)]
    fn vertex(&self, [row, column]: [usize; 2]) -> Vector3<f32> {
        let [zs, xs] = &self.lines;
        let row = row.min(zs.len() - 1);
        let column = column.min(xs.len() - 1);
        let local = Vector3::new(xs[column], self.heights[column * zs.len() + row], zs[row]);
        self.frame
            .as_ref()
            .map_or(local, |frame| convert(frame.origin + frame.turn(&convert(local))))
    }
}

impl Patchwork for Ground {
    #[inline(always)]
    fn leaf(&self, code: u32) -> (Triangles, u32) {
        let size = [self.lines[0].len() - 1, self.lines[1].len() - 1];
        let down = size[0].div_ceil(2) as u32;
        let [row, column] = [code % down, code / down].map(|patch| 2 * patch as usize);
        let mut samples = [[Vector3::zeros(); 3]; 3];
        for down in 0..3 {
            for across in 0..3 {
                samples[down][across] = self.vertex([row + down, column + across]);
            }
        }
        let mut leaf = Triangles { corners: [[[0.0; WIDTH]; 3]; 3], parts: [0; WIDTH] };
        let mut lanes = 0;
        for lane in 0..WIDTH {
            let [half, down, across] = [lane % 2, lane / 2 % 2, lane / 4];
            let place = [row + down, column + across];
            let is_within = place[0] < size[0] && place[1] < size[1];
            let cell =
                Cell::unpack(if is_within { self.cells[place[1] * size[0] + place[0]] } else { 0 });
            lanes |= u32::from(cell.halves[half]) << lane;
            leaf.parts[lane] = part(place, half, size);
            for (corner, offset) in cell.corners(half).into_iter().enumerate() {
                for axis in 0..3 {
                    leaf.corners[corner][axis][lane] =
                        samples[down + offset[0]][across + offset[1]][axis];
                }
            }
        }
        (leaf, lanes)
    }
}

impl core::fmt::Debug for Ground {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Ground").field("bounds", &self.tree.bounds()).finish_non_exhaustive()
    }
}
