//! Questions about the present.

macro_rules! questions {
    ($d:literal) => {
        /// The signed speed in a direction, in units a second.
        ///
        /// `dot(v, d)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let car = MotionSnapshot::at([0.0, 0.0]).with_velocity([-4.0, 1.0]);
        /// assert_eq!(car.speed_along([1.0, 0.0]), -4.0);
        /// ```
        #[inline]
        fn speed_along(&self, direction: impl IntoVector<Self::Real, $d>) -> Self::Real {
            motion::component_along(self.linear_velocity(), direction)
        }

        /// The speed into a surface, in units a second; negative when leaving it.
        ///
        /// `−dot(v, n)`. An engine's solver removes that speed, so ask a snapshot taken before the
        /// step, or on rapier use a `ContactRecorder`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([3.0, -8.0]);
        /// assert_eq!(ball.impact_speed_against([0.0, 1.0]), 8.0);
        /// ```
        #[inline]
        fn impact_speed_against(&self, normal: impl IntoVector<Self::Real, $d>) -> Self::Real {
            -motion::component_along(self.linear_velocity(), normal)
        }

        /// The unit vector out of the body's roof.
        ///
        /// `world_vector(up)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let car = MotionSnapshot::at([0.0, 0.0]).with_angle(std::f64::consts::FRAC_PI_2);
        /// assert_eq!(car.up_direction().x, -1.0);
        /// ```
        #[inline]
        fn up_direction(&self) -> Self::Vector {
            self.world_vector(self.against_gravity())
        }

        /// How many units a world point is above the body's origin, along the body's own up.
        ///
        /// `dot(local_point(point), up)`.
        ///
        /// ```
        /// # use springald_verbs::prelude::*;
        /// let car = MotionSnapshot::at([0.0, 1.0]);
        /// assert_eq!(car.height_above([5.0, 4.0]), 3.0);
        /// ```
        #[inline]
        fn height_above(&self, point: impl IntoVector<Self::Real, $d>) -> Self::Real {
            Vertical::new(self.against_gravity()).height(self.local_point(point))
        }
    };
}

pub(crate) use questions;
