//! Jumps, pushes and bounces.

macro_rules! launch_verbs {
    ($d:literal) => {
        /// Jumps away from a surface, adding `speed` units a second.
        ///
        /// `v ← cancel_into(v, n, 1) + n·speed`: motion into the surface is dropped, and motion out of it is
        /// kept and added to. A zero normal changes nothing.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([4.0, -9.0]);
        /// car.jump_off([0.0, 1.0], 10.0);
        /// assert_eq!(car.linear_velocity(), Vector2::new(4.0, 10.0));
        /// ```
        #[inline]
        #[doc(alias("jump"))]
        fn jump_off(&mut self, normal: impl IntoVector<Self::Real, $d>, speed: Self::Real) {
            ops::leave_surface(self, normal, speed);
        }

        /// Adds `speed` units a second in a direction, whatever the mass.
        ///
        /// `v ← v + d·speed`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([1.0, 2.0]);
        /// ball.push_along([1.0, 0.0], 3.0);
        /// assert_eq!(ball.linear_velocity(), Vector2::new(4.0, 2.0));
        /// ```
        #[inline]
        #[doc(alias("AddForce", "knockback"))]
        fn push_along(&mut self, direction: impl IntoVector<Self::Real, $d>, speed: Self::Real) {
            ops::add_velocity_along(self, direction, speed);
        }

        /// Replaces the velocity with `speed` units a second in a direction. The spin is kept.
        ///
        /// `v ← d·speed`, so a zero direction stops the body.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([1.0, 2.0]);
        /// ball.launch_along([0.0, 1.0], 8.0);
        /// assert_eq!(ball.linear_velocity(), Vector2::new(0.0, 8.0));
        /// ```
        #[inline]
        #[doc(alias("LaunchCharacter"))]
        fn launch_along(&mut self, direction: impl IntoVector<Self::Real, $d>, speed: Self::Real) {
            ops::replace_velocity_along(self, direction, speed);
        }

        /// Replaces the velocity with `speed` units a second in a direction of the body's own frame.
        ///
        /// `v ← world_vector(local)·speed`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut dart = MotionSnapshot::at([0.0, 0.0]).with_angle(std::f64::consts::FRAC_PI_2);
        /// dart.launch_forward([1.0, 0.0], 8.0);
        /// assert_eq!(dart.linear_velocity().y, 8.0);
        /// ```
        #[inline]
        fn launch_forward(&mut self, local: impl IntoVector<Self::Real, $d>, speed: Self::Real) {
            ops::replace_velocity_along(self, self.world_vector(local), speed);
        }

        /// Removes any motion against a direction.
        ///
        /// With `c = dot(v, d)`: `v ← v − d·c` if `c < 0`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([4.0, -9.0]);
        /// car.cancel_motion_against([0.0, 1.0]);
        /// assert_eq!(car.linear_velocity(), Vector2::new(4.0, 0.0));
        /// ```
        #[inline]
        fn cancel_motion_against(&mut self, direction: impl IntoVector<Self::Real, $d>) {
            ops::cancel_velocity_into(self, direction, Self::Real::ONE);
        }

        /// Removes a `fraction` of any motion against a direction. It is not clamped: 2 mirrors the motion.
        ///
        /// With `c = dot(v, d)`: `v ← v − d·c·fraction` if `c < 0`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([4.0, -9.0]);
        /// car.cancel_motion_against_with([0.0, 1.0], 2.0);
        /// assert_eq!(car.linear_velocity(), Vector2::new(4.0, 9.0));
        /// ```
        #[inline]
        fn cancel_motion_against_with(
            &mut self,
            direction: impl IntoVector<Self::Real, $d>,
            fraction: Self::Real,
        ) {
            ops::cancel_velocity_into(self, direction, fraction);
        }

        /// Leaves a surface at `out` units a second, keeping the share `keep` of the motion along it.
        ///
        /// `v ← n·out + (v − n·dot(v, n))·keep`. `out` is a speed, not a restitution, and the verb acts even on
        /// a body that is already leaving.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([4.0, -9.0]);
        /// ball.bounce_off([0.0, 1.0], 6.0, 0.5);
        /// assert_eq!(ball.linear_velocity(), Vector2::new(2.0, 6.0));
        /// ```
        #[inline]
        fn bounce_off(
            &mut self,
            normal: impl IntoVector<Self::Real, $d>,
            out: Self::Real,
            keep: Self::Real,
        ) {
            ops::bounce_velocity(self, self.linear_velocity(), normal, out, keep);
        }

        /// [`bounce_off`](Self::bounce_off) from the velocity `incoming`, such as the one before the engine's
        /// solver ran.
        ///
        /// `v ← n·out + (u − n·dot(u, n))·keep`, where `u` is `incoming`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut ball = MotionSnapshot::at([0.0, 0.0]);
        /// ball.bounce_off_with([0.0, 1.0], 6.0, 0.5, [4.0, -9.0]);
        /// assert_eq!(ball.linear_velocity(), Vector2::new(2.0, 6.0));
        /// ```
        #[inline]
        fn bounce_off_with(
            &mut self,
            normal: impl IntoVector<Self::Real, $d>,
            out: Self::Real,
            keep: Self::Real,
            incoming: impl IntoVector<Self::Real, $d>,
        ) {
            ops::bounce_velocity(self, incoming, normal, out, keep);
        }
    };
}

pub(crate) use launch_verbs;
