//! Curves from distance, as a share of the radius, to a damage multiplier.

use springald_math::Real;

/// The straight falloff from 1 at the centre to `edge` at the rim.
///
/// `edge` is clamped to [0, 1], and counts as 0 if it is not finite. The curve clamps its argument
/// likewise, and gives 0 for one that is not finite.
pub fn linear<T: Real>(edge: T) -> impl Fn(T) -> T + Copy {
    let edge = share(edge).unwrap_or(T::ZERO);
    move |distance| share(distance).map_or(T::ZERO, |d| T::ONE + (edge - T::ONE) * d)
}

/// The falloff `1 / (1 + steepness·d²)`, which treats its argument `d` as [`linear`] does.
///
/// A steepness that is negative or not finite counts as 0, which is flat.
pub fn inverse_square<T: Real>(steepness: T) -> impl Fn(T) -> T + Copy {
    let steepness = if steepness.is_finite() { steepness.max(T::ZERO) } else { T::ZERO };
    move |distance| share(distance).map_or(T::ZERO, |d| T::ONE / (T::ONE + steepness * d * d))
}

fn share<T: Real>(value: T) -> Option<T> {
    value.is_finite().then(|| value.clamp(T::ZERO, T::ONE))
}

/// The caller's curve at `distance`, which rounding may have put past the rim; 0 if it is not finite there.
pub(super) fn multiplier<T: Real>(falloff: impl Fn(T) -> T, distance: T) -> T {
    let value = falloff(if distance < T::ONE { distance } else { T::ONE });
    if value.is_finite() { value } else { T::ZERO }
}
