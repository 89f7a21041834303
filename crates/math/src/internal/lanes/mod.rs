//! One formula, three widths: a scalar ([`One`]), the target's baseline SIMD ([`Baseline`]), and AVX2
//! where the processor has it. Only exactly rounded operations are offered, so all three give the same bits.
//!
//! Write a [`Kernel`] and hand it to [`dispatch`]. Everything that it calls on lanes must be
//! `#[inline(always)]`, closures too: code left outside the kernel is compiled without AVX2 and crawls.

#[cfg(all(target_arch = "x86_64", feature = "std"))]
mod avx2;
mod baseline;
mod one;
mod vector;

pub use baseline::{Baseline, F32x4};
pub use one::One;
pub use vector::Vector;

use crate::Real;
use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// One or more numbers worked on in step.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// One lane's type.
    type Scalar: Real;
    /// A `bool` for each lane.
    type Mask: Mask;

    /// `value` in every lane.
    fn splat(value: Self::Scalar) -> Self;
    /// Square root.
    fn sqrt(self) -> Self;
    /// Magnitude.
    fn abs(self) -> Self;
    /// `self < other`; false for NaN.
    fn lt(self, other: Self) -> Self::Mask;
    /// `self <= other`; false for NaN.
    fn le(self, other: Self) -> Self::Mask;
    /// `yes` where `mask` is set, else `no`.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// `self` if it is less, else `other`: so `other` for NaN and for zeros of either sign, on every target.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.lt(other), self, other)
    }

    /// `self` if it is greater, else `other`: so `other` for NaN and for zeros of either sign, on every target.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.lt(self), self, other)
    }

    /// A constant in every lane.
    #[inline(always)]
    fn of(value: f64) -> Self {
        Self::splat(Self::Scalar::of(value))
    }
}

/// A `bool` for each lane.
pub trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Lane `i` in bit `i`.
    fn bits(self) -> u32;
}

/// Exactly `N` lanes, which can be moved to and from memory.
pub trait Packed<const N: usize>: Lanes {
    /// The lanes from an array.
    fn load(values: &[Self::Scalar; N]) -> Self;
    /// The lanes as an array.
    fn to_array(self) -> [Self::Scalar; N];

    /// Lane `i` takes what lane `(i + by) % N` had.
    #[inline(always)]
    fn rotate(self, by: usize) -> Self {
        let values = self.to_array();
        let mut rotated = values;
        for lane in 0..N {
            rotated[lane] = values[(lane + by) % N];
        }
        Self::load(&rotated)
    }

    /// Lane `i` of result `k` is lane `k` of row `i`.
    #[inline(always)]
    fn transpose(rows: [Self; N]) -> [Self; N] {
        let mut values = [[Self::Scalar::ZERO; N]; N];
        for row in 0..N {
            let lanes = rows[row].to_array();
            for lane in 0..N {
                values[lane][row] = lanes[lane];
            }
        }
        let mut columns = rows;
        for column in 0..N {
            columns[column] = Self::load(&values[column]);
        }
        columns
    }

    /// The `words` that have a bit in `chosen`, in order, and after them anything.
    #[inline(always)]
    fn compress(words: &[u32; N], chosen: u32) -> [u32; N] {
        let mut kept = [0; N];
        let mut count = 0;
        for lane in 0..N {
            kept[count % N] = words[lane];
            count += (chosen >> lane & 1) as usize;
        }
        kept
    }

    /// The mask whose [bits](Mask::bits) these are.
    #[inline(always)]
    fn mask(bits: u32) -> Self::Mask {
        let mut ones = [Self::Scalar::ZERO; N];
        for lane in 0..N {
            ones[lane] = if bits & 1 << lane != 0 { Self::Scalar::ONE } else { Self::Scalar::ZERO };
        }
        Self::of(0.0).lt(Self::load(&ones))
    }

    /// The top bit of each of `words`, lane `i` in bit `i`.
    #[inline(always)]
    fn top_bits(words: &[u32; N]) -> u32 {
        (0..N).fold(0, |bits, lane| bits | (words[lane] >> 31) << lane)
    }
}

/// An instruction set.
pub trait Simd {
    /// Eight `f32`s.
    type F32x8: Packed<8, Scalar = f32>;
    /// Four `f64`s.
    type F64x4: Packed<4, Scalar = f64>;
}

/// Work that is compiled once for each instruction set.
pub trait Kernel {
    /// What the work yields.
    type Output;
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<S: Simd>(self) -> Self::Output;
}

/// Runs `kernel` on the widest instruction set that this processor has.
#[inline]
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    return avx2::run_or_baseline(kernel);
    #[cfg(not(all(target_arch = "x86_64", feature = "std")))]
    run_baseline(kernel)
}

/// Runs `kernel` on the target's baseline: the reference that the AVX2 path is tested against.
#[inline(never)]
pub fn run_baseline<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Baseline>()
}

/// The positions of the set bits, lowest first.
#[derive(Clone, Copy, Debug)]
pub struct SetBits(pub u32);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// Implements binary operators on a one-field tuple struct.
macro_rules! operators {
    ($type:ty, |$a:ident, $b:ident| $($operator:ident $method:ident $body:expr;)*) => {$(
        impl core::ops::$operator for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let $a = self.0;
                let $b = other.0;
                Self($body)
            }
        }
    )*};
}
use operators;
