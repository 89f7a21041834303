//! Vectors whose coordinates are lanes.

use super::{Lanes, One, Packed};
use crate::Real;
use core::ops::{Add, Div, Mul, Neg, Sub};
use nalgebra::SVector;

/// As many `D`-dimensional vectors as `L` has lanes.
#[derive(Clone, Copy, Debug)]
pub struct Vector<L, const D: usize>(pub [L; D]);

/// Builds a vector an axis at a time. `array::from_fn` would put a closure outside the kernel.
macro_rules! per_axis {
    (|$axis:ident| $value:expr) => {{
        let mut coordinates = [L::of(0.0); D];
        for $axis in 0..D {
            coordinates[$axis] = $value;
        }
        Vector(coordinates)
    }};
}

impl<L: Lanes, const D: usize> Vector<L, D> {
    /// Zero in every lane.
    #[inline(always)]
    pub fn zero() -> Self {
        Self([L::of(0.0); D])
    }

    /// `vector` in every lane.
    #[inline(always)]
    pub fn splat(vector: &SVector<L::Scalar, D>) -> Self {
        per_axis!(|axis| L::splat(vector.data.0[0][axis]))
    }

    /// The vectors from one array for each axis.
    #[inline(always)]
    pub fn load<const N: usize>(axes: &[[L::Scalar; N]; D]) -> Self
    where
        L: Packed<N>,
    {
        per_axis!(|axis| L::load(&axes[axis]))
    }

    /// The vectors as one array for each axis.
    #[inline(always)]
    pub fn to_arrays<const N: usize>(self) -> [[L::Scalar; N]; D]
    where
        L: Packed<N>,
    {
        let mut axes = [[L::Scalar::ZERO; N]; D];
        for axis in 0..D {
            axes[axis] = self.0[axis].to_array();
        }
        axes
    }

    /// The dot product, summed from the first axis to the last.
    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..D {
            sum = sum + self.0[axis] * other.0[axis];
        }
        sum
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).sqrt()
    }

    /// Each coordinate's magnitude.
    #[inline(always)]
    pub fn abs(self) -> Self {
        per_axis!(|axis| self.0[axis].abs())
    }

    /// [`Lanes::min`] on each axis.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        per_axis!(|axis| self.0[axis].min(other.0[axis]))
    }

    /// [`Lanes::max`] on each axis.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        per_axis!(|axis| self.0[axis].max(other.0[axis]))
    }

    /// Whether no coordinate exceeds `other`'s; false for NaN.
    #[inline(always)]
    pub fn all_le(self, other: Self) -> L::Mask {
        let mut all = self.0[0].le(other.0[0]);
        for axis in 1..D {
            all = all & self.0[axis].le(other.0[axis]);
        }
        all
    }

    /// `yes` where `mask` is set, else `no`.
    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        per_axis!(|axis| L::select(mask, yes.0[axis], no.0[axis]))
    }
}

impl<L: Lanes> Vector<L, 3> {
    /// The cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let [ax, ay, az] = self.0;
        let [bx, by, bz] = other.0;
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }
}

impl<T: Real, const D: usize> Vector<One<T>, D> {
    /// The one vector.
    #[inline(always)]
    pub fn get(self) -> SVector<T, D> {
        let mut coordinates = [T::ZERO; D];
        for axis in 0..D {
            coordinates[axis] = self.0[axis].0;
        }
        coordinates.into()
    }
}

impl<L: Lanes, const D: usize> Add for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        per_axis!(|axis| self.0[axis] + other.0[axis])
    }
}

impl<L: Lanes, const D: usize> Sub for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        per_axis!(|axis| self.0[axis] - other.0[axis])
    }
}

impl<L: Lanes, const D: usize> Mul<L> for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L) -> Self {
        per_axis!(|axis| self.0[axis] * factor)
    }
}

impl<L: Lanes, const D: usize> Div<L> for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn div(self, divisor: L) -> Self {
        per_axis!(|axis| self.0[axis] / divisor)
    }
}

impl<L: Lanes, const D: usize> Neg for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        per_axis!(|axis| -self.0[axis])
    }
}
