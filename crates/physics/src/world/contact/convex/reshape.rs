//! A [`Solid`] moved, posed or blended.

use super::{Placement, Solid, lifted};
use crate::world::{RigidMotion, ShapePose};
use springald_math::internal::{convert, direction};
use springald_math::nalgebra::{Quaternion, SMatrix};
use springald_math::{SVector, UnitQuaternion, Vector3};

type Axes<const D: usize> = SMatrix<f32, D, D>;

/// For the other layers; not public API.
#[doc(hidden)]
impl<const D: usize> Solid<D> {
    #[inline]
    #[must_use]
    pub fn translated(mut self, offset: SVector<f32, D>) -> Self {
        match &mut self {
            Self::Capsule { ends, .. } => *ends = ends.map(|end| end + offset),
            Self::Cuboid { center, .. } => *center += offset,
        }
        self
    }

    /// After `ticks` of `motion`.
    #[inline]
    #[must_use]
    pub fn moved(self, motion: &RigidMotion<D>, ticks: f32) -> Self {
        if !motion.turns() || ticks == 0.0 {
            return self.translated(motion.shift * ticks);
        }
        self.at(&motion.placement(ticks.into()))
    }

    /// With its coordinates taken as those of a frame at `pose`.
    #[must_use]
    pub fn posed(self, pose: &ShapePose<D>) -> Self {
        self.at(&pose.placement())
    }

    fn at(self, placement: &Placement<D>) -> Self {
        let place = |point| convert(placement.place(convert(point)));
        let scale = placement.scale as f32;
        match self {
            Self::Capsule { ends, radius } => {
                Self::Capsule { ends: ends.map(place), radius: radius * scale }
            }
            Self::Cuboid { center, half_extents, axes } => {
                let turn = |axis: [f32; D]| convert(placement.frame.turn(&convert(axis.into())));
                let axes = Axes::from_columns(&axes.data.0.map(turn));
                // Tick after tick, rounding would skew them.
                let axes = squared_up(axes).unwrap_or(axes);
                Self::Cuboid { center: place(center), half_extents: half_extents * scale, axes }
            }
        }
    }

    /// With each point `x` at `linear·x + offset`. A radius grows as the longest column of `linear`, and a box that
    /// would be sheared grows to hold that shape.
    #[must_use]
    pub fn transformed(self, linear: &Axes<D>, offset: SVector<f32, D>) -> Self {
        match self {
            Self::Capsule { ends, radius } => Self::Capsule {
                ends: ends.map(|end| linear * end + offset),
                radius: radius * linear.column_iter().map(|axis| axis.norm()).fold(0.0, f32::max),
            },
            Self::Cuboid { center, half_extents, axes } => {
                let edges = linear * axes;
                let units = edges.data.0.map(|edge| direction(edge.into()).unwrap_or(edge.into()));
                let axes = squared_up(Axes::from_columns(&units)).unwrap_or(Axes::identity());
                let half_extents = axes.tr_mul(&edges).abs() * half_extents;
                Self::Cuboid { center: linear * center + offset, half_extents, axes }
            }
        }
    }

    /// `fraction` of the way to `next`; `None` if that is another kind of shape.
    pub fn blend(&self, next: &Self, fraction: f32) -> Option<Self> {
        let lerp = |from: &SVector<f32, D>, to: &SVector<f32, D>| from + (to - from) * fraction;
        match (self, next) {
            (Self::Capsule { ends, radius }, Self::Capsule { ends: to, radius: to_radius }) => {
                Some(Self::Capsule {
                    ends: [0, 1].map(|end| lerp(&ends[end], &to[end])),
                    radius: radius + (to_radius - radius) * fraction,
                })
            }
            (
                Self::Cuboid { center, half_extents, axes },
                Self::Cuboid { center: to, half_extents: to_half_extents, axes: to_axes },
            ) => Some(Self::Cuboid {
                center: lerp(center, to),
                half_extents: lerp(half_extents, to_half_extents),
                axes: squared_up(axes + (to_axes - axes) * fraction).unwrap_or(*axes),
            }),
            _ => None,
        }
    }

    /// Its own frame, about its centre: a box's axes, or the nearest to `roll` that has a capsule's axis along Y.
    #[inline]
    pub fn frame(&self, roll: UnitQuaternion<f32>) -> ShapePose<D> {
        // Only the last quaternion is brought to unit length, since roots and divisions are most of the cost.
        let rotation = match self {
            Self::Capsule { ends, .. } => {
                let roll = Quaternion::from_parts(roll.w.into(), convert(roll.imag()));
                let [x, y, z, w] = roll.coords.data.0[0];
                let half_length = 0.5 * ((x * x + y * y) + (z * z + w * w));
                let up = Vector3::new(x * y - w * z, half_length - (x * x + z * z), y * z + w * x);
                let axis = convert(lifted(ends[1] - ends[0]));
                if ends[0] == ends[1] { roll } else { shortest_arc((up, half_length), axis) * roll }
            }
            Self::Cuboid { axes, .. } => {
                let column = |axis: usize| convert(lifted::<f32, D>(axes.data.0[axis].into()));
                let swing = shortest_arc((Vector3::x(), 1.0), column(0));
                if D == 2 {
                    swing
                } else {
                    // What is left is a turn about the box's X axis.
                    let y = swing.conjugate() * Quaternion::from_imag(column(1)) * swing;
                    let half = shortest_arc((Vector3::x(), 1.0), Vector3::new(y.j, y.k, 0.0));
                    swing * Quaternion::new(half.w, half.k, 0.0, 0.0)
                }
            }
        };
        let unit = Quaternion::from_vector(convert(rotation.coords / rotation.norm()));
        ShapePose::at(self.center()).with_rotation(UnitQuaternion::new_unchecked(unit))
    }
}

/// The least turn from one vector, of the given `length`, to another; not of unit length. Opposite ones get a half
/// turn, about Z if that will do.
#[inline(always)]
fn shortest_arc((from, length): (Vector3<f64>, f64), to: Vector3<f64>) -> Quaternion<f64> {
    /// Unit vectors whose sum is shorter than this are opposite.
    const OPPOSITE: f64 = 1e-7;
    let to_length = to.dot(&to).sqrt();
    let mut halfway = from * to_length + to * length;
    let least = OPPOSITE * length * to_length;
    if halfway.dot(&halfway) <= least * least {
        halfway = Vector3::z().cross(&from).try_normalize(OPPOSITE).unwrap_or(Vector3::x());
    }
    Quaternion::from_parts(from.dot(&halfway), from.cross(&halfway))
}

/// Axes made perpendicular unit vectors again, by Gram–Schmidt; `None` if one has collapsed.
fn squared_up<const D: usize>(mut axes: Axes<D>) -> Option<Axes<D>> {
    const COLLAPSED: f32 = 0.05;
    for column in 0..D {
        let mut axis = axes.column(column).into_owned();
        for earlier in 0..column {
            axis -= axes.column(earlier) * axes.column(earlier).dot(&axis);
        }
        axes.set_column(column, &direction(axis).filter(|_| axis.amax() > COLLAPSED)?);
    }
    Some(axes)
}
