//! Questions about the future.

macro_rules! predictions {
    ($d:literal) => {
        /// Where free flight puts the body in `time` seconds; a negative time is the past.
        ///
        /// `(p.x + v.x·t, p.y + v.y·t − 0.5·g·t·t)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([3.0, 10.0]);
        /// assert_eq!(ball.predict_position(1.0, 10.0), Vector2::new(3.0, 5.0));
        /// ```
        #[inline]
        fn predict_position(&self, time: Self::Real, g: Self::Real) -> Self::Vector {
            Self::Vector::from(vertical(self).position_at(flight(self), time, g).into())
        }

        /// The position and velocity after all of `steps` flight steps, bouncing on a frictionless floor. For
        /// the moment of contact, see [`predict_touchdown`](Self::predict_touchdown).
        ///
        /// After each step, if `p.y < floor` and `v.y < 0`: `p.y ← floor` and `v.y ← (−v.y)·restitution`.
        /// `floor` is a height along up, so with +Y down it is `−y`. Add the body's radius to it.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 1.0]);
        /// let later = ball.predict_landing(10.0, 0.5, 1, 0.0, 0.5);
        /// assert_eq!((later.position.y, later.velocity.y), (0.0, 2.5));
        /// ```
        #[inline]
        fn predict_landing(
            &self,
            g: Self::Real,
            dt: Self::Real,
            steps: u32,
            floor: Self::Real,
            restitution: Self::Real,
        ) -> FlightState<Self::Vector> {
            vertical(self).predict(flight(self), g, dt, steps, floor, restitution).answering()
        }

        /// Where, when and how fast the body first reaches a floor, if it does within `steps` flight steps.
        ///
        /// That is in the first step to end with `p.y < floor` and `v.y < 0`, where its segment crosses
        /// `floor`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 5.0]).with_velocity([4.0, 0.0]);
        /// let landing = ball.predict_touchdown(10.0, 0.5, 60, 0.0).unwrap();
        /// assert_eq!((landing.step, landing.time, landing.position.x), (2, 0.75, 3.0));
        /// ```
        #[inline]
        fn predict_touchdown(
            &self,
            g: Self::Real,
            dt: Self::Real,
            steps: u32,
            floor: Self::Real,
        ) -> Option<Touchdown<Self::Real, Self::Vector>> {
            vertical(self)
                .first_touchdown(flight(self), g, dt, steps, floor)
                .map(Touchdown::answering)
        }

        /// How many units the body will still climb.
        ///
        /// `v.y·v.y / (2·g)` if `v.y > 0`, else 0. It is +∞ when rising with `g = 0`, and whenever `g < 0`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let car = MotionSnapshot::at([0.0, 0.0]).with_velocity([0.0, 10.0]);
        /// assert_eq!(car.rise_left(10.0), 5.0);
        /// ```
        #[inline]
        fn rise_left(&self, g: Self::Real) -> Self::Real {
            motion::apex_height(vertical(self).height(self.linear_velocity()), g)
        }

        /// Whether the body will climb `height` units above where it is.
        ///
        /// `height ≤ rise_left(g)`. False for NaN.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let car = MotionSnapshot::at([0.0, 0.0]).with_velocity([0.0, 10.0]);
        /// assert!(car.can_reach_height(5.0, 10.0) && !car.can_reach_height(5.5, 10.0));
        /// ```
        #[inline]
        fn can_reach_height(&self, height: Self::Real, g: Self::Real) -> bool {
            self.can_reach_height_with(height, g, Self::Real::ZERO)
        }

        /// [`can_reach_height`](Self::can_reach_height) with `margin` units of extra reach.
        ///
        /// `height ≤ rise_left(g) + margin`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let car = MotionSnapshot::at([0.0, 0.0]).with_velocity([0.0, 10.0]);
        /// assert!(car.can_reach_height_with(5.5, 10.0, 0.5));
        /// ```
        #[inline]
        fn can_reach_height_with(
            &self,
            height: Self::Real,
            g: Self::Real,
            margin: Self::Real,
        ) -> bool {
            motion::reaches_height(vertical(self).height(self.linear_velocity()), height, g, margin)
        }

        /// Whether the body is in `zone` after any of `steps` flight steps of `lookahead/steps` seconds.
        ///
        /// The start is not tested, and there is no floor. A fast body can skip a thin zone, which
        /// [`will_enter_swept`](Self::will_enter_swept) does not.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 6.0]).with_velocity([10.0, 0.0]);
        /// let goal = Aabb::new([9.0, 0.0], [11.0, 3.0]);
        /// assert!(ball.will_enter(goal, 10.0, 2.0, 40));
        /// ```
        #[inline]
        fn will_enter(
            &self,
            zone: Aabb<Self::Real, $d>,
            g: Self::Real,
            lookahead: Self::Real,
            steps: u32,
        ) -> bool {
            vertical(self).enters_zone(flight(self), zone, g, lookahead, steps)
        }

        /// [`will_enter`](Self::will_enter), testing the whole segment of each step, so that no zone is too
        /// thin. Starting in the zone counts.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([100.0, 0.0]);
        /// let line = Aabb::new([15.0, -5.0], [15.0, 5.0]);
        /// assert!(ball.will_enter_swept(line, 10.0, 1.0, 10) && !ball.will_enter(line, 10.0, 1.0, 10));
        /// ```
        #[inline]
        fn will_enter_swept(
            &self,
            zone: Aabb<Self::Real, $d>,
            g: Self::Real,
            lookahead: Self::Real,
            steps: u32,
        ) -> bool {
            vertical(self).crosses_zone(flight(self), zone, g, lookahead, steps)
        }

        /// The first of `steps` flight steps to end in one of `zones`, and the first listed zone that holds it.
        /// The start is not tested.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([10.0, 0.0]);
        /// let goals = [-10.0, 10.0].map(|x| Aabb::around([x, 0.0], [1.0, 1.0]));
        /// let entry = ball.predict_zone_entry(&goals, 0.0, 0.25, 60).unwrap();
        /// assert_eq!((entry.index, entry.step), (1, 4));
        /// ```
        #[inline]
        fn predict_zone_entry(
            &self,
            zones: &[Aabb<Self::Real, $d>],
            g: Self::Real,
            dt: Self::Real,
            steps: u32,
        ) -> Option<ZoneEntry<Self::Real>> {
            self.predict_zone_entry_with(zones, g, dt, steps, -Self::Real::INFINITY)
        }

        /// [`predict_zone_entry`](Self::predict_zone_entry), but `None` as soon as a step ends with
        /// `p.y < floor`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 1.0]).with_velocity([10.0, 0.0]);
        /// let pit = Aabb::new([9.0, -9.0], [11.0, 0.0]);
        /// assert_eq!(ball.predict_zone_entry_with(&[pit], 10.0, 0.05, 60, 0.0), None);
        /// ```
        #[inline]
        fn predict_zone_entry_with(
            &self,
            zones: &[Aabb<Self::Real, $d>],
            g: Self::Real,
            dt: Self::Real,
            steps: u32,
            floor: Self::Real,
        ) -> Option<ZoneEntry<Self::Real>> {
            vertical(self).first_zone_entered(flight(self), zones, g, dt, steps, floor)
        }

        /// The first of `zones` that the path of `steps` flight steps touches, however thin; the first listed
        /// wins a tie.
        ///
        /// Starting in a zone counts. The path ends where it sinks below `floor`, which may be −∞.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([100.0, 0.0]);
        /// let line = Aabb::new([75.0, -1.0], [75.0, 1.0]);
        /// let entry = ball.predict_zone_entry_swept(&[line], 0.0, 0.5, 9, -1.0).unwrap();
        /// assert_eq!((entry.step, entry.fraction), (2, 0.5));
        /// ```
        #[inline]
        fn predict_zone_entry_swept(
            &self,
            zones: &[Aabb<Self::Real, $d>],
            g: Self::Real,
            dt: Self::Real,
            steps: u32,
            floor: Self::Real,
        ) -> Option<ZoneEntry<Self::Real>> {
            vertical(self).first_zone_crossed(flight(self), zones, g, dt, steps, floor)
        }

        /// The velocity whose parabola reaches `target` in `time` seconds; `None` unless `time > 0`. It is not
        /// applied.
        ///
        /// With `D = target − p`: `(D.x/time, (D.y + 0.5·g·time·time)/time)`. An engine falls short of the
        /// parabola: see [`velocity_to_hit_using`](crate::EnginePredictions::velocity_to_hit_using).
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]);
        /// assert_eq!(ball.velocity_to_hit([30.0, 4.0], 10.0, 2.0), Some(Vector2::new(15.0, 12.0)));
        /// ```
        #[inline]
        fn velocity_to_hit(
            &self,
            target: impl IntoVector<Self::Real, $d>,
            g: Self::Real,
            time: Self::Real,
        ) -> Option<Self::Vector> {
            let velocity = vertical(self).launch_velocity(self.position(), target, g, time)?;
            Some(Self::Vector::from(velocity.into()))
        }

        /// The seconds needed to drive straight to `target` at `acceleration` units/s², up to `top` units a
        /// second; `None` if it never arrives. Moving away counts as standing.
        ///
        /// With `L` the distance, `u` the closing speed, `T = max(0, (top − u)/a)` and `S = (u + top)/2·T`:
        /// `(−u + √(u·u + 2·a·L))/a` if `S ≥ L`, else `T + (L − S)/top`. [`motion::time_to_cover`] gives the
        /// edge cases.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let keeper = MotionSnapshot::at([0.0, 0.0]);
        /// assert_eq!(keeper.time_to_reach([20.0, 0.0], 10.0, 10.0), Some(2.5));
        /// ```
        #[inline]
        fn time_to_reach(
            &self,
            target: impl IntoVector<Self::Real, $d>,
            acceleration: Self::Real,
            top: Self::Real,
        ) -> Option<Self::Real> {
            motion::time_to_cover(
                self.position(),
                self.linear_velocity(),
                target,
                acceleration,
                top,
            )
        }

        /// How many units it takes to stop along a line at `deceleration` units/s², whichever way the body is
        /// moving.
        ///
        /// With `c = dot(v, d)`: `c·c / (2·deceleration)`. It is 0 if `c = 0`, and otherwise +∞ if
        /// `deceleration ≤ 0`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let car = MotionSnapshot::at([0.0, 0.0]).with_velocity([-10.0, 0.0]);
        /// assert_eq!(car.braking_distance_along([1.0, 0.0], 25.0), 2.0);
        /// ```
        #[inline]
        fn braking_distance_along(
            &self,
            direction: impl IntoVector<Self::Real, $d>,
            deceleration: Self::Real,
        ) -> Self::Real {
            motion::stopping_distance(
                motion::component_along(self.linear_velocity(), direction),
                deceleration,
            )
        }
    };
}

pub(crate) use predictions;
