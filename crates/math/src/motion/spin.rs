//! Orientations and spins in 3D. A spin is a vector about the world's axes, in radians a second.
//!
//! A body that is not turned stands upright, so `up` is both the world's up and the body's roof in its own frame.

use super::velocity::length;
use super::{clamp_length, max, with_component_along};
use crate::internal::direction;
use crate::{
    AnyRotation, IntoVector, Real, UnitQuaternion, Vector3, atan2, rotation_about, rotation_between,
};
use nalgebra::Quaternion;

/// The short way from one orientation to another: its axis in the world, times its angle, which is at most π.
#[inline]
pub fn turn_between<T: Real>(from: impl AnyRotation<T>, to: impl AnyRotation<T>) -> Vector3<T> {
    axis_times_angle(to.into_unit_quaternion() * from.into_unit_quaternion().inverse())
}

/// The spin that reaches `goal` in `time`: `turn_between(orientation, goal) / max(time, min_time)`.
/// `None` if that divisor is zero or less.
#[inline]
pub fn arrive_spin<T: Real>(
    orientation: impl AnyRotation<T>,
    goal: impl AnyRotation<T>,
    time: T,
    min_time: T,
) -> Option<Vector3<T>> {
    let time = max(time, min_time);
    if time <= T::ZERO { None } else { Some(turn_between(orientation, goal) / time) }
}

/// A spin in proportion to the turn left: `turn_between(orientation, goal)·gain`, no faster than `max_rate`.
#[inline]
pub fn spin_toward<T: Real>(
    orientation: impl AnyRotation<T>,
    goal: impl AnyRotation<T>,
    gain: T,
    max_rate: T,
) -> Vector3<T> {
    let spin = turn_between(orientation, goal) * gain;
    clamp_length(spin, max_rate).unwrap_or(spin)
}

/// A spin after accelerating straight toward `goal` for `dt`. Within `acceleration·dt` of it, exactly `goal`.
#[inline]
pub fn steer_spin<T: Real>(
    spin: impl IntoVector<T, 3>,
    goal: impl IntoVector<T, 3>,
    acceleration: T,
    dt: T,
) -> Vector3<T> {
    let spin = spin.into_vector();
    let goal = goal.into_vector();
    let gap = length(goal - spin);
    let step = max(T::ZERO, acceleration * dt);
    if gap <= step { goal } else { spin + (goal - spin) / gap * step }
}

/// The spin that tilts a body's roof onto `normal` the short way, by the share `rate` of the angle a second, and
/// keeps the part of `spin` that is about `normal`. A normal that is zero or not finite stands for `up`.
#[inline]
pub fn align_spin<T: Real>(
    orientation: impl AnyRotation<T>,
    spin: impl IntoVector<T, 3>,
    normal: impl IntoVector<T, 3>,
    up: impl IntoVector<T, 3>,
    rate: T,
) -> Vector3<T> {
    let up = up.into_vector();
    let normal = direction(normal.into_vector()).unwrap_or(up);
    let tilt = axis_times_angle(rotation_between(orientation.into_unit_quaternion() * up, normal));
    with_component_along(tilt * rate, normal, spin.into_vector().dot(&normal))
}

/// The orientation nearest `orientation` whose roof points along `normal`. A normal that is zero or not finite
/// stands for `up`.
#[inline]
pub fn upright_orientation<T: Real>(
    orientation: impl AnyRotation<T>,
    normal: impl IntoVector<T, 3>,
    up: impl IntoVector<T, 3>,
) -> UnitQuaternion<T> {
    let up = up.into_vector();
    pointed_along(orientation, up, direction(normal.into_vector()).unwrap_or(up))
}

/// `orientation`, turned by π about the body's own direction `local`.
#[inline]
pub fn half_turn_about<T: Real>(
    orientation: impl AnyRotation<T>,
    local: impl IntoVector<T, 3>,
) -> UnitQuaternion<T> {
    let orientation = orientation.into_unit_quaternion();
    direction(local.into_vector()).map_or(orientation, |axis| {
        then(UnitQuaternion::new_unchecked(Quaternion::from_imag(axis)), orientation)
    })
}

/// The orientation that points the body's own `nose` along `aim`, with its roof as near `up` as can be.
/// Aiming straight up or down, it is the one nearest `orientation`.
///
/// `None` if `aim` is zero or not finite.
pub fn aimed_along<T: Real>(
    orientation: impl AnyRotation<T>,
    nose: impl IntoVector<T, 3>,
    aim: impl IntoVector<T, 3>,
    up: impl IntoVector<T, 3>,
) -> Option<UnitQuaternion<T>> {
    let aim = direction(aim.into_vector())?;
    let up = up.into_vector();
    let pointed = pointed_along(orientation, nose, aim);
    let side = aim.cross(&(pointed * up));
    let level = aim.cross(&up);
    if level.dot(&level) < T::EPSILON {
        return Some(pointed);
    }
    let roll = atan2(side.cross(&level).dot(&aim), side.dot(&level));
    Some(then(pointed, rotation_about(aim, roll)))
}

/// The velocity of `point` on a body that spins about `center`: `v + ω × (point − center)`.
#[inline]
pub fn point_velocity_3d<T: Real>(
    velocity: impl IntoVector<T, 3>,
    spin: impl IntoVector<T, 3>,
    center: impl IntoVector<T, 3>,
    point: impl IntoVector<T, 3>,
) -> Vector3<T> {
    velocity.into_vector() + spin.into_vector().cross(&(point.into_vector() - center.into_vector()))
}

/// The orientation nearest `orientation` in which the body's own direction `local` points along `world`.
#[inline]
fn pointed_along<T: Real>(
    orientation: impl AnyRotation<T>,
    local: impl IntoVector<T, 3>,
    world: impl IntoVector<T, 3>,
) -> UnitQuaternion<T> {
    let orientation = orientation.into_unit_quaternion();
    then(orientation, rotation_between(orientation * local.into_vector(), world))
}

#[inline]
fn axis_times_angle<T: Real>(turn: UnitQuaternion<T>) -> Vector3<T> {
    let sin = length(turn.imag());
    if sin == T::ZERO {
        return Vector3::zeros();
    }
    let angle = T::TWO * atan2(sin, turn.w.abs());
    turn.imag() / sin * if turn.w < T::ZERO { -angle } else { angle }
}

/// One rotation and then another, at unit length, so that a verb used every tick does not let it drift.
#[inline]
fn then<T: Real>(first: UnitQuaternion<T>, second: UnitQuaternion<T>) -> UnitQuaternion<T> {
    crate::internal::unit_quaternion((second * first).coords)
}
