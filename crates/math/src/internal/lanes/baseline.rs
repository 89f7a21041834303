//! The SIMD that the target always has (SSE2, NEON, or simd128 if enabled), through `wide`.

use super::{Lanes, Mask, Packed, Simd, operators};

/// The instruction set that the program was compiled for.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Simd for Baseline {
    type F32x8 = F32x8;
    type F64x4 = F64x4;
}

macro_rules! lanes {
    ($name:ident, $wide:ident, $float:ident, $count:literal) => {
        /// Numbers, or a mask of all-ones and all-zeros lanes.
        #[derive(Clone, Copy, Debug)]
        pub struct $name(wide::$wide);

        operators! { $name, |a, b|
            Add add a + b; Sub sub a - b; Mul mul a * b; Div div a / b;
            BitAnd bitand a & b; BitOr bitor a | b;
        }

        impl core::ops::Neg for $name {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(self.0 ^ wide::$wide::splat(-0.0))
            }
        }

        impl core::ops::Not for $name {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        impl Mask for $name {
            #[inline(always)]
            fn bits(self) -> u32 {
                self.0.to_bitmask()
            }
        }

        impl Lanes for $name {
            type Scalar = $float;
            type Mask = Self;

            #[inline(always)]
            fn splat(value: $float) -> Self {
                Self(wide::$wide::splat(value))
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(self.0.sqrt())
            }
            #[inline(always)]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }
            #[inline(always)]
            fn lt(self, other: Self) -> Self {
                Self(self.0.simd_lt(other.0))
            }
            #[inline(always)]
            fn le(self, other: Self) -> Self {
                Self(self.0.simd_le(other.0))
            }
            #[inline(always)]
            fn select(mask: Self, yes: Self, no: Self) -> Self {
                Self(mask.0.select(yes.0, no.0))
            }
            // SSE's instructions are exactly the rule that `Lanes` states; other targets' are not.
            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Self(self.0.fast_min(other.0))
            }
            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                Self(self.0.fast_max(other.0))
            }
        }

        impl Packed<$count> for $name {
            #[inline(always)]
            fn load(values: &[$float; $count]) -> Self {
                Self(wide::$wide::from_array(*values))
            }
            #[inline(always)]
            fn to_array(self) -> [$float; $count] {
                self.0.to_array()
            }
        }
    };
}

lanes!(F32x8, f32x8, f32, 8);
lanes!(F32x4, f32x4, f32, 4);
lanes!(F64x4, f64x4, f64, 4);
