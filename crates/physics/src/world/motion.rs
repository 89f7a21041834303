//! How something moves during one tick.

use super::contact::convex::{Exact, Frame, Placement, flattened, lifted};
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
use super::contact::track::TOLERANCE;
use super::{ShapePose, coordinates};
use springald_math::internal::lanes::{Lanes, Mask, One, Vector};
use springald_math::internal::{check, convert};
use springald_math::nalgebra::Quaternion;
use springald_math::{
    Aabb, Checksum, Digest, Expected, IntoVector, InvalidValue, SVector, Vector3, atan2, sin_cos,
};

/// One tick's motion: a steady shift of a pivot, and a steady turn about it. The default is none.
///
/// At fraction `t` of the tick, what began at `p` is at `pivot + t·shift + R(t·turn)·(p − pivot)`. Its numbers are
/// checked where it is used.
///
/// ```
/// use springald_physics::world::RigidMotion;
///
/// let swing = RigidMotion::turn_by_angle([0.0, 0.0], core::f32::consts::PI).with_shift([10.0, 0.0]);
/// assert!((swing.apply([1.0, 0.0], 0.5).x - 5.0).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Kinematic", alias = "Sweep")]
pub struct RigidMotion<const D: usize> {
    /// The point that it turns about, as the tick starts.
    pub pivot: SVector<f32, D>,
    /// How far the pivot moves.
    pub shift: SVector<f32, D>,
    /// The axis of a right-handed turn, times its angle in radians. In 2D it must lie along Z.
    pub turn: Vector3<f32>,
}

springald_math::versioned!(RigidMotion<const D> { pivot, shift, turn }, Self::validate);

impl<const D: usize> Default for RigidMotion<D> {
    fn default() -> Self {
        Self::shift_by([0.0; D])
    }
}

impl<const D: usize> RigidMotion<D> {
    /// The greatest turn in one tick about each axis, in radians: five times round.
    pub const MAX_TURN: f32 = 32.0;

    /// A shift, with no turn.
    #[inline]
    pub fn shift_by(shift: impl IntoVector<f32, D>) -> Self {
        Self { pivot: SVector::zeros(), shift: shift.into_vector(), turn: Vector3::zeros() }
    }

    /// A turn about `pivot`: its axis, times its angle in radians.
    #[inline]
    pub fn turn_about(pivot: impl IntoVector<f32, D>, turn: impl IntoVector<f32, 3>) -> Self {
        Self { pivot: pivot.into_vector(), shift: SVector::zeros(), turn: turn.into_vector() }
    }

    /// The same turn, while the pivot moves by `shift`.
    #[inline]
    #[must_use]
    pub fn with_shift(self, shift: impl IntoVector<f32, D>) -> Self {
        Self { shift: shift.into_vector(), ..self }
    }

    /// The motion from one pose to another: the origin goes straight, and the shape turns about it the shorter way.
    #[inline]
    pub fn between(from: &ShapePose<D>, to: &ShapePose<D>) -> Self {
        let mut turn = Vector3::zeros();
        if from.rotation.coords != to.rotation.coords {
            let change = to.exact_rotation() * from.exact_rotation().conjugate();
            let sine = change.imag().norm();
            if sine != 0.0 {
                let angle = 2.0 * atan2(sine, change.w.abs());
                turn = convert(change.imag() * (angle / sine).copysign(change.w));
            }
        }
        Self { pivot: from.position, shift: to.position - from.position, turn }
    }

    /// Where what starts the tick at `point` is after `fraction` of it.
    pub fn apply(&self, point: impl IntoVector<f32, D>, fraction: f32) -> SVector<f32, D> {
        convert(self.carry(convert(point.into_vector()), [0.0, fraction.into()]))
    }

    /// Checks that its numbers are in range.
    ///
    /// # Errors
    ///
    /// The first that is not.
    #[inline]
    pub fn validate(&self) -> Result<(), InvalidValue> {
        coordinates("pivot", &self.pivot)?;
        coordinates("motion", &self.shift)?;
        let limit = f64::from(Self::MAX_TURN);
        for angle in self.turn.data.0[0] {
            check::within("turn", angle, -limit..=limit)?;
        }
        in_plane::<D>("turn", self.turn)
    }
}

/// For the other layers; not public API. A *moment* is a time in ticks from the start of this one.
#[doc(hidden)]
impl<const D: usize> RigidMotion<D> {
    #[inline]
    pub fn turns(&self) -> bool {
        self.turn != Vector3::zeros()
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        !self.turns() && self.shift == SVector::<f32, D>::zeros()
    }

    /// Where what is at `point` at one moment is at another.
    #[inline]
    pub fn carry(&self, point: Exact<D>, [from, to]: [f64; 2]) -> Exact<D> {
        if !self.turns() || from == to {
            return point + convert::<f32, f64, D>(self.shift) * (to - from);
        }
        let frame = Frame::turned(&self.rotation(to - from), self.pivot_at(to));
        frame.origin + frame.turn(&(point - self.pivot_at(from)))
    }

    /// Where `direction` points after `ticks`.
    #[inline]
    pub fn swing(&self, direction: Exact<D>, ticks: f64) -> Exact<D> {
        if self.turns() { self.placement(ticks).frame.turn(&direction) } else { direction }
    }

    /// Where it has taken the world's frame after `ticks`.
    #[inline]
    pub(crate) fn placement(&self, ticks: f64) -> Placement<D> {
        let mut frame = Frame::turned(&self.rotation(ticks), self.pivot_at(ticks));
        frame.origin -= frame.turn(&self.pivot_at(0.0));
        Placement { frame, scale: 1.0, is_identity: false }
    }

    /// The velocity of what is at `point` at `moment`, in metres a tick.
    #[inline]
    pub fn velocity(&self, point: Exact<D>, moment: f64) -> Exact<D> {
        convert(self.shift) + self.spin(point - self.pivot_at(moment))
    }

    /// Its acceleration, in metres a tick a tick.
    #[inline]
    pub fn acceleration(&self, point: Exact<D>, moment: f64) -> Exact<D> {
        self.spin(self.spin(point - self.pivot_at(moment)))
    }

    /// A box round everywhere that `bounds`, as the tick starts, go between two moments; whatever the rounding.
    #[inline(always)]
    pub fn swept(&self, bounds: &Aabb<f32, D>, moments: [f32; 2]) -> Aabb<f32, D> {
        let motion = RigidMotions::<One<f32>, D> {
            pivot: Vector::splat(&self.pivot),
            shift: Vector::splat(&self.shift),
            turn: Vector::splat(&self.turn),
        };
        let [min, max] =
            motion.swept([Vector::splat(&bounds.min), Vector::splat(&bounds.max)], moments);
        Aabb::new(min.get(), max.get())
    }

    /// As [`swept`](Self::swept) for the whole tick, and closer, given the boxes round something at both its ends.
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    pub(crate) fn swept_between(&self, first: &Aabb<f32, D>, last: &Aabb<f32, D>) -> Aabb<f32, D> {
        use springald_math::internal::magnitude;

        let radius = (first.min - self.pivot).abs().sup(&(first.max - self.pivot).abs()).norm();
        let ends = first.union(last);
        // Covers the chords that casts go by, and a motion that misses its last pose by rounding.
        let arm = if self.turns() { radius } else { 0.0 };
        let slack = 2.0 * TOLERANCE as f32 + 16.0 * f32::EPSILON * (arm + magnitude(&ends));
        let bow = 0.125 * self.turn.norm_squared() * radius;
        let around = Aabb::from_corners(self.pivot, self.pivot + self.shift).grow([radius; D]);
        let bowed = ends.grow([bow; D]);
        let near = Aabb::new(bowed.min.sup(&around.min), bowed.max.inf(&around.max));
        near.union(&ends).grow([slack; D])
    }

    #[inline]
    pub(crate) fn pivot_at(&self, moment: f64) -> Exact<D> {
        convert::<f32, f64, D>(self.pivot) + convert::<f32, f64, D>(self.shift) * moment
    }

    /// How fast the end of `arm` goes round its start.
    #[inline]
    pub fn spin(&self, arm: Exact<D>) -> Exact<D> {
        flattened(convert::<f32, f64, 3>(self.turn).cross(&lifted(arm)))
    }

    /// The turn that it makes in `ticks`.
    #[inline]
    pub(crate) fn rotation(&self, ticks: f64) -> Quaternion<f64> {
        let turn = convert::<f32, f64, 3>(self.turn) * ticks;
        let angle = turn.norm();
        if angle == 0.0 {
            return Quaternion::identity();
        }
        let (sin, cos) = sin_cos(0.5 * angle);
        Quaternion::from_parts(cos, turn * (sin / angle))
    }
}

/// A [`RigidMotion`] in each lane.
#[derive(Clone, Copy, Debug)]
pub struct RigidMotions<L, const D: usize> {
    /// As [`RigidMotion::pivot`].
    pub pivot: Vector<L, D>,
    /// As [`RigidMotion::shift`].
    pub shift: Vector<L, D>,
    /// As [`RigidMotion::turn`].
    pub turn: Vector<L, 3>,
}

impl<L: Lanes<Scalar = f32>, const D: usize> RigidMotions<L, D> {
    /// [`RigidMotion::swept`], for boxes given by their least and greatest corners.
    #[inline(always)]
    pub fn swept(
        &self,
        [mut min, mut max]: [Vector<L, D>; 2],
        [from, to]: [f32; 2],
    ) -> [Vector<L, D>; 2] {
        let Self { pivot, shift, turn } = *self;
        let zero = L::splat(0.0);
        let turn = turn.abs();
        let turns = zero.lt(turn.0[0] + turn.0[1] + turn.0[2]);
        let mut size = zero;
        if turns.bits() != 0 {
            let arm = (min - pivot).abs().max((max - pivot).abs());
            let radius = arm.length();
            let turn = turn * L::splat(to);
            let bend = L::splat(0.5) * turn.length() * radius;
            let arm = [arm.0[0], arm.0[1], if D == 3 { arm.0[D - 1] } else { zero }];
            // Along each axis a point goes no further than it sets out to, and then its acceleration adds.
            let mut reach = Vector::zero();
            for axis in 0..D {
                let [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
                let across = (turn.0[next] * turn.0[next] + turn.0[last] * turn.0[last]).sqrt();
                reach.0[axis] = turn.0[next] * arm[last] + turn.0[last] * arm[next] + bend * across;
                size = size.max(pivot.0[axis].abs());
            }
            let ball = Vector([radius; D]);
            min = Vector::select(turns, (min - reach).max(pivot - ball), min);
            max = Vector::select(turns, (max + reach).min(pivot + ball), max);
            size = L::select(turns, L::splat(2.0) * (size + radius + radius), zero);
        }
        let [first, last] = [shift * L::splat(from), shift * L::splat(to)];
        let sizes = min.abs().max(max.abs()) + first.abs().max(last.abs()) + Vector([size; D]);
        let rounding = sizes * L::splat(2.0 * f32::EPSILON);
        [min + first.min(last) - rounding, max + first.max(last) + rounding]
    }
}

impl RigidMotion<2> {
    /// An anticlockwise turn about `pivot`, by `angle` radians.
    #[inline]
    pub fn turn_by_angle(pivot: impl IntoVector<f32, 2>, angle: f32) -> Self {
        Self::turn_about(pivot, [0.0, 0.0, angle])
    }
}

/// In 2D, requires `axis` to lie along Z.
#[inline]
pub(super) fn in_plane<const D: usize>(
    name: &'static str,
    axis: Vector3<f32>,
) -> Result<(), InvalidValue> {
    match [axis.x, axis.y].into_iter().find(|&tilt| D == 2 && tilt != 0.0) {
        Some(tilt) => Err(InvalidValue::new(name, tilt.into(), Expected::Other("about Z in 2D"))),
        None => Ok(()),
    }
}

impl<const D: usize> Digest for RigidMotion<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.pivot).add(&self.shift).add(&self.turn);
    }
}
