//! 3D rotations in whatever type the caller already has.

use crate::{Real, UnitQuaternion};
use nalgebra::Quaternion;

/// Anything that stands for a rotation in 3D. It is of unit length by the caller's promise.
///
/// Implemented for nalgebra's unit quaternions, arrays `[x, y, z, w]` and, under the `glam-032` to `glam-034`
/// features, glam's quaternions. Implement it for your engine's type to pass that directly too.
pub trait AnyRotation<T>: Copy {
    /// The same rotation as a nalgebra quaternion.
    fn into_unit_quaternion(self) -> UnitQuaternion<T>;

    /// The same rotation in this type.
    fn from_unit_quaternion(rotation: UnitQuaternion<T>) -> Self;
}

impl<T: Real> AnyRotation<T> for UnitQuaternion<T> {
    #[inline(always)]
    fn into_unit_quaternion(self) -> Self {
        self
    }
    #[inline(always)]
    fn from_unit_quaternion(rotation: Self) -> Self {
        rotation
    }
}

impl<T: Real> AnyRotation<T> for [T; 4] {
    #[inline(always)]
    fn into_unit_quaternion(self) -> UnitQuaternion<T> {
        UnitQuaternion::new_unchecked(Quaternion::from(self))
    }
    #[inline(always)]
    fn from_unit_quaternion(rotation: UnitQuaternion<T>) -> Self {
        rotation.coords.into()
    }
}

macro_rules! glam_rotations {
    ($feature:literal, $glam:ident) => {
        glam_rotations!($feature, $glam: Quat f32, DQuat f64);
    };
    ($feature:literal, $glam:ident: $($rotation:ident $float:ident),*) => {$(
        #[cfg(feature = $feature)]
        impl AnyRotation<$float> for $glam::$rotation {
            #[inline(always)]
            fn into_unit_quaternion(self) -> UnitQuaternion<$float> {
                self.to_array().into_unit_quaternion()
            }
            #[inline(always)]
            fn from_unit_quaternion(rotation: UnitQuaternion<$float>) -> Self {
                Self::from_array(rotation.coords.into())
            }
        }
    )*};
}

glam_rotations!("glam-032", glam032);
glam_rotations!("glam-033", glam033);
glam_rotations!("glam-034", glam034);
