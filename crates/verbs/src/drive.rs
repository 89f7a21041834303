//! Verbs for every tick: driving, gripping, drag and limits.

use springald_math::{IntoVector, Real};
use springald_physics::body2d::{Body2Mut, ops};

/// Steady control of velocity. Every [`Body2Mut`] has them.
pub trait DriveVerbs: Body2Mut {
    crate::shared::drive_verbs!(2);

    /// Keeps up a level speed of `least` units a second.
    ///
    /// If `abs(v.x) < least`: `v.x ← σ·least`, where `σ` is the sign of `v.x`, or `fallback` (±1) when that
    /// is zero. Otherwise nothing is written.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut ball = MotionSnapshot::at([0.0, 0.0]).with_velocity([-0.5, 0.0]);
    /// ball.keep_rolling(2.0, 1.0);
    /// assert_eq!(ball.linear_velocity(), Vector2::new(-2.0, 0.0));
    /// ```
    #[inline]
    fn keep_rolling(&mut self, least: Self::Real, fallback: Self::Real) {
        ops::keep_minimum_speed_x(self, least, fallback);
    }
}

impl<B: Body2Mut + ?Sized> DriveVerbs for B {}
