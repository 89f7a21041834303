//! Balls, capsules and boxes as plain data: shared by static shapes and moving hitboxes.

use super::cuboid::{Block, Cuboid};
use super::{Capsule, Exact, Gap, Mover, Piece, Touch};
use crate::world::{coordinates, length};
use springald_math::internal::lanes::{Lanes, One};
use springald_math::internal::{check, convert};
use springald_math::{
    Aabb, Checksum, Digest, Expected, InvalidValue, SVector, UnitQuaternion, Vector2, Vector3,
};

/// How far a box's axes may be from perpendicular unit vectors: well above `f32` rounding.
const SKEW: f32 = 1e-4;

/// A ball, capsule or box as plain numbers: the shape of a hitbox or a pusher.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Solid<const D: usize> {
    /// Everything within `radius` of a segment, which may have no length.
    Capsule {
        /// The segment's ends.
        ends: [SVector<f32, D>; 2],
        /// The radius.
        radius: f32,
    },
    /// A box.
    Cuboid {
        /// Its middle.
        center: SVector<f32, D>,
        /// Its reach along each of its axes.
        half_extents: SVector<f32, D>,
        /// Its axes, as columns.
        axes: springald_math::nalgebra::SMatrix<f32, D, D>,
    },
}

impl<const D: usize> Solid<D> {
    /// An axis-aligned box.
    #[doc(hidden)]
    pub fn aligned(center: SVector<f32, D>, half_extents: SVector<f32, D>) -> Self {
        Self::Cuboid { center, half_extents, axes: springald_math::nalgebra::SMatrix::identity() }
    }

    /// Refuses numbers out of range, and axes that are no rotation.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), InvalidValue> {
        match self {
            Self::Capsule { ends, radius } => {
                ends.iter().try_for_each(|end| coordinates("position", end))?;
                length("radius", *radius)
            }
            Self::Cuboid { center, half_extents, axes } => {
                coordinates("center", center)?;
                half_extents.iter().try_for_each(|half| length("half_extents", *half))?;
                for (first, second) in
                    (0..D).flat_map(|first| (first..D).map(move |second| (first, second)))
                {
                    let product =
                        check::finite("rotation", axes.column(first).dot(&axes.column(second)))?;
                    if (product - f32::from(first == second)).abs() > SKEW {
                        let expected = Expected::Other("of unit length");
                        return Err(InvalidValue::new("rotation", product.into(), expected));
                    }
                }
                Ok(())
            }
        }
    }

    /// The middle.
    pub fn center(&self) -> SVector<f32, D> {
        match self {
            Self::Capsule { ends, .. } => (ends[0] + ends[1]) * 0.5,
            Self::Cuboid { center, .. } => *center,
        }
    }

    /// A box that holds it, whatever the rounding.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb<f32, D> {
        let ([first, second], reach, slack) = match self {
            Self::Capsule { ends, radius } => (*ends, [*radius; D], 0.0),
            Self::Cuboid { center, half_extents, axes } => {
                let reach = SVector::<f32, D>::from_fn(|row, _| {
                    (0..D).map(|axis| axes[(row, axis)].abs() * half_extents[axis]).sum()
                });
                let slack = if axes.is_identity(0.0) { 0.0 } else { 4.0 * SKEW * reach.amax() };
                ([*center; 2], reach.into(), slack)
            }
        };
        // An axis at a time: it runs for every hitbox in every tick, and nalgebra's forms go through memory.
        let mut bounds = Aabb::empty();
        for axis in 0..D {
            let min = One(first[axis]).min(One(second[axis])).0 - reach[axis];
            let max = One(first[axis]).max(One(second[axis])).0 + reach[axis];
            let rounding = One(-min).max(One(max)).0 * f32::EPSILON + slack;
            bounds.min[axis] = min - rounding;
            bounds.max[axis] = max + rounding;
        }
        bounds
    }
}

impl Solid<2> {
    /// A box turned anticlockwise by `angle` radians.
    #[doc(hidden)]
    pub fn turned(center: Vector2<f32>, half_extents: Vector2<f32>, angle: f32) -> Self {
        let (sin, cos) = springald_math::sin_cos(angle);
        Self::Cuboid { center, half_extents, axes: [[cos, sin], [-sin, cos]].into() }
    }
}

impl Solid<3> {
    /// A box turned by `rotation`.
    #[doc(hidden)]
    pub fn turned(
        center: Vector3<f32>,
        half_extents: Vector3<f32>,
        rotation: UnitQuaternion<f32>,
    ) -> Self {
        Self::Cuboid { center, half_extents, axes: rotation.to_rotation_matrix().into_inner() }
    }
}

/// Runs `$query` on the `f64` form of a solid.
macro_rules! exactly {
    ($solid:expr, |$piece:ident| $query:expr) => {
        match *$solid {
            Solid::Capsule { ends, radius } => {
                let $piece = Capsule { ends: ends.map(convert), radius: radius.into() };
                $query
            }
            Solid::Cuboid { center, half_extents, axes } => {
                let axes = axes.data.0.map(|axis| convert(axis.into()));
                let $piece =
                    Cuboid { center: convert(center), axes, block: Block(convert(half_extents)) };
                $query
            }
        }
    };
}

impl<const D: usize> Piece<D> for Solid<D> {
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        exactly!(self, |piece| piece.ray(start, end))
    }

    fn exit(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        exactly!(self, |piece| piece.exit(start, end))
    }

    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        exactly!(self, |piece| piece.sweep(mover))
    }

    fn gap(&self, mover: &Mover<D>) -> Gap<D> {
        exactly!(self, |piece| piece.gap(mover))
    }

    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> f32 {
        exactly!(self, |piece| piece.clearance(from, to))
    }
}

impl<const D: usize> Digest for Solid<D> {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Capsule { ends, radius } => sum.add(&0_u8).add(ends).add(radius),
            Self::Cuboid { center, half_extents, axes } => {
                sum.add(&1_u8).add(center).add(half_extents).add(&axes.data.0)
            }
        };
    }
}
