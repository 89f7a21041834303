//! Seeded scatter about an aim.

use springald_math::internal::{direction, finite_or_zero};
use springald_math::{IntoVector, Real, Rng, Vector2, Vector3, sin, sin_cos};

/// `aim` turned by an angle drawn evenly from ±`half_angle` radians. Its length is kept, so it may be a velocity.
///
/// Each call takes one draw, even with no spread, so tuning a weapon never shifts later draws. A half angle
/// that is not finite counts as 0, and an aim that is not finite gives zero.
pub fn spread<T: Real>(aim: impl IntoVector<T, 2>, half_angle: T, rng: &mut Rng) -> Vector2<T> {
    let side = T::TWO * rng.unit() - T::ONE;
    turned(aim.into_vector(), if half_angle.is_finite() { side * half_angle } else { T::ZERO })
}

/// `aim` turned to a direction drawn evenly, by solid angle, from the cone within `half_angle` radians of it.
///
/// As [`spread`], but each call takes two draws. A half angle of π or more covers the sphere.
pub fn spread_cone<T: Real>(
    aim: impl IntoVector<T, 3>,
    half_angle: T,
    rng: &mut Rng,
) -> Vector3<T> {
    let area: T = rng.unit();
    let bearing: T = rng.unit();
    let aim = aim.into_vector();
    let Some(axis) = direction(aim) else { return Vector3::zeros() };
    let half_angle = if half_angle.is_finite() { half_angle.abs().min(T::PI) } else { T::ZERO };

    // A cap's area goes as the squared sine of half its angle, which unlike 1 − cos keeps a narrow cone's digits.
    let half_sine = sin(half_angle * T::HALF) * area.sqrt();
    let half_cosine = (T::ONE - half_sine * half_sine).sqrt();
    let along = T::ONE - T::TWO * half_sine * half_sine;
    let aside = T::TWO * half_sine * half_cosine;

    let across = if axis.x.abs() < T::HALF { Vector3::x() } else { Vector3::y() };
    let first = axis.cross(&across).normalize();
    let (sin, cos) = sin_cos(T::TWO * T::PI * bearing);
    let outward = first * cos + axis.cross(&first) * sin;
    finite_or_zero(aim * along + outward.cross(&aim) * aside)
}

/// `vector` turned counter-clockwise; zero if that is not finite.
pub(super) fn turned<T: Real>(vector: Vector2<T>, angle: T) -> Vector2<T> {
    let (sin, cos) = sin_cos(angle);
    finite_or_zero(Vector2::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos))
}
