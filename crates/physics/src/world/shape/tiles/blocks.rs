//! Where a map keeps its tiles: a tree of 8 × 8 blocks, which clones share until one is edited.
//!
//! Each block has a bit for each of its cells, set where there is a face to meet. So a query skips air and the inside
//! of rock alike, and the tree needs no boxes: those of a row, or of its cells, are worked out as they are needed.

use super::{Place, Tile};
use crate::world::tree::{Boxes, Search, WIDTH, take_nearest};
use arrayvec::ArrayVec;
use springald_math::internal::lanes::Packed;
use springald_math::{Aabb, Vector2};
use std::sync::Arc;

/// A block is `1 << BITS` cells wide, which is a lane each.
const BITS: u32 = WIDTH.ilog2();

const CELLS: usize = WIDTH * WIDTH;

/// The most blocks above one another.
pub(super) const MAX_LEVELS: usize = 5;

/// The bit of the first cell of each row.
const FIRST_COLUMN: u64 = u64::MAX / 0xFF;

#[derive(Clone, Default)]
pub(super) enum Block {
    #[default]
    Empty,
    Chunk(Arc<Chunk>),
    Branch(Arc<Branch>),
}

/// A block of tiles.
#[derive(Clone, PartialEq)]
pub(super) struct Chunk {
    exposed: u64,
    /// Row by row, each tile's place among the `kinds`.
    cells: [u8; CELLS],
    kinds: Vec<Tile>,
}

/// A block of blocks.
#[derive(Clone)]
pub(super) struct Branch {
    exposed: u64,
    cells: [Block; CELLS],
}

#[derive(Clone)]
pub(super) struct Blocks {
    root: Block,
    /// A cell of the root is `1 << shift` tiles wide.
    shift: u32,
}

/// The cell that holds a tile, in a block whose cells are `1 << shift` tiles wide.
#[inline(always)]
fn cell_of([column, row]: Place, shift: u32) -> usize {
    (row >> shift) % WIDTH * WIDTH + (column >> shift) % WIDTH
}

fn with_bit(bits: u64, cell: usize, is_set: bool) -> u64 {
    bits & !(1 << cell) | u64::from(is_set) << cell
}

impl Chunk {
    fn new() -> Self {
        Self { exposed: 0, cells: [0; CELLS], kinds: vec![Tile::EMPTY] }
    }

    fn set(&mut self, cell: usize, tile: Tile, is_exposed: bool) {
        self.exposed = with_bit(self.exposed, cell, is_exposed);
        let kind = self.kinds.iter().position(|kind| *kind == tile).unwrap_or_else(|| {
            let unused = (0..self.kinds.len()).find(|&kind| !self.cells.contains(&(kind as u8)));
            let kind = unused.unwrap_or(self.kinds.len());
            self.kinds.resize(self.kinds.len().max(kind + 1), tile);
            self.kinds[kind] = tile;
            kind
        });
        self.cells[cell] = kind as u8;
    }
}

impl Block {
    /// The chunk whose tiles, and whether each is exposed, `tile` gives. It shares with `previous` if they are alike.
    pub(super) fn chunk(previous: Option<&Self>, tile: impl Fn(Place) -> (Tile, bool)) -> Self {
        let mut chunk = Chunk::new();
        for cell in 0..CELLS {
            let (tile, is_exposed) = tile([cell % WIDTH, cell / WIDTH]);
            chunk.set(cell, tile, is_exposed);
        }
        match previous {
            _ if chunk.kinds.len() == 1 => Self::Empty,
            Some(Self::Chunk(previous)) if **previous == chunk => Self::Chunk(previous.clone()),
            _ => Self::Chunk(Arc::new(chunk)),
        }
    }

    fn branch(cells: [Self; CELLS]) -> Self {
        if cells.iter().all(|cell| matches!(cell, Self::Empty)) {
            return Self::Empty;
        }
        let mark = |bits, cell: usize| with_bit(bits, cell, cells[cell].exposed() != 0);
        Self::Branch(Arc::new(Branch { exposed: (0..CELLS).fold(0, mark), cells }))
    }

    #[inline(always)]
    fn exposed(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Chunk(chunk) => chunk.exposed,
            Self::Branch(branch) => branch.exposed,
        }
    }

    fn set(&mut self, place: Place, shift: u32, tile: Tile, is_exposed: bool) {
        let cell = cell_of(place, shift);
        match self {
            Self::Empty => {
                *self = if shift == 0 {
                    Self::Chunk(Arc::new(Chunk::new()))
                } else {
                    Self::Branch(Arc::new(Branch { exposed: 0, cells: [const { Self::Empty }; _] }))
                };
                self.set(place, shift, tile, is_exposed);
            }
            Self::Chunk(chunk) => Arc::make_mut(chunk).set(cell, tile, is_exposed),
            Self::Branch(branch) => {
                let Branch { exposed, cells } = Arc::make_mut(branch);
                cells[cell].set(place, shift - BITS, tile, is_exposed);
                *exposed = with_bit(*exposed, cell, cells[cell].exposed() != 0);
            }
        }
    }
}

impl Blocks {
    /// The tree over a map of this `size`, from its `chunks` row by row. Those that are left off the end are empty.
    pub(super) fn new(size: [usize; 2], chunks: Vec<Block>) -> Self {
        let mut size = size.map(|tiles| tiles.div_ceil(WIDTH));
        let mut level = chunks;
        let mut shift = 0;
        while size != [1, 1] {
            let [across, down] = size.map(|blocks| blocks.div_ceil(WIDTH));
            let mut gather = |branch: usize| {
                Block::branch(core::array::from_fn(|cell| {
                    let column = branch % across * WIDTH + cell % WIDTH;
                    let row = branch / across * WIDTH + cell / WIDTH;
                    let block = level.get_mut(row * size[0] + column).filter(|_| column < size[0]);
                    block.map(core::mem::take).unwrap_or_default()
                }))
            };
            level = (0..across * down).map(&mut gather).collect();
            size = [across, down];
            shift += BITS;
        }
        Self { root: level.pop().unwrap_or_default(), shift }
    }

    /// The tile at a `place` within the map, and whether it is exposed.
    #[inline]
    pub(super) fn get(&self, place: Place) -> (Tile, bool) {
        let mut block = &self.root;
        let mut shift = self.shift;
        while let Block::Branch(branch) = block {
            block = &branch.cells[cell_of(place, shift)];
            shift -= BITS;
        }
        let Block::Chunk(chunk) = block else { return (Tile::EMPTY, false) };
        let cell = cell_of(place, 0);
        (chunk.kinds[usize::from(chunk.cells[cell])], chunk.exposed >> cell & 1 == 1)
    }

    /// Copies the blocks above `place`, where they are shared.
    pub(super) fn set(&mut self, place: Place, tile: Tile, is_exposed: bool) {
        self.root.set(place, self.shift, tile, is_exposed);
    }

    /// Calls `visit` with each exposed tile in `window` that `search` still cares for, roughly nearest first.
    #[inline(always)]
    pub(super) fn walk<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, 2>>(
        &self,
        search: &mut Q,
        window: &Window,
        mut visit: impl FnMut(&mut Q, Place),
    ) {
        let sieve = search.sieve();
        let mut forks = ArrayVec::<Fork<'_>, { 2 * MAX_LEVELS }>::new();
        let mut part = Part::of(&self.root, [0, 0], self.shift, window);
        loop {
            // With one cell to go to, there is nothing to sift.
            while part.cells.is_power_of_two() {
                let cell = part.cells.trailing_zeros() as usize;
                let steps = [cell % WIDTH, cell / WIDTH];
                let corner = [0, 1].map(|axis| part.corner[axis] + (steps[axis] << part.shift));
                if let Block::Branch(branch) = part.block {
                    part = Part::of(&branch.cells[cell], corner, part.shift - BITS, window);
                } else {
                    visit(search, corner);
                    part.cells = 0;
                }
            }
            if part.cells != 0 {
                let (axis, lanes, boxes) = part.divide(window);
                let (bounds, entered) = search.enter(&sieve, &boxes);
                forks.push(Fork { part, axis, lanes: lanes & entered, bounds: bounds.to_array() });
            }
            part = loop {
                let Some(fork) = forks.last_mut() else { return };
                if let Some(lane) = take_nearest(&mut fork.lanes, &fork.bounds, search.limit()) {
                    let line =
                        if fork.axis == 0 { FIRST_COLUMN << lane } else { 0xFF << (lane * WIDTH) };
                    break Part { cells: fork.part.cells & line, ..fork.part };
                }
                forks.pop();
            };
        }
    }
}

/// The tiles that a query may touch, and where they are in `f32`.
pub(super) struct Window {
    /// The first and the last.
    pub(super) places: [Place; 2],
    /// The first cell of the map, with room for the rounding of any.
    pub(super) first_cell: Aabb<f32, 2>,
    pub(super) cell: Vector2<f32>,
}

/// Some cells of a block.
#[derive(Clone, Copy)]
struct Part<'a> {
    block: &'a Block,
    /// The block's first tile.
    corner: Place,
    shift: u32,
    cells: u64,
}

/// A part that has been sifted by columns (`axis` 0) or by rows, and the `lanes` that are still to be visited.
struct Fork<'a> {
    part: Part<'a>,
    axis: usize,
    lanes: u32,
    bounds: [f32; WIDTH],
}

impl<'a> Part<'a> {
    /// The exposed cells of `block` that reach into `window`, as the block itself must.
    #[inline(always)]
    fn of(block: &'a Block, corner: Place, shift: u32, window: &Window) -> Self {
        let cell = |end: usize, axis: usize| {
            (window.places[end][axis].saturating_sub(corner[axis]) >> shift).min(WIDTH - 1)
        };
        let columns = (0xFF << cell(0, 0)) & (0xFF >> (WIDTH - 1 - cell(1, 0)));
        let rows =
            (u64::MAX << (WIDTH * cell(0, 1))) & (u64::MAX >> (WIDTH * (WIDTH - 1 - cell(1, 1))));
        Self { block, corner, shift, cells: block.exposed() & rows & (columns * FIRST_COLUMN) }
    }

    /// Cuts it into rows, or if it is one row into cells: the axis that the lanes run along, those in use, and their boxes.
    #[inline(always)]
    fn divide(&self, window: &Window) -> (usize, u32, Boxes<2>) {
        let bytes = self.cells.to_le_bytes();
        let columns = u32::from(bytes.iter().fold(0, |all, row| all | row));
        let rows = (0..WIDTH).fold(0, |all, row| all | u32::from(bytes[row] != 0) << row);
        let axis = usize::from(!rows.is_power_of_two());
        let mut boxes = [[[0.0; WIDTH]; 2]; 2];
        for (along, used) in [columns, rows].into_iter().enumerate() {
            let at = |tile: i32| (self.corner[along] as i32 + tile) as f32 * window.cell[along];
            let least = |cell: u32| window.first_cell.min[along] + at((cell << self.shift) as i32);
            let most = |cell: u32| {
                window.first_cell.max[along] + at(((cell + 1) << self.shift) as i32 - 1)
            };
            if along == axis {
                for lane in 0..WIDTH as u32 {
                    let is_used = used >> lane & 1 == 1;
                    boxes[0][along][lane as usize] = if is_used { least(lane) } else { f32::MAX };
                    boxes[1][along][lane as usize] = if is_used { most(lane) } else { f32::MIN };
                }
            } else {
                boxes[0][along] = [least(used.trailing_zeros()); WIDTH];
                boxes[1][along] = [most(used.ilog2()); WIDTH];
            }
        }
        (axis, if axis == 0 { columns } else { rows }, boxes)
    }
}
