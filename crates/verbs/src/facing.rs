//! A body seen as a box with a nose.

use springald_math::internal::check;
use springald_math::motion::{self, BoxSide, Facing, Vertical};
use springald_math::{IntoVector, InvalidValue, Real, Vector2};
use springald_physics::body2d::Body2;

/// A borrowed view of a body as a box whose nose is on its local +X or −X. It caches nothing.
///
/// Below, `f` is +1 when facing right and −1 when facing left. Up is local +Y either way. With
/// [another up](Body2::with_up), read local X as [`Vertical::right`] and local Y as that up.
/// [`Questions::facing`](crate::Questions::facing) is the short way to make one.
#[derive(Debug)]
pub struct FacingFrame<'a, B: Body2 + ?Sized> {
    pub(crate) body: &'a B,
    pub(crate) facing: Facing,
    pub(crate) half_width: B::Real,
    pub(crate) half_height: B::Real,
}

impl<B: Body2 + ?Sized> Clone for FacingFrame<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: Body2 + ?Sized> Copy for FacingFrame<'_, B> {}

impl<'a, B: Body2 + ?Sized> FacingFrame<'a, B> {
    /// Views `body` as a box of these half sizes.
    ///
    /// # Errors
    /// Unless both are finite and above zero.
    pub fn new(
        body: &'a B,
        facing: Facing,
        half_width: B::Real,
        half_height: B::Real,
    ) -> Result<Self, InvalidValue> {
        let half_width = check::positive("half_width", half_width)?;
        let half_height = check::positive("half_height", half_height)?;
        Ok(Self { body, facing, half_width, half_height })
    }

    /// The unit vector out of the nose: `world_vector((f, 0))`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.nose(), Vector2::new(-1.0, 0.0));
    /// ```
    #[inline]
    pub fn nose(&self) -> B::Vector {
        let local = self.vertical().right() * self.facing.sign::<B::Real>();
        // Facing left makes a −0, where the formula has +0.
        self.body.world_vector(local.add_scalar(B::Real::ZERO))
    }

    /// The unit vector out of the roof: `world_vector((0, 1))`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.up(), Vector2::new(0.0, 1.0));
    /// ```
    #[inline]
    pub fn up(&self) -> B::Vector {
        crate::Questions::up_direction(self.body)
    }

    /// The middle of the front face, in the world: `p + nose·half_width`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.nose_tip(), Vector2::new(4.0, 1.0));
    /// ```
    #[inline]
    pub fn nose_tip(&self) -> B::Vector {
        B::Vector::from(
            motion::add_along(self.body.position(), self.nose(), self.half_width).into(),
        )
    }

    /// Whether a world point is ahead of the origin: `local_point(point).x·f > 0`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert!(car.is_in_front([2.0, 9.0]) && !car.is_in_front([5.0, 9.0]));
    /// ```
    #[inline]
    pub fn is_in_front(&self, point: impl IntoVector<B::Real, 2>) -> bool {
        self.nose_first(self.body.local_point(point)).x > B::Real::ZERO
    }

    /// How nearly the nose points in a direction, from −1 to 1: `dot(nose, d)`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.nose_alignment([-0.6, 0.8]), 0.6);
    /// ```
    #[inline]
    pub fn nose_alignment(&self, direction: impl IntoVector<B::Real, 2>) -> B::Real {
        motion::component_along(self.nose(), direction)
    }

    /// The side of the box that a world point lies toward. A `bias` above 1 widens the front and back,
    /// which also win ties; the centre is `Front`.
    ///
    /// With `l = local_point(point)`: [`motion::classify_box_side`] of `(l.x·f, l.y)`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.zone_at([4.0, 1.25], 1.0), BoxSide::Front);
    /// ```
    #[inline]
    pub fn zone_at(&self, point: impl IntoVector<B::Real, 2>, bias: B::Real) -> BoxSide {
        self.side(self.body.local_point(point), bias)
    }

    /// [`zone_at`](Self::zone_at) for a direction from the origin, with `l = local_vector(d)`.
    ///
    /// It scales by the box's proportions, so on a long, low box a small tilt is already `Top`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.zone_toward([-0.8, 0.6], 1.0), BoxSide::Top);
    /// ```
    #[inline]
    pub fn zone_toward(&self, direction: impl IntoVector<B::Real, 2>, bias: B::Real) -> BoxSide {
        self.side(self.body.local_vector(direction), bias)
    }

    /// The back and front corners of the underside, in the world:
    /// `p + nose·(half_width·k) − up·half_height` for `k = −1, +1`.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.underside_ends(), (Vector2::new(6.0, 0.5), Vector2::new(4.0, 0.5)));
    /// ```
    #[inline]
    pub fn underside_ends(&self) -> (B::Vector, B::Vector) {
        let half_extents = [self.half_width, self.half_height];
        let [back, front] =
            motion::underside_ends(self.body.position(), self.nose(), self.up(), half_extents);
        (B::Vector::from(back.into()), B::Vector::from(front.into()))
    }

    /// The angle, in radians and not wrapped, that points the nose in a direction of any length; `None` for
    /// zero, an idle stick.
    ///
    /// `atan2(d.y, d.x)`, less π when facing left.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let body = MotionSnapshot::at([5.0, 1.0]);
    /// let car = body.facing(Facing::Left, 1.0, 0.5);
    /// assert_eq!(car.aim_rotation_toward([-1.0, 0.0]), Some(0.0));
    /// ```
    #[inline]
    pub fn aim_rotation_toward(&self, direction: impl IntoVector<B::Real, 2>) -> Option<B::Real> {
        self.vertical().heading(direction, self.facing)
    }

    #[inline]
    fn vertical(&self) -> Vertical<B::Real, 2> {
        Vertical::new(self.body.against_gravity())
    }

    /// How far a local vector goes toward the nose and toward the roof.
    #[inline]
    fn nose_first(&self, local: B::Vector) -> Vector2<B::Real> {
        self.facing.mirror(self.vertical().side_view(local))
    }

    #[inline]
    fn side(&self, local: B::Vector, bias: B::Real) -> BoxSide {
        motion::classify_box_side(self.nose_first(local), self.half_width, self.half_height, bias)
    }
}
