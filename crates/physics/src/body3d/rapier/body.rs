//! The body traits on rapier's `RigidBody`.

use crate::body::rapier::{only_zeros_differ, rigid_body, shared_setters};
use crate::body3d::{Body3, Body3Mut};
use rapier3d::prelude::{Pose, RigidBody, Rotation, Vector};

rigid_body!(rapier3d, 3, new_3d);

impl Body3 for RigidBody {
    type Real = f32;
    type Vector = Vector;
    type Rotation = Rotation;

    #[inline]
    fn position(&self) -> Vector {
        self.translation()
    }
    #[inline]
    fn orientation(&self) -> Rotation {
        *self.rotation()
    }
    #[inline]
    fn linear_velocity(&self) -> Vector {
        self.linvel()
    }
    #[inline]
    fn angular_velocity(&self) -> Vector {
        self.angvel()
    }
    #[inline]
    fn world_center(&self) -> Vector {
        center_of(self)
    }
}

impl Body3Mut for RigidBody {
    shared_setters!();

    #[inline]
    fn set_angular_velocity(&mut self, spin: Vector) {
        if only_zeros_differ(self.angvel().to_array(), spin.to_array()) {
            self.set_angvel(Vector::NAN, false);
        }
        self.set_angvel(spin, false);
        if spin != Vector::ZERO && follows_velocity(self) {
            self.wake_up(true);
        }
    }

    #[inline]
    fn set_transform(&mut self, position: Vector, orientation: Rotation) {
        if only_zeros_differ(self.translation().to_array(), position.to_array())
            || only_zeros_differ(self.rotation().to_array(), orientation.to_array())
        {
            self.set_translation(Vector::NAN, false);
        }
        self.set_position(Pose::from_parts(position, orientation), false);
    }
}
