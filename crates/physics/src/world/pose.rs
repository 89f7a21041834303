//! Where a shape is put.

use super::contact::convex::{Exact, Frame, Placement, lifted};
use super::{RigidMotion, coordinates};
use springald_math::internal::{check, convert, unit_quaternion};
use springald_math::nalgebra::Quaternion;
use springald_math::{
    AnyRotation, Checksum, Digest, Expected, IntoVector, InvalidValue, SVector, UnitQuaternion,
};

/// Within these, no query that is brought into a shape's frame overflows an `f32`.
const SCALES: core::ops::RangeInclusive<f64> = 1e-4..=1e4;

/// How far a rotation's squared length may be from 1: what a long run of `f32` products drifts by.
const DRIFT: f32 = 1e-2;

/// Covers the rounding of bringing a cast into a shape's frame in `f32`, as a fraction of all the lengths involved.
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
const DOUBT: f32 = 1e-5;

/// A position, a rotation and a uniform scale. A shape's own point `x` is at `position + rotation·(scale·x)`.
///
/// Its numbers are checked where it is used, so that making one needs no `?`.
///
/// ```
/// use springald_physics::world::ShapePose;
///
/// let sign = ShapePose::at([10.0, 0.0]).with_angle(core::f32::consts::FRAC_PI_2).with_scale(2.0);
/// assert!((sign.to_world([1.0, 0.0]).y - 2.0).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Transform", alias = "Isometry", alias = "Similarity")]
pub struct ShapePose<const D: usize> {
    /// Where the shape's origin is.
    pub position: SVector<f32, D>,
    /// How it is turned about that. In 2D it must be about Z.
    pub rotation: UnitQuaternion<f32>,
    /// From 0.0001 to 10,000.
    pub scale: f32,
}

springald_math::versioned!(ShapePose<const D> { position, rotation, scale }, Self::validate);

impl<const D: usize> Default for ShapePose<D> {
    /// The shape's frame is the world's.
    fn default() -> Self {
        Self::at([0.0; D])
    }
}

impl<const D: usize> ShapePose<D> {
    /// At `position`, neither turned nor scaled.
    #[inline]
    pub fn at(position: impl IntoVector<f32, D>) -> Self {
        Self { position: position.into_vector(), rotation: UnitQuaternion::identity(), scale: 1.0 }
    }

    /// The same pose with this rotation, such as one from [`rotation_about`](springald_math::rotation_about), or your engine's.
    #[inline]
    #[must_use]
    pub fn with_rotation(self, rotation: impl AnyRotation<f32>) -> Self {
        Self { rotation: rotation.into_unit_quaternion(), ..self }
    }

    /// The same pose at this scale.
    #[inline]
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Where the shape's own `point` is in the world.
    pub fn to_world(&self, point: impl IntoVector<f32, D>) -> SVector<f32, D> {
        convert(self.placement().place(convert(point.into_vector())))
    }

    /// The world's `point` in the shape's own frame.
    pub fn to_local(&self, point: impl IntoVector<f32, D>) -> SVector<f32, D> {
        let point = point.into_vector();
        if *self == Self::default() {
            point
        } else {
            convert(self.placement().locate(convert(point)))
        }
    }

    /// Where the shape's own `direction` points in the world. Its length is kept.
    pub fn direction_to_world(&self, direction: impl IntoVector<f32, D>) -> SVector<f32, D> {
        convert(self.placement().frame.turn(&convert(direction.into_vector())))
    }

    /// The world's `direction` in the shape's own frame. Its length is kept.
    pub fn direction_to_local(&self, direction: impl IntoVector<f32, D>) -> SVector<f32, D> {
        convert(self.placement().frame.turn_back(&convert(direction.into_vector())))
    }

    /// The pose after `fraction` of `motion`.
    #[must_use]
    pub fn moved(&self, motion: &RigidMotion<D>, fraction: f32) -> Self {
        let fraction = f64::from(fraction);
        let position = convert(motion.carry(convert(self.position), [0.0, fraction]));
        if !motion.turns() || fraction == 0.0 {
            return Self { position, ..*self };
        }
        let rotation = motion.rotation(fraction) * self.exact_rotation();
        let rotation = UnitQuaternion::new_unchecked(rotation.normalize().cast());
        Self { position, rotation, ..*self }
    }

    /// Where it goes as what it is fixed to goes `from` one pose `to` another.
    #[cfg(feature = "import")]
    pub(crate) fn carried(&self, from: &Self, to: &Self) -> Self {
        if self == from {
            return *to;
        }
        let position = to.placement().place(from.placement().locate(convert(self.position)));
        let rotation =
            to.exact_rotation() * from.exact_rotation().conjugate() * self.exact_rotation();
        Self {
            position: convert(position),
            rotation: UnitQuaternion::new_unchecked(rotation.normalize().cast()),
            scale: self.scale * (to.scale / from.scale),
        }
    }

    /// Checks that its numbers are in range.
    ///
    /// # Errors
    ///
    /// The first that is not.
    #[inline]
    pub fn validate(&self) -> Result<(), InvalidValue> {
        coordinates("position", &self.position)?;
        check::within("scale", self.scale, SCALES)?;
        let squared = self.rotation.norm_squared();
        if !((squared - 1.0).abs() <= DRIFT) {
            let expected = Expected::Other("of unit length");
            return Err(InvalidValue::new("rotation", squared.into(), expected));
        }
        super::motion::in_plane::<D>("rotation", self.rotation.imag())
    }

    /// Of about unit length.
    #[inline]
    pub(super) fn exact_rotation(&self) -> Quaternion<f64> {
        Quaternion::from_parts(self.rotation.w.into(), convert(self.rotation.imag()))
    }

    #[inline]
    pub(crate) fn placement(&self) -> Placement<D> {
        let frame = Frame::turned(&self.exact_rotation(), convert(self.position));
        Placement { frame, scale: self.scale.into(), is_identity: *self == Self::default() }
    }

    /// The world's box round what is within `bounds`, and within `radius` of their middle, in the shape's frame.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    #[inline]
    pub(crate) fn bounds(
        &self,
        bounds: &springald_math::Aabb<f32, D>,
        radius: f64,
    ) -> springald_math::Aabb<f32, D> {
        if bounds.is_empty() { *bounds } else { self.placement().bounds(bounds, radius) }
    }

    /// `vector` in the shape's axes, stretched by the rotation's squared length; and that.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    #[inline(always)]
    fn turn_back(
        &self,
        vector: springald_math::Vector3<f32>,
    ) -> (springald_math::Vector3<f32>, f32) {
        let w = self.rotation.w;
        let axis = self.rotation.imag();
        let along = axis * axis.dot(&vector) - axis.cross(&vector) * w;
        (vector * (w * w - axis.dot(&axis)) + along * 2.0, w * w + axis.dot(&axis))
    }

    /// Whether `cast` surely misses `bounds`, which are in the shape's frame: a test of separating axes that takes no branch.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    #[inline(always)]
    pub(crate) fn is_missed(
        &self,
        bounds: &springald_math::Aabb<f32, D>,
        cast: &super::Cast<D>,
    ) -> bool {
        // A quaternion stretches what it turns, so all else is stretched to match.
        let half = lifted(cast.end - cast.start) * 0.5;
        let (middle, stretch) = self.turn_back(lifted(cast.start - self.position) + half);
        let (half, _) = self.turn_back(half);
        let halve = 0.5 * self.scale * stretch;
        let (min, max) = (lifted(bounds.min) * halve, lifted(bounds.max) * halve);
        let offset = middle - (min + max);
        let thickness = (cast.radius + cast.half_axis.abs().sum()) * stretch;
        let run = half.abs();
        let size = (middle.abs() + run + min.abs() + max.abs()).sum() + thickness;
        let reach = (max - min).add_scalar(thickness + DOUBT * size);
        let across = offset.cross(&half);
        (0..3).fold(false, |is_missed, i| {
            let [j, k] = [(i + 1) % 3, (i + 2) % 3];
            is_missed
                | (offset[i].abs() > reach[i] + run[i])
                | (across[i].abs() > reach[j] * run[k] + reach[k] * run[j] + f32::MIN_POSITIVE)
        })
    }
}

#[cfg(feature = "world-3d")]
impl ShapePose<3> {
    /// `cast` in the shape's frame, worked out in `f32`; and how far from that it may really be.
    #[inline(always)]
    pub(crate) fn roughly_local(&self, cast: &super::Cast<3>) -> (super::Cast<3>, f32) {
        let (start, stretch) = self.turn_back(cast.start - self.position);
        let (end, _) = self.turn_back(cast.end - self.position);
        let (half_axis, _) = self.turn_back(cast.half_axis);
        let shrink = 1.0 / (stretch * self.scale);
        let radius = cast.radius * stretch;
        let size = (start.abs() + end.abs() + half_axis.abs()).sum() + radius;
        let local =
            super::Cast::capsule(start * shrink, end * shrink, radius * shrink, half_axis * shrink);
        (local, DOUBT * size * shrink + 1e-18)
    }
}

/// For the other layers; not public API.
#[doc(hidden)]
impl ShapePose<3> {
    /// Where `local`, which is given in this frame, is in the world.
    #[inline]
    #[must_use]
    pub fn compose(&self, local: &Self) -> Self {
        let rotation = unit_quaternion(self.rotation.coords);
        Self {
            position: self.position + rotation * (local.position * self.scale),
            rotation: unit_quaternion((rotation * local.rotation).coords),
            scale: self.scale * local.scale,
        }
    }

    /// The world's `other` in this frame.
    #[inline]
    #[must_use]
    pub fn relative(&self, other: &Self) -> Self {
        let back = unit_quaternion(self.rotation.coords).inverse();
        Self {
            position: back * (other.position - self.position) / self.scale,
            rotation: unit_quaternion((back * other.rotation).coords),
            scale: other.scale / self.scale,
        }
    }
}

impl ShapePose<2> {
    /// The same pose, turned anticlockwise from the axes by `angle` radians.
    #[inline]
    #[must_use]
    pub fn with_angle(self, angle: f32) -> Self {
        let (sin, cos) = springald_math::sin_cos(0.5 * angle);
        self.with_rotation(UnitQuaternion::new_unchecked(Quaternion::new(cos, 0.0, 0.0, sin)))
    }

    /// How far it is turned anticlockwise, from −π to π.
    pub fn angle(&self) -> f32 {
        let x = lifted(self.placement().frame.turn(&Exact::<2>::x()));
        springald_math::atan2(x.y, x.x) as f32
    }
}

impl<const D: usize> Digest for ShapePose<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.position).add(&self.rotation).add(&self.scale);
    }
}
