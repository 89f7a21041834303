//! Verbs that turn a body, by its spin or at once.

use springald_math::motion::{self, Vertical};
use springald_math::{IntoVector, Real};
use springald_physics::body2d::{Body2Mut, ops};

/// Control of angle and spin. Every [`Body2Mut`] has them.
///
/// Turns go the short way round, and an exact half turn goes clockwise. A `gain` or `rate` above `1/dt`
/// overshoots, and one above `2/dt` never settles.
pub trait TurnVerbs: Body2Mut {
    /// Spins so that the body's up closes on a surface's normal, by the share `rate` of the gap a second.
    ///
    /// `ω ← wrap(atan2(−n.x, n.y) − θ)·rate`. A zero normal steers to level.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_angle(0.5);
    /// car.align_to_surface([0.0, 1.0], 10.0);
    /// assert_eq!(car.angular_velocity(), -5.0);
    /// ```
    #[inline]
    fn align_to_surface(&mut self, normal: impl IntoVector<Self::Real, 2>, rate: Self::Real) {
        let normal = Vertical::new(self.against_gravity()).turned_back(normal);
        ops::rotate_toward_angle(self, motion::up_angle(normal), rate);
    }

    /// Spins so as to reach `angle` radians in `time` seconds. Pass the time that remains each tick, and
    /// the step as `min_time`.
    ///
    /// `ω ← wrap(angle − θ) / max(time, min_time)`. If that divisor is zero or less, nothing is written.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]);
    /// car.turn_to_angle_in(1.0, 0.25, 1.0 / 60.0);
    /// assert_eq!(car.angular_velocity(), 4.0);
    /// ```
    #[inline]
    fn turn_to_angle_in(&mut self, angle: Self::Real, time: Self::Real, min_time: Self::Real) {
        ops::arrive_at_angle(self, angle, time, min_time);
    }

    /// Steers toward `angle` radians like a thruster: no faster than `max_rate` rad/s, changing the spin by
    /// at most `acceleration` rad/s² for `dt` seconds.
    ///
    /// `ω ← approach(ω, clamp(wrap(angle − θ)·gain, −max_rate, max_rate), acceleration·dt)`, with `gain`
    /// per second. It may overshoot, and a faster spin decays gradually.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]);
    /// car.aim_at(1.0, 10.0, 6.0, 16.0, 0.25);
    /// assert_eq!(car.angular_velocity(), 4.0);
    /// ```
    #[inline]
    #[doc(alias("look_at", "LookAt"))]
    fn aim_at(
        &mut self,
        angle: Self::Real,
        gain: Self::Real,
        max_rate: Self::Real,
        acceleration: Self::Real,
        dt: Self::Real,
    ) {
        ops::steer_angular_velocity(self, angle, gain, max_rate, acceleration, dt);
    }

    /// Slows the spin at `acceleration` rad/s² for `dt` seconds, and ends exactly on 0.
    ///
    /// `ω ← approach(ω, 0, acceleration·dt)`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_spin(3.0);
    /// car.stop_spinning(16.0, 0.25);
    /// assert_eq!(car.angular_velocity(), 0.0);
    /// ```
    #[inline]
    fn stop_spinning(&mut self, acceleration: Self::Real, dt: Self::Real) {
        ops::approach_angular_velocity(self, Self::Real::ZERO, acceleration, dt);
    }

    /// Spins toward `angle` radians, by the share `gain` of the gap a second, with no cap.
    ///
    /// `ω ← wrap(angle − θ)·gain`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_angle(0.5);
    /// hero.hold_angle(0.0, 20.0);
    /// assert_eq!(hero.angular_velocity(), -10.0);
    /// ```
    #[inline]
    fn hold_angle(&mut self, angle: Self::Real, gain: Self::Real) {
        ops::rotate_toward_angle(self, angle, gain);
    }

    /// Stands the body upright on a surface at once, and stops its spin. It keeps its velocity and is not
    /// woken.
    ///
    /// `θ ← θ + wrap(atan2(−n.x, n.y) − θ)` and `ω ← 0`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_angle(0.5).with_spin(2.0);
    /// car.snap_upright_on([0.0, 1.0]);
    /// assert_eq!((car.angle(), car.angular_velocity()), (0.0, 0.0));
    /// ```
    #[inline]
    fn snap_upright_on(&mut self, normal: impl IntoVector<Self::Real, 2>) {
        ops::stand_on(self, normal, Self::Real::ZERO);
    }

    /// [`snap_upright_on`](Self::snap_upright_on), also moving `sink` units toward the surface.
    ///
    /// `p ← p − n·sink`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 1.0]).with_angle(0.5);
    /// car.snap_upright_on_with([0.0, 1.0], 0.25);
    /// assert_eq!(car.position().y, 0.75);
    /// ```
    #[inline]
    fn snap_upright_on_with(&mut self, normal: impl IntoVector<Self::Real, 2>, sink: Self::Real) {
        ops::stand_on(self, normal, sink);
    }

    /// Turns the body over in place. It keeps its velocity and spin, and is not woken.
    ///
    /// `θ ← θ + π`, not wrapped.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]);
    /// car.flip_half_turn();
    /// assert_eq!(car.up_direction().y, -1.0);
    /// ```
    #[inline]
    fn flip_half_turn(&mut self) {
        ops::turn_half(self);
    }
}

impl<B: Body2Mut + ?Sized> TurnVerbs for B {}
