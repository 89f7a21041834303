//! Questions about a body as it is now.

use crate::FacingFrame;
use springald_math::motion::{self, ContactFrame, Facing, Vertical};
use springald_math::{IntoVector, Real};
use springald_physics::body2d::Body2;

/// Questions about the present. Every [`Body2`] has them, and none writes to it.
pub trait Questions: Body2 {
    crate::shared::questions!(2);

    /// The velocity of the part of the body that is at a world point, in units a second.
    ///
    /// With `r = point − world_center`: `(v.x + (−ω)·r.y, v.y + ω·r.x)`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let wheel = MotionSnapshot::at([0.0, 1.0]).with_velocity([3.0, 0.0]).with_spin(-3.0);
    /// assert_eq!(wheel.velocity_at([0.0, 0.0]), Vector2::zeros());
    /// ```
    #[inline]
    #[doc(alias("GetPointVelocity", "velocity_at_point"))]
    fn velocity_at(&self, point: impl IntoVector<Self::Real, 2>) -> Self::Vector {
        let velocity = self.linear_velocity();
        let spin = self.angular_velocity();
        Self::Vector::from(
            motion::point_velocity(velocity, spin, self.world_center(), point).into(),
        )
    }

    /// The angle, in radians and within π of the present one, at which the body stands upright on a
    /// surface.
    ///
    /// `θ + wrap(atan2(−n.x, n.y) − θ)`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let car = MotionSnapshot::at([0.0, 0.0]).with_angle(1.0);
    /// assert_eq!(car.upright_angle_on([-1.0, 0.0]), std::f64::consts::FRAC_PI_2);
    /// ```
    #[inline]
    fn upright_angle_on(&self, normal: impl IntoVector<Self::Real, 2>) -> Self::Real {
        let normal = Vertical::new(self.against_gravity()).turned_back(normal);
        motion::upright_angle(self.angle(), normal)
    }

    /// The nearest angle, in radians, at which the body is level: a multiple of 2π, up to rounding.
    ///
    /// `θ − wrap(θ)`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let car = MotionSnapshot::at([0.0, 0.0]).with_angle(6.0);
    /// assert_eq!(car.level_angle(), std::f64::consts::TAU);
    /// ```
    #[inline]
    fn level_angle(&self) -> Self::Real {
        motion::level_angle(self.angle())
    }

    /// Whether a world point is in or on a box that is centred on the body and turns with it.
    ///
    /// With `l = local_point(point)`: `abs(l.x) ≤ half_width` and `abs(l.y) ≤ half_height`. False for NaN.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let car = MotionSnapshot::at([5.0, 0.0]);
    /// assert!(car.is_within_box([6.0, 0.25], 1.0, 0.5));
    /// ```
    #[inline]
    fn is_within_box(
        &self,
        point: impl IntoVector<Self::Real, 2>,
        half_width: Self::Real,
        half_height: Self::Real,
    ) -> bool {
        self.is_within_box_with(point, half_width, half_height, Self::Real::ZERO, Self::Real::ZERO)
    }

    /// [`is_within_box`](Self::is_within_box) for a box padded by so many units on each side.
    ///
    /// `abs(l.x) ≤ half_width + pad_x` and `abs(l.y) ≤ half_height + pad_y`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let car = MotionSnapshot::at([5.0, 0.0]);
    /// assert!(car.is_within_box_with([6.5, 0.25], 1.0, 0.5, 0.5, 0.0));
    /// ```
    #[inline]
    fn is_within_box_with(
        &self,
        point: impl IntoVector<Self::Real, 2>,
        half_width: Self::Real,
        half_height: Self::Real,
        pad_x: Self::Real,
        pad_y: Self::Real,
    ) -> bool {
        let local = Vertical::new(self.against_gravity()).side_view(self.local_point(point));
        motion::box_contains(local, [half_width, half_height], [pad_x, pad_y])
    }

    /// Whether a world point is at least `gap` units from a box that is centred on the body and turns with
    /// it.
    ///
    /// With `l = local_point(point)` and
    /// `k = (max(0, abs(l.x) − half_width), max(0, abs(l.y) − half_height))`: `dot(k, k) ≥ gap·gap`. So a
    /// gap of 0 is true even inside.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let car = MotionSnapshot::at([0.0, 0.0]);
    /// assert!(car.is_clear_of_box([4.0, 4.5], 1.0, 0.5, 5.0));
    /// ```
    #[inline]
    fn is_clear_of_box(
        &self,
        point: impl IntoVector<Self::Real, 2>,
        half_width: Self::Real,
        half_height: Self::Real,
        gap: Self::Real,
    ) -> bool {
        let local = Vertical::new(self.against_gravity()).side_view(self.local_point(point));
        motion::clears_box(local, [half_width, half_height], gap)
    }

    /// A surface's normal with its right-hand tangent, `(n.y, −n.x)`, answering in this body's vector type.
    /// With +Y down it is the other tangent, so that on a floor it is still +X.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let car = MotionSnapshot::at([0.0, 0.0]);
    /// let wall = car.contact_frame([1.0, 0.0]).toward([0.0, 1.0]);
    /// assert_eq!(wall.tangent(), Vector2::new(0.0, 1.0));
    /// ```
    #[inline]
    fn contact_frame(
        &self,
        normal: impl IntoVector<Self::Real, 2>,
    ) -> ContactFrame<Self::Real, Self::Vector> {
        Vertical::new(self.against_gravity()).contact_frame(normal).answering()
    }

    /// A view of the body as a box with a nose. The half sizes, in units, should be above zero: they are
    /// taken as they are, whereas [`FacingFrame::new`] checks them.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let car = MotionSnapshot::at([5.0, 0.0]);
    /// assert!(car.facing(Facing::Left, 1.0, 0.5).is_in_front([2.0, 0.0]));
    /// ```
    #[inline]
    fn facing(
        &self,
        facing: Facing,
        half_width: Self::Real,
        half_height: Self::Real,
    ) -> FacingFrame<'_, Self> {
        FacingFrame { body: self, facing, half_width, half_height }
    }
}

impl<B: Body2 + ?Sized> Questions for B {}
