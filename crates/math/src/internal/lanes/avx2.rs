//! AVX2, chosen at run time. `wide` fixes its instruction set at compile time, so it cannot do this.
//!
//! # Safety
//!
//! An intrinsic needs a processor that has it. These types are private, and the one place that hands
//! them to other code is `run`, which `run_or_baseline` calls only after detecting the features. So wherever
//! a method below executes, the processor has AVX2. None of them takes a pointer.

#![expect(unsafe_code, reason = "doubles the width of every kernel; see `docs/architecture.md`")]

use super::{Kernel, Lanes, Mask, Packed, Simd, operators, run_baseline};
use core::arch::x86_64::*;
use core::mem::transmute;
use core::sync::atomic::{AtomicU8, Ordering};

#[inline]
pub(super) fn run_or_baseline<K: Kernel>(kernel: K) -> K::Output {
    // SAFETY: `is_supported` has detected every feature that `run` enables.
    if is_supported() { unsafe { run(kernel) } } else { run_baseline(kernel) }
}

#[inline]
fn is_supported() -> bool {
    const UNKNOWN: u8 = 0;
    const YES: u8 = 1;
    const NO: u8 = 2;
    // One load on the path of every ray, in place of a test for each feature.
    static SUPPORT: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cold]
    fn detect() -> bool {
        let supported = std::is_x86_feature_detected!("avx2")
            && std::is_x86_feature_detected!("bmi1")
            && std::is_x86_feature_detected!("popcnt");
        SUPPORT.store(if supported { YES } else { NO }, Ordering::Relaxed);
        supported
    }

    let support = SUPPORT.load(Ordering::Relaxed);
    support == YES || (support == UNKNOWN && detect())
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

struct Avx2;

impl Simd for Avx2 {
    type F32x8 = F32x8;
    type F64x4 = F64x4;
}

macro_rules! avx {
    ($call:expr) => {
        // SAFETY: see the module's header. The transmutes are between plain numbers of one size.
        unsafe { $call }
    };
}

macro_rules! lanes {
    (
        $name:ident($register:ident) = [$float:ident; $count:literal]:
        $add:ident $sub:ident $mul:ident $div:ident $and:ident $and_not:ident $or:ident $xor:ident
        $splat:ident $sqrt:ident $compare:ident $blend:ident $min:ident $max:ident $bits:ident
        $(; $($packed:item)*)?
    ) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        operators! { $name, |a, b|
            Add add avx!($add(a, b)); Sub sub avx!($sub(a, b));
            Mul mul avx!($mul(a, b)); Div div avx!($div(a, b));
            BitAnd bitand avx!($and(a, b)); BitOr bitor avx!($or(a, b));
        }

        impl core::ops::Neg for $name {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(avx!($xor(self.0, $splat(-0.0))))
            }
        }

        impl core::ops::Not for $name {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(avx!($xor(self.0, transmute::<[u32; 8], $register>([u32::MAX; 8]))))
            }
        }

        impl Mask for $name {
            #[inline(always)]
            fn bits(self) -> u32 {
                avx!($bits(self.0)) as u32
            }
        }

        impl Lanes for $name {
            type Scalar = $float;
            type Mask = Self;

            #[inline(always)]
            fn splat(value: $float) -> Self {
                Self(avx!($splat(value)))
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(avx!($sqrt(self.0)))
            }
            #[inline(always)]
            fn abs(self) -> Self {
                Self(avx!($and_not($splat(-0.0), self.0)))
            }
            #[inline(always)]
            fn lt(self, other: Self) -> Self {
                Self(avx!($compare::<_CMP_LT_OQ>(self.0, other.0)))
            }
            #[inline(always)]
            fn le(self, other: Self) -> Self {
                Self(avx!($compare::<_CMP_LE_OQ>(self.0, other.0)))
            }
            #[inline(always)]
            fn select(mask: Self, yes: Self, no: Self) -> Self {
                Self(avx!($blend(no.0, yes.0, mask.0)))
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Self(avx!($min(self.0, other.0)))
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                Self(avx!($max(self.0, other.0)))
            }
        }

        impl Packed<$count> for $name {
            #[inline(always)]
            fn load(values: &[$float; $count]) -> Self {
                Self(avx!(transmute::<[$float; $count], $register>(*values)))
            }
            #[inline(always)]
            fn to_array(self) -> [$float; $count] {
                avx!(transmute::<$register, [$float; $count]>(self.0))
            }
            $($($packed)*)?
        }
    };
}

/// For each byte, the positions of its set bits, lowest first, a byte each.
static SET_BITS: [i64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as i64;
        byte += 1;
    }
    table
};

lanes! {
    F32x8(__m256) = [f32; 8]:
    _mm256_add_ps _mm256_sub_ps _mm256_mul_ps _mm256_div_ps
    _mm256_and_ps _mm256_andnot_ps _mm256_or_ps _mm256_xor_ps
    _mm256_set1_ps _mm256_sqrt_ps _mm256_cmp_ps _mm256_blendv_ps
    _mm256_min_ps _mm256_max_ps _mm256_movemask_ps;

    #[inline(always)]
    fn rotate(self, by: usize) -> Self {
        let lanes = avx!(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        let order = avx!(_mm256_add_epi32(lanes, _mm256_set1_epi32(by as i32)));
        Self(avx!(_mm256_permutevar8x32_ps(self.0, order)))
    }

    #[inline(always)]
    fn transpose(rows: [Self; 8]) -> [Self; 8] {
        // Rows four apart share a register, and then each half is transposed on its own.
        let mut halves = rows;
        for row in 0..4 {
            halves[row].0 = avx!(_mm256_permute2f128_ps::<0x20>(rows[row].0, rows[row + 4].0));
            halves[row + 4].0 = avx!(_mm256_permute2f128_ps::<0x31>(rows[row].0, rows[row + 4].0));
        }
        let mut columns = rows;
        for first in [0, 4] {
            for side in 0..2 {
                let mut pairs = [rows[0].0; 2];
                for pair in 0..2 {
                    let [a, b] = [halves[first + 2 * pair].0, halves[first + 2 * pair + 1].0];
                    pairs[pair] =
                        avx!(if side == 0 { _mm256_unpacklo_ps(a, b) } else { _mm256_unpackhi_ps(a, b) });
                }
                columns[first + 2 * side].0 = avx!(_mm256_shuffle_ps::<0x44>(pairs[0], pairs[1]));
                columns[first + 2 * side + 1].0 = avx!(_mm256_shuffle_ps::<0xEE>(pairs[0], pairs[1]));
            }
        }
        columns
    }

    #[inline(always)]
    fn compress(words: &[u32; 8], chosen: u32) -> [u32; 8] {
        let words = *words;
        let order = SET_BITS[chosen as usize % 256];
        let order = avx!(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(order)));
        let kept = avx!(_mm256_permutevar8x32_epi32(transmute::<[u32; 8], __m256i>(words), order));
        avx!(transmute::<__m256i, [u32; 8]>(kept))
    }

    #[inline(always)]
    fn mask(bits: u32) -> Self {
        let each = avx!(_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128));
        let set = avx!(_mm256_and_si256(_mm256_set1_epi32(bits as i32), each));
        Self(avx!(_mm256_castsi256_ps(_mm256_cmpeq_epi32(set, each))))
    }

    #[inline(always)]
    fn top_bits(words: &[u32; 8]) -> u32 {
        Self(avx!(transmute::<[u32; 8], __m256>(*words))).bits()
    }
}

lanes! {
    F64x4(__m256d) = [f64; 4]:
    _mm256_add_pd _mm256_sub_pd _mm256_mul_pd _mm256_div_pd
    _mm256_and_pd _mm256_andnot_pd _mm256_or_pd _mm256_xor_pd
    _mm256_set1_pd _mm256_sqrt_pd _mm256_cmp_pd _mm256_blendv_pd
    _mm256_min_pd _mm256_max_pd _mm256_movemask_pd
}
