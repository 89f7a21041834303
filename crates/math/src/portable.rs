//! Transcendental functions computed in software by `libm`, so that their bits never vary.

use crate::{IntoVector, Real};
use nalgebra::{Quaternion, UnitQuaternion, Vector3};

macro_rules! unary {
    ($($(#[$doc:meta])* $name:ident = $narrow:ident / $wide:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name<T: Real>(x: T) -> T {
            x.apply(libm::$narrow, libm::$wide)
        }
    )*};
}

unary! {
    /// Portable sine of `x` radians.
    sin = sinf / sin;
    /// Portable cosine of `x` radians.
    cos = cosf / cos;
    /// Portable tangent of `x` radians.
    tan = tanf / tan;
    /// Portable arcsine, in [−π/2, π/2]; NaN outside [−1, 1].
    asin = asinf / asin;
    /// Portable arccosine, in [0, π]; NaN outside [−1, 1].
    acos = acosf / acos;
    /// Portable arctangent, in [−π/2, π/2].
    atan = atanf / atan;
    /// Portable hyperbolic sine.
    sinh = sinhf / sinh;
    /// Portable hyperbolic cosine.
    cosh = coshf / cosh;
    /// Portable hyperbolic tangent.
    tanh = tanhf / tanh;
    /// Portable inverse hyperbolic sine.
    asinh = asinhf / asinh;
    /// Portable inverse hyperbolic cosine; NaN below 1.
    acosh = acoshf / acosh;
    /// Portable inverse hyperbolic tangent; NaN outside [−1, 1].
    atanh = atanhf / atanh;
    /// Portable eˣ.
    exp = expf / exp;
    /// Portable eˣ − 1, accurate near 0.
    exp_m1 = expm1f / expm1;
    /// Portable natural logarithm; NaN below 0.
    ln = logf / log;
    /// Portable ln(1 + x), accurate near 0.
    ln_1p = log1pf / log1p;
    /// Portable cube root.
    cbrt = cbrtf / cbrt;
}

/// `(sin(x), cos(x))`, with the bits of the two separate calls.
#[inline]
pub fn sin_cos<T: Real>(x: T) -> (T, T) {
    (sin(x), cos(x))
}

/// Portable angle of the vector (`x`, `y`) from +X, in [−π, π].
#[inline]
pub fn atan2<T: Real>(y: T, x: T) -> T {
    y.apply2(x, libm::atan2f, libm::atan2)
}

/// Portable `base` to the power `exponent`.
#[inline]
#[doc(alias("powf"))]
pub fn pow<T: Real>(base: T, exponent: T) -> T {
    base.apply2(exponent, libm::powf, libm::pow)
}

/// Portable √(x² + y²), without overflow or underflow on the way.
#[inline]
pub fn hypot<T: Real>(x: T, y: T) -> T {
    x.apply2(y, libm::hypotf, libm::hypot)
}

/// The right-handed turn by `angle` radians about `axis`, which need not have unit length.
///
/// nalgebra's own constructors reach the platform's sine. A zero or non-finite argument gives the identity.
#[doc(alias("AngleAxis", "from_axis_angle"))]
pub fn rotation_about<T: Real>(axis: impl IntoVector<T, 3>, angle: T) -> UnitQuaternion<T> {
    match crate::internal::direction(axis.into_vector()) {
        Some(axis) if angle.is_finite() => {
            let (sin, cos) = sin_cos(angle * T::HALF);
            UnitQuaternion::new_unchecked(Quaternion::from_parts(cos, axis * sin))
        }
        _ => UnitQuaternion::identity(),
    }
}

/// The shortest turn that takes direction `from` to direction `to`.
///
/// Opposite directions get a half turn about some perpendicular. A zero or non-finite one gives the identity.
#[doc(alias("FromToRotation", "from_rotation_arc"))]
pub fn rotation_between<T: Real>(
    from: impl IntoVector<T, 3>,
    to: impl IntoVector<T, 3>,
) -> UnitQuaternion<T> {
    let direction = crate::internal::direction;
    let (Some(from), Some(to)) = (direction(from.into_vector()), direction(to.into_vector()))
    else {
        return UnitQuaternion::identity();
    };
    // Crossing with the sum keeps the axis perpendicular when the two are nearly opposite.
    let axis = from.cross(&(from + to));
    let angle = atan2(axis.norm(), from.dot(&to));
    if axis.norm() > T::EPSILON || angle < T::ONE {
        return rotation_about(axis, angle);
    }
    let other = if from.x.abs() < T::HALF { Vector3::x() } else { Vector3::y() };
    rotation_about(from.cross(&other), T::PI)
}
