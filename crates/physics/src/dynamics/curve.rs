//! A function given by straight lines between knots.

use super::batch::{BATCH, Column};
use springald_math::internal::check;
use springald_math::internal::lanes::{Lanes, One};
use springald_math::{Expected, InvalidValue, Real};
use std::sync::Arc;

/// The most knots in a curve. Radar-measured drag tables have a few hundred.
const MAX_KNOTS: usize = 65_536;

/// With this many cells for each knot, no two knots of the standard drag tables share one.
const CELLS_EACH: usize = 4;

/// A curve of more knots than this has no cells, which would not stay in the cache.
const MAX_INDEXED_KNOTS: usize = 512;

/// Piecewise linear, and flat past its ends.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Curve<T> {
    /// At least two, in rising order of `x`.
    knots: Arc<[Knot<T>]>,
    /// The first knot's `x`, and the last's.
    ends: [T; 2],
    /// The way between them is cut into even cells. Each has the knot that is in force as it starts, and the next.
    /// There are none if two knots would share one, and then the knots are searched.
    cells: Arc<[[Knot<T>; 2]]>,
    cells_a_unit: T,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Knot<T> {
    x: T,
    y: T,
    /// Towards the next knot; zero at the last.
    slope: T,
}

impl<T: Real> Curve<T> {
    /// Checks `points`, whose coordinates are called `names` in errors.
    pub(super) fn new(points: &[(T, T)], names: [&'static str; 2]) -> Result<Self, InvalidValue> {
        check::count("knots", points.len(), 2..=MAX_KNOTS)?;
        for &(x, y) in points {
            check::finite(names[0], x)?;
            check::finite(names[1], y)?;
        }
        let curve = Self::new_unchecked(points);
        for pair in curve.knots.windows(2) {
            let gap = pair[1].x - pair[0].x;
            if !(gap > T::ZERO && gap.is_finite() && pair[0].slope.is_finite()) {
                let rule = Expected::Other("above the knot before it, by a finite step and slope");
                return Err(InvalidValue::new(names[0], pair[1].x.as_f64(), rule));
            }
        }
        Ok(curve)
    }

    pub(super) fn new_unchecked(points: &[(T, T)]) -> Self {
        let knots = points.iter().enumerate().map(|(index, &(x, y))| {
            let slope = points.get(index + 1).map_or(T::ZERO, |next| (next.1 - y) / (next.0 - x));
            Knot { x, y, slope }
        });
        let knots: Arc<[_]> = knots.collect();
        let last = knots.len() - 1;
        let ends = [knots[0].x, knots[last].x];
        let cells_a_unit = T::of((CELLS_EACH * knots.len()) as f64) / (ends[1] - ends[0]);
        let mut curve = Self { knots, ends, cells: Arc::default(), cells_a_unit };
        let homes: Vec<_> = points.iter().map(|&(x, _)| curve.locate(x).1).collect();
        if points.len() <= MAX_INDEXED_KNOTS && homes.is_sorted_by(|a, b| a < b) {
            let cell = |cell| {
                let next = homes.partition_point(|home| *home < cell);
                [next.saturating_sub(1), next].map(|knot| curve.knots[knot])
            };
            curve.cells = (0..=homes[last]).map(cell).collect();
        }
        curve
    }

    /// `x` brought between the ends, and its cell. That never falls as `x` rises, which is all that is relied on.
    #[inline(always)]
    fn locate(&self, x: T) -> (T, u32) {
        /// Adding this to an `f32` leaves the nearest whole number in its low bits.
        const ROUND: f32 = (1 << 23) as f32;
        let [first, last] = self.ends;
        let x = One(x).max(One(first)).min(One(last)).0;
        let cells = One(((x - first) * self.cells_a_unit).as_f32()).max(One(0.0));
        let cells = cells.min(One((CELLS_EACH * MAX_INDEXED_KNOTS) as f32)).0;
        (x, (cells + ROUND).to_bits() - ROUND.to_bits())
    }

    /// The last knot that is not past a [located](Self::locate) `x`.
    #[inline(always)]
    fn knot_before(&self, (x, cell): (T, u32)) -> &Knot<T> {
        match self.cells.get(cell as usize) {
            Some(knots) => &knots[usize::from(knots[1].x <= x)],
            None => &self.knots[self.knots.partition_point(|knot| knot.x <= x) - 1],
        }
    }

    /// The value at `x`; for NaN, the first knot's.
    // Left out of line, so that a game's wrapper round a drag is small enough to be inlined.
    #[inline(never)]
    pub(super) fn at(&self, x: T) -> T {
        let (x, cell) = self.locate(x);
        self.knot_before((x, cell)).follow(x)
    }

    /// Replaces each of `xs` with the value there.
    #[inline(always)]
    pub(super) fn at_each(&self, xs: &mut Column<T>) {
        let mut cells = [0; BATCH];
        for body in 0..BATCH {
            (xs[body], cells[body]) = self.locate(xs[body]);
        }
        for body in 0..BATCH {
            xs[body] = self.knot_before((xs[body], cells[body])).follow(xs[body]);
        }
    }
}

impl<T: Real> Knot<T> {
    #[inline(always)]
    fn follow(&self, x: T) -> T {
        self.y + self.slope * (x - self.x)
    }
}
