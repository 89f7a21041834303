//! Verbs that turn a body, by its spin or at once.

use springald_math::{AnyRotation, IntoVector, Real, Vector3};
use springald_physics::body3d::{Body3Mut, ops};

/// [`TurnVerbs`](crate::TurnVerbs) in 3D, where an angle is an orientation. Every [`Body3Mut`] has them.
///
/// Below, `e` is the short way to the goal: its axis times its angle, by
/// [`turn_between`](springald_math::motion::turn_between). A `gain` or `rate` above `1/dt` overshoots, and one above
/// `2/dt` never settles.
///
/// ```
/// # use springald_verbs::prelude_3d::*;
/// let mut drone = MotionSnapshot3::at([0.0; 3]);
/// let view = drone.facing([0.0, 0.0, -1.0], 1.0, 0.2, 1.0);
/// if let Some(goal) = view.aim_rotation_toward([-1.0, 0.0, 0.0]) {
///     drone.aim_at(goal, 10.0, 6.0, 16.0, 0.25);
/// }
/// assert_eq!(drone.angular_velocity(), Vector3::new(0.0, 4.0, 0.0));
/// ```
pub trait TurnVerbs3: Body3Mut {
    /// Spins so that the body's roof closes on a surface's normal, by the share `rate` of the gap a second. The spin
    /// about the normal is kept, so a car still steers.
    ///
    /// A normal that is zero or not finite steers to level.
    #[inline]
    fn align_to_surface(&mut self, normal: impl IntoVector<Self::Real, 3>, rate: Self::Real) {
        ops::tilt_toward(self, normal, rate);
    }

    /// Spins so as to reach `goal` in `time` seconds. Pass the time that remains each tick, and the step as
    /// `min_time`.
    ///
    /// `ω ← e / max(time, min_time)`. If that divisor is zero or less, nothing is written.
    #[inline]
    fn turn_to_angle_in(
        &mut self,
        goal: impl AnyRotation<Self::Real>,
        time: Self::Real,
        min_time: Self::Real,
    ) {
        ops::arrive_at_angle(self, goal, time, min_time);
    }

    /// Steers toward `goal` like a thruster: no faster than `max_rate` rad/s, changing the spin by at most
    /// `acceleration` rad/s² for `dt` seconds.
    ///
    /// `ω` moves straight toward `e·gain`, which is first held to the length `max_rate`. It may overshoot.
    #[inline]
    #[doc(alias("look_at", "LookAt"))]
    fn aim_at(
        &mut self,
        goal: impl AnyRotation<Self::Real>,
        gain: Self::Real,
        max_rate: Self::Real,
        acceleration: Self::Real,
        dt: Self::Real,
    ) {
        ops::steer_angular_velocity(self, goal, gain, max_rate, acceleration, dt);
    }

    /// Slows the spin at `acceleration` rad/s² for `dt` seconds, about the same axis, and ends exactly on zero.
    #[inline]
    fn stop_spinning(&mut self, acceleration: Self::Real, dt: Self::Real) {
        ops::approach_angular_velocity(self, Vector3::zeros(), acceleration, dt);
    }

    /// Spins toward `goal`, by the share `gain` of the gap a second, with no cap.
    ///
    /// `ω ← e·gain`.
    #[inline]
    fn hold_angle(&mut self, goal: impl AnyRotation<Self::Real>, gain: Self::Real) {
        ops::rotate_toward_angle(self, goal, gain);
    }

    /// Stands the body upright on a surface at once, by the shortest turn, and stops its spin. It keeps its velocity
    /// and is not woken.
    #[inline]
    fn snap_upright_on(&mut self, normal: impl IntoVector<Self::Real, 3>) {
        ops::stand_on(self, normal, Self::Real::ZERO);
    }

    /// [`snap_upright_on`](Self::snap_upright_on), also moving `sink` units toward the surface.
    ///
    /// `p ← p − n·sink`.
    #[inline]
    fn snap_upright_on_with(&mut self, normal: impl IntoVector<Self::Real, 3>, sink: Self::Real) {
        ops::stand_on(self, normal, sink);
    }

    /// Turns the body by π about an axis of its own frame, in place: about its nose to roll over, or about its roof
    /// to face back. It keeps its velocity and spin, and is not woken. A zero axis does not turn it.
    #[inline]
    fn flip_half_turn(&mut self, local_axis: impl IntoVector<Self::Real, 3>) {
        ops::turn_half(self, local_axis);
    }
}

impl<B: Body3Mut + ?Sized> TurnVerbs3 for B {}
