//! The body traits on the force pipeline's own bodies.

use super::{Body2, Body2Mut};
use crate::dynamics::{Projectile, RigidBody2};
use springald_math::{Real, Vector2};

impl<T: Real> Body2 for RigidBody2<T> {
    type Real = T;
    type Vector = Vector2<T>;

    #[inline]
    fn position(&self) -> Vector2<T> {
        self.position
    }
    #[inline]
    fn angle(&self) -> T {
        self.angle
    }
    #[inline]
    fn linear_velocity(&self) -> Vector2<T> {
        self.velocity
    }
    #[inline]
    fn angular_velocity(&self) -> T {
        self.spin
    }
}

impl<T: Real> Body2Mut for RigidBody2<T> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: Vector2<T>) {
        self.velocity = velocity;
    }
    #[inline]
    fn set_angular_velocity(&mut self, spin: T) {
        self.spin = spin;
    }
    #[inline]
    fn set_transform(&mut self, position: Vector2<T>, angle: T) {
        self.position = position;
        self.angle = angle;
    }
}

/// A projectile never turns: its axes are the world's.
impl<T: Real> Body2 for Projectile<T, 2> {
    type Real = T;
    type Vector = Vector2<T>;

    #[inline]
    fn position(&self) -> Vector2<T> {
        self.position
    }
    #[inline]
    fn angle(&self) -> T {
        T::ZERO
    }
    #[inline]
    fn linear_velocity(&self) -> Vector2<T> {
        self.velocity
    }
    #[inline]
    fn angular_velocity(&self) -> T {
        T::ZERO
    }
}

/// It ignores a spin or an angle that is written.
impl<T: Real> Body2Mut for Projectile<T, 2> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: Vector2<T>) {
        self.velocity = velocity;
    }
    #[inline]
    fn set_angular_velocity(&mut self, _spin: T) {}
    #[inline]
    fn set_transform(&mut self, position: Vector2<T>, _angle: T) {
        self.position = position;
    }
}
