//! The cells of a heightfield or of voxels that a mover may touch.

use crate::world::contact::convex::{Exact, Mover};
use springald_math::internal::ROUND;

/// An engine works its cells out in `f32`, so they are widened by this fraction of their distance from the first.
const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;

/// Stands in for no motion along an axis, so that no product is 0 × ∞.
const CREEP: f64 = 1e-100;

/// The cells from a least place on each axis up to a greatest, which is left out.
pub(crate) type Cells<const D: usize> = [[i32; D]; 2];

/// Equal boxes, of which the one at place 0 starts at `origin`. A heightfield has one layer of them.
pub(crate) struct Lattice<const D: usize> {
    pub(super) origin: Exact<D>,
    /// A side may be negative.
    pub(super) sides: Exact<D>,
}

impl<const D: usize> Lattice<D> {
    /// Two opposite corners of `cells`.
    pub(super) fn corners(&self, cells: Cells<D>) -> [Exact<D>; 2] {
        cells.map(|place| self.origin + self.sides.component_mul(&place.map(f64::from).into()))
    }
}

/// `cells` cut across their longest side; `None` if there is only one.
pub(super) fn halves<const D: usize>([low, high]: Cells<D>) -> Option<[Cells<D>; 2]> {
    let length = |axis: usize| i64::from(high[axis]) - i64::from(low[axis]);
    let longest = (0..D).max_by_key(|&axis| length(axis)).filter(|&axis| length(axis) > 1)?;
    let mut halves = [[low, high]; 2];
    let middle = low[longest].midpoint(high[longest]);
    (halves[0][1][longest], halves[1][0][longest]) = (middle, middle);
    Some(halves)
}

/// A mover's box, measured in cells.
pub(super) struct Crossing<const D: usize> {
    start: [f64; D],
    motion: [f64; D],
    /// Its reciprocal.
    pace: [f64; D],
    reach: [f64; D],
    /// The fractions between which it is over `cells`, and the part of them that it reaches.
    span: [f64; 2],
    pub(super) cells: Cells<D>,
    /// Its start, motion and reach along Y, in metres.
    height: [f64; 3],
}

impl<const D: usize> Crossing<D> {
    /// `None` if `mover` reaches none of `cells` by the fraction `limit`.
    #[inline]
    pub(super) fn new(
        lattice: &Lattice<D>,
        cells: Cells<D>,
        mover: &Mover<D>,
        limit: f64,
    ) -> Option<Self> {
        let rise = mover.end[1] - mover.start[1];
        let breadth = mover.radius + mover.half_axis[1].abs();
        let height = [
            mover.start[1],
            rise,
            breadth + ROUNDING * (mover.start[1].abs() + rise.abs() + breadth),
        ];
        let mut crossing = Self {
            start: [0.0; D],
            motion: [0.0; D],
            pace: [0.0; D],
            reach: [0.0; D],
            span: [0.0, limit],
            cells,
            height,
        };
        for axis in 0..D {
            let [low, high] = cells.map(|place| f64::from(place[axis]));
            let in_a_metre = 1.0 / lattice.sides[axis];
            // Cells of no width are all in one place, and this axis cannot tell them apart.
            let is_flat = !(in_a_metre.abs() < 1e30);
            let in_a_metre = if is_flat { 0.0 } else { in_a_metre };
            let origin = lattice.origin[axis] * in_a_metre;
            let doubt = if is_flat { 1.0 } else { ROUNDING };
            crossing.start[axis] = mover.start[axis] * in_a_metre - origin;
            crossing.motion[axis] = (mover.end[axis] - mover.start[axis]) * in_a_metre;
            let motion = crossing.motion[axis];
            crossing.pace[axis] = 1.0 / if motion.abs() < CREEP { CREEP } else { motion };
            crossing.reach[axis] = (mover.radius + mover.half_axis[axis].abs()) * in_a_metre.abs()
                + doubt * (low.abs() + high.abs() + origin.abs());
            crossing.span = crossing.span_over(axis, [low, high]);
        }
        crossing.cells = crossing.cells_in(crossing.span);
        let [low, high] = crossing.cells;
        (crossing.span[0] <= crossing.span[1] && (0..D).all(|axis| low[axis] < high[axis]))
            .then_some(crossing)
    }

    /// The part of its span in which it is over some coordinates on one axis.
    #[inline(always)]
    fn span_over(&self, axis: usize, [low, high]: [f64; 2]) -> [f64; 2] {
        let to_low = low - self.reach[axis] - self.start[axis];
        let to_high = high + self.reach[axis] - self.start[axis];
        let [a, b] = [to_low * self.pace[axis], to_high * self.pace[axis]];
        [greater(lesser(a, b), self.span[0]), lesser(greater(a, b), self.span[1])]
    }

    #[inline(always)]
    fn cells_in(&self, span: [f64; 2]) -> Cells<D> {
        let [mut low, mut high] = self.cells;
        for axis in 0..D {
            let [a, b] = span.map(|fraction| self.start[axis] + self.motion[axis] * fraction);
            let [first, end] = [low[axis], high[axis]].map(f64::from);
            low[axis] = below(lesser(greater(lesser(a, b) - self.reach[axis], first), end));
            high[axis] = below(lesser(greater(greater(a, b) + self.reach[axis] + 1.0, first), end));
        }
        [low, high]
    }

    fn count(&self, axis: usize) -> f64 {
        f64::from(self.cells[1][axis]) - f64::from(self.cells[0][axis])
    }

    fn longest(&self) -> usize {
        (1..D).fold(0, |best, axis| if self.count(axis) > self.count(best) { axis } else { best })
    }

    /// No fewer than the cells that a [scan](Self::scan) visits.
    #[inline]
    pub(super) fn work(&self) -> f64 {
        let longest = self.longest();
        let across = |axis| lesser(self.count(axis), 2.0 * self.reach[axis] + 3.0);
        (0..D).map(|axis| if axis == longest { self.count(axis) } else { across(axis) }).product()
    }

    /// Visits its cells a slice at a time along its way, until it comes to one past the fraction `limit`. Each comes with
    /// the least and greatest Y that it reaches in that slice.
    #[inline]
    pub(super) fn scan(&self, limit: impl Fn() -> f64, visit: &impl Fn([i32; D], [f64; 2])) {
        let axis = self.longest();
        let [first, end] = self.cells.map(|place| place[axis]);
        for step in first..end {
            let slice = if self.pace[axis] < 0.0 { end - 1 - (step - first) } else { step };
            let span = self.span_over(axis, [slice.into(), f64::from(slice) + 1.0]);
            if span[0] > span[1] {
                continue;
            } else if span[0] > limit() {
                return;
            }
            let [mut low, mut high] = self.cells_in(span);
            (low[axis], high[axis]) = (slice, slice + 1);
            let [start, rise, reach] = self.height;
            let [a, b] = [start + rise * span[0], start + rise * span[1]];
            let heights = [lesser(a, b) - reach, greater(a, b) + reach];
            let deep = if D == 3 { low[D - 1]..high[D - 1] } else { 0..1 };
            for z in deep {
                for y in low[1]..high[1] {
                    for x in low[0]..high[0] {
                        visit(core::array::from_fn(|axis| [x, y, z][axis]), heights);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The greatest whole number that is not above `value`, which is within the range of an `i32`.
#[inline(always)]
fn below(value: f64) -> i32 {
    let nearest = value + ROUND;
    (nearest.to_bits() as i32).wrapping_sub(i32::from(nearest - ROUND > value))
}
