//! Driving, gripping, drag and limits.

macro_rules! drive_verbs {
    ($d:literal) => {
        /// Speeds up or slows down toward `target` units a second in a direction, at `acceleration` units/s²
        /// for `dt` seconds.
        ///
        /// With `c = dot(v, d)`: `v ← v + d·(approach(c, target, acceleration·dt) − c)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([2.0, 1.0]);
        /// car.drive_along([1.0, 0.0], 10.0, 8.0, 0.25);
        /// assert_eq!(car.linear_velocity(), Vector2::new(4.0, 1.0));
        /// ```
        #[inline]
        #[doc(alias("move_toward"))]
        fn drive_along(
            &mut self,
            direction: impl IntoVector<Self::Real, $d>,
            target: Self::Real,
            acceleration: Self::Real,
            dt: Self::Real,
        ) {
            ops::approach_velocity_along(self, direction, target, acceleration, dt);
        }

        /// Slows either way along a line at `deceleration` units/s² for `dt` seconds, and stops at rest.
        ///
        /// `drive_along(d, 0, deceleration, dt)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([-2.0, 1.0]);
        /// car.brake_along([1.0, 0.0], 20.0, 0.25);
        /// assert_eq!(car.linear_velocity(), Vector2::new(0.0, 1.0));
        /// ```
        #[inline]
        fn brake_along(
            &mut self,
            direction: impl IntoVector<Self::Real, $d>,
            deceleration: Self::Real,
            dt: Self::Real,
        ) {
            ops::approach_velocity_along(self, direction, Self::Real::ZERO, deceleration, dt);
        }

        /// Sets the speed in a direction, in units a second, and keeps the motion across it.
        ///
        /// `v ← v + d·(speed − dot(v, d))`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([2.0, 1.0]);
        /// car.set_speed_along([1.0, 0.0], 7.0);
        /// assert_eq!(car.linear_velocity(), Vector2::new(7.0, 1.0));
        /// ```
        #[inline]
        fn set_speed_along(
            &mut self,
            direction: impl IntoVector<Self::Real, $d>,
            speed: Self::Real,
        ) {
            ops::set_velocity_along(self, direction, speed);
        }

        /// Turns the whole speed onto a surface, so that a curve costs none of it.
        ///
        /// `v ← d·s`, where `s = len(v)`, negated unless `dot(v, d) ≥ 0`. A zero tangent writes nothing.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([-3.0, -4.0]);
        /// car.follow_surface([1.0, 0.0]);
        /// assert_eq!(car.linear_velocity(), Vector2::new(-5.0, 0.0));
        /// ```
        #[inline]
        fn follow_surface(&mut self, tangent: impl IntoVector<Self::Real, $d>) {
            ops::redirect_velocity_along(self, tangent);
        }

        /// Presses into a surface at `acceleration` units/s² for `dt` seconds.
        ///
        /// `v ← v + n·(−acceleration)·dt`. There is no cap, and no check for contact.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([0.0, 5.0]);
        /// car.stick_to([-1.0, 0.0], 8.0, 0.25);
        /// assert_eq!(car.linear_velocity(), Vector2::new(2.0, 5.0));
        /// ```
        #[inline]
        #[doc(alias("apply_floor_snap"))]
        fn stick_to(
            &mut self,
            normal: impl IntoVector<Self::Real, $d>,
            acceleration: Self::Real,
            dt: Self::Real,
        ) {
            ops::accelerate_along(self, normal, -acceleration, dt);
        }

        /// Sets the velocity along X, in units a second.
        ///
        /// `v.x ← x`; the rest keeps its bits.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_velocity([1.0, 2.0]);
        /// hero.set_velocity_x(5.0);
        /// assert_eq!(hero.linear_velocity(), Vector2::new(5.0, 2.0));
        /// ```
        #[inline]
        fn set_velocity_x(&mut self, x: Self::Real) {
            ops::set_velocity_x(self, x);
        }

        /// Sets the velocity along Y, in units a second.
        ///
        /// `v.y ← y`; the rest keeps its bits.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_velocity([1.0, 2.0]);
        /// hero.set_velocity_y(5.0);
        /// assert_eq!(hero.linear_velocity(), Vector2::new(1.0, 5.0));
        /// ```
        #[inline]
        fn set_velocity_y(&mut self, y: Self::Real) {
            ops::set_velocity_y(self, y);
        }

        /// Multiplies the velocity along X.
        ///
        /// `v.x ← v.x·factor`; the rest keeps its bits.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_velocity([4.0, 6.0]);
        /// hero.scale_velocity_x(0.5);
        /// assert_eq!(hero.linear_velocity(), Vector2::new(2.0, 6.0));
        /// ```
        #[inline]
        fn scale_velocity_x(&mut self, factor: Self::Real) {
            ops::scale_velocity_x(self, factor);
        }

        /// Multiplies the velocity along Y, as when a jump is cut short.
        ///
        /// `v.y ← v.y·factor`; the rest keeps its bits.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_velocity([4.0, 6.0]);
        /// hero.scale_velocity_y(0.5);
        /// assert_eq!(hero.linear_velocity(), Vector2::new(4.0, 3.0));
        /// ```
        #[inline]
        fn scale_velocity_y(&mut self, factor: Self::Real) {
            ops::scale_velocity_y(self, factor);
        }

        /// Holds the velocity along Y from `low` to `high` units a second.
        ///
        /// `v.y ← min(max(v.y, low), high)`, so crossed bounds give `high`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_velocity([1.0, -30.0]);
        /// hero.clamp_velocity_y(-20.0, 20.0);
        /// assert_eq!(hero.linear_velocity(), Vector2::new(1.0, -20.0));
        /// ```
        #[inline]
        fn clamp_velocity_y(&mut self, low: Self::Real, high: Self::Real) {
            ops::clamp_velocity_y(self, low, high);
        }

        /// Holds the speed to `top` units a second.
        ///
        /// With `s = len(v)`: `v ← v/s·top` if `s > top`; otherwise nothing is written. A negative `top` acts
        /// as 0.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([6.0, 8.0]);
        /// ball.clamp_top_speed(5.0);
        /// assert_eq!(ball.linear_velocity(), Vector2::new(3.0, 4.0));
        /// ```
        #[inline]
        #[doc(alias("ClampMagnitude", "limit_length"))]
        fn clamp_top_speed(&mut self, top: Self::Real) {
            ops::clamp_speed(self, top);
        }

        /// Loses the share `drag` of the velocity a second, for `dt` seconds.
        ///
        /// `v ← v·k` with `k = 1 − drag·dt`. A negative `k` acts as 0, so the body never reverses.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([6.0, 8.0]);
        /// ball.apply_drag(2.0, 0.25);
        /// assert_eq!(ball.linear_velocity(), Vector2::new(3.0, 4.0));
        /// ```
        #[inline]
        fn apply_drag(&mut self, drag: Self::Real, dt: Self::Real) {
            ops::apply_linear_drag(self, drag, dt);
        }

        /// Takes `amount` units a second off the speed; a negative amount adds to it.
        ///
        /// With `s = len(v)`: `v ← v − v/s·amount`, or zero if `amount > s`. At rest nothing is written.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([6.0, 8.0]);
        /// ball.bleed_speed(5.0);
        /// assert_eq!(ball.linear_velocity(), Vector2::new(3.0, 4.0));
        /// ```
        #[inline]
        fn bleed_speed(&mut self, amount: Self::Real) {
            ops::reduce_speed(self, amount);
        }

        /// Falls at `g` units/s² for `dt` seconds. This adds to the engine's own gravity, so switch that off
        /// for the body.
        ///
        /// `v ← v − up·(g·dt)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_velocity([1.0, 0.0]);
        /// hero.fall(10.0, 0.5);
        /// assert_eq!(hero.linear_velocity(), Vector2::new(1.0, -5.0));
        /// ```
        #[inline]
        fn fall(&mut self, g: Self::Real, dt: Self::Real) {
            ops::apply_gravity(self, g, dt, Self::Real::ONE);
        }

        /// [`fall`](Self::fall) under a multiple of gravity; a negative one lifts.
        ///
        /// `v ← v − up·(g·dt·scale)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let mut hero = MotionSnapshot::at([0.0, 0.0]).with_velocity([1.0, 0.0]);
        /// hero.fall_with(10.0, 0.5, 2.0);
        /// assert_eq!(hero.linear_velocity(), Vector2::new(1.0, -10.0));
        /// ```
        #[inline]
        fn fall_with(&mut self, g: Self::Real, dt: Self::Real, scale: Self::Real) {
            ops::apply_gravity(self, g, dt, scale);
        }
    };
}

pub(crate) use drive_verbs;
