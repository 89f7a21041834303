//! Turning components into each tick's list of hitboxes.

use super::engine::*;
use super::hitbox::Frame;
use super::lineage::{Ancestry, Lineage};
use super::{EntityHit, EntityWorld, Hitbox, LevelEntities, SwarmError, Teleported};
use bevy::prelude::*;
use springald::ballistics::hitbox::{self, hitscan};
use springald::ballistics::round::{Impact, Struck};
use springald::math::InvalidValue;
use springald::physics::world::Cast;

/// Every [`Hitbox`] as the last tick found it, in the world's coordinates. Any swarm of this dimension keeps it.
#[derive(Resource, Clone, Debug, Default)]
pub struct Hitboxes<const D: usize> {
    list: Vec<hitbox::Hitbox<D>>,
    /// The entity that holds each.
    holders: Vec<Entity>,
}

impl<const D: usize> Hitboxes<D> {
    /// Each as it stood when that tick began, with its motion: what a
    /// [`History`](springald::ballistics::hitbox::History) records.
    ///
    /// They are in order of their owner's index, their tag, then their own entity's index, so neither
    /// archetypes nor threads change it. Each one's `entity` is its owner's `to_bits`.
    pub fn as_slice(&self) -> &[hitbox::Hitbox<D>] {
        &self.list
    }

    /// Each where that tick left it.
    pub(super) fn arrived(&self) -> impl Iterator<Item = hitbox::Hitbox<D>> {
        self.list.iter().map(|hitbox| hitbox.at(1.0))
    }

    /// What an instant shot hits first: `world`, or a hitbox where the last tick left it.
    ///
    /// The world wins a tie. It passes through trigger zones and what the `shooter` owns.
    pub fn hitscan(
        &self,
        cast: &Cast<D>,
        world: &impl EntityWorld<D>,
        shooter: Option<Entity>,
    ) -> Option<EntityHit<D>> {
        let impact = hitscan(cast, world, self.arrived(), shooter.map(Entity::to_bits))?;
        Some(self.name(impact, world, None))
    }

    /// Finds the entities behind an impact on these hitboxes or on `world`.
    pub(super) fn name(
        &self,
        impact: Impact<f32, D>,
        world: &impl EntityWorld<D>,
        level: Option<&LevelEntities<D>>,
    ) -> EntityHit<D> {
        let (entity, shape) = match impact.struck {
            Struck::World { object, .. } => match level {
                Some(level) => (level.entity(object), level.entity(object)),
                None => world.entities(object).unzip(),
            },
            Struck::Hitbox { entity, index, .. } => {
                (Entity::try_from_bits(entity), self.holders.get(index as usize).copied())
            }
            _ => (None, None),
        };
        EntityHit { entity, shape, impact }
    }
}

/// A hitbox as it stood when the tick began, with its motion and its owner.
fn place<const D: usize>(
    (entity, component): (Entity, &mut Hitbox<D>),
    lineage: &Lineage<Frame>,
    time: &Time,
) -> Result<(Entity, hitbox::Hitbox<D>), InvalidValue> {
    let owner = lineage.owner.unwrap_or(entity);
    let local = component.local(owner);
    let placed = lineage.frame.place(local);
    local.validate().and(placed.validate())?;
    if lineage.has_teleported {
        component.forget_track();
    }
    let tick = [time.elapsed().saturating_sub(time.delta()), time.elapsed()];
    let start = component.advance(entity, tick, lineage.frame);
    let before = if start == lineage.frame { placed } else { start.place(local) };
    // It has its new size for the whole tick, so it is taken back from where it ends.
    let moving = if start.turns_to::<D>(&lineage.frame) {
        placed.moving_to(&before).at(1.0).moving_to(&placed)
    } else {
        let motion = placed.center() - before.center();
        placed.translated(-motion).with_motion(motion)
    };
    moving.validate().map(|()| (owner, moving))
}

type Row<const D: usize> = ([u32; 3], Entity, hitbox::Hitbox<D>);

pub(super) fn gather<const D: usize>(
    mut components: Query<(Entity, &mut Hitbox<D>)>,
    ancestry: Ancestry,
    time: Res<Time>,
    mut hitboxes: ResMut<Hitboxes<D>>,
    mut errors: MessageWriter<SwarmError>,
    mut rows: Local<Vec<Row<D>>>,
) {
    let mut faults = Vec::new();
    rows.clear();
    for (entity, mut component) in &mut components {
        let Some(lineage) = Lineage::of(entity, &ancestry).transpose() else { continue };
        match lineage.and_then(|lineage| {
            place((entity, component.bypass_change_detection()), &lineage, &time)
        }) {
            Ok((owner, hitbox)) => {
                rows.push(([owner.index_u32(), hitbox.tag, entity.index_u32()], entity, hitbox));
            }
            Err(error) => faults.push((entity, error)),
        }
    }
    rows.sort_unstable_by_key(|(order, ..)| *order);
    hitboxes.list.clear();
    hitboxes.list.extend(rows.iter().map(|(_, _, hitbox)| hitbox));
    hitboxes.holders.clear();
    hitboxes.holders.extend(rows.iter().map(|(_, entity, _)| entity));

    faults.sort_unstable_by_key(|(entity, _)| entity.index_u32());
    for (entity, error) in faults {
        SwarmError::Hitbox { entity, error }.report(&mut errors);
    }
}

pub(super) fn clear_teleports(teleported: Query<Entity, With<Teleported>>, mut commands: Commands) {
    for entity in &teleported {
        commands.entity(entity).try_remove::<Teleported>();
    }
}
