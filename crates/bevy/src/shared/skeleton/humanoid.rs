//! Fitting the humanoid preset to a skin.

use super::super::LevelError;
use super::super::engine::*;
use super::super::lineage::{MAX_ANCESTORS, affine, subtree};
use super::Skeleton;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use springald::physics::rig::{Rig, RigError, RigJoint};
use springald::physics::world::internal::Affine;

/// Gives a model a [`Skeleton`] that is [fitted to its joints' names](Rig::humanoid), once a skinned mesh has been spawned
/// beneath it. Of several skins, the one with most joints is taken. If none fits, this is removed, with a [`LevelError`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, no_auto_register)]
pub struct Humanoid;

type Joints<'w, 's> =
    Query<'w, 's, (Option<&'static Name>, Option<&'static ChildOf>), Allow<Disabled>>;

pub(in super::super) fn fit_humanoids(
    models: Query<Entity, (With<Humanoid>, Without<Skeleton>)>,
    (children, joints): (Query<&Children, Allow<Disabled>>, Joints),
    (skins, binds): (Query<&SkinnedMesh>, Option<Res<Assets<SkinnedMeshInverseBindposes>>>),
    mut errors: MessageWriter<LevelError>,
    mut commands: Commands,
) {
    let Some(binds) = binds else { return };
    for entity in &models {
        let beneath = subtree(entity, &children, |_| false);
        let Some(skin) = beneath
            .iter()
            .filter_map(|(own, _)| skins.get(*own).ok())
            .max_by_key(|skin| skin.joints.len())
        else {
            continue;
        };
        let Some(binds) = binds.get(&skin.inverse_bindposes) else { continue };
        let own = &skin.joints[..skin.joints.len().min(binds.len())];
        match fit(own, binds, &joints) {
            Ok(rig) => drop(
                commands
                    .entity(entity)
                    .insert(Skeleton { rig: super::Opaque(rig), joints: own.into() }),
            ),
            Err(error) => {
                LevelError::Rig { entity, error }.report(&mut errors);
                commands.entity(entity).remove::<Humanoid>();
            }
        }
    }
}

/// The bind pose is the skin's, since the joints may be animated already.
fn fit(entities: &[Entity], inverse_binds: &[Mat4], joints: &Joints) -> Result<Rig, RigError> {
    let inverse_bind = |joint: usize| affine(&inverse_binds[joint]);
    Rig::humanoid(entities.iter().enumerate().map(|(joint, &entity)| {
        let above = |entity: &Entity| Some(joints.get(*entity).ok()?.1?.parent());
        let mut ancestors = core::iter::successors(above(&entity), above).take(MAX_ANCESTORS);
        let parent =
            ancestors.find_map(|ancestor| entities.iter().position(|&own| own == ancestor));
        let bind = inverse_bind(joint).inverse().unwrap_or(Affine::IDENTITY);
        let local = parent.map_or(bind, |parent| inverse_bind(parent).after(&bind));
        let name = joints.get(entity).ok().and_then(|(name, _)| name).map_or("", Name::as_str);
        RigJoint::new(name, parent, local.split().0)
    }))
}
