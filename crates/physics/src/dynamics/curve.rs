//! A function given by straight lines between knots.

use springald_math::internal::check;
use springald_math::{Expected, InvalidValue, Real};
use std::sync::Arc;

/// The most knots in a curve. Radar-measured drag tables have a few hundred.
const MAX_KNOTS: usize = 65_536;

/// Piecewise linear, and flat past its ends.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Curve<T> {
    /// At least two, in rising order of `x`.
    knots: Arc<[Knot<T>]>,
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
        Self { knots: knots.collect() }
    }

    /// The value at `x`; for NaN, the first knot's.
    #[inline]
    pub(super) fn at(&self, x: T) -> T {
        match self.knots.partition_point(|knot| knot.x <= x) {
            0 => self.knots[0].y,
            passed if passed == self.knots.len() => self.knots[passed - 1].y,
            passed => {
                let knot = &self.knots[passed - 1];
                knot.y + knot.slope * (x - knot.x)
            }
        }
    }
}
