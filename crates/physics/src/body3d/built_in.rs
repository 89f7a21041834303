//! The body traits on the force pipeline's own bodies.

use super::{Body3, Body3Mut};
use crate::dynamics::{Projectile, RigidBody3};
use springald_math::{Real, UnitQuaternion, Vector3};

impl<T: Real> Body3 for RigidBody3<T> {
    type Real = T;
    type Vector = Vector3<T>;
    type Rotation = UnitQuaternion<T>;

    #[inline]
    fn position(&self) -> Vector3<T> {
        self.position
    }
    #[inline]
    fn orientation(&self) -> UnitQuaternion<T> {
        self.orientation
    }
    #[inline]
    fn linear_velocity(&self) -> Vector3<T> {
        self.velocity
    }
    #[inline]
    fn angular_velocity(&self) -> Vector3<T> {
        self.world_vector(self.spin)
    }
    #[inline]
    fn local_spin(&self) -> Vector3<T> {
        self.spin
    }
}

impl<T: Real> Body3Mut for RigidBody3<T> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: Vector3<T>) {
        self.velocity = velocity;
    }
    #[inline]
    fn set_angular_velocity(&mut self, spin: Vector3<T>) {
        self.spin = self.local_vector(spin);
    }
    #[inline]
    fn set_transform(&mut self, position: Vector3<T>, orientation: UnitQuaternion<T>) {
        self.position = position;
        if orientation.coords != self.orientation.coords {
            self.spin = orientation.inverse() * self.angular_velocity();
        }
        self.orientation = orientation;
    }
    #[inline]
    fn restore_spin(&mut self, _spin: Vector3<T>, local_spin: Vector3<T>) {
        self.spin = local_spin;
    }
}

/// A projectile never turns: its axes are the world's.
impl<T: Real> Body3 for Projectile<T, 3> {
    type Real = T;
    type Vector = Vector3<T>;
    type Rotation = UnitQuaternion<T>;

    #[inline]
    fn position(&self) -> Vector3<T> {
        self.position
    }
    #[inline]
    fn orientation(&self) -> UnitQuaternion<T> {
        UnitQuaternion::identity()
    }
    #[inline]
    fn linear_velocity(&self) -> Vector3<T> {
        self.velocity
    }
    #[inline]
    fn angular_velocity(&self) -> Vector3<T> {
        Vector3::zeros()
    }
}

/// It ignores a spin or an orientation that is written.
impl<T: Real> Body3Mut for Projectile<T, 3> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: Vector3<T>) {
        self.velocity = velocity;
    }
    #[inline]
    fn set_angular_velocity(&mut self, _spin: Vector3<T>) {}
    #[inline]
    fn set_transform(&mut self, position: Vector3<T>, _orientation: UnitQuaternion<T>) {
        self.position = position;
    }
}
