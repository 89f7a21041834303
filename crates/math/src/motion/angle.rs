//! Angles, turn rates, and moving between a body's frame and the world's.

use super::{Facing, approach, clamp};
use crate::{IntoVector, Real, Vector2, atan2, sin_cos};

/// The same direction as an angle from −π to π. Both ±π give −π.
///
/// `r − π`, where `r` is the truncating remainder of `angle + π` by 2π, plus 2π if negative.
#[inline]
pub fn wrap<T: Real>(angle: T) -> T {
    let turn = T::TWO * T::PI;
    let shifted = angle + T::PI;
    // Within one turn the remainder is the number itself, and the division is slow.
    let rest = if shifted.abs() < turn { shifted } else { shifted % turn };
    (if rest < T::ZERO { rest + turn } else { rest }) - T::PI
}

/// The angle at which a body's up points along `normal`: `atan2(−n.x, n.y)`.
#[inline]
pub fn up_angle<T: Real>(normal: impl IntoVector<T, 2>) -> T {
    let normal = normal.into_vector();
    atan2(-normal.x, normal.y)
}

/// Where a body's up points at `angle`: `(−sin a, cos a)`.
#[inline]
pub fn up_at<T: Real>(angle: T) -> Vector2<T> {
    let (sin, cos) = sin_cos(angle);
    Vector2::new(-sin, cos)
}

/// The angle nearest `angle` that stands upright on `normal`: `θ + wrap(up_angle(n) − θ)`.
#[inline]
pub fn upright_angle<T: Real>(angle: T, normal: impl IntoVector<T, 2>) -> T {
    angle + wrap(up_angle(normal) - angle)
}

/// The whole number of turns nearest `angle`, up to rounding: `θ − wrap(θ)`.
#[inline]
pub fn level_angle<T: Real>(angle: T) -> T {
    angle - wrap(angle)
}

/// `θ + π`, not wrapped.
#[inline]
pub fn half_turn<T: Real>(angle: T) -> T {
    angle + T::PI
}

/// The angle that points a nose along `direction`: `atan2(d.y, d.x)`, less π when facing left.
/// Not wrapped. `None` for a zero direction.
#[inline]
pub fn heading<T: Real>(direction: impl IntoVector<T, 2>, facing: Facing) -> Option<T> {
    let direction = direction.into_vector();
    (direction != Vector2::zeros()).then(|| match facing {
        Facing::Right => atan2(direction.y, direction.x),
        Facing::Left => atan2(direction.y, direction.x) - T::PI,
    })
}

/// A spin in proportion to the turn left: `wrap(goal − θ)·gain`. An exact half turn goes clockwise.
#[inline]
pub fn rate_toward<T: Real>(angle: T, goal: T, gain: T) -> T {
    wrap(goal - angle) * gain
}

/// [`rate_toward`], clamped to `±max_rate`.
#[inline]
pub fn clamped_rate_toward<T: Real>(angle: T, goal: T, gain: T, max_rate: T) -> T {
    clamp(rate_toward(angle, goal, gain), -max_rate, max_rate)
}

/// A spin or speed after accelerating toward `goal` for `dt`: `approach(rate, goal, acceleration·dt)`.
#[inline]
pub fn steer_rate<T: Real>(rate: T, goal: T, acceleration: T, dt: T) -> T {
    approach(rate, goal, acceleration * dt)
}

/// The spin that reaches `goal` in `time`: `wrap(goal − θ) / max(time, min_time)`.
/// `None` if that divisor is zero or less.
#[inline]
pub fn arrive_rate<T: Real>(angle: T, goal: T, time: T, min_time: T) -> Option<T> {
    let time = super::max(time, min_time);
    if time <= T::ZERO { None } else { Some(wrap(goal - angle) / time) }
}

/// A body's `local` vector in the world: `(c·a.x − s·a.y, s·a.x + c·a.y)`.
#[inline]
pub fn world_vector<T: Real>([cos, sin]: [T; 2], local: impl IntoVector<T, 2>) -> Vector2<T> {
    let local = local.into_vector();
    Vector2::new(cos * local.x - sin * local.y, sin * local.x + cos * local.y)
}

/// A `world` vector in a body's frame: `(c·a.x + s·a.y, −s·a.x + c·a.y)`.
#[inline]
pub fn local_vector<T: Real>([cos, sin]: [T; 2], world: impl IntoVector<T, 2>) -> Vector2<T> {
    let world = world.into_vector();
    Vector2::new(cos * world.x + sin * world.y, -sin * world.x + cos * world.y)
}

/// A body's `local` point in the world: `origin + world_vector(local)`.
#[inline]
pub fn world_point<T: Real>(
    origin: impl IntoVector<T, 2>,
    cos_sin: [T; 2],
    local: impl IntoVector<T, 2>,
) -> Vector2<T> {
    origin.into_vector() + world_vector(cos_sin, local)
}

/// A `world` point in the frame of a body at `origin`: `local_vector(world − origin)`.
#[inline]
pub fn local_point<T: Real>(
    origin: impl IntoVector<T, 2>,
    cos_sin: [T; 2],
    world: impl IntoVector<T, 2>,
) -> Vector2<T> {
    local_vector(cos_sin, world.into_vector() - origin.into_vector())
}
