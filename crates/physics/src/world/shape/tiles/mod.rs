//! Tile maps: a 2D solid that is edited a cell at a time.

mod blocks;
mod grid;
mod inside;
mod outline;
mod tile;

pub use {grid::TileGrid, tile::Tile};

use super::{clip, term};
use crate::world::search::{SearchPieces, SearchTiles};
use crate::world::tree::WIDTH;
use crate::world::{Edit, Surface, WorldError, coordinates};
use blocks::{Block, Blocks, MAX_LEVELS, Window};
use core::ops::Range;
use outline::{Cell, NEIGHBOURS, beside};
use springald_math::internal::lanes::Packed;
use springald_math::internal::{check, convert, magnitude};
use springald_math::{Aabb, Checksum, Digest, Expected, IntoVector, InvalidValue, Vector2};
use std::sync::Arc;

/// A column and a row.
type Place = [usize; 2];

/// Covers the rounding of a cell's corner in `f32`, as a fraction of the map's coordinates. No cell may be smaller.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A grid of solid, sloped and one-way [tiles](Tile), as one shape with no inner edges.
///
/// A tile's *place* is its `[column, row]`. Beyond the map there is nothing. Clones share their tiles, and an edit
/// copies only the few that are near it. In a world, edit it with [`StaticWorld::set_tile`](crate::world::StaticWorld::set_tile).
///
/// ```
/// use springald_physics::world::{StaticWorld, Tile, TileGrid, TileMap, World};
///
/// let level = "\
/// ..../#
/// ######";
/// let map = TileMap::from_text(level, TileGrid::y_down([16.0, 16.0]), |letter| match letter {
///     '#' => Tile::SOLID,
///     '/' => Tile::floor(0.0, 1.0),
///     _ => Tile::EMPTY,
/// })?;
/// let mut world = StaticWorld::new();
/// let ground = world.insert(map)?;
///
/// let hit = world.raycast([0.0, 8.0], [96.0, 8.0]).unwrap();
/// assert_eq!(hit.point.x, 72.0);
/// let place = world.tile_map(ground).unwrap().place_of(hit.surface.part);
/// world.set_tile(ground, place, Tile::EMPTY)?;
/// assert_eq!(world.raycast([0.0, 8.0], [96.0, 8.0]).unwrap().point.x, 80.0);
/// # Ok::<(), springald_physics::world::WorldError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "TilemapCollider2D", alias = "TileMapLayer")]
pub struct TileMap(Arc<Map>);

#[derive(Clone)]
struct Map {
    size: [usize; 2],
    grid: TileGrid,
    blocks: Blocks,
    /// How far a corner may be from itself in `f32`.
    rounding: f32,
    /// The sum of a [`term`] for each tile that is not empty.
    checksum: u64,
}

impl TileMap {
    /// The most columns, and the most rows: 32,768.
    pub const MAX_SIDE: usize = WIDTH.pow(MAX_LEVELS as u32);

    /// The most tiles in one map: 8,192 × 4,096, in any proportions.
    pub const MAX_TILES: usize = 1 << 25;

    /// A map of `[columns, rows]` empty tiles.
    ///
    /// # Errors
    ///
    /// No columns or rows, or too many; a map that reaches beyond [`MAX_COORDINATE`](crate::world::MAX_COORDINATE); or
    /// a cell so small that it is lost in the rounding of the map's coordinates.
    pub fn new(size: [usize; 2], grid: TileGrid) -> Result<Self, WorldError> {
        Ok(Self(Arc::new(Map::new(size, grid)?)))
    }

    /// A map of `[columns, rows]` tiles. `tile` is asked for each place once, row by row.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), before `tile` is called.
    pub fn from_fn(
        size @ [columns, rows]: [usize; 2],
        grid: TileGrid,
        mut tile: impl FnMut([usize; 2]) -> Tile,
    ) -> Result<Self, WorldError> {
        let mut map = Map::new(size, grid)?;
        let mut chunks = Vec::new();
        // The rows of a line of chunks and one more on each side, in a ring.
        let mut band = vec![Tile::EMPTY; (WIDTH + 2) * columns];
        let slot = |[column, row]: Place| row % (WIDTH + 2) * columns + column;
        let mut filled = 0;
        for top in (0..rows).step_by(WIDTH) {
            let end = rows.min(top + WIDTH + 1);
            for row in core::mem::replace(&mut filled, end)..end {
                for place in (0..columns).map(|column| [column, row]) {
                    band[slot(place)] = tile(place);
                    map.checksum = map.checksum.wrapping_add(map.term(place, band[slot(place)]));
                }
            }
            let tile_at = |place| if map.holds(place) { band[slot(place)] } else { Tile::EMPTY };
            for left in (0..columns).step_by(WIDTH) {
                chunks.push(Block::chunk(chunks.last(), |[across, down]| {
                    let place = [left + across, top + down];
                    (tile_at(place), grid.is_exposed(place, tile_at(place), tile_at))
                }));
            }
        }
        map.blocks = Blocks::new(size, chunks);
        Ok(Self(Arc::new(map)))
    }

    /// A map as `text` draws it: a tile for each character, and the first line at the top, whichever way +Y points.
    /// Lines that are shorter than the longest end in empty tiles. A byte order mark and `\r\n` make no tiles.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn from_text(
        text: &str,
        grid: TileGrid,
        mut legend: impl FnMut(char) -> Tile,
    ) -> Result<Self, WorldError> {
        let mut lines: Vec<_> =
            text.trim_start_matches('\u{feff}').lines().map(str::chars).collect();
        if !grid.is_y_down {
            lines.reverse();
        }
        let columns = lines.iter().map(|line| line.clone().count()).max().unwrap_or(0);
        Self::from_fn([columns, lines.len()], grid, |[_, row]| {
            lines[row].next().map_or(Tile::EMPTY, &mut legend)
        })
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> [usize; 2] {
        self.0.size
    }

    /// Where its cells are.
    pub fn grid(&self) -> TileGrid {
        self.0.grid
    }

    /// The box round all its cells, empty ones too.
    pub fn bounds(&self) -> Aabb<f32, 2> {
        self.0.bounds([0, 0], self.0.size)
    }

    /// The tile at `place`; empty beyond the map.
    pub fn get(&self, place: [usize; 2]) -> Tile {
        self.0.get(place)
    }

    /// Puts `tile` at `place`, and returns the one that was there.
    ///
    /// # Errors
    ///
    /// A place beyond the map.
    pub fn set(&mut self, place: [usize; 2], tile: Tile) -> Result<Tile, WorldError> {
        self.check(place)?;
        let old = self.get(place);
        self.set_all(place.map(|at| at..at + 1), &mut |_, _| tile);
        Ok(old)
    }

    /// The place of the tile that a hit or a contact names as its [`part`](Surface::part), which is
    /// `row · columns + column`.
    pub fn place_of(&self, part: u32) -> [usize; 2] {
        [part as usize % self.0.size[0], part as usize / self.0.size[0]]
    }

    /// The place of the cell that holds `point`, in the map's own frame; `None` beyond the map.
    pub fn place_at(&self, point: impl IntoVector<f32, 2>) -> Option<[usize; 2]> {
        let cells = self.0.grid.cells(convert(point.into_vector()));
        let place = [cells.x as usize, cells.y as usize];
        (cells.x >= 0.0 && cells.y >= 0.0 && self.0.holds(place)).then_some(place)
    }

    /// The corners of the tile at `place`, in order round it: for drawing. Some coincide in a triangle, and in a one-way
    /// tile's edge. `None` if it is empty.
    pub fn corners(&self, place: [usize; 2]) -> Option<[Vector2<f32>; 4]> {
        let grid = &self.0.grid;
        let tile = self.get(place);
        let edge = tile.is_one_way().then_some([[f64::from(!grid.is_y_down); 2]; 2]);
        let spans = grid.spans(tile).or(edge)?;
        Some([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(side, end)| {
            convert(grid.point([(place[0] + side) as f64, place[1] as f64 + spans[side][end]]))
        }))
    }

    pub(crate) fn check(&self, [column, row]: Place) -> Result<(), InvalidValue> {
        check::count("column", column, 0..=self.0.size[0] - 1)?;
        check::count("row", row, 0..=self.0.size[1] - 1).map(drop)
    }

    /// Replaces each tile in `region` with what `tile` makes of it.
    pub(crate) fn set_all(
        &mut self,
        region: [Range<usize>; 2],
        tile: &mut dyn FnMut(Place, Tile) -> Tile,
    ) -> Edit<2> {
        let mut edit = Edit::none();
        for place in clip(region, self.0.size) {
            let old = self.get(place);
            let new = tile(place, old);
            if new != old {
                Arc::make_mut(&mut self.0).replace(place, old, new);
                edit.include(&self.0.bounds(place, beside(place, [1, 1])), !new.is_empty());
            }
        }
        edit
    }

    #[cfg(feature = "serde")]
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    #[inline(always)]
    pub(crate) fn search<L, Q>(&self, search: &mut Q, surface: Surface)
    where
        L: Packed<WIDTH, Scalar = f32>,
        Q: SearchTiles<L> + SearchPieces<2>,
    {
        let map = &*self.0;
        let query = &search.query();
        let Some(window) = map.window(&query.reach) else { return };
        let meet = |search: &mut Q, place: Place, holds_mover: bool| {
            let tile = map.get(place);
            let Surface { object, material, .. } = surface;
            let surface =
                Surface::new(object, map.part(place), tile.material().unwrap_or(material));
            search.piece(&Cell { map, query, place, tile, material, holds_mover }, surface);
        };
        let holder = query.body.and_then(|body| map.holder(body.start, body.half_axis));
        if let Some(place) = holder {
            meet(search, place, true);
        }
        map.blocks.walk(search, &window, |search, place| {
            if Some(place) != holder {
                meet(search, place, false);
            }
        });
    }
}

impl Map {
    fn new(size @ [columns, rows]: [usize; 2], grid: TileGrid) -> Result<Self, InvalidValue> {
        check::count("columns", columns, 1..=TileMap::MAX_SIDE)?;
        check::count("rows", rows, 1..=TileMap::MAX_SIDE)?;
        check::count("tile count", columns * rows, 1..=TileMap::MAX_TILES)?;
        grid.cell.iter().try_for_each(|&side| check::positive("cell", side).map(drop))?;
        coordinates("origin", &grid.origin)?;
        let far_corner = convert(grid.point(size.map(|tiles| tiles as f64)));
        coordinates("far corner", &far_corner)?;
        let rounding = ROUNDING * magnitude(&Aabb::new(grid.origin, far_corner));
        if grid.cell.min() <= rounding {
            let expected = Expected::Other("larger than the rounding of the map's coordinates");
            return Err(InvalidValue::new("cell", grid.cell.min().into(), expected));
        }
        Ok(Self { size, grid, blocks: Blocks::new(size, Vec::new()), rounding, checksum: 0 })
    }

    #[inline]
    fn holds(&self, [column, row]: Place) -> bool {
        column < self.size[0] && row < self.size[1]
    }

    #[inline]
    fn get(&self, place: Place) -> Tile {
        if self.holds(place) { self.blocks.get(place).0 } else { Tile::EMPTY }
    }

    #[inline]
    fn part(&self, [column, row]: Place) -> u32 {
        (row * self.size[0] + column) as u32
    }

    fn term(&self, place: Place, tile: Tile) -> u64 {
        if tile.is_empty() { 0 } else { term(self.part(place) as usize, tile) }
    }

    fn is_exposed(&self, place: Place, tile: Tile) -> bool {
        self.grid.is_exposed(place, tile, |other| self.get(other))
    }

    fn replace(&mut self, place: Place, old: Tile, new: Tile) {
        let change = self.term(place, new).wrapping_sub(self.term(place, old));
        self.checksum = self.checksum.wrapping_add(change);
        self.blocks.set(place, new, self.is_exposed(place, new));
        for place in NEIGHBOURS.map(|step| beside(place, step)) {
            if self.holds(place) {
                let (tile, was_exposed) = self.blocks.get(place);
                if was_exposed != self.is_exposed(place, tile) {
                    self.blocks.set(place, tile, !was_exposed);
                }
            }
        }
    }

    /// A box round the cells from `first` up to, but not including, `end`.
    fn bounds(&self, first: Place, end: Place) -> Aabb<f32, 2> {
        let corner = |place: Place, outward: fn(f32) -> f32| {
            let exact = self.grid.point(place.map(|cells| cells as f64));
            exact.map(|at| if f64::from(at as f32) == at { at as f32 } else { outward(at as f32) })
        };
        Aabb::new(corner(first, f32::next_down), corner(end, f32::next_up))
    }

    /// The columns (`axis` 0) or rows from `low` to `high` cells from the origin.
    #[inline]
    fn range(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let end = if high < 0.0 { 0 } else { (high as u32 as usize).min(self.size[axis] - 1) + 1 };
        low as u32 as usize..end
    }

    /// The tiles that `reach` may touch, if any.
    #[inline]
    fn window(&self, reach: &Aabb<f32, 2>) -> Option<Window> {
        let margin = [self.rounding.max(ROUNDING * magnitude(reach)); 2];
        let reach = reach.grow(margin);
        let [low, high] = [reach.min, reach.max].map(|corner| self.grid.cells(convert(corner)));
        let [columns, rows] = [0, 1].map(|axis| self.range(axis, low[axis], high[axis]));
        let TileGrid { origin, cell, .. } = self.grid;
        (!columns.is_empty() && !rows.is_empty()).then(|| Window {
            places: [[columns.start, rows.start], [columns.end - 1, rows.end - 1]],
            first_cell: Aabb::new(origin, origin + cell).grow([self.rounding; 2]),
            cell,
        })
    }
}

impl Digest for TileMap {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0.size).add(&self.0.grid).add(&self.0.checksum);
    }
}

impl core::fmt::Debug for TileMap {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut out = out.debug_struct("TileMap");
        out.field("size", &self.0.size).field("grid", &self.0.grid).finish_non_exhaustive()
    }
}
