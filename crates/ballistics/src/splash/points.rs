//! Splash on targets that are points in a grid.

use super::falloff::multiplier;
use springald_math::geometry::Grid;
use springald_math::internal::is_finite;
use springald_math::{IntoVector, Real};

/// Each item of `grid` within `radius` of `center`, the rim included, with `falloff(distance / radius)`.
///
/// Items come in insertion order, and walls do not shield them. A multiplier that is not finite becomes 0;
/// others are not clamped. There are none if the radius is not above zero or anything is not finite.
pub fn splash<T: Real, const D: usize, Item>(
    center: impl IntoVector<T, D>,
    radius: T,
    falloff: impl Fn(T) -> T,
    grid: &Grid<T, D, Item>,
) -> impl Iterator<Item = (&Item, T)> {
    let center = center.into_vector();
    let is_real = radius > T::ZERO && radius.is_finite() && is_finite(&center);
    let within = is_real.then(|| grid.located_within(center, radius)).into_iter().flatten();
    within.filter(|(position, _)| is_finite(position)).map(move |(position, item)| {
        let offset = position - center;
        let squared = offset.norm_squared();
        let is_normal = T::MIN_POSITIVE <= squared && squared <= T::MAX;
        let distance = if is_normal { squared.sqrt() / radius } else { (offset / radius).norm() };
        (item, multiplier(&falloff, distance))
    })
}
