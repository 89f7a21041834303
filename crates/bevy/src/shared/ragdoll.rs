//! Skeletons that fall.

use super::engine::*;
use super::lineage::{Ancestry, parent_to_world, to_world};
use super::{EntityWorld, Hitbox, Job, LevelEntities, LevelError, Skeleton};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use springald::particles::ParticleError;
use springald::particles::answers::RagdollId;
use springald::particles::rigged::{RiggedOptions, RiggedRagdolls};
use springald::physics::world::ShapePose;
use springald::physics::world::internal::Affine;

/// Makes a [`Skeleton`] fall, from the next tick and as it was moving. The ragdoll then poses its joints, whatever is animating
/// them. Remove this to give them back. The entity's own `Transform` stays where it was.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, no_auto_register)]
pub struct Ragdoll {
    /// A point, and the impulse there.
    blow: Option<(Vec3, Vec3)>,
}

impl Ragdoll {
    /// One that starts with an `impulse` at a `point` of the world, in newton seconds.
    pub fn struck(point: Vec3, impulse: Vec3) -> Self {
        Self { blow: Some((point, impulse)) }
    }
}

/// The bodies of all the [`Ragdoll`]s. It dereferences to their set, to shoot, pin or drag one by its [`id`](Self::id).
///
/// It is plain data: clone it to roll back. `clone_from` reuses the memory that it has.
#[derive(Resource, Deref, DerefMut, Debug)]
pub struct Ragdolls {
    #[deref]
    set: RiggedRagdolls,
    /// In order of the bits of each entity.
    ids: Vec<(u64, RagdollId)>,
}

impl Clone for Ragdolls {
    springald::math::clone_fields!(set, ids);
}

impl Ragdolls {
    /// A set with these options, to insert in place of the default one.
    ///
    /// # Errors
    ///
    /// An option out of range.
    pub fn new(options: RiggedOptions) -> Result<Self, ParticleError> {
        Ok(Self { set: RiggedRagdolls::new(options)?, ids: Vec::new() })
    }

    /// The body of an entity, from the tick after it was given a [`Ragdoll`].
    pub fn id(&self, entity: Entity) -> Option<RagdollId> {
        Some(self.ids[self.place(entity).ok()?].1)
    }

    /// Where an entity is in `ids`, or else where it belongs.
    fn place(&self, entity: Entity) -> Result<usize, usize> {
        self.ids.binary_search_by_key(&entity.to_bits(), |&(bits, _)| bits)
    }
}

#[derive(SystemParam)]
pub(super) struct Falling<'w, 's> {
    ragdolls: ResMut<'w, Ragdolls>,
    fallen: Query<'w, 's, (Entity, &'static Skeleton, &'static Ragdoll)>,
    hitboxes: Query<'w, 's, &'static Hitbox<3>>,
    ancestry: Ancestry<'w, 's>,
    time: Res<'w, Time>,
    errors: MessageWriter<'w, LevelError>,
    commands: Commands<'w, 's>,
}

impl Job<3> for Falling<'static, 'static> {
    type Param = Self;

    fn run(
        mut job: Falling,
        world: Option<&(impl EntityWorld<3> + Sync)>,
        _: Option<&LevelEntities<3>>,
    ) {
        if job.time.delta().is_zero() || (job.fallen.is_empty() && job.ragdolls.is_empty()) {
            return;
        }
        job.remove_the_risen();
        job.spawn_the_fallen();
        let Some(world) = world else { return LevelError::NoWorld.report(&mut job.errors) };
        if let Err(error) = job.ragdolls.step(world, job.time.delta_secs()) {
            LevelError::Ragdoll { entity: None, error }.report(&mut job.errors);
        }
    }
}

impl Falling<'_, '_> {
    fn remove_the_risen(&mut self) {
        let Ragdolls { set, ids } = &mut *self.ragdolls;
        ids.retain(|&(entity, id)| {
            let is_fallen = self.fallen.contains(Entity::from_bits(entity));
            if !is_fallen {
                set.remove(id);
            }
            is_fallen
        });
    }

    fn spawn_the_fallen(&mut self) {
        let mut new: Vec<_> =
            self.fallen.iter().filter(|(entity, ..)| self.ragdolls.id(*entity).is_none()).collect();
        new.sort_unstable_by_key(|(entity, ..)| entity.index_u32());
        for (entity, skeleton, ragdoll) in new {
            let poses = skeleton.joints().iter().map(|&joint| {
                // A hitbox knows how its joint was moving, and only the joints that have bones matter.
                let tracked =
                    self.hitboxes.get(joint).ok().and_then(|hitbox| hitbox.last_tick(joint));
                let still = || Some([to_world(joint, &self.ancestry)?; 2]);
                let [before, now] =
                    tracked.map(|frames| frames.map(Affine::from)).or_else(still)?;
                Some((even_pose(&before), even_pose(&now)))
            });
            // With a joint gone there are no poses, which the rig refuses.
            let (before, now): (Vec<_>, Vec<_>) = poses.collect::<Option<_>>().unwrap_or_default();
            let spawned =
                self.ragdolls.spawn(skeleton.rig(), &before, &now, self.time.delta_secs());
            let struck = spawned.and_then(|id| {
                let (Ok(place) | Err(place)) = self.ragdolls.place(entity);
                self.ragdolls.ids.insert(place, (entity.to_bits(), id));
                ragdoll.blow.map_or(Ok(()), |(point, impulse)| {
                    self.ragdolls.apply_impulse(id, point, impulse)
                })
            });
            if let Err(error) = struck {
                LevelError::Ragdoll { entity: Some(entity), error }.report(&mut self.errors);
                self.commands.entity(entity).remove::<Ragdoll>();
            }
        }
    }
}

/// The nearest pose. Animations leave joints' scales a little uneven.
fn even_pose(frame: &Affine) -> ShapePose<3> {
    let scale = frame.axes.iter().map(|axis| axis.norm()).sum::<f64>() / 3.0;
    frame.split().0.with_scale(scale as f32)
}

/// Writes each ragdoll's pose to its joints. Their scales are left alone.
pub(super) fn pose_joints(
    ragdolls: Res<Ragdolls>,
    fallen: Query<(Entity, &Skeleton), With<Ragdoll>>,
    mut places: ParamSet<(Ancestry, Query<&mut Transform>)>,
    mut pose: Local<Vec<ShapePose<3>>>,
) {
    for (entity, skeleton) in &fallen {
        let Some(body) = ragdolls.id(entity).and_then(|id| ragdolls.get(id)) else { continue };
        body.pose(&mut pose);
        for &joint in skeleton.rig().order() {
            let (Some(&entity), Some(own)) = (skeleton.joints().get(joint), pose.get(joint)) else {
                continue;
            };
            let Some(to_parent) =
                parent_to_world(entity, &places.p0()).and_then(|parent| parent.inverse())
            else {
                continue;
            };
            let (local, _) = to_parent.after(&Affine::of_pose(own)).split::<3>();
            if let Ok(mut transform) = places.p1().get_mut(entity) {
                let translation = Vec3::from_array(local.position.into());
                let rotation = Quat::from_array(local.rotation.coords.into());
                transform.set_if_neq(Transform { translation, rotation, ..*transform });
            }
        }
    }
}
