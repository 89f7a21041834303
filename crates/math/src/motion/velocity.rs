//! Changes to a velocity. Those that need no "up" serve 2D and 3D alike.

use super::{Vertical, max, min, steer_rate};
use crate::{IntoVector, Real, SVector, Vector2};

#[inline]
pub(super) fn length<T: Real, const D: usize>(vector: SVector<T, D>) -> T {
    vector.dot(&vector).sqrt()
}

/// The signed speed along `direction`: `dot(v, d)`.
#[inline]
pub fn component_along<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    direction: impl IntoVector<T, D>,
) -> T {
    velocity.into_vector().dot(&direction.into_vector())
}

/// `v·factor`.
#[inline]
pub fn scale<T: Real, const D: usize>(vector: impl IntoVector<T, D>, factor: T) -> SVector<T, D> {
    vector.into_vector() * factor
}

/// `a + (b − a)·k`, unclamped.
#[inline]
pub fn lerp_vector<T: Real, const D: usize>(
    a: impl IntoVector<T, D>,
    b: impl IntoVector<T, D>,
    k: T,
) -> SVector<T, D> {
    a.into_vector().zip_map(&b.into_vector(), |a, b| super::lerp(a, b, k))
}

/// `v + d·speed`.
#[inline]
pub fn add_along<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    direction: impl IntoVector<T, D>,
    speed: T,
) -> SVector<T, D> {
    velocity.into_vector() + direction.into_vector() * speed
}

/// `v + d·acceleration·dt`.
#[inline]
pub fn accelerate_along<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    direction: impl IntoVector<T, D>,
    acceleration: T,
    dt: T,
) -> SVector<T, D> {
    add_along(velocity, scale(direction, acceleration), dt)
}

/// Removes `fraction` of any motion into a surface: with `c = dot(v, n)`, `v − n·c·fraction` if `c < 0`,
/// else `v`.
#[inline]
pub fn cancel_into<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    normal: impl IntoVector<T, D>,
    fraction: T,
) -> SVector<T, D> {
    let velocity = velocity.into_vector();
    let normal = normal.into_vector();
    let outward = velocity.dot(&normal);
    if outward < T::ZERO { velocity - normal * outward * fraction } else { velocity }
}

/// Bounces off a surface, keeping `restitution` of the speed into it and all the motion along it:
/// `v − n·dot(v, n)·(1 + restitution)` if `dot(v, n) < 0`, else `v`.
///
/// ```
/// use springald_math::{Vector2, motion::reflect};
///
/// assert_eq!(reflect([4.0, -3.0], [0.0, 1.0], 0.5), Vector2::new(4.0, 1.5));
/// assert_eq!(reflect([4.0, 3.0], [0.0, 1.0], 0.5), Vector2::new(4.0, 3.0));
/// ```
#[inline]
#[doc(alias = "reflect_velocity", alias = "restitution", alias = "ricochet")]
pub fn reflect<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    normal: impl IntoVector<T, D>,
    restitution: T,
) -> SVector<T, D> {
    cancel_into(velocity, normal, T::ONE + restitution)
}

/// Leaves a surface at speed `out`, with `keep` of the motion along it: `n·out + (u − n·dot(u, n))·keep`.
#[inline]
pub fn bounce<T: Real, const D: usize>(
    incoming: impl IntoVector<T, D>,
    normal: impl IntoVector<T, D>,
    out: T,
    keep: T,
) -> SVector<T, D> {
    let incoming = incoming.into_vector();
    let normal = normal.into_vector();
    normal * out + (incoming - normal * incoming.dot(&normal)) * keep
}

/// Sets the speed along `direction`: `v + d·(speed − dot(v, d))`.
#[inline]
pub fn with_component_along<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    direction: impl IntoVector<T, D>,
    speed: T,
) -> SVector<T, D> {
    let velocity = velocity.into_vector();
    let direction = direction.into_vector();
    add_along(velocity, direction, speed - velocity.dot(&direction))
}

/// Moves the speed along `direction` toward `target`: with `c = dot(v, d)`,
/// `v + d·(approach(c, target, acceleration·dt) − c)`.
#[inline]
pub fn approach_component_along<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    direction: impl IntoVector<T, D>,
    target: T,
    acceleration: T,
    dt: T,
) -> SVector<T, D> {
    let velocity = velocity.into_vector();
    let direction = direction.into_vector();
    let speed = steer_rate(velocity.dot(&direction), target, acceleration, dt);
    with_component_along(velocity, direction, speed)
}

/// Turns the whole speed onto a line: `d·len(v)`, negated unless `dot(v, d) ≥ 0`. `None` for a zero direction.
#[inline]
pub fn redirect_along<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    direction: impl IntoVector<T, D>,
) -> Option<SVector<T, D>> {
    let velocity = velocity.into_vector();
    let direction = direction.into_vector();
    let speed = length(velocity);
    let speed = if velocity.dot(&direction) >= T::ZERO { speed } else { -speed };
    (direction != SVector::<T, D>::zeros()).then(|| direction * speed)
}

/// `v/len(v)·top` if `len(v) > top`, else `None`. A negative `top` acts as 0.
#[inline]
pub fn clamp_length<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    top: T,
) -> Option<SVector<T, D>> {
    let velocity = velocity.into_vector();
    let speed = length(velocity);
    let top = if top < T::ZERO { T::ZERO } else { top };
    (speed > top).then(|| velocity / speed * top)
}

/// `v − v/len(v)·amount`; zero if `amount > len(v)`, and `None` if `len(v) = 0`.
#[inline]
pub fn shorten_by<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    amount: T,
) -> Option<SVector<T, D>> {
    let velocity = velocity.into_vector();
    let speed = length(velocity);
    (speed != T::ZERO).then(|| {
        if amount > speed { SVector::zeros() } else { velocity - velocity / speed * amount }
    })
}

/// `v·k` with `k = 1 − drag·dt`. A negative `k` acts as 0.
#[inline]
pub fn apply_linear_drag<T: Real, const D: usize>(
    velocity: impl IntoVector<T, D>,
    drag: T,
    dt: T,
) -> SVector<T, D> {
    let kept = T::ONE - drag * dt;
    scale(velocity, if kept < T::ZERO { T::ZERO } else { kept })
}

/// `(v.x, v.y − g·dt·scale)`.
#[inline]
pub fn apply_gravity<T: Real>(
    velocity: impl IntoVector<T, 2>,
    g: T,
    dt: T,
    scale: T,
) -> Vector2<T> {
    Vertical::default().apply_gravity(velocity, g, dt, scale)
}

/// `(v.x·factor, v.y)`.
#[inline]
pub fn scale_x<T: Real>(velocity: impl IntoVector<T, 2>, factor: T) -> Vector2<T> {
    let velocity = velocity.into_vector();
    Vector2::new(velocity.x * factor, velocity.y)
}

/// `(v.x, v.y·factor)`.
#[inline]
pub fn scale_y<T: Real>(velocity: impl IntoVector<T, 2>, factor: T) -> Vector2<T> {
    let velocity = velocity.into_vector();
    Vector2::new(velocity.x, velocity.y * factor)
}

/// `(v.x, min(max(v.y, low), high))`.
#[inline]
pub fn clamp_y<T: Real>(velocity: impl IntoVector<T, 2>, low: T, high: T) -> Vector2<T> {
    let velocity = velocity.into_vector();
    Vector2::new(velocity.x, min(max(velocity.y, low), high))
}

/// `(σ·least, v.y)` if `abs(v.x) < least`, else `None`. `σ` is the sign of `v.x`, or `fallback` when that is ±0.
#[inline]
pub fn keep_minimum_speed_x<T: Real>(
    velocity: impl IntoVector<T, 2>,
    least: T,
    fallback: T,
) -> Option<Vector2<T>> {
    let velocity = velocity.into_vector();
    let sign = if velocity.x == T::ZERO { fallback } else { T::ONE.copysign(velocity.x) };
    (velocity.x.abs() < least).then(|| Vector2::new(sign * least, velocity.y))
}

/// The velocity of `point` on a body that spins about `center`: with `r = point − center`,
/// `(v.x + (−ω)·r.y, v.y + ω·r.x)`.
#[inline]
pub fn point_velocity<T: Real>(
    velocity: impl IntoVector<T, 2>,
    spin: T,
    center: impl IntoVector<T, 2>,
    point: impl IntoVector<T, 2>,
) -> Vector2<T> {
    let arm = point.into_vector() - center.into_vector();
    velocity.into_vector() + Vector2::new(-spin * arm.y, spin * arm.x)
}
