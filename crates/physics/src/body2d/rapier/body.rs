//! The body traits on rapier's `RigidBody`.

use crate::body::rapier::{only_zeros_differ, rigid_body, shared_setters};
use crate::body2d::{Body2, Body2Mut};
use rapier2d::prelude::{Pose, RigidBody, Rotation, Vector};
use springald_math as math;

rigid_body!(rapier2d, 2, new);

impl Body2 for RigidBody {
    type Real = f32;
    type Vector = Vector;

    #[inline]
    fn position(&self) -> Vector {
        self.translation()
    }
    #[inline]
    fn angle(&self) -> f32 {
        math::atan2(self.rotation().im, self.rotation().re)
    }
    #[inline]
    fn linear_velocity(&self) -> Vector {
        self.linvel()
    }
    #[inline]
    fn angular_velocity(&self) -> f32 {
        self.angvel()
    }
    #[inline]
    fn world_center(&self) -> Vector {
        center_of(self)
    }
    #[inline]
    fn cos_sin(&self) -> [f32; 2] {
        [self.rotation().re, self.rotation().im]
    }
}

impl Body2Mut for RigidBody {
    shared_setters!();

    #[inline]
    fn set_angular_velocity(&mut self, spin: f32) {
        if only_zeros_differ([self.angvel()], [spin]) {
            self.set_angvel(f32::NAN, false);
        }
        self.set_angvel(spin, false);
        if spin != 0.0 && follows_velocity(self) {
            self.wake_up(true);
        }
    }

    #[inline]
    fn set_transform(&mut self, position: Vector, angle: f32) {
        let (sin, cos) = math::sin_cos(angle);
        self.restore_transform(position, angle, [cos, sin]);
    }

    #[inline]
    fn restore_transform(&mut self, position: Vector, _angle: f32, [cos, sin]: [f32; 2]) {
        let Vector { x, y } = self.translation();
        let [old_cos, old_sin] = self.cos_sin();
        if only_zeros_differ([x, y, old_cos, old_sin], [position.x, position.y, cos, sin]) {
            self.set_translation(Vector::NAN, false);
        }
        self.set_position(
            Pose::from_parts(position, Rotation::from_cos_sin_unchecked(cos, sin)),
            false,
        );
    }
}
