//! Predictions by an engine's steps.

macro_rules! engine_predictions {
    ($d:literal) => {
        /// The velocity with which the engine brings the body to `target` in exactly `ticks` steps. It is not
        /// applied.
        ///
        /// `None` if `ticks` is 0 or above [`MAX_STEPS`](springald_math::motion::MAX_STEPS), a number is not
        /// finite, or the throw would break the engine's speed limit.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]);
        /// let engine = StepModel::new(Scheme::DampAfterStep, 1.0 / 60.0, [0.0, -10.0])?.with_substeps(4)?;
        /// let throw = ball.velocity_to_hit_using(&engine, [30.0, 5.0], 120).unwrap();
        /// let arrival = ball.with_velocity(throw).predict_position_using(&engine, 120);
        /// assert!((arrival - Vector2::new(30.0, 5.0)).norm() < 1e-9);
        /// # Ok::<(), springald_verbs::math::InvalidValue>(())
        /// ```
        #[inline]
        fn velocity_to_hit_using(
            &self,
            model: &StepModel<Self::Real, $d>,
            target: impl IntoVector<Self::Real, $d>,
            ticks: u32,
        ) -> Option<Self::Vector> {
            let velocity = model.launch_velocity(self.world_center(), target, ticks)?;
            Some(Self::Vector::from(velocity.into()))
        }

        /// Where the engine puts the body after `ticks` steps, if it touches nothing.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]);
        /// let engine = StepModel::new(Scheme::DampAfterStep, 1.0 / 60.0, [0.0, -10.0])?.with_substeps(4)?;
        /// assert!(ball.predict_position_using(&engine, 60).y < ball.predict_position(1.0, 10.0).y);
        /// # Ok::<(), springald_verbs::math::InvalidValue>(())
        /// ```
        #[inline]
        fn predict_position_using(
            &self,
            model: &StepModel<Self::Real, $d>,
            ticks: u32,
        ) -> Self::Vector {
            Self::Vector::from(model.fly(flight(self), ticks).position.into())
        }

        /// [`predict_landing`](crate::Predictions::predict_landing) by the engine's steps.
        ///
        /// It follows the engine up to the first bounce. After that it is an estimate, since the engine's
        /// contact solver is not modelled.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 5.0]);
        /// let engine = StepModel::new(Scheme::DampAfterStep, 1.0 / 60.0, [0.0, -10.0])?.with_substeps(4)?;
        /// assert!(ball.predict_landing_using(&engine, 70, 0.0, 0.5).velocity.y > 0.0);
        /// # Ok::<(), springald_verbs::math::InvalidValue>(())
        /// ```
        #[inline]
        fn predict_landing_using(
            &self,
            model: &StepModel<Self::Real, $d>,
            ticks: u32,
            floor: Self::Real,
            restitution: Self::Real,
        ) -> FlightState<Self::Vector> {
            let model = model.with_vertical(Vertical::new(self.against_gravity()));
            model.fly_over_floor(flight(self), ticks, floor, restitution).answering()
        }

        /// [`predict_touchdown`](crate::Predictions::predict_touchdown) by the engine's steps.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 5.0]);
        /// let engine = StepModel::new(Scheme::DampAfterStep, 1.0 / 60.0, [0.0, -10.0])?.with_substeps(4)?;
        /// assert_eq!(ball.predict_touchdown_using(&engine, 600, 0.0).unwrap().step, 60);
        /// # Ok::<(), springald_verbs::math::InvalidValue>(())
        /// ```
        #[inline]
        fn predict_touchdown_using(
            &self,
            model: &StepModel<Self::Real, $d>,
            ticks: u32,
            floor: Self::Real,
        ) -> Option<Touchdown<Self::Real, Self::Vector>> {
            let model = model.with_vertical(Vertical::new(self.against_gravity()));
            model.first_touchdown(flight(self), ticks, floor).map(Touchdown::answering)
        }

        /// [`predict_zone_entry_swept`](crate::Predictions::predict_zone_entry_swept) by the engine's steps.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 6.0]).with_velocity([10.0, 0.0]);
        /// let engine = StepModel::new(Scheme::DampAfterStep, 1.0 / 60.0, [0.0, -10.0])?.with_substeps(4)?;
        /// let goal = Aabb::new([9.1, 0.0], [11.0, 3.0]);
        /// assert_eq!(ball.predict_zone_entry_using(&engine, &[goal], 120, 0.0).unwrap().step, 55);
        /// # Ok::<(), springald_verbs::math::InvalidValue>(())
        /// ```
        #[inline]
        fn predict_zone_entry_using(
            &self,
            model: &StepModel<Self::Real, $d>,
            zones: &[Aabb<Self::Real, $d>],
            ticks: u32,
            floor: Self::Real,
        ) -> Option<ZoneEntry<Self::Real>> {
            let model = model.with_vertical(Vertical::new(self.against_gravity()));
            model.first_zone_crossed(flight(self), zones, ticks, floor)
        }
    };
}

pub(crate) use engine_predictions;
