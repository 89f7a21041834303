//! Axis-aligned boxes.

use crate::{Checksum, Digest, IntoVector, Real};
use nalgebra::SVector;

/// An axis-aligned box, faces included. It is empty when `min` exceeds `max` on some axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("BoundingBox", "Bounds", "Box3", "Rect"))]
pub struct Aabb<T: Real, const D: usize> {
    /// The corner with the least coordinates.
    pub min: SVector<T, D>,
    /// The corner with the greatest coordinates.
    pub max: SVector<T, D>,
}

crate::versioned!(Aabb<T: Real, const D> { min, max }, |saved: &Self| {
    crate::internal::check::vector("min", saved.min)?;
    crate::internal::check::vector("max", saved.max)
});

impl<T: Real, const D: usize> Aabb<T, D> {
    /// The box with these bounds, taken as they are.
    #[inline]
    pub fn new(min: impl IntoVector<T, D>, max: impl IntoVector<T, D>) -> Self {
        Self { min: min.into_vector(), max: max.into_vector() }
    }

    /// The box between any two opposite corners.
    #[inline]
    pub fn from_corners(a: impl IntoVector<T, D>, b: impl IntoVector<T, D>) -> Self {
        let a = a.into_vector();
        Self::new(a, a).including(b)
    }

    /// The box that reaches `half_extents` each way from `center`.
    #[inline]
    pub fn around(center: impl IntoVector<T, D>, half_extents: impl IntoVector<T, D>) -> Self {
        let center = center.into_vector();
        let half_extents = half_extents.into_vector();
        Self::new(center - half_extents, center + half_extents)
    }

    /// The smallest box that holds all the points; empty if there are none.
    pub fn from_points<V: IntoVector<T, D>>(points: impl IntoIterator<Item = V>) -> Self {
        points.into_iter().fold(Self::empty(), Self::including)
    }

    /// The box that holds nothing, and changes nothing in a [`union`](Self::union).
    #[inline]
    pub fn empty() -> Self {
        Self::new([T::MAX; D], [-T::MAX; D])
    }

    /// Whether it holds no point. True for NaN bounds.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !(0..D).all(|axis| self.min[axis] <= self.max[axis])
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> SVector<T, D> {
        self.min * T::HALF + self.max * T::HALF
    }

    /// The length of each side.
    #[inline]
    pub fn size(&self) -> SVector<T, D> {
        self.max - self.min
    }

    /// Whether `point` is inside or on a face. False for NaN.
    #[inline]
    pub fn contains(&self, point: impl IntoVector<T, D>) -> bool {
        let point = point.into_vector();
        (0..D).all(|axis| self.min[axis] <= point[axis] && point[axis] <= self.max[axis])
    }

    /// Whether the two share a point, if only on a face. False for NaN.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        (0..D).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Whether the two overlap by more than a face. False for NaN.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..D).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    /// This box with each face moved out by that axis's margin; a negative one shrinks it.
    #[inline]
    #[must_use]
    pub fn grow(self, margins: impl IntoVector<T, D>) -> Self {
        let margins = margins.into_vector();
        Self::new(self.min - margins, self.max + margins)
    }

    /// The smallest box that holds this one and `point`.
    #[inline]
    #[must_use]
    pub fn including(self, point: impl IntoVector<T, D>) -> Self {
        let point = point.into_vector();
        self.union(&Self::new(point, point))
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(mut self, other: &Self) -> Self {
        for axis in 0..D {
            let min = other.min[axis];
            let max = other.max[axis];
            self.min[axis] = if min < self.min[axis] { min } else { self.min[axis] };
            self.max[axis] = if max > self.max[axis] { max } else { self.max[axis] };
        }
        self
    }
}

impl<T: Real, const D: usize> Digest for Aabb<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.min).add(&self.max);
    }
}
