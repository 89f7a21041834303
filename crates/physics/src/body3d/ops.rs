//! Body operations in 3D, by the rules of [those in 2D](crate::body2d::ops).

use super::Body3Mut;
use springald_math::motion::{self, Vertical};
use springald_math::{AnyRotation, IntoVector, Real, Vector3};

crate::body::velocity_ops!(Body3Mut, 3);

/// Changes the velocity along one axis. The others keep their bits.
#[inline]
fn change_axis<B: Body3Mut + ?Sized>(
    body: &mut B,
    axis: usize,
    change: impl FnOnce(B::Real) -> B::Real,
) {
    let mut velocity = body.linear_velocity().into_vector();
    velocity[axis] = change(velocity[axis]);
    set_velocity(body, velocity);
}

macro_rules! axis_ops {
    ($($axis:literal $name:literal: $set:ident, $scale:ident $(, $clamp:ident)?;)*) => {$(
        #[doc = concat!("Replaces `v.", $name, "`. The other axes keep their bits.")]
        #[inline]
        pub fn $set<B: Body3Mut + ?Sized>(body: &mut B, speed: B::Real) {
            change_axis(body, $axis, |_| speed);
        }

        #[doc = concat!("Multiplies `v.", $name, "`. The other axes keep their bits.")]
        #[inline]
        pub fn $scale<B: Body3Mut + ?Sized>(body: &mut B, factor: B::Real) {
            change_axis(body, $axis, |speed| speed * factor);
        }

        $(
            #[doc = concat!("Replaces `v.", $name, "` with `min(max(v.", $name, ", low), high)`.")]
            #[inline]
            pub fn $clamp<B: Body3Mut + ?Sized>(body: &mut B, low: B::Real, high: B::Real) {
                change_axis(body, $axis, |speed| motion::min(motion::max(speed, low), high));
            }
        )?
    )*};
}

axis_ops! {
    0 "x": set_velocity_x, scale_velocity_x;
    1 "y": set_velocity_y, scale_velocity_y, clamp_velocity_y;
    2 "z": set_velocity_z, scale_velocity_z, clamp_velocity_z;
}

/// Keeps up a least level speed, by [`Vertical::keep_level_speed`].
#[inline]
pub fn keep_level_speed<B: Body3Mut + ?Sized>(
    body: &mut B,
    least: B::Real,
    fallback: impl IntoVector<B::Real, 3>,
) {
    let vertical = Vertical::new(body.against_gravity());
    if let Some(velocity) = vertical.keep_level_speed(body.linear_velocity(), least, fallback) {
        set_velocity(body, velocity);
    }
}

/// Replaces the spin with a vector of any type.
#[inline]
pub fn set_spin<B: Body3Mut + ?Sized>(body: &mut B, spin: impl IntoVector<B::Real, 3>) {
    body.set_angular_velocity(B::Vector::from(spin.into_vector().into()));
}

/// Keeps a share of the change since an earlier velocity and spin, by [`motion::lerp_vector`].
#[inline]
pub fn blend_motion_from<B: Body3Mut + ?Sized>(
    body: &mut B,
    velocity: impl IntoVector<B::Real, 3>,
    spin: impl IntoVector<B::Real, 3>,
    keep: B::Real,
) {
    set_velocity(body, motion::lerp_vector(velocity, body.linear_velocity(), keep));
    set_spin(body, motion::lerp_vector(spin, body.angular_velocity(), keep));
}

/// Replaces the spin with [`motion::align_spin`].
#[inline]
pub fn tilt_toward<B: Body3Mut + ?Sized>(
    body: &mut B,
    normal: impl IntoVector<B::Real, 3>,
    rate: B::Real,
) {
    let up = body.against_gravity();
    let spin = motion::align_spin(body.orientation(), body.angular_velocity(), normal, up, rate);
    set_spin(body, spin);
}

/// Replaces the spin with [`motion::turn_between`] times `gain`.
#[inline]
pub fn rotate_toward_angle<B: Body3Mut + ?Sized>(
    body: &mut B,
    goal: impl AnyRotation<B::Real>,
    gain: B::Real,
) {
    set_spin(body, motion::turn_between(body.orientation(), goal) * gain);
}

/// Replaces the spin with [`motion::arrive_spin`].
#[inline]
pub fn arrive_at_angle<B: Body3Mut + ?Sized>(
    body: &mut B,
    goal: impl AnyRotation<B::Real>,
    time: B::Real,
    min_time: B::Real,
) {
    if let Some(spin) = motion::arrive_spin(body.orientation(), goal, time, min_time) {
        set_spin(body, spin);
    }
}

/// Moves the spin toward `target`, by [`motion::steer_spin`].
#[inline]
pub fn approach_angular_velocity<B: Body3Mut + ?Sized>(
    body: &mut B,
    target: impl IntoVector<B::Real, 3>,
    acceleration: B::Real,
    dt: B::Real,
) {
    set_spin(body, motion::steer_spin(body.angular_velocity(), target, acceleration, dt));
}

/// Moves the spin toward [`motion::spin_toward`].
#[inline]
pub fn steer_angular_velocity<B: Body3Mut + ?Sized>(
    body: &mut B,
    goal: impl AnyRotation<B::Real>,
    gain: B::Real,
    max_rate: B::Real,
    acceleration: B::Real,
    dt: B::Real,
) {
    let target = motion::spin_toward(body.orientation(), goal, gain, max_rate);
    approach_angular_velocity(body, target, acceleration, dt);
}

/// Replaces the transform, given a position and an orientation of any types.
#[inline]
pub fn set_transform<B: Body3Mut + ?Sized>(
    body: &mut B,
    position: impl IntoVector<B::Real, 3>,
    orientation: impl AnyRotation<B::Real>,
) {
    let orientation = B::Rotation::from_unit_quaternion(orientation.into_unit_quaternion());
    body.set_transform(B::Vector::from(position.into_vector().into()), orientation);
}

/// Turns to the [`motion::upright_orientation`], moves `sink` against the normal and stops the spin.
#[inline]
pub fn stand_on<B: Body3Mut + ?Sized>(
    body: &mut B,
    normal: impl IntoVector<B::Real, 3>,
    sink: B::Real,
) {
    let normal = normal.into_vector();
    let upright = motion::upright_orientation(body.orientation(), normal, body.against_gravity());
    set_transform(body, motion::add_along(body.position(), normal, -sink), upright);
    set_spin(body, Vector3::zeros());
}

/// Turns in place by [`motion::half_turn_about`].
#[inline]
pub fn turn_half<B: Body3Mut + ?Sized>(body: &mut B, local_axis: impl IntoVector<B::Real, 3>) {
    set_transform(body, body.position(), motion::half_turn_about(body.orientation(), local_axis));
}

/// Replaces the transform, velocity and spin, then wakes the body.
#[inline]
pub fn set_motion<B: Body3Mut + ?Sized>(
    body: &mut B,
    position: impl IntoVector<B::Real, 3>,
    orientation: impl AnyRotation<B::Real>,
    velocity: impl IntoVector<B::Real, 3>,
    spin: impl IntoVector<B::Real, 3>,
) {
    set_transform(body, position, orientation);
    set_velocity(body, velocity);
    set_spin(body, spin);
    body.wake();
}
