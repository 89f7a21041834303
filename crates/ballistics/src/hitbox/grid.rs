//! The broad phase: a uniform grid of a tick's hitboxes, rebuilt each tick in place.
//!
//! Each hitbox is filed in every cell within `reach` of it. A step no longer than that then needs
//! only the cell of its middle, which SIMD code can work out for eight rounds at once.

use super::Hitbox;
use springald_math::internal::lanes::{Lanes, Mask, One, Packed, SetBits, Vector};
use springald_math::{Aabb, SVector};

/// Keeps the occupancy bits within the fastest cache, and a cell's index exact in `f32`.
const MAX_CELLS: usize = 1 << 17;

/// Adding and then subtracting this rounds an `f32` to a whole number.
const ROUND: f32 = 1.5 * (1 << 23) as f32;

const END: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct HitboxGrid<const D: usize> {
    /// Round each hitbox's motion.
    boxes: Vec<Aabb<f32, D>>,
    /// Round all of those.
    bounds: Aabb<f32, D>,
    reach: f32,
    cells_a_metre: f32,
    /// The last cell along each axis, and how far apart neighbours along it are numbered.
    last: SVector<f32, D>,
    strides: SVector<f32, D>,
    occupied: Vec<u64>,
    /// For each occupied cell, its first entry.
    heads: Vec<u32>,
    /// A hitbox, and the cell's next entry.
    entries: Vec<(u32, u32)>,
    /// Entities and their hitboxes, sorted. Filled only for homing.
    entities: Vec<(u64, u32)>,
}

impl<const D: usize> Default for HitboxGrid<D> {
    fn default() -> Self {
        Self {
            boxes: Vec::new(),
            bounds: Aabb::empty(),
            reach: 0.0,
            cells_a_metre: 0.0,
            last: SVector::zeros(),
            strides: SVector::zeros(),
            occupied: Vec::new(),
            heads: Vec::new(),
            entries: Vec::new(),
            entities: Vec::new(),
        }
    }
}

impl<const D: usize> HitboxGrid<D> {
    /// Files valid `hitboxes`, to be asked about `rounds` steps whose boxes reach about `reach` from their middles.
    pub(crate) fn rebuild(&mut self, hitboxes: &[Hitbox<D>], rounds: usize, reach: f32) {
        self.boxes.clear();
        self.boxes.extend(hitboxes.iter().map(|hitbox| hitbox.swept_bounds([0.0, 1.0])));
        self.bounds = self.boxes.iter().fold(Aabb::empty(), Aabb::union);
        if hitboxes.is_empty() {
            return;
        }
        // More cells than this cost more to fill than they save.
        let most_cells = (256 * hitboxes.len()).min(2 * rounds).clamp(1, MAX_CELLS);
        let most_entries = most_cells + (2 << D) * hitboxes.len();
        let rounding = 4.0 * f32::EPSILON * self.bounds.min.amax().max(self.bounds.max.amax());
        let size = self.bounds.size();
        let mut cell = (size.amax() / 1024.0).max(1e-3);
        let (cells, margin) = loop {
            self.cells_a_metre = 1.0 / cell;
            self.reach = reach.min(cell);
            self.last = size.map(|side| (side * self.cells_a_metre + ROUND) - ROUND);
            let cells = self.last.add_scalar(1.0).product();
            let margin = self.reach * 1.001 + rounding;
            let entries = |bounds: &Aabb<f32, D>| count(&self.range(&bounds.grow([margin; D])));
            if cells <= most_cells as f32
                && self.boxes.iter().map(entries).sum::<f32>() <= most_entries as f32
            {
                break (cells as usize, margin);
            }
            cell *= 1.25;
        };
        self.strides = SVector::from_fn(|axis, _| {
            self.last.iter().take(axis).map(|last| last + 1.0).product()
        });

        // Sized for the worst case, so that a tick with the same numbers of hitboxes and rounds never allocates.
        self.heads.resize(most_cells.next_power_of_two().max(self.heads.len()), END);
        self.occupied.resize(self.heads.len().div_ceil(64), 0);
        self.occupied[..cells.div_ceil(64)].fill(0);
        self.entries.clear();
        self.entries.reserve(most_entries);
        for index in 0..self.boxes.len() {
            for_each_cell(
                &self.range(&self.boxes[index].grow([margin; D])),
                self.strides,
                |cell| {
                    debug_assert!(cell < cells);
                    self.entries.push((
                        index as u32,
                        if is_set(&self.occupied, cell) { self.heads[cell] } else { END },
                    ));
                    self.heads[cell] = self.entries.len() as u32 - 1;
                    self.occupied[cell / 64] |= 1 << (cell % 64);
                },
            );
        }
        debug_assert!(self.entries.len() <= most_entries && cells <= self.heads.len());
        debug_assert!(self.boxes.iter().enumerate().next_back().is_some_and(|(index, bounds)| {
            let mut is_filed = false;
            self.visit(&Aabb::new(bounds.max, bounds.max), |found| is_filed |= found == index);
            is_filed
        }));
    }

    /// Prepares for [`HitboxGrid::first_of`].
    pub(crate) fn index_entities(&mut self, hitboxes: &[Hitbox<D>]) {
        self.entities.clear();
        self.entities.extend(hitboxes.iter().map(|hitbox| hitbox.entity).zip(0..));
        self.entities.sort_unstable();
    }

    /// The index of `entity`'s first hitbox.
    pub(crate) fn first_of(&self, entity: u64) -> Option<usize> {
        let (found, index) =
            *self.entities.get(self.entities.partition_point(|other| other.0 < entity))?;
        (found == entity).then_some(index as usize)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    /// The cell of each point, along each axis. It never falls as a coordinate rises, which is all that filing relies on.
    #[inline(always)]
    fn cell<L: Lanes<Scalar = f32>>(&self, point: Vector<L, D>) -> Vector<L, D> {
        let scaled = (point - Vector::splat(&self.bounds.min)) * L::splat(self.cells_a_metre);
        let round = Vector([L::splat(ROUND); D]);
        scaled.max(Vector::zero()).min(Vector::splat(&self.last)) + round - round
    }

    fn range(&self, bounds: &Aabb<f32, D>) -> Aabb<f32, D> {
        let [min, max] = [&bounds.min, &bounds.max]
            .map(|corner| self.cell::<One<f32>>(Vector::splat(corner)).get());
        Aabb::new(min, max)
    }

    /// The lanes whose box, from `min` to `max`, may touch a hitbox. Raises `longest` to the greatest side of those among the hitboxes.
    #[inline(always)]
    pub(crate) fn sift<L: Packed<8, Scalar = f32>>(
        &self,
        min: Vector<L, D>,
        max: Vector<L, D>,
        longest: &mut L,
    ) -> u32 {
        let among = min.all_le(Vector::splat(&self.bounds.max))
            & Vector::splat(&self.bounds.min).all_le(max);
        if among.bits() == 0 {
            return 0;
        }
        let mut side = L::splat(0.0);
        for axis in 0..D {
            side = (max.0[axis] - min.0[axis]).max(side);
        }
        *longest = L::select(among, side, *longest).max(*longest);
        let cells = self.cell((min + max) * L::splat(0.5)).dot(Vector::splat(&self.strides));
        // The low bits of the sum are the whole number itself.
        let cells = (cells + L::splat(ROUND)).to_array();
        let mut near = L::splat(2.0 * self.reach).lt(side).bits();
        for lane in if D == 2 { SetBits(0xFF) } else { SetBits(among.bits()) } {
            near |=
                u32::from(is_set(&self.occupied, cells[lane % 8].to_bits() as usize % MAX_CELLS))
                    << lane;
        }
        near & among.bits()
    }

    /// Calls `visit` with each hitbox whose motion's box touches `bounds`: in no order, and perhaps more than once.
    #[inline]
    pub(crate) fn visit(&self, bounds: &Aabb<f32, D>, mut visit: impl FnMut(usize)) {
        if !self.bounds.touches(bounds) {
            return;
        }
        let mut offer = |index: usize| {
            if self.boxes[index].touches(bounds) {
                visit(index);
            }
        };
        let middle = (bounds.min + bounds.max) * 0.5;
        let is_short = bounds.size().max() <= 2.0 * self.reach;
        let range = self.range(&if is_short { Aabb::new(middle, middle) } else { *bounds });
        if count(&range) > self.boxes.len() as f32 {
            return (0..self.boxes.len()).for_each(offer);
        }
        for_each_cell(&range, self.strides, |cell| {
            let mut next = if is_set(&self.occupied, cell) { self.heads[cell] } else { END };
            while let Some(&(index, after)) = self.entries.get(next as usize) {
                offer(index as usize);
                next = after;
            }
        });
    }
}

#[inline(always)]
fn is_set(bits: &[u64], index: usize) -> bool {
    bits.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
}

fn count<const D: usize>(range: &Aabb<f32, D>) -> f32 {
    range.size().add_scalar(1.0).product()
}

#[inline]
fn for_each_cell<const D: usize>(
    range: &Aabb<f32, D>,
    strides: SVector<f32, D>,
    mut visit: impl FnMut(usize),
) {
    let mut cell = range.min;
    loop {
        visit(cell.dot(&strides) as usize);
        let Some(axis) = (0..D).find(|&axis| cell[axis] < range.max[axis]) else { return };
        cell[axis] += 1.0;
        (0..axis).for_each(|lower| cell[lower] = range.min[lower]);
    }
}
