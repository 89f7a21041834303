//! The scalar types.

use crate::Digest;
use nalgebra::RealField;

/// `f32` or `f64`. Sealed.
///
/// Its arithmetic, `sqrt`, `abs` and `floor` are exactly rounded, hence portable. The transcendental
/// methods that it inherits from [`RealField`] are not: call [`sin`](crate::sin) and its siblings.
#[doc(alias("Float", "Scalar"))]
pub trait Real: RealField + Copy + Default + Digest + Sealed {
    /// 0.
    const ZERO: Self;
    /// 0.5.
    const HALF: Self;
    /// 1.
    const ONE: Self;
    /// 2.
    const TWO: Self;
    /// π.
    const PI: Self;
    /// The gap between 1 and the next larger value.
    const EPSILON: Self;
    /// The smallest positive normal value.
    const MIN_POSITIVE: Self;
    /// The largest finite value.
    const MAX: Self;
    /// +∞.
    const INFINITY: Self;

    /// The nearest value to `value`: how generic code writes a constant.
    fn of(value: f64) -> Self;
    /// The same value as an `f64`.
    fn as_f64(self) -> f64;
    /// The nearest `f32`.
    fn as_f32(self) -> f32;
}

/// Keeps [`Real`] to the two types whose bits are promised.
pub trait Sealed: Sized {
    /// Bits in the significand, the implicit one included.
    const DIGITS: u32;
    /// Applies whichever function has this type's width.
    fn apply(self, narrow: fn(f32) -> f32, wide: fn(f64) -> f64) -> Self;
    /// As [`Sealed::apply`], for two arguments.
    fn apply2(self, other: Self, narrow: fn(f32, f32) -> f32, wide: fn(f64, f64) -> f64) -> Self;
}

macro_rules! real {
    ($float:ident, |$narrow:ident, $wide:ident| $chosen:ident) => {
        impl Real for $float {
            const ZERO: Self = 0.0;
            const HALF: Self = 0.5;
            const ONE: Self = 1.0;
            const TWO: Self = 2.0;
            const PI: Self = core::$float::consts::PI;
            const EPSILON: Self = $float::EPSILON;
            const MIN_POSITIVE: Self = $float::MIN_POSITIVE;
            const MAX: Self = $float::MAX;
            const INFINITY: Self = $float::INFINITY;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as $float
            }
            #[inline(always)]
            fn as_f64(self) -> f64 {
                self as f64
            }
            #[inline(always)]
            fn as_f32(self) -> f32 {
                self as f32
            }
        }

        impl Sealed for $float {
            const DIGITS: u32 = $float::MANTISSA_DIGITS;

            #[inline(always)]
            fn apply(self, $narrow: fn(f32) -> f32, $wide: fn(f64) -> f64) -> Self {
                $chosen(self)
            }
            #[inline(always)]
            fn apply2(
                self,
                other: Self,
                $narrow: fn(f32, f32) -> f32,
                $wide: fn(f64, f64) -> f64,
            ) -> Self {
                $chosen(self, other)
            }
        }
    };
}

real!(f32, |narrow, _wide| narrow);
real!(f64, |_narrow, wide| wide);
