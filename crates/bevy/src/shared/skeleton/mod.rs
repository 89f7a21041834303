//! Rigs on the joints of a skinned model.

#[cfg(feature = "meshes")]
mod humanoid;

#[cfg(feature = "meshes")]
pub use humanoid::Humanoid;
#[cfg(feature = "meshes")]
pub(super) use humanoid::fit_humanoids;

use super::engine::*;
use super::reflect::Opaque;
use super::{Hitbox, HitboxOwner};
use bevy::prelude::*;
use springald::math::InvalidValue;
use springald::math::internal::check;
use springald::physics::rig::Rig;

/// A [`Rig`], and the entity of each of its joints. Put it on the model's root, above them.
///
/// In the next tick, each joint that has a bone and no [`Hitbox`] gets one, whose tag is the joint's index. So a hit's `entity` is
/// this one, and its `shape` is the joint.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, no_auto_register)]
#[require(HitboxOwner, Transform)]
pub struct Skeleton {
    rig: Opaque<Rig>,
    #[entities]
    joints: Vec<Entity>,
}

impl Skeleton {
    /// `joints` has the entity of each of the rig's, in its order.
    ///
    /// # Errors
    ///
    /// Another number of them.
    pub fn new(rig: Rig, joints: Vec<Entity>) -> Result<Self, InvalidValue> {
        check::count("joints", joints.len(), rig.joints().len()..=rig.joints().len())?;
        Ok(Self { rig: Opaque(rig), joints })
    }

    /// Its rig, which finds a joint's index by its name.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The entity of each joint.
    pub fn joints(&self) -> &[Entity] {
        &self.joints
    }
}

pub(super) fn add_hitboxes(skeletons: Query<&Skeleton, Changed<Skeleton>>, mut commands: Commands) {
    for skeleton in &skeletons {
        for ((joint, &entity), tag) in skeleton.rig.joints().iter().zip(&skeleton.joints).zip(0..) {
            if let (Some(bone), Ok(mut entity)) = (&joint.bone, commands.get_entity(entity)) {
                entity.try_insert_if_new(
                    Hitbox::capsule(bone.ends[0], bone.ends[1], bone.radius).with_tag(tag),
                );
            }
        }
    }
}
