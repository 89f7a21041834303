//! Reading one ragdoll.

use super::{RagdollId, Ragdolls};
use crate::joints::basis;
use core::ops::Range;
use springald_math::nalgebra::{Matrix3, Matrix4, Rotation3};
use springald_math::{IntoVector, UnitQuaternion, Vector3, rotation_between};

/// Carries a bone from the skeleton's rest pose to where it now is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoneTransform {
    /// Where the bone starts: its parent particle, or the root itself.
    pub position: Vector3<f32>,
    /// The turn from the rest pose, in world space.
    pub rotation: UnitQuaternion<f32>,
    /// The ragdoll's size over the skeleton's.
    pub scale: f32,
    /// Where the bone starts in the rest pose.
    pub rest_position: Vector3<f32>,
}

impl BoneTransform {
    /// Where a vertex, modelled round the rest pose and bound to this bone, now is.
    pub fn skin(&self, vertex: impl IntoVector<f32, 3>) -> Vector3<f32> {
        self.position + self.rotation * ((vertex.into_vector() - self.rest_position) * self.scale)
    }

    /// [`skin`](Self::skin) as a matrix, for a shader.
    pub fn to_matrix(&self) -> Matrix4<f32> {
        self.rotation
            .to_homogeneous()
            .append_scaling(self.scale)
            .append_translation(&self.skin([0.0; 3]))
    }
}

/// One of a set of [`Ragdolls`].
#[derive(Clone, Copy, Debug)]
pub struct Ragdoll<'a> {
    pub(super) set: &'a Ragdolls,
    pub(super) slot: usize,
}

impl<'a> Ragdoll<'a> {
    fn span(&self) -> Range<usize> {
        self.set.state.span(self.slot)
    }

    /// Its name in the set.
    pub fn id(&self) -> RagdollId {
        self.set.state.id(self.slot)
    }

    /// Its particles' centres, in the skeleton's order.
    pub fn positions(&self) -> &'a [Vector3<f32>] {
        &self.set.state.particles.positions[self.span()]
    }

    /// Its particles' velocities.
    pub fn velocities(&self) -> &'a [Vector3<f32>] {
        &self.set.state.particles.velocities[self.span()]
    }

    /// Its size over the skeleton's. Radii are scaled by this, and masses by its cube.
    pub fn scale(&self) -> f32 {
        self.set.state.figures[self.slot].scale
    }

    /// Whether it has come to rest, and so costs next to nothing.
    pub fn is_asleep(&self) -> bool {
        self.set.state.figures[self.slot].stillness.is_none()
    }

    /// Replaces `transforms` with one for each entry of the skeleton; the root's is the torso's.
    ///
    /// Particles have no twist of their own, so a bone turns about its hinge or else takes the shortest turn from its parent.
    pub fn bone_transforms(&self, transforms: &mut Vec<BoneTransform>) {
        let skeleton = self.set.skeleton();
        let first = self.span().start;
        let line = |[a, b]: [usize; 2]| self.set.state.particles.line(first + a, first + b);
        let turn = |then: Option<Matrix3<f32>>, now: Option<Matrix3<f32>>| {
            let turn = Rotation3::from_matrix_unchecked(now? * then?.transpose());
            Some(UnitQuaternion::from_rotation_matrix(&turn))
        };
        let now = basis(line(skeleton.torso().up), line(skeleton.torso().side));
        let torso = turn(Some(skeleton.basis), now).unwrap_or_default();
        transforms.clear();
        for index in 0..skeleton.bones().len() {
            let parent = skeleton.parent(index);
            let carried = skeleton.carrier(index).map_or(torso, |bone| transforms[bone].rotation);
            let rest = skeleton.rest(index);
            let bone = line([parent, index]);
            let hinged = skeleton
                .hinge(index)
                .and_then(|axis| turn(basis(rest, axis), basis(bone, carried * axis)));
            transforms.push(BoneTransform {
                position: self.positions()[parent],
                rotation: hinged
                    .unwrap_or_else(|| rotation_between(carried * rest, bone) * carried),
                scale: self.scale(),
                rest_position: skeleton.bones()[parent].position,
            });
        }
    }
}
