//! The description of one joint.

use crate::world::{ShapePose, coordinates};
use core::ops::RangeInclusive;
use springald_math::internal::{check, direction};
use springald_math::{Checksum, Digest, Expected, IntoVector, InvalidValue, Vector3};

/// In bytes.
const MAX_NAME: usize = 1024;

/// Of a bone, in its joint's own units.
const SIZE: RangeInclusive<f64> = 1e-7..=1e7;

/// One node of a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigJoint {
    /// Of up to 1,024 bytes. It need not be unique.
    pub name: String,
    /// The joint that it hangs from, which may come later in the list.
    pub parent: Option<usize>,
    /// Its bind pose relative to its parent, as a glTF node has it. With no parent, it is relative to the model.
    pub bind: ShapePose<3>,
    /// Without one, it is neither hit nor simulated, and goes with the nearest bone above it.
    pub bone: Option<RigBone>,
}

springald_math::versioned!(RigJoint { name, parent, bind, bone }, Self::validate);

impl RigJoint {
    /// A joint with no bone.
    pub fn new(name: impl Into<String>, parent: Option<usize>, bind: ShapePose<3>) -> Self {
        Self { name: name.into(), parent, bind, bone: None }
    }

    /// Sets [`bone`](Self::bone).
    #[must_use]
    pub fn with_bone(self, bone: RigBone) -> Self {
        Self { bone: Some(bone), ..self }
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        check::count("the name's length", self.name.len(), 0..=MAX_NAME)?;
        self.bind.validate()?;
        self.bone.as_ref().map_or(Ok(()), RigBone::validate)
    }
}

impl Digest for RigJoint {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.name).add(&self.parent).add(&self.bind).add(&self.bone);
    }
}

/// A capsule that goes with a joint. All of it is in that joint's own frame and units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("PhysicalBone", "BodySetup"))]
pub struct RigBone {
    /// The ends of its axis, which may have no length.
    pub ends: [Vector3<f32>; 2],
    /// Its radius.
    pub radius: f32,
    /// In kilograms a cubic metre, at its size in the world: from 1 to 100,000, and water's 1,000 by default.
    pub density: f32,
    /// How far it may turn against the bone above it; by default as far as any joint can.
    pub limits: BoneLimits,
}

springald_math::versioned!(RigBone { ends, radius, density, limits }, Self::validate);

impl RigBone {
    /// Everything within `radius` of the segment from `start` to `end`.
    pub fn capsule(
        start: impl IntoVector<f32, 3>,
        end: impl IntoVector<f32, 3>,
        radius: f32,
    ) -> Self {
        let ends = [start.into_vector(), end.into_vector()];
        Self { ends, radius, density: 1000.0, limits: BoneLimits::default() }
    }

    /// Sets [`density`](Self::density).
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub fn with_limits(self, limits: BoneLimits) -> Self {
        Self { limits, ..self }
    }

    /// The capsule's volume. Times [`density`](Self::density) and its pose's scale cubed, it is the bone's mass.
    pub fn volume(&self) -> f32 {
        let length = (self.ends[1] - self.ends[0]).norm() + 4.0 / 3.0 * self.radius;
        core::f32::consts::PI * self.radius * self.radius * length
    }

    /// Unit vectors: the way that it points, the way that it does at rest, and across that its axis of bending.
    /// Not public API.
    #[doc(hidden)]
    pub fn directions(&self) -> Result<[Vector3<f32>; 3], InvalidValue> {
        let BoneLimits { axis, along, rest, .. } = self.limits;
        let [start, end] = self.ends;
        let given = |name, vector: Option<Vector3<f32>>| {
            vector.map(|vector| check::direction(name, vector)).transpose()
        };
        let along = given("along", along)?
            .or(direction(start + end))
            .or(direction(end - start))
            .unwrap_or(Vector3::y());
        let rest = given("rest", rest)?.unwrap_or(along);
        let axis = given("axis", axis)?.unwrap_or(Vector3::ith(rest.iamin(), 1.0));
        let across = (axis - rest * axis.dot(&rest)).try_normalize(0.01);
        let parallel = InvalidValue::new("axis", 0.0, Expected::Other("across the bone"));
        Ok([along, rest, across.ok_or(parallel)?])
    }

    fn validate(&self) -> Result<(), InvalidValue> {
        self.ends.iter().try_for_each(|end| coordinates("a bone's end", end))?;
        check::within("radius", self.radius, SIZE)?;
        check::within("density", self.density, 1.0..=1e5)?;
        self.limits.validate()?;
        self.directions().map(drop)
    }
}

impl Digest for RigBone {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(self.ends, self.radius, self.density, self.limits));
    }
}

/// Three ranges of right-handed angles, in radians, each within ±[`MAX_ANGLE`](Self::MAX_ANGLE). Directions are in the
/// joint's own frame as it is bound, at any length.
///
/// A bone swings the shortest way from the middle of its bend, and then twists about itself. Its bend and its sideways
/// angle are each twice the arctangent of one part of that swing's quaternion over its `w`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("SwingTwist", "ConeTwist", "CharacterJoint"))]
pub struct BoneLimits {
    /// What it bends about. With `None`, any line across the bone.
    pub axis: Option<Vector3<f32>>,
    /// The way that the bone points. With `None`, from the joint to the middle of its capsule.
    pub along: Option<Vector3<f32>>,
    /// The way that it would point with all its angles at zero. With `None`, as it is bound.
    pub rest: Option<Vector3<f32>>,
    /// The least and greatest angle about `axis`.
    pub bend: [f32; 2],
    /// The same about `axis × rest`.
    pub sideways: [f32; 2],
    /// The same about the bone itself.
    pub twist: [f32; 2],
}

springald_math::versioned!(BoneLimits { axis, along, rest, bend, sideways, twist }, Self::validate);

impl Default for BoneLimits {
    /// As free as a joint can be.
    fn default() -> Self {
        Self::swing(Self::MAX_ANGLE).with_twist(-Self::MAX_ANGLE..=Self::MAX_ANGLE)
    }
}

impl BoneLimits {
    /// 160°. At half a turn, a swing has no shortest way.
    pub const MAX_ANGLE: f32 = 160_f32.to_radians();

    /// It bends about `axis`, and no other way.
    pub fn hinge(axis: impl IntoVector<f32, 3>, bend: RangeInclusive<f32>) -> Self {
        Self { axis: Some(axis.into_vector()), bend: bend.into_inner().into(), ..Self::swing(0.0) }
    }

    /// It bends by `angle` forward, back and to each side, and does not twist.
    pub fn swing(angle: f32) -> Self {
        let range = [-angle, angle];
        Self { axis: None, along: None, rest: None, bend: range, sideways: range, twist: [0.0; 2] }
    }

    /// Sets [`sideways`](Self::sideways).
    #[must_use]
    pub fn with_sideways(self, range: RangeInclusive<f32>) -> Self {
        Self { sideways: range.into_inner().into(), ..self }
    }

    /// Sets [`twist`](Self::twist).
    #[must_use]
    pub fn with_twist(self, range: RangeInclusive<f32>) -> Self {
        Self { twist: range.into_inner().into(), ..self }
    }

    /// Sets [`along`](Self::along).
    #[must_use]
    pub fn with_along(self, along: impl IntoVector<f32, 3>) -> Self {
        Self { along: Some(along.into_vector()), ..self }
    }

    /// Sets [`rest`](Self::rest).
    #[must_use]
    pub fn with_rest(self, rest: impl IntoVector<f32, 3>) -> Self {
        Self { rest: Some(rest.into_vector()), ..self }
    }

    fn validate(&self) -> Result<(), InvalidValue> {
        let most = f64::from(Self::MAX_ANGLE);
        for (name, [min, max]) in
            [("bend", self.bend), ("sideways", self.sideways), ("twist", self.twist)]
        {
            check::within(name, min, -most..=most)?;
            check::within(name, max, min.into()..=most)?;
        }
        Ok(())
    }
}

impl Digest for BoneLimits {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.axis, self.along, self.rest]).add(&[self.bend, self.sideways, self.twist]);
    }
}
