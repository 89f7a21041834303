//! A body seen as a box with a nose.

use super::Questions3;
use springald_math::internal::check;
use springald_math::motion::{self, BoxSide3};
use springald_math::{AnyRotation, IntoVector, InvalidValue, Real, Vector3};
use springald_physics::body3d::Body3;

/// A [`FacingFrame`](crate::FacingFrame) of a 3D body: a borrowed view of it as a box with a nose, a roof and two flanks.
///
/// [`Questions3::facing`] is the short way to make one.
#[derive(Debug)]
pub struct FacingFrame3<'a, B: Body3 + ?Sized> {
    pub(super) body: &'a B,
    /// In the body's frame.
    pub(super) nose: Vector3<B::Real>,
    /// Toward the nose, the roof and a flank.
    pub(super) half_extents: Vector3<B::Real>,
}

impl<B: Body3 + ?Sized> Clone for FacingFrame3<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: Body3 + ?Sized> Copy for FacingFrame3<'_, B> {}

impl<'a, B: Body3 + ?Sized> FacingFrame3<'a, B> {
    /// Views `body` as a box of these half sizes, whose nose is the level part of `nose`, a direction of its own frame.
    ///
    /// # Errors
    /// Unless `nose` is finite and has a level part, and the sizes are finite and above zero.
    pub fn new(
        body: &'a B,
        nose: impl IntoVector<B::Real, 3>,
        half_length: B::Real,
        half_height: B::Real,
        half_width: B::Real,
    ) -> Result<Self, InvalidValue> {
        let up = body.against_gravity().into_vector();
        let right = check::vector("nose", nose)?.cross(&up);
        Ok(body.facing(
            check::direction("nose's level part", up.cross(&right))?,
            check::positive("half_length", half_length)?,
            check::positive("half_height", half_height)?,
            check::positive("half_width", half_width)?,
        ))
    }

    /// The unit vector out of the nose.
    #[inline]
    pub fn nose(&self) -> B::Vector {
        self.body.world_vector(self.nose)
    }

    /// The unit vector out of the roof.
    #[inline]
    pub fn up(&self) -> B::Vector {
        self.body.up_direction()
    }

    /// The unit vector out of the right flank, in a right-handed world: `nose × up`.
    #[inline]
    pub fn right(&self) -> B::Vector {
        self.body.world_vector(self.nose.cross(&self.body.against_gravity().into_vector()))
    }

    /// The middle of the front face, in the world: `p + nose·half_length`.
    #[inline]
    pub fn nose_tip(&self) -> B::Vector {
        let tip = motion::add_along(self.body.position(), self.nose(), self.half_extents[0]);
        B::Vector::from(tip.into())
    }

    /// Whether a world point is ahead of the origin.
    #[inline]
    pub fn is_in_front(&self, point: impl IntoVector<B::Real, 3>) -> bool {
        motion::component_along(self.body.local_point(point), self.nose) > B::Real::ZERO
    }

    /// How nearly the nose points in a direction, from −1 to 1: `dot(nose, d)`.
    #[inline]
    pub fn nose_alignment(&self, direction: impl IntoVector<B::Real, 3>) -> B::Real {
        motion::component_along(self.nose(), direction)
    }

    /// The side of the box that a world point lies toward, by [`motion::classify_box_side_3d`]. A `bias` above 1
    /// widens the front and back, which also win ties; the centre is `Front`.
    #[inline]
    pub fn zone_at(&self, point: impl IntoVector<B::Real, 3>, bias: B::Real) -> BoxSide3 {
        self.side(self.body.local_point(point), bias)
    }

    /// [`zone_at`](Self::zone_at) for a direction from the origin.
    #[inline]
    pub fn zone_toward(&self, direction: impl IntoVector<B::Real, 3>, bias: B::Real) -> BoxSide3 {
        self.side(self.body.local_vector(direction), bias)
    }

    /// The middles of the underside's back and front edges, in the world.
    #[inline]
    pub fn underside_ends(&self) -> (B::Vector, B::Vector) {
        let [half_length, half_height, _] = self.half_extents.into();
        let center = self.body.position();
        let [back, front] = springald_math::internal::underside_line(
            center,
            self.nose(),
            self.up(),
            half_length,
            half_height,
        );
        (B::Vector::from(back.into()), B::Vector::from(front.into()))
    }

    /// The orientation that points the nose in a direction of any length, with the roof as near up as can be, by
    /// [`motion::aimed_along`]; `None` for zero, an idle stick.
    #[inline]
    pub fn aim_rotation_toward(
        &self,
        direction: impl IntoVector<B::Real, 3>,
    ) -> Option<B::Rotation> {
        let up = self.body.against_gravity();
        motion::aimed_along(self.body.orientation(), self.nose, direction, up)
            .map(B::Rotation::from_unit_quaternion)
    }

    #[inline]
    fn side(&self, local: B::Vector, bias: B::Real) -> BoxSide3 {
        let up = self.body.against_gravity().into_vector();
        let axes = [self.nose, up, self.nose.cross(&up)];
        let point = axes.map(|axis| motion::component_along(local, axis));
        motion::classify_box_side_3d(point, self.half_extents, bias)
    }
}
