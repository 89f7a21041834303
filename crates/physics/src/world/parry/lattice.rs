//! The cells of a heightfield or of voxels that a mover may touch.

use crate::world::contact::convex::{Exact, Mover};

/// An engine works its cells out in `f32`, so they are widened by this fraction of their distance from the first.
const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;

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
    reach: [f64; D],
    /// The fractions between which it is over `cells`, and the part of them that it reaches.
    span: [f64; 2],
    pub(super) cells: Cells<D>,
}

impl<const D: usize> Crossing<D> {
    /// `None` if `mover` reaches none of `cells` by the fraction `limit`.
    #[inline]
    pub(super) fn new(lattice: &Lattice<D>, cells: Cells<D>, mover: &Mover<D>, limit: f64) -> Option<Self> {
        let mut crossing =
            Self { start: [0.0; D], motion: [0.0; D], reach: [0.0; D], span: [0.0, limit], cells };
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
            crossing.reach[axis] = (mover.radius + mover.half_axis[axis].abs()) * in_a_metre.abs()
                + doubt * (low.abs() + high.abs() + origin.abs());
            crossing.span = crossing.span_over(axis, [low, high]);
        }
        crossing.cells = crossing.cells_in(crossing.span);
        let [low, high] = crossing.cells;
        (crossing.span[0] <= crossing.span[1] && (0..D).all(|axis| low[axis] < high[axis])).then_some(crossing)
    }

    /// The part of its span in which it is over some coordinates on one axis.
    #[inline(always)]
    fn span_over(&self, axis: usize, [low, high]: [f64; 2]) -> [f64; 2] {
        let to_low = low - self.reach[axis] - self.start[axis];
        let to_high = high + self.reach[axis] - self.start[axis];
        if self.motion[axis].abs() < 1e-100 {
            return if to_low <= 0.0 && 0.0 <= to_high { self.span } else { [1.0, -1.0] };
        }
        let pace = 1.0 / self.motion[axis];
        let [enter, leave] = if pace > 0.0 { [to_low, to_high] } else { [to_high, to_low] };
        [greater(enter * pace, self.span[0]), lesser(leave * pace, self.span[1])]
    }

    #[inline(always)]
    fn cells_in(&self, span: [f64; 2]) -> Cells<D> {
        let [mut low, mut high] = self.cells;
        for axis in 0..D {
            let [a, b] = span.map(|fraction| self.start[axis] + self.motion[axis] * fraction);
            // Measured from the first cell nothing that counts is negative, so casting rounds it down.
            let first = f64::from(low[axis]);
            let after = |cells: f64| low[axis].saturating_add_unsigned(cells as u32);
            let least = after(lesser(a, b) - self.reach[axis] - first);
            high[axis] = high[axis].min(after(greater(a, b) + self.reach[axis] - first + 1.0));
            low[axis] = least;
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

    /// Visits its cells a slice at a time along its way, until it comes to one past the fraction `limit`.
    #[inline]
    pub(super) fn scan(&self, limit: impl Fn() -> f64, visit: &impl Fn([i32; D])) {
        let axis = self.longest();
        let [first, end] = self.cells.map(|place| place[axis]);
        for step in first..end {
            let slice = if self.motion[axis] < 0.0 { end - 1 - (step - first) } else { step };
            let span = self.span_over(axis, [slice.into(), f64::from(slice) + 1.0]);
            if span[0] > span[1] {
                continue;
            } else if span[0] > limit() {
                return;
            }
            let [mut low, mut high] = self.cells_in(span);
            (low[axis], high[axis]) = (slice, slice + 1);
            let deep = if D == 3 { low[D - 1]..high[D - 1] } else { 0..1 };
            for z in deep {
                for y in low[1]..high[1] {
                    for x in low[0]..high[0] {
                        visit(core::array::from_fn(|axis| [x, y, z][axis]));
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
