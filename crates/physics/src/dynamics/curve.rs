//! A function given by straight lines between knots.

use super::batch::{BATCH, Column};
use core::ops::Range;
use springald_math::internal::check;
use springald_math::internal::lanes::{Lanes, One};
use springald_math::{Expected, InvalidValue, Real};
use std::sync::Arc;

/// The most knots in a curve. Radar-measured drag tables have a few hundred.
const MAX_KNOTS: usize = 65_536;

/// With this many cells for each knot, no two knots of the standard drag tables share one.
const CELLS_EACH: usize = 4;

/// Piecewise linear, and flat past its ends.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Curve<T> {
    /// At least two, in rising order of `x`.
    knots: Arc<[Knot<T>]>,
    /// The way from the first knot to the last is cut into even cells. For each, how many knots are in earlier ones.
    before: Arc<[u32]>,
    ends: [T; 2],
    cells_a_unit: T,
    /// Whether any cell has more than one knot.
    is_crowded: bool,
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
        let cells = CELLS_EACH * points.len();
        let ends = [points[0].0, points[points.len() - 1].0];
        let cells_a_unit = T::of(cells as f64) / (ends[1] - ends[0]);
        let mut curve =
            Self { knots: knots.collect(), before: Arc::default(), ends, cells_a_unit, is_crowded: false };
        let homes: Vec<_> = points.iter().map(|&(x, _)| curve.locate(x).1 as usize).collect();
        curve.is_crowded = homes.windows(2).any(|pair| pair[0] == pair[1]);
        let before = |cell| homes.partition_point(|home| *home < cell) as u32;
        curve.before = (0..cells + 2).map(before).collect();
        curve
    }

    /// `x` brought between the first knot and the last, and its cell. That never falls as `x` rises, which is all that
    /// is relied on.
    #[inline(always)]
    fn locate(&self, x: T) -> (T, u32) {
        /// Adding this to an `f32` leaves the nearest whole number in its low bits.
        const ROUND: f32 = (1 << 23) as f32;
        let [first, last] = self.ends;
        let x = One(x).max(One(first)).min(One(last)).0;
        let cells = One(((x - first) * self.cells_a_unit).as_f32()).max(One(0.0));
        let cells = cells.min(One((CELLS_EACH * self.knots.len()) as f32)).0;
        (x, (cells + ROUND).to_bits() - ROUND.to_bits())
    }

    #[inline(always)]
    fn in_cell(&self, (x, cell): (T, u32)) -> T {
        let first = self.before[cell as usize] as usize;
        let passed = match self.is_crowded {
            false => usize::from(self.knots[first].x <= x),
            true => self.search(x, first..self.before[cell as usize + 1] as usize),
        };
        let knot = &self.knots[first + passed - 1];
        knot.y + knot.slope * (x - knot.x)
    }

    /// How many of `knots` are not past `x`.
    #[inline(never)]
    fn search(&self, x: T, knots: Range<usize>) -> usize {
        self.knots[knots].partition_point(|knot| knot.x <= x)
    }

    /// The value at `x`; for NaN, the first knot's.
    // Left out of line, so that a game's wrapper round a drag is small enough to be inlined.
    #[inline(never)]
    pub(super) fn at(&self, x: T) -> T {
        self.in_cell(self.locate(x))
    }

    /// Replaces each of `xs` with the value there. Only the last step is not done in lanes.
    #[inline(always)]
    pub(super) fn at_each(&self, xs: &mut Column<T>) {
        let mut cells = [0; BATCH];
        for body in 0..BATCH {
            (xs[body], cells[body]) = self.locate(xs[body]);
        }
        for body in 0..BATCH {
            xs[body] = self.in_cell((xs[body], cells[body]));
        }
    }
}
