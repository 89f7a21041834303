//! The two halves of a 3D body: reading and writing. As in 2D, neither is implemented for references.

use super::WithUp;
use springald_math::{AnyRotation, IntoVector, Real};

/// A 3D body that can be read: enough for every question.
pub trait Body3 {
    /// `f32` or `f64`.
    type Real: Real;
    /// The body's own vector type, in which questions answer: an array, or a nalgebra or glam vector.
    type Vector: IntoVector<Self::Real, 3> + From<[Self::Real; 3]> + Copy;
    /// The body's own rotation type: an array `[x, y, z, w]`, or a nalgebra or glam quaternion.
    type Rotation: AnyRotation<Self::Real>;

    /// The origin of the body's frame, in the world.
    fn position(&self) -> Self::Vector;

    /// The rotation that takes the body's axes to the world's.
    fn orientation(&self) -> Self::Rotation;

    /// The velocity of the centre of mass, in units a second.
    fn linear_velocity(&self) -> Self::Vector;

    /// The spin about the world's axes, in radians a second.
    fn angular_velocity(&self) -> Self::Vector;

    /// The centre of mass, in the world. By default, the origin.
    #[inline]
    fn world_center(&self) -> Self::Vector {
        self.position()
    }

    /// The spin about the body's own axes. A body that stores it so returns its own.
    #[inline]
    fn local_spin(&self) -> Self::Vector {
        self.local_vector(self.angular_velocity())
    }

    /// The world's up, as a unit vector; by default +Y. A body that is not turned stands upright, so this is
    /// also the direction of its roof in its own frame.
    #[inline]
    fn against_gravity(&self) -> Self::Vector {
        [Self::Real::ZERO, Self::Real::ONE, Self::Real::ZERO].into()
    }

    /// The body with another [up](Self::against_gravity), of any length, for questions. One that is zero or not
    /// finite changes nothing.
    #[inline]
    fn with_up(&self, up: impl IntoVector<Self::Real, 3>) -> WithUp<&Self, Self::Vector> {
        WithUp::new(self, up.into_vector(), self.against_gravity())
    }

    /// A vector of the body's frame, in the world.
    #[inline]
    fn world_vector(&self, local: impl IntoVector<Self::Real, 3>) -> Self::Vector {
        let orientation = self.orientation().into_unit_quaternion();
        Self::Vector::from((orientation * local.into_vector()).into())
    }

    /// A vector of the world, in the body's frame.
    #[inline]
    fn local_vector(&self, world: impl IntoVector<Self::Real, 3>) -> Self::Vector {
        let orientation = self.orientation().into_unit_quaternion();
        Self::Vector::from((orientation.inverse() * world.into_vector()).into())
    }

    /// A point of the world, in the body's frame.
    #[inline]
    fn local_point(&self, world: impl IntoVector<Self::Real, 3>) -> Self::Vector {
        self.local_vector(world.into_vector() - self.position().into_vector())
    }
}

/// A 3D body that can also be written: enough for every action.
///
/// It must wake, and ignore writes, as a [`Body2Mut`](crate::body2d::Body2Mut) does.
pub trait Body3Mut: Body3 {
    /// Replaces the velocity of the centre of mass.
    fn set_linear_velocity(&mut self, velocity: Self::Vector);

    /// Replaces the spin about the world's axes.
    fn set_angular_velocity(&mut self, spin: Self::Vector);

    /// Moves the origin and turns the body at once. The spin about the world's axes is kept.
    fn set_transform(&mut self, position: Self::Vector, orientation: Self::Rotation);

    /// Puts back a spin that was read earlier. A body that stores it about its own axes overrides this to take
    /// `local_spin`, since the trip through the world's would move its last bits.
    #[inline]
    fn restore_spin(&mut self, spin: Self::Vector, local_spin: Self::Vector) {
        let _ = local_spin;
        self.set_angular_velocity(spin);
    }

    /// Wakes the body, but does not enable a disabled one. By default nothing, for bodies that never sleep.
    #[inline]
    fn wake(&mut self) {}

    /// [`with_up`](Body3::with_up), for actions too.
    #[inline]
    fn with_up_mut(
        &mut self,
        up: impl IntoVector<Self::Real, 3>,
    ) -> WithUp<&mut Self, Self::Vector> {
        let own = self.against_gravity();
        WithUp::new(self, up.into_vector(), own)
    }
}
