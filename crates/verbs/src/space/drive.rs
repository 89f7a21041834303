//! Verbs for every tick: driving, gripping, drag and limits.

use springald_math::{IntoVector, Real};
use springald_physics::body3d::{Body3Mut, ops};

/// [`DriveVerbs`](crate::DriveVerbs) in 3D. Every [`Body3Mut`] has them. Those that 2D shares show its examples.
pub trait DriveVerbs3: Body3Mut {
    crate::shared::drive_verbs!(3);

    /// [`set_velocity_y`](Self::set_velocity_y), along Z.
    #[inline]
    fn set_velocity_z(&mut self, z: Self::Real) {
        ops::set_velocity_z(self, z);
    }

    /// [`scale_velocity_y`](Self::scale_velocity_y), along Z.
    #[inline]
    fn scale_velocity_z(&mut self, factor: Self::Real) {
        ops::scale_velocity_z(self, factor);
    }

    /// [`clamp_velocity_y`](Self::clamp_velocity_y), along Z.
    #[inline]
    fn clamp_velocity_z(&mut self, low: Self::Real, high: Self::Real) {
        ops::clamp_velocity_z(self, low, high);
    }

    /// Keeps up a level speed of `least` units a second, the way that the body is going, or if it has no level
    /// motion, along the level direction `fallback`. If it is fast enough, nothing is written.
    ///
    /// ```
    /// # use springald_verbs::prelude_3d::*;
    /// let mut ball = MotionSnapshot3::at([0.0; 3]).with_velocity([0.75, -2.0, 1.0]);
    /// ball.keep_rolling(5.0, [1.0, 0.0, 0.0]);
    /// assert_eq!(ball.linear_velocity(), Vector3::new(3.0, -2.0, 4.0));
    /// ```
    #[inline]
    fn keep_rolling(&mut self, least: Self::Real, fallback: impl IntoVector<Self::Real, 3>) {
        ops::keep_level_speed(self, least, fallback);
    }
}

impl<B: Body3Mut + ?Sized> DriveVerbs3 for B {}
