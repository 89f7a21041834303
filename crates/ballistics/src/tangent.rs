//! Directions along a surface.

use springald_math::internal::direction;
use springald_math::{Real, SVector};

/// A unit vector at right angles to `others`, which are so to each other; zero if there is none.
pub(crate) fn across<T: Real, const D: usize>(others: &[SVector<T, D>]) -> SVector<T, D> {
    let mut longest = SVector::<T, D>::zeros();
    for axis in 0..D {
        let unit = SVector::<T, D>::from_fn(|row, _| if row == axis { T::ONE } else { T::ZERO });
        let rest = others.iter().fold(unit, |rest, other| rest - other * other[axis]);
        if rest.norm_squared() > longest.norm_squared() {
            longest = rest;
        }
    }
    direction(longest).unwrap_or(longest)
}
