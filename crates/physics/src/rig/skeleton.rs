//! A whole skeleton, and the frames that its poses come in.

use super::{RigError, RigJoint};
use crate::world::ShapePose;
use springald_math::internal::check;
use springald_math::{Checksum, Digest};
use std::sync::Arc;

/// A skeleton with its bones. It never changes, and its clones share it.
#[derive(Clone, Debug)]
#[doc(alias("Skeleton", "Armature", "PhysicsAsset", "Avatar"))]
pub struct Rig(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    tree: Tree,
    checksum: u64,
}

/// Joints whose parents are known to lead to a root.
#[derive(Debug)]
pub(super) struct Tree {
    pub joints: Vec<RigJoint>,
    /// The joints, each after its parent.
    pub order: Vec<usize>,
    /// The bind pose, in the model's frame.
    pub bind: Vec<ShapePose<3>>,
}

impl Tree {
    pub(super) fn new(joints: impl IntoIterator<Item = RigJoint>) -> Result<Self, RigError> {
        let joints: Vec<_> = joints.into_iter().take(Rig::MAX_JOINTS + 1).collect();
        let count = check::count("joints", joints.len(), 1..=Rig::MAX_JOINTS)?;
        let mut depths = Vec::with_capacity(count);
        for (index, joint) in joints.iter().enumerate() {
            joint.validate().map_err(|cause| RigError::BadJoint { joint: index, cause })?;
            let parents = core::iter::successors(Some(joint), |it| joints.get(it.parent?));
            let depth = parents.take(count).position(|above| above.parent.is_none());
            depths.push(depth.ok_or(RigError::NoRoot(index))?);
        }
        let mut order: Vec<_> = (0..count).collect();
        order.sort_by_key(|&joint| depths[joint]);
        let mut tree = Self { joints, order, bind: Vec::new() };
        let mut bind: Vec<_> = tree.joints.iter().map(|joint| joint.bind).collect();
        tree.compose(&ShapePose::default(), &mut bind);
        tree.validate(&bind)?;
        tree.bind = bind;
        Ok(tree)
    }

    /// The joints above one, the nearest first.
    pub(super) fn above(&self, joint: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(self.joints[joint].parent, |&it| self.joints[it].parent)
    }

    fn compose(&self, model: &ShapePose<3>, pose: &mut [ShapePose<3>]) {
        for &joint in &self.order {
            let parent = self.joints[joint].parent.map_or(*model, |parent| pose[parent]);
            pose[joint] = parent.compose(&pose[joint]);
        }
    }

    fn validate(&self, pose: &[ShapePose<3>]) -> Result<(), RigError> {
        if pose.len() != self.joints.len() {
            return Err(RigError::WrongLength { expected: self.joints.len(), found: pose.len() });
        }
        pose.iter().enumerate().try_for_each(|(joint, pose)| {
            pose.validate().map_err(|cause| RigError::BadJoint { joint, cause })
        })
    }
}

impl Rig {
    /// The most joints in a rig.
    pub const MAX_JOINTS: usize = 2048;

    /// The most of those that may have a bone.
    pub const MAX_BONES: usize = 64;

    /// A rig with the bones that `joints` have: at least one, and all hanging from one of them.
    ///
    /// # Errors
    ///
    /// A number out of range, or joints or bones that make no tree.
    pub fn new(joints: impl IntoIterator<Item = RigJoint>) -> Result<Self, RigError> {
        let tree = Tree::new(joints)?;
        let has_bone = |joint: &usize| tree.joints[*joint].bone.is_some();
        let bones = tree.order.iter().copied().filter(has_bone);
        check::count("bones", bones.clone().count(), 1..=Self::MAX_BONES)?;
        let roots: Vec<_> = bones.filter(|&it| !tree.above(it).any(|up| has_bone(&up))).collect();
        if let [first, second, ..] = roots[..] {
            return Err(RigError::TwoRoots([first, second]));
        }
        Ok(Self(Arc::new(Inner { checksum: tree.joints.checksum(), tree })))
    }

    /// The joints, in the order given. To change a rig, make another from a copy of these.
    pub fn joints(&self) -> &[RigJoint] {
        &self.0.tree.joints
    }

    /// The first joint of exactly this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.joints().iter().position(|joint| joint.name == name)
    }

    /// The bind pose, for a model that stands at the world's origin. A vertex that is bound to `joint` is at
    /// `pose[joint].to_world(bind_pose[joint].to_local(vertex))`.
    pub fn bind_pose(&self) -> &[ShapePose<3>] {
        &self.0.tree.bind
    }

    /// Turns transforms that are each relative to their joint's parent, as an animation gives them, into a pose in
    /// the world. The model stands at `model`.
    ///
    /// # Errors
    ///
    /// The wrong number of transforms, or one out of range.
    pub fn to_world(
        &self,
        model: &ShapePose<3>,
        pose: &mut [ShapePose<3>],
    ) -> Result<(), RigError> {
        model.validate()?;
        self.validate(pose)?;
        self.0.tree.compose(model, pose);
        Ok(())
    }

    /// The inverse of [`to_world`](Self::to_world), for writing a ragdoll back to a game's own nodes.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn to_local(
        &self,
        model: &ShapePose<3>,
        pose: &mut [ShapePose<3>],
    ) -> Result<(), RigError> {
        model.validate()?;
        self.validate(pose)?;
        for &joint in self.order().iter().rev() {
            let parent = self.joints()[joint].parent.map_or(*model, |parent| pose[parent]);
            pose[joint] = parent.relative(&pose[joint]);
        }
        Ok(())
    }

    /// The joints, each after its parent. Not public API.
    #[doc(hidden)]
    pub fn order(&self) -> &[usize] {
        &self.0.tree.order
    }

    /// Checks that `pose` has a valid transform for each joint. Not public API.
    #[doc(hidden)]
    pub fn validate(&self, pose: &[ShapePose<3>]) -> Result<(), RigError> {
        self.0.tree.validate(pose)
    }
}

impl PartialEq for Rig {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.0.checksum == other.0.checksum && self.joints() == other.joints()
    }
}

impl Digest for Rig {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0.checksum);
    }
}

#[cfg(feature = "serde")]
mod saved {
    use super::{Rig, RigJoint};
    use springald_math::internal::Bounded;

    struct Saved<Joints> {
        joints: Joints,
    }

    springald_math::versioned!(Saved<Joints> as "Rig" { joints });

    impl serde::Serialize for Rig {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Saved { joints: self.joints() }.serialize(serializer)
        }
    }

    impl<'de> serde::Deserialize<'de> for Rig {
        fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let saved = Saved::<Bounded<RigJoint, { Rig::MAX_JOINTS }>>::deserialize(deserializer)?;
            Self::new(saved.joints.0).map_err(serde::de::Error::custom)
        }
    }
}
