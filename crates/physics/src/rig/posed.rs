//! A rig's bones in the world.

use super::{Rig, RigError};
use crate::world::{RigidMotion, ShapePose};
use springald_math::{UnitQuaternion, Vector3};

/// A bone as it stands when a tick starts, and how it moves in that tick. It makes a hitbox or a pusher.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PosedBone {
    /// The joint that it belongs to.
    pub joint: usize,
    /// The ends of its capsule's axis, in the world.
    pub ends: [Vector3<f32>; 2],
    /// Its radius in the world.
    pub radius: f32,
    /// Its joint's rotation.
    pub rotation: UnitQuaternion<f32>,
    /// A shift of its middle, and a turn about that.
    pub motion: RigidMotion<3>,
}

impl PosedBone {
    /// Not public API.
    #[doc(hidden)]
    pub fn new(
        joint: usize,
        (ends, radius): ([Vector3<f32>; 2], f32),
        rotation: UnitQuaternion<f32>,
        motion: RigidMotion<3>,
    ) -> Self {
        Self { joint, ends, radius, rotation, motion }
    }
}

impl Rig {
    /// Each bone, parents first, in a tick that takes the character from one pose to the next.
    ///
    /// # Errors
    ///
    /// A pose of the wrong length, or with a number out of range.
    pub fn bones<'a>(
        &'a self,
        from: &'a [ShapePose<3>],
        to: &'a [ShapePose<3>],
    ) -> Result<impl Iterator<Item = PosedBone> + Clone + 'a, RigError> {
        self.validate(from)?;
        self.validate(to)?;
        Ok(self.order().iter().filter_map(|&joint| {
            let bone = self.joints()[joint].bone.as_ref()?;
            let middle = ShapePose::at((bone.ends[0] + bone.ends[1]) * 0.5);
            let [from, to] = [from[joint], to[joint]].map(|pose| pose.compose(&middle));
            let half_axis = from.rotation * ((bone.ends[1] - bone.ends[0]) * (0.5 * from.scale));
            let ends = [from.position - half_axis, from.position + half_axis];
            let motion = RigidMotion::between(&from, &to);
            Some(PosedBone::new(joint, (ends, bone.radius * from.scale), from.rotation, motion))
        }))
    }
}
