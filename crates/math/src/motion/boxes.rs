//! Points against a box centred on a body's origin, in that body's frame.

use super::max;
use crate::{Checksum, Digest, IntoVector, Real, SVector, Vector2};

/// Which end of a body is its nose. Up is local +Y either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Facing {
    /// The nose is on local +X.
    #[default]
    Right,
    /// The nose is on local −X.
    Left,
}

impl Facing {
    /// +1 for `Right`, −1 for `Left`.
    #[inline]
    pub fn sign<T: Real>(self) -> T {
        match self {
            Self::Right => T::ONE,
            Self::Left => -T::ONE,
        }
    }

    /// The other way.
    #[must_use]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }

    /// A local vector with +X toward the nose: `(l.x·sign, l.y)`.
    #[inline]
    pub fn mirror<T: Real>(self, local: impl IntoVector<T, 2>) -> Vector2<T> {
        super::scale_x(local, self.sign())
    }
}

impl Digest for Facing {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self == Self::Left));
    }
}

/// A side of a box whose nose is on +X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoxSide {
    /// The nose.
    Front,
    /// The tail.
    Back,
    /// The roof.
    Top,
    /// The underside.
    Bottom,
}

/// The side of a box that `point` lies toward, in proportion to the box.
///
/// With `a = x/half_width` and `b = y/half_height`: if `abs(a)·bias ≥ abs(b)`, `Front` when `a ≥ 0`, else
/// `Back`; otherwise `Top` when `b ≥ 0`, else `Bottom`. So a `bias` above 1 widens the two ends.
#[inline]
pub fn classify_box_side<T: Real>(
    point: impl IntoVector<T, 2>,
    half_width: T,
    half_height: T,
    bias: T,
) -> BoxSide {
    let point = point.into_vector();
    let along = point.x / half_width;
    let up = point.y / half_height;
    match (along.abs() * bias >= up.abs(), along >= T::ZERO, up >= T::ZERO) {
        (true, true, _) => BoxSide::Front,
        (true, false, _) => BoxSide::Back,
        (false, _, true) => BoxSide::Top,
        (false, _, false) => BoxSide::Bottom,
    }
}

/// A side of a 3D box with a nose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoxSide3 {
    /// The nose.
    Front,
    /// The tail.
    Back,
    /// The roof.
    Top,
    /// The underside.
    Bottom,
    /// The flank toward `nose × up`.
    Right,
    /// The other flank.
    Left,
}

/// [`classify_box_side`] for a box whose nose is on +X, its roof on +Y and its right flank on +Z.
///
/// With `a`, `b` and `c` the point's coordinates over the half extents: a flank if `abs(c)` is greater than both
/// `abs(a)·bias` and `abs(b)`; otherwise the side that it is in 2D.
#[inline]
pub fn classify_box_side_3d<T: Real>(
    point: impl IntoVector<T, 3>,
    half_extents: impl IntoVector<T, 3>,
    bias: T,
) -> BoxSide3 {
    let scaled = point.into_vector().component_div(&half_extents.into_vector());
    if scaled.z.abs() > max(scaled.x.abs() * bias, scaled.y.abs()) {
        return if scaled.z > T::ZERO { BoxSide3::Right } else { BoxSide3::Left };
    }
    match classify_box_side(scaled.xy(), T::ONE, T::ONE, bias) {
        BoxSide::Front => BoxSide3::Front,
        BoxSide::Back => BoxSide3::Back,
        BoxSide::Top => BoxSide3::Top,
        BoxSide::Bottom => BoxSide3::Bottom,
    }
}

/// Whether `abs(point) ≤ half_extents + padding` on every axis. False for NaN.
#[inline]
pub fn box_contains<T: Real, const D: usize>(
    point: impl IntoVector<T, D>,
    half_extents: impl IntoVector<T, D>,
    padding: impl IntoVector<T, D>,
) -> bool {
    let point = point.into_vector();
    let reach = half_extents.into_vector() + padding.into_vector();
    (0..D).all(|axis| point[axis].abs() <= reach[axis])
}

/// `dot(k, k)`, where `k = max(0, abs(point) − half_extents)` on each axis. 0 inside the box.
#[inline]
pub fn box_distance_squared<T: Real, const D: usize>(
    point: impl IntoVector<T, D>,
    half_extents: impl IntoVector<T, D>,
) -> T {
    let beyond = |coordinate: T, half: T| max(T::ZERO, coordinate.abs() - half);
    let outside = point.into_vector().zip_map(&half_extents.into_vector(), beyond);
    outside.dot(&outside)
}

/// `box_distance_squared(point, half_extents) ≥ gap·gap`. False for NaN.
#[inline]
pub fn clears_box<T: Real, const D: usize>(
    point: impl IntoVector<T, D>,
    half_extents: impl IntoVector<T, D>,
    gap: T,
) -> bool {
    box_distance_squared(point, half_extents) >= gap * gap
}

/// The back and front corners of a box's underside, in the world:
/// `center + nose·(half_width·k) − up·half_height` for `k = −1, +1`.
#[inline]
pub fn underside_ends<T: Real>(
    center: impl IntoVector<T, 2>,
    nose: impl IntoVector<T, 2>,
    up: impl IntoVector<T, 2>,
    half_extents: impl IntoVector<T, 2>,
) -> [Vector2<T>; 2] {
    let [half_length, half_height] = half_extents.into_vector().into();
    underside_line(center, nose, up, half_length, half_height)
}

/// [`underside_ends`] in 2D or 3D, where they are the ends of the underside's middle line.
#[inline]
pub fn underside_line<T: Real, const D: usize>(
    center: impl IntoVector<T, D>,
    nose: impl IntoVector<T, D>,
    up: impl IntoVector<T, D>,
    half_length: T,
    half_height: T,
) -> [SVector<T, D>; 2] {
    let center = center.into_vector();
    let nose = nose.into_vector();
    let drop = up.into_vector() * half_height;
    [-half_length, half_length].map(|along| center + nose * along - drop)
}
