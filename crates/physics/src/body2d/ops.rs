//! Body operations: each reads a body, applies a formula of [`motion`] and writes the result back.
//!
//! An operation writes each quantity that it changes once, even if the value is the same, and writes
//! nothing where its formula returns `None`.

use super::Body2Mut;
use springald_math::motion::{self, Vertical};
use springald_math::{IntoVector, Real};

crate::body::velocity_ops!(Body2Mut, 2);

/// Replaces the horizontal velocity. The vertical keeps its bits.
#[inline]
pub fn set_velocity_x<B: Body2Mut + ?Sized>(body: &mut B, x: B::Real) {
    set_velocity(body, [x, body.linear_velocity().into_vector().y]);
}

/// Replaces the vertical velocity. The horizontal keeps its bits.
#[inline]
pub fn set_velocity_y<B: Body2Mut + ?Sized>(body: &mut B, y: B::Real) {
    set_velocity(body, [body.linear_velocity().into_vector().x, y]);
}

/// Scales the horizontal velocity by [`motion::scale_x`].
#[inline]
pub fn scale_velocity_x<B: Body2Mut + ?Sized>(body: &mut B, factor: B::Real) {
    set_velocity(body, motion::scale_x(body.linear_velocity(), factor));
}

/// Scales the vertical velocity by [`motion::scale_y`].
#[inline]
pub fn scale_velocity_y<B: Body2Mut + ?Sized>(body: &mut B, factor: B::Real) {
    set_velocity(body, motion::scale_y(body.linear_velocity(), factor));
}

/// Limits the vertical velocity by [`motion::clamp_y`].
#[inline]
pub fn clamp_velocity_y<B: Body2Mut + ?Sized>(body: &mut B, low: B::Real, high: B::Real) {
    set_velocity(body, motion::clamp_y(body.linear_velocity(), low, high));
}

/// Keeps a share of the change since an earlier velocity and spin, by [`motion::lerp`].
#[inline]
pub fn blend_motion_from<B: Body2Mut + ?Sized>(
    body: &mut B,
    velocity: impl IntoVector<B::Real, 2>,
    spin: B::Real,
    keep: B::Real,
) {
    set_velocity(body, motion::lerp_vector(velocity, body.linear_velocity(), keep));
    body.set_angular_velocity(motion::lerp(spin, body.angular_velocity(), keep));
}

/// Keeps up a least level speed, by [`Vertical::keep_minimum_speed_x`].
#[inline]
pub fn keep_minimum_speed_x<B: Body2Mut + ?Sized>(body: &mut B, least: B::Real, fallback: B::Real) {
    let vertical = Vertical::new(body.against_gravity());
    if let Some(velocity) = vertical.keep_minimum_speed_x(body.linear_velocity(), least, fallback) {
        set_velocity(body, velocity);
    }
}

/// Replaces the spin with [`motion::rate_toward`].
#[inline]
pub fn rotate_toward_angle<B: Body2Mut + ?Sized>(body: &mut B, angle: B::Real, gain: B::Real) {
    body.set_angular_velocity(motion::rate_toward(body.angle(), angle, gain));
}

/// Replaces the spin with [`motion::arrive_rate`].
#[inline]
pub fn arrive_at_angle<B: Body2Mut + ?Sized>(
    body: &mut B,
    angle: B::Real,
    time: B::Real,
    min_time: B::Real,
) {
    if let Some(spin) = motion::arrive_rate(body.angle(), angle, time, min_time) {
        body.set_angular_velocity(spin);
    }
}

/// Moves the spin toward `target`, by [`motion::steer_rate`].
#[inline]
pub fn approach_angular_velocity<B: Body2Mut + ?Sized>(
    body: &mut B,
    target: B::Real,
    acceleration: B::Real,
    dt: B::Real,
) {
    let spin = motion::steer_rate(body.angular_velocity(), target, acceleration, dt);
    body.set_angular_velocity(spin);
}

/// Moves the spin toward [`motion::clamped_rate_toward`].
#[inline]
pub fn steer_angular_velocity<B: Body2Mut + ?Sized>(
    body: &mut B,
    angle: B::Real,
    gain: B::Real,
    max_rate: B::Real,
    acceleration: B::Real,
    dt: B::Real,
) {
    let target = motion::clamped_rate_toward(body.angle(), angle, gain, max_rate);
    approach_angular_velocity(body, target, acceleration, dt);
}

/// Replaces the transform, given a position of any type.
#[inline]
pub fn set_transform<B: Body2Mut + ?Sized>(
    body: &mut B,
    position: impl IntoVector<B::Real, 2>,
    angle: B::Real,
) {
    body.set_transform(B::Vector::from(position.into_vector().into()), angle);
}

/// Turns to the [`motion::upright_angle`], moves `sink` against the normal and stops the spin.
#[inline]
pub fn stand_on<B: Body2Mut + ?Sized>(
    body: &mut B,
    normal: impl IntoVector<B::Real, 2>,
    sink: B::Real,
) {
    let normal = normal.into_vector();
    let position = motion::add_along(body.position(), normal, -sink);
    let normal = Vertical::new(body.against_gravity()).turned_back(normal);
    set_transform(body, position, motion::upright_angle(body.angle(), normal));
    body.set_angular_velocity(B::Real::ZERO);
}

/// Turns in place to the [`motion::half_turn`].
#[inline]
pub fn turn_half<B: Body2Mut + ?Sized>(body: &mut B) {
    body.set_transform(body.position(), motion::half_turn(body.angle()));
}

/// Replaces the transform, velocity and spin, then wakes the body.
#[inline]
pub fn set_motion<B: Body2Mut + ?Sized>(
    body: &mut B,
    position: impl IntoVector<B::Real, 2>,
    angle: B::Real,
    velocity: impl IntoVector<B::Real, 2>,
    spin: B::Real,
) {
    set_transform(body, position, angle);
    set_velocity(body, velocity);
    body.set_angular_velocity(spin);
    body.wake();
}
