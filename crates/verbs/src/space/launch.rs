//! Verbs for a single moment: jumps, pushes and bounces.

use springald_math::{AnyRotation, IntoVector, Real};
use springald_physics::body3d::{Body3Mut, ops};

/// [`LaunchVerbs`](crate::LaunchVerbs) in 3D. Every [`Body3Mut`] has them. Those that 2D shares show its examples.
pub trait LaunchVerbs3: Body3Mut {
    crate::shared::launch_verbs!(3);

    /// Jumps the way that the roof would point at the orientation `aim`, without turning the body.
    ///
    /// `jump_off(aim·up, speed)`.
    #[inline]
    fn jump_as_aimed(&mut self, aim: impl AnyRotation<Self::Real>, speed: Self::Real) {
        let roof = aim.into_unit_quaternion() * self.against_gravity().into_vector();
        ops::leave_surface(self, roof, speed);
    }

    /// Keeps only the share `keep` of what a hit did, given the `velocity` and `spin` before it.
    ///
    /// `v ← lerp(v0, v, keep)` and `ω ← lerp(ω0, ω, keep)`.
    #[inline]
    fn absorb_impact(
        &mut self,
        velocity: impl IntoVector<Self::Real, 3>,
        spin: impl IntoVector<Self::Real, 3>,
        keep: Self::Real,
    ) {
        ops::blend_motion_from(self, velocity, spin, keep);
    }

    /// Replaces the transform, velocity and spin. It always wakes the body, but leaves a disabled one disabled.
    #[inline]
    fn reset_motion(
        &mut self,
        position: impl IntoVector<Self::Real, 3>,
        orientation: impl AnyRotation<Self::Real>,
        velocity: impl IntoVector<Self::Real, 3>,
        spin: impl IntoVector<Self::Real, 3>,
    ) {
        ops::set_motion(self, position, orientation, velocity, spin);
    }
}

impl<B: Body3Mut + ?Sized> LaunchVerbs3 for B {}
