//! An immutable spatial grid, kept as a sorted list of occupied cells.

use crate::internal::convert;
use crate::{Aabb, IntoVector, Real};
use alloc::vec::Vec;
use core::ops::Range;
use nalgebra::SVector;

/// An item that touches more cells than this is tested by every query instead of being filed.
const MAX_SPAN: f64 = 1024.0;
/// The largest cell coordinate, which fits an `i32`.
const MAX_CELL: f64 = 1e9;
/// A query with up to this many candidates allocates nothing.
const INLINE: usize = 64;

/// Items filed by position, for finding those near a point without visiting them all.
///
/// Every query yields what a linear scan would, **in insertion order and each item once**: the cell size
/// affects only speed. Choose one near the usual query's radius; one that is not finite and above zero
/// makes a single bucket. Rebuild the grid when the items move.
///
/// ```
/// use springald_math::geometry::Grid;
///
/// let enemies = [([3.0, 4.0], "imp"), ([40.0, 0.0], "ogre"), ([-1.0, 0.0], "bat")];
/// let grid = Grid::from_points(8.0, enemies);
/// assert!(grid.query_radius([0.0, 0.0], 5.0).eq(&["imp", "bat"]));
/// ```
#[derive(Clone, Debug)]
#[doc(alias("SpatialGrid", "SpatialHash", "UniformGrid"))]
pub struct Grid<T: Real, const D: usize, Item> {
    cell_size: f64,
    entries: Vec<(Aabb<T, D>, Item)>,
    /// The occupied cells in order, so that a run along the last axis is contiguous.
    cells: Vec<[i32; D]>,
    /// Cell `i` holds `members[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    members: Vec<usize>,
    /// Entries too large, too distant or too malformed to file.
    unfiled: Vec<usize>,
}

impl<T: Real, const D: usize, Item> Grid<T, D, Item> {
    /// A grid of `(position, item)` pairs.
    pub fn from_points<V: IntoVector<T, D>>(
        cell_size: T,
        items: impl IntoIterator<Item = (V, Item)>,
    ) -> Self {
        let entries = items.into_iter().map(|(point, item)| {
            let point = point.into_vector();
            (Aabb::new(point, point), item)
        });
        Self::from_bounds(cell_size, entries)
    }

    /// A grid of `(extent, item)` pairs, for [`query_bounds`](Self::query_bounds).
    ///
    /// The other queries take an extent's **minimum corner** as its position, so build a grid for splash
    /// damage from centres.
    pub fn from_bounds(cell_size: T, items: impl IntoIterator<Item = (Aabb<T, D>, Item)>) -> Self {
        let cell_size = if cell_size > T::ZERO { cell_size.as_f64() } else { f64::INFINITY };
        let entries: Vec<_> = items.into_iter().collect();
        let mut filed = Vec::with_capacity(entries.len());
        let mut unfiled = Vec::new();
        for (index, (bounds, _)) in entries.iter().enumerate() {
            match Span::covering(&widen(bounds), cell_size, MAX_SPAN) {
                Some(span) => span.visit(D, |cell| filed.push((cell, index))),
                None => unfiled.push(index),
            }
        }
        filed.sort_unstable();
        let mut cells = Vec::new();
        let mut starts = Vec::new();
        for (start, (cell, _)) in filed.iter().enumerate() {
            if cells.last() != Some(cell) {
                cells.push(*cell);
                starts.push(start);
            }
        }
        starts.push(filed.len());
        let members = filed.into_iter().map(|(_, index)| index).collect();
        Self { cell_size, entries, cells, starts, members, unfiled }
    }

    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The items whose position is in `area`, its faces included.
    pub fn query(&self, area: &Aabb<T, D>) -> impl Iterator<Item = &Item> + use<'_, T, D, Item> {
        let area = *area;
        let near = self.near(&widen(&area));
        near.filter(move |(bounds, _)| area.contains(bounds.min)).map(|(_, item)| item)
    }

    /// The items whose extent overlaps `area` by more than a face. A point must be strictly inside.
    pub fn query_bounds(
        &self,
        area: &Aabb<T, D>,
    ) -> impl Iterator<Item = &Item> + use<'_, T, D, Item> {
        let area = *area;
        let near = self.near(&widen(&area));
        near.filter(move |(bounds, _)| area.overlaps(bounds)).map(|(_, item)| item)
    }

    /// The items whose squared distance from `center` is at most `radius * radius`.
    ///
    /// A radius that is negative or not finite counts as 0.
    pub fn query_radius(
        &self,
        center: impl IntoVector<T, D>,
        radius: T,
    ) -> impl Iterator<Item = &Item> {
        self.located_within(center.into_vector(), radius).map(|(_, item)| item)
    }

    /// [`query_radius`](Self::query_radius), with each item's position.
    #[doc(hidden)]
    pub fn located_within(
        &self,
        center: SVector<T, D>,
        radius: T,
    ) -> impl Iterator<Item = (SVector<T, D>, &Item)> {
        let radius = if radius > T::ZERO && radius.is_finite() { radius } else { T::ZERO };
        let squared = radius * radius;
        // Rounding, underflow and overflow in the squares all admit items beyond the true radius.
        let reach = (squared + T::MIN_POSITIVE).sqrt() * (T::ONE + T::of(8.0) * T::EPSILON);
        let area = Aabb::around(convert::<T, f64, D>(center), [reach.as_f64(); D]);
        self.near(&area)
            .map(|(bounds, item)| (bounds.min, item))
            .filter(move |(position, _)| (position - center).norm_squared() <= squared)
    }

    /// Every entry that may touch `area`, in insertion order.
    fn near(
        &self,
        area: &Aabb<f64, D>,
    ) -> impl Iterator<Item = &(Aabb<T, D>, Item)> + use<'_, T, D, Item> {
        let mut candidates = Candidates::new();
        let span = Span::covering(area, self.cell_size, self.cells.len() as f64);
        let (all, listed) = match span.filter(|_| self.cells.len() > 1) {
            None => (0..self.entries.len(), 0..0),
            Some(span) => {
                candidates.extend(&self.unfiled);
                span.visit(D - 1, |first| candidates.extend(&self.members[self.row(first, &span)]));
                (0..0, 0..candidates.sort_and_dedup())
            }
        };
        all.chain(listed.map(move |at| candidates.as_mut()[at])).map(|index| &self.entries[index])
    }

    /// Where in `members` the cells lie from `first` to the end of `span` along the last axis.
    fn row(&self, first: [i32; D], span: &Span<D>) -> Range<usize> {
        let mut last = first;
        last[D - 1] = span.max[D - 1];
        let from = self.cells.partition_point(|cell| *cell < first);
        let count = self.cells[from..].iter().take_while(|cell| **cell <= last).count();
        self.starts[from]..self.starts[from + count]
    }
}

fn widen<T: Real, const D: usize>(bounds: &Aabb<T, D>) -> Aabb<f64, D> {
    Aabb { min: convert(bounds.min), max: convert(bounds.max) }
}

/// A block of cells, both corners included.
struct Span<const D: usize> {
    min: [i32; D],
    max: [i32; D],
}

impl<const D: usize> Span<D> {
    /// The cells that `area` touches; `None` if it is malformed, too distant or touches more than `most`.
    fn covering(area: &Aabb<f64, D>, cell_size: f64, most: f64) -> Option<Self> {
        let cell = |coordinate: f64| libm::floor(coordinate / cell_size);
        let mut span = Self { min: [0; D], max: [0; D] };
        let mut count = 1.0;
        for axis in 0..D {
            let min = cell(area.min[axis]);
            let max = cell(area.max[axis]);
            if !(-MAX_CELL <= min && area.min[axis] <= area.max[axis] && max <= MAX_CELL) {
                return None;
            }
            (span.min[axis], span.max[axis]) = (min as i32, max as i32);
            count *= max - min + 1.0;
        }
        (count <= most).then_some(span)
    }

    /// Visits every combination of the first `axes` axes, with the others at their minimum.
    fn visit(&self, axes: usize, mut visitor: impl FnMut([i32; D])) {
        let mut cell = self.min;
        loop {
            visitor(cell);
            let Some(axis) = (0..axes).rfind(|&axis| cell[axis] < self.max[axis]) else { return };
            cell[axis] += 1;
            cell[axis + 1..].copy_from_slice(&self.min[axis + 1..]);
        }
    }
}

/// Entry indices, on the stack until there are too many.
struct Candidates {
    len: usize,
    inline: [usize; INLINE],
    spilled: Vec<usize>,
}

impl Candidates {
    fn new() -> Self {
        Self { len: 0, inline: [0; INLINE], spilled: Vec::new() }
    }

    fn extend(&mut self, indices: &[usize]) {
        let len = self.len + indices.len();
        if len <= INLINE {
            self.inline[self.len..len].copy_from_slice(indices);
        } else {
            if self.len <= INLINE {
                self.spilled.extend_from_slice(&self.inline[..self.len]);
            }
            self.spilled.extend_from_slice(indices);
        }
        self.len = len;
    }

    fn as_mut(&mut self) -> &mut [usize] {
        if self.len <= INLINE { &mut self.inline[..self.len] } else { &mut self.spilled }
    }

    /// Moves the distinct indices to the front, in order, and counts them.
    fn sort_and_dedup(&mut self) -> usize {
        let indices = self.as_mut();
        indices.sort_unstable();
        let mut kept = 0;
        for at in 0..indices.len() {
            if kept == 0 || indices[kept - 1] != indices[at] {
                indices[kept] = indices[at];
                kept += 1;
            }
        }
        kept
    }
}
