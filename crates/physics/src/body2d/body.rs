//! The two halves of a body: reading and writing.
//!
//! Neither is implemented for references. With such an impl, `body.position()` on a `&mut` engine body would
//! find the trait's method before the engine's own of that name.

use super::WithUp;
use springald_math::{self as math, IntoVector, Real, motion};

/// A 2D body that can be read: enough for every question. Side view; radians from +X toward +Y.
pub trait Body2 {
    /// `f32` or `f64`.
    type Real: Real;
    /// The body's own vector type, in which questions answer: an array, or a nalgebra or glam vector.
    type Vector: IntoVector<Self::Real, 2> + From<[Self::Real; 2]> + Copy;

    /// The origin of the body's frame, in the world.
    fn position(&self) -> Self::Vector;

    /// The body's rotation, wrapped or not. An engine that stores a cosine and sine should use
    /// [`math::atan2`], whose bits are portable.
    fn angle(&self) -> Self::Real;

    /// The velocity of the centre of mass, in units a second.
    fn linear_velocity(&self) -> Self::Vector;

    /// The spin, in radians a second.
    fn angular_velocity(&self) -> Self::Real;

    /// The centre of mass, in the world. By default, the origin.
    #[inline]
    fn world_center(&self) -> Self::Vector {
        self.position()
    }

    /// The cosine and sine of the angle. An engine that stores them returns its own, so that the
    /// three methods below give the bits of code written against that engine.
    #[inline]
    fn cos_sin(&self) -> [Self::Real; 2] {
        let (sin, cos) = math::sin_cos(self.angle());
        [cos, sin]
    }

    /// The world's up, as a unit vector; by default +Y. A body at angle 0 stands upright, so this is also the
    /// direction of its roof in its own frame.
    #[inline]
    fn against_gravity(&self) -> Self::Vector {
        [Self::Real::ZERO, Self::Real::ONE].into()
    }

    /// The body with another [up](Self::against_gravity), of any length, for questions. One that is zero or not
    /// finite changes nothing.
    #[inline]
    fn with_up(&self, up: impl IntoVector<Self::Real, 2>) -> WithUp<&Self, Self::Vector> {
        WithUp::new(self, up.into_vector(), self.against_gravity())
    }

    /// A vector of the body's frame, in the world.
    #[inline]
    fn world_vector(&self, local: impl IntoVector<Self::Real, 2>) -> Self::Vector {
        Self::Vector::from(motion::world_vector(self.cos_sin(), local).into())
    }

    /// A vector of the world, in the body's frame.
    #[inline]
    fn local_vector(&self, world: impl IntoVector<Self::Real, 2>) -> Self::Vector {
        Self::Vector::from(motion::local_vector(self.cos_sin(), world).into())
    }

    /// A point of the world, in the body's frame.
    #[inline]
    fn local_point(&self, world: impl IntoVector<Self::Real, 2>) -> Self::Vector {
        Self::Vector::from(motion::local_point(self.position(), self.cos_sin(), world).into())
    }
}

/// A 2D body that can also be written: enough for every action.
///
/// If the body can sleep, writing a velocity or spin other than zero must wake it, even when the value is
/// the one it has; writing zero or a transform must not. A static body ignores velocity writes.
pub trait Body2Mut: Body2 {
    /// Replaces the velocity of the centre of mass.
    fn set_linear_velocity(&mut self, velocity: Self::Vector);

    /// Replaces the spin.
    fn set_angular_velocity(&mut self, spin: Self::Real);

    /// Moves the origin and turns the body at once. An engine that stores a cosine and sine should use
    /// [`math::sin_cos`], whose bits are portable.
    fn set_transform(&mut self, position: Self::Vector, angle: Self::Real);

    /// Puts back a transform that was read earlier. An engine that stores a cosine and sine overrides this
    /// to take them from `cos_sin`, since the trip through an angle would move their last bits.
    #[inline]
    fn restore_transform(
        &mut self,
        position: Self::Vector,
        angle: Self::Real,
        cos_sin: [Self::Real; 2],
    ) {
        let _ = cos_sin;
        self.set_transform(position, angle);
    }

    /// Wakes the body, but does not enable a disabled one. By default nothing, for bodies that never sleep.
    #[inline]
    fn wake(&mut self) {}

    /// [`with_up`](Body2::with_up), for actions too.
    #[inline]
    fn with_up_mut(
        &mut self,
        up: impl IntoVector<Self::Real, 2>,
    ) -> WithUp<&mut Self, Self::Vector> {
        let own = self.against_gravity();
        WithUp::new(self, up.into_vector(), own)
    }
}
