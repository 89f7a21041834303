//! Directions along a surface.

use springald_math::SVector;
use springald_math::internal::direction;

/// A unit vector at right angles to `others`, which are so to each other; zero if there is none.
pub(crate) fn across<const D: usize>(others: &[SVector<f32, D>]) -> SVector<f32, D> {
    let mut longest = SVector::<f32, D>::zeros();
    for axis in 0..D {
        let unit = SVector::<f32, D>::from_fn(|row, _| f32::from(row == axis));
        let rest = others.iter().fold(unit, |rest, other| rest - other * other[axis]);
        if rest.norm_squared() > longest.norm_squared() {
            longest = rest;
        }
    }
    direction(longest).unwrap_or(longest)
}
