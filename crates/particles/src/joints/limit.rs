//! Limits on the direction of a bone, as the user states them.

use crate::{ParticleError, range};
use core::f64::consts::PI;
use core::ops::RangeInclusive;
use springald_math::internal::check;
use springald_math::{Checksum, Digest, IntoVector, Vector3};

/// How far a hinge bends out of its plane unless told otherwise: 10°.
const DEFAULT_SIDEWAYS: f32 = 10.0_f32.to_radians();

/// A frame that turns with a body, built from two lines between its particles.
///
/// The first line is one axis. The second, which must not be parallel to it, fixes the twist about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoneFrame {
    pub(crate) up: [usize; 2],
    pub(crate) side: [usize; 2],
}

springald_math::versioned!(BoneFrame { up, side }, |saved: &Self| {
    saved.validate(range::MAX_PARTICLES)
});

impl BoneFrame {
    /// For a torso: `up` from the hip to the chest, and `side` from one shoulder to the other.
    pub const fn new(up: [usize; 2], side: [usize; 2]) -> Self {
        Self { up, side }
    }

    pub(crate) fn validate(&self, particles: usize) -> Result<(), ParticleError> {
        let mut ends = self.up.iter().chain(&self.side);
        ends.try_for_each(|&index| range::particle(index, particles).map(drop))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Shape {
    Swing { angle: f32 },
    Hinge { axis: Vector3<f32>, min: f32, max: f32 },
}

/// Where a bone may point, measured from its rest direction. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub(crate) shape: Shape,
    pub(crate) sideways: f32,
    pub(crate) frame: Option<BoneFrame>,
}

springald_math::versioned!(Limit { shape, sideways, frame }, |saved: &Self| {
    saved.validate(range::MAX_PARTICLES)
});

impl Limit {
    /// Within a cone: at most `angle`, up to π, from rest.
    #[doc(alias("SwingLimit", "ConeLimit", "ConeTwistJoint"))]
    pub const fn swing(angle: f32) -> Self {
        Self { shape: Shape::Swing { angle }, sideways: 0.0, frame: None }
    }

    /// Turned right-handedly about `axis` by one of `angles`, which lie between −π and π, and up to 10° out of that plane.
    #[doc(alias("HingeLimit", "HingeJoint", "RevoluteJoint"))]
    pub fn hinge(axis: impl IntoVector<f32, 3>, angles: RangeInclusive<f32>) -> Self {
        let axis = axis.into_vector();
        let (min, max) = angles.into_inner();
        Self { shape: Shape::Hinge { axis, min, max }, sideways: DEFAULT_SIDEWAYS, frame: None }
    }

    /// How far a hinge's bone may lean towards or away from the axis, compared with rest. A cone ignores it.
    #[must_use]
    pub const fn with_sideways(self, angle: f32) -> Self {
        Self { sideways: angle, ..self }
    }

    /// Makes the rest direction and the axis turn with `frame`.
    ///
    /// Without one they are fixed in the world or, in a [`Skeleton`](crate::ragdoll::Skeleton), turn with the parent bone.
    #[must_use]
    pub const fn with_frame(self, frame: BoneFrame) -> Self {
        Self { frame: Some(frame), ..self }
    }

    pub(crate) fn validate(&self, particles: usize) -> Result<(), ParticleError> {
        check::within("sideways", self.sideways, 0.0..=PI)?;
        match self.shape {
            Shape::Swing { angle } => check::within("angle", angle, 0.0..=PI)?,
            Shape::Hinge { axis, min, max } => {
                check::direction("axis", axis)?;
                check::within("the hinge's least angle", min, -PI..=PI)?;
                check::within("the hinge's greatest angle", max, min.into()..=PI)?
            }
        };
        self.frame.map_or(Ok(()), |frame| frame.validate(particles))
    }
}

impl Digest for BoneFrame {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.up).add(&self.side);
    }
}

impl Digest for Limit {
    fn digest(&self, sum: &mut Checksum) {
        match self.shape {
            Shape::Swing { angle } => sum.add(&(0_u8, angle)),
            Shape::Hinge { axis, min, max } => sum.add(&(1_u8, axis, min, max)),
        };
        sum.add(&self.sideways).add(&self.frame);
    }
}
