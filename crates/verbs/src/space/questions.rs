//! Questions about a body as it is now.

use super::FacingFrame3;
use springald_math::motion::{self, ContactFrame3, Vertical};
use springald_math::{AnyRotation, IntoVector, Vector3};
use springald_physics::body3d::Body3;

/// [`Questions`](crate::Questions) in 3D. Every [`Body3`] has them. Those that 2D shares show its examples.
pub trait Questions3: Body3 {
    crate::shared::questions!(3);

    /// The velocity of the part of the body that is at a world point, in units a second.
    ///
    /// `v + ω × (point − world_center)`.
    #[inline]
    #[doc(alias("GetPointVelocity", "velocity_at_point"))]
    fn velocity_at(&self, point: impl IntoVector<Self::Real, 3>) -> Self::Vector {
        let velocity = self.linear_velocity();
        let spin = self.angular_velocity();
        Self::Vector::from(
            motion::point_velocity_3d(velocity, spin, self.world_center(), point).into(),
        )
    }

    /// The nearest orientation at which the body stands upright on a surface.
    #[inline]
    fn upright_angle_on(&self, normal: impl IntoVector<Self::Real, 3>) -> Self::Rotation {
        let up = self.against_gravity();
        let upright = motion::upright_orientation(self.orientation(), normal, up);
        Self::Rotation::from_unit_quaternion(upright)
    }

    /// The nearest orientation at which the body is level.
    #[inline]
    fn level_angle(&self) -> Self::Rotation {
        self.upright_angle_on(self.against_gravity())
    }

    /// Whether a world point is in or on a box that is centred on the body, with these half sizes along its axes.
    ///
    /// `abs(local_point(point)) ≤ half_extents` on every axis. False for NaN.
    #[inline]
    fn is_within_box(
        &self,
        point: impl IntoVector<Self::Real, 3>,
        half_extents: impl IntoVector<Self::Real, 3>,
    ) -> bool {
        self.is_within_box_with(point, half_extents, Vector3::zeros())
    }

    /// [`is_within_box`](Self::is_within_box) for a box padded by so many units on each side.
    #[inline]
    fn is_within_box_with(
        &self,
        point: impl IntoVector<Self::Real, 3>,
        half_extents: impl IntoVector<Self::Real, 3>,
        padding: impl IntoVector<Self::Real, 3>,
    ) -> bool {
        motion::box_contains(self.local_point(point), half_extents, padding)
    }

    /// Whether a world point is at least `gap` units from the box of [`is_within_box`](Self::is_within_box), by
    /// [`motion::clears_box`]. A gap of 0 is true even inside.
    #[inline]
    fn is_clear_of_box(
        &self,
        point: impl IntoVector<Self::Real, 3>,
        half_extents: impl IntoVector<Self::Real, 3>,
        gap: Self::Real,
    ) -> bool {
        motion::clears_box(self.local_point(point), half_extents, gap)
    }

    /// A surface's normal with a tangent, answering in this body's vector type. Choose the tangent with
    /// [`toward`](ContactFrame3::toward).
    #[inline]
    fn contact_frame(
        &self,
        normal: impl IntoVector<Self::Real, 3>,
    ) -> ContactFrame3<Self::Real, Self::Vector> {
        ContactFrame3::on(normal).answering()
    }

    /// A view of the body as a box with a nose: a level unit vector of its own frame, such as −Z. The half sizes are
    /// toward the nose, the roof and a flank. All are taken as they are, whereas [`FacingFrame3::new`] checks them.
    ///
    /// ```
    /// # use springald_verbs::prelude_3d::*;
    /// let body = MotionSnapshot3::at([5.0, 1.0, 0.0]);
    /// let car = body.facing([0.0, 0.0, -1.0], 2.0, 0.5, 1.0);
    /// assert_eq!(car.nose_tip(), Vector3::new(5.0, 1.0, -2.0));
    /// assert_eq!(car.zone_at([6.0, 1.0, -1.0], 1.0), BoxSide3::Right);
    /// ```
    #[inline]
    fn facing(
        &self,
        nose: impl IntoVector<Self::Real, 3>,
        half_length: Self::Real,
        half_height: Self::Real,
        half_width: Self::Real,
    ) -> FacingFrame3<'_, Self> {
        let half_extents = Vector3::new(half_length, half_height, half_width);
        FacingFrame3 { body: self, nose: nose.into_vector(), half_extents }
    }
}

impl<B: Body3 + ?Sized> Questions3 for B {}
