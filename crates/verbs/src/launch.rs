//! Verbs for a single moment: jumps, pushes and bounces.

use springald_math::motion::{self, Vertical};
use springald_math::{IntoVector, Real};
use springald_physics::body2d::{Body2Mut, ops};

/// Sudden changes of velocity. Every [`Body2Mut`] has them.
pub trait LaunchVerbs: Body2Mut {
    crate::shared::launch_verbs!(2);

    /// Jumps the way that up would point at the angle `aim`, in radians, without turning the body.
    ///
    /// `jump_off((−sin aim, cos aim), speed)`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([2.0, -1.0]);
    /// car.jump_as_aimed(0.0, 6.0);
    /// assert_eq!(car.linear_velocity(), Vector2::new(2.0, 6.0));
    /// ```
    #[inline]
    fn jump_as_aimed(&mut self, aim: Self::Real, speed: Self::Real) {
        let vertical = Vertical::new(self.against_gravity());
        ops::leave_surface(self, vertical.turned(motion::up_at(aim)), speed);
    }

    /// Keeps only the share `keep` of what a hit did, given the `velocity` and `spin` before it.
    ///
    /// `v ← lerp(v0, v, keep)` and `ω ← lerp(ω0, ω, keep)`. 0 undoes the hit; 1 may move the last bit.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut car = MotionSnapshot::at([0.0, 0.0]).with_velocity([2.0, 0.0]);
    /// car.absorb_impact([10.0, 0.0], 0.0, 0.25);
    /// assert_eq!(car.linear_velocity(), Vector2::new(8.0, 0.0));
    /// ```
    #[inline]
    fn absorb_impact(
        &mut self,
        velocity: impl IntoVector<Self::Real, 2>,
        spin: Self::Real,
        keep: Self::Real,
    ) {
        ops::blend_motion_from(self, velocity, spin, keep);
    }

    /// Replaces the transform, velocity and spin, as for a kick-off. It always wakes the body, but leaves a
    /// disabled one disabled.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let mut ball = MotionSnapshot::at([9.0, 1.0]).with_velocity([7.0, 3.0]);
    /// ball.reset_motion([0.0, 5.0], 0.0, [0.0, 0.0], 0.0);
    /// assert_eq!(ball.position(), Vector2::new(0.0, 5.0));
    /// ```
    #[inline]
    fn reset_motion(
        &mut self,
        position: impl IntoVector<Self::Real, 2>,
        angle: Self::Real,
        velocity: impl IntoVector<Self::Real, 2>,
        spin: Self::Real,
    ) {
        ops::set_motion(self, position, angle, velocity, spin);
    }
}

impl<B: Body2Mut + ?Sized> LaunchVerbs for B {}
