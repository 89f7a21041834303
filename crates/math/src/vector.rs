//! Vector arguments in whatever type the caller already has.

use crate::Real;
use nalgebra::{Point, SVector, Unit};

/// Anything that stands for a `D`-dimensional vector or position.
///
/// Implemented for nalgebra vectors, points and unit vectors, arrays, references to these and, under the
/// `glam-032` to `glam-034` features, glam's vectors. Implement it for your engine's vector type to
/// pass that directly too.
pub trait IntoVector<T, const D: usize> {
    /// The same coordinates as a nalgebra vector.
    fn into_vector(self) -> SVector<T, D>;
}

impl<T: Real, const D: usize> IntoVector<T, D> for SVector<T, D> {
    #[inline(always)]
    fn into_vector(self) -> Self {
        self
    }
}

impl<T: Real, const D: usize> IntoVector<T, D> for Point<T, D> {
    #[inline(always)]
    fn into_vector(self) -> SVector<T, D> {
        self.coords
    }
}

impl<T: Real, const D: usize> IntoVector<T, D> for Unit<SVector<T, D>> {
    #[inline(always)]
    fn into_vector(self) -> SVector<T, D> {
        self.into_inner()
    }
}

impl<T: Real, const D: usize> IntoVector<T, D> for [T; D] {
    #[inline(always)]
    fn into_vector(self) -> SVector<T, D> {
        self.into()
    }
}

impl<T, const D: usize, V: IntoVector<T, D> + Copy> IntoVector<T, D> for &V {
    #[inline(always)]
    fn into_vector(self) -> SVector<T, D> {
        (*self).into_vector()
    }
}

macro_rules! glam_vectors {
    ($feature:literal, $glam:ident) => {
        glam_vectors!($feature, $glam: Vec2 f32 2, Vec3 f32 3, Vec3A f32 3, DVec2 f64 2, DVec3 f64 3);
    };
    ($feature:literal, $glam:ident: $($vector:ident $float:ident $dimensions:literal),*) => {$(
        #[cfg(feature = $feature)]
        impl IntoVector<$float, $dimensions> for $glam::$vector {
            #[inline(always)]
            fn into_vector(self) -> SVector<$float, $dimensions> {
                self.to_array().into()
            }
        }
    )*};
}

glam_vectors!("glam-032", glam032);
glam_vectors!("glam-033", glam033);
glam_vectors!("glam-034", glam034);
