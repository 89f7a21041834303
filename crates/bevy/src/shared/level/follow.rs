//! Keeping the level's objects where their entities are.
//!
//! Change detection only says which entities to look at. What is done with one depends on values alone, so a rollback that marks
//! everything as changed gets the same tick.

use super::super::lineage::{Ancestry, Lineage};
use super::super::{Level, MadeOf, Teleported};
use super::engine::*;
use super::entities::{Piece, Placed};
use super::{LevelEntities, LevelError, LevelObject};
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use springald::math::{Digest, SVector};
use springald::physics::world::internal::Affine;
use springald::physics::world::{Material, Object, ShapePose, StaticWorld, WorldError};
use std::sync::Arc;

type Moved = (Or<(Changed<Transform>, Changed<ChildOf>, With<Teleported>)>, Allow<Disabled>);
type Altered<const D: usize> =
    (With<LevelObject<D>>, Or<(Changed<LevelObject<D>>, Changed<MadeOf>)>);

/// Finds the entities whose objects may be out of date, so that a level which stands still costs a glance at each.
#[derive(SystemParam)]
pub(super) struct Changes<'w, 's, const D: usize> {
    all: Query<'w, 's, Entity, With<LevelObject<D>>>,
    altered: Query<'w, 's, Entity, Altered<D>>,
    moved: Query<'w, 's, Entity, Moved>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    scratch: Local<'s, Scratch>,
}

#[derive(Default)]
struct Scratch {
    /// A sum over the entities of the last tick. Removals are reported for only two frames, and there may be no tick in those.
    roster: u64,
    seen: EntityHashSet,
    pending: Vec<Entity>,
}

impl<const D: usize> Changes<'_, '_, D> {
    /// Fills `stale` in order of index. Tells whether any entity may have gone.
    fn list(&mut self, entities: &ResMut<LevelEntities<D>>, stale: &mut Vec<Entity>) -> bool {
        let Scratch { roster, seen, pending } = &mut *self.scratch;
        let sum =
            self.all.iter().map(|entity| entity.to_bits().checksum()).fold(0, u64::wrapping_add);
        let is_new = core::mem::replace(roster, sum) != sum || entities.is_changed();
        stale.clear();
        seen.clear();
        if entities.is_changed() {
            stale.extend(&self.all);
        } else if !self.all.is_empty() {
            // One that has been enabled again bears no mark.
            let missing = self
                .all
                .iter()
                .take_while(|_| is_new)
                .filter(|entity| !entities.0.placed.contains_key(entity));
            pending.extend(self.moved.iter().chain(&self.altered).chain(missing));
            while let Some(entity) = pending.pop() {
                if seen.insert(entity) {
                    stale.extend(self.all.contains(entity).then_some(entity));
                    pending.extend(self.children.get(entity).into_iter().flatten());
                }
            }
        }
        stale.sort_unstable_by_key(|entity| entity.index_u32());
        is_new
    }
}

/// Losing a parent or a material leaves no mark of its own. This runs every frame too, so as to see them all.
pub(super) fn mark_removals(
    (mut parents, mut materials): (RemovedComponents<ChildOf>, RemovedComponents<MadeOf>),
    mut transforms: Query<&mut Transform>,
) {
    for entity in parents.read().chain(materials.read()) {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            transform.set_changed();
        }
    }
}

pub(super) fn follow<const D: usize>(
    (mut changes, mut stale, mut poses): (Changes<D>, Local<Vec<Entity>>, Local<Vec<ShapePose<D>>>),
    (objects, ancestry): (Query<(&LevelObject<D>, Option<&MadeOf>)>, Ancestry),
    (level, mut entities): (Option<ResMut<Level<D>>>, ResMut<LevelEntities<D>>),
    time: Res<Time>,
    mut errors: MessageWriter<LevelError>,
) {
    let Some(mut level) = level else { return };
    let may_have_lost = changes.list(&entities, &mut stale);
    if stale.is_empty() && !may_have_lost {
        return;
    }
    let mut edit = Edit {
        world: &mut level.0,
        entities: entities.bypass_change_detection(),
        poses: &mut poses,
    };
    if may_have_lost {
        let gone: Vec<_> = edit
            .entities
            .0
            .placed
            .keys()
            .copied()
            .filter(|&entity| !objects.contains(entity))
            .collect();
        gone.into_iter().for_each(|entity| edit.remove(entity));
    }
    for &entity in &*stale {
        let Ok((object, made_of)) = objects.get(entity) else { continue };
        let updated = match Lineage::<Affine>::of(entity, &ancestry) {
            Ok(Some(Lineage { frame, has_teleported, .. })) => {
                let frame = if D == 2 { frame.flattened() } else { frame };
                let dt = Some(time.delta_secs()).filter(|&dt| dt > 0.0 && !has_teleported);
                edit.update(&Goal { entity, object, material: made_of.map(|own| own.0), frame, dt })
            }
            Ok(None) => {
                edit.remove(entity);
                continue;
            }
            Err(error) => Err(LevelError::Object { entity, error: error.into() }),
        };
        if let Err(error) = updated {
            edit.remove(entity);
            error.report(&mut errors);
        }
    }
}

pub(super) fn end_tick<const D: usize>(level: Option<ResMut<Level<D>>>) {
    if let Some(mut level) = level {
        level.end_tick();
    }
}

/// What an entity's objects should be when the tick ends.
struct Goal<'a, const D: usize> {
    entity: Entity,
    object: &'a LevelObject<D>,
    material: Option<Material>,
    frame: Affine,
    /// `None` if it is there at once.
    dt: Option<f32>,
}

impl<const D: usize> Goal<'_, D> {
    fn frame_of(&self, part: usize) -> Affine {
        self.frame.after(&self.object.parts[part].offset)
    }

    /// The pose that puts a piece there, unless it needs another shape.
    fn pose_of(&self, piece: &Piece) -> Option<ShapePose<D>> {
        let frame = self.frame_of(piece.part);
        let (pose, stretch) = frame.split();
        if stretch == piece.stretch {
            return Some(pose);
        }
        // A mirror image can be split in several ways, and which is nearest changes as it turns.
        let (pose, left_over) = frame.after(&piece.stretch.inverse()?).split();
        (left_over == Affine::IDENTITY).then_some(pose)
    }

    /// `object` with the entity's layers, conveyor and material, for a piece that will be at `pose`.
    fn dress(&self, object: &Object<D>, own: Material, pose: &ShapePose<D>) -> Object<D> {
        let mut conveyor = SVector::zeros();
        if self.object.conveyor != Vec3::ZERO {
            let velocity = SVector::from_fn(|axis, _| self.object.conveyor[axis]);
            let along = |axis: usize| {
                self.frame.axes[axis].try_normalize(0.0).unwrap_or_default()
                    * f64::from(velocity[axis])
            };
            let in_world = SVector::<f32, D>::from_fn(|row, _| {
                (0..D).map(|axis| along(axis)[row]).sum::<f64>() as f32
            });
            conveyor = pose.direction_to_local(in_world);
            // Rounding would otherwise give a belt that turns a new velocity every tick.
            if (conveyor - object.conveyor).norm() <= 1e-5 * SVector::<f32, D>::norm(&velocity) {
                conveyor = object.conveyor;
            }
        }
        object
            .clone()
            .with_layers(self.object.layers)
            .with_material(self.material.unwrap_or(own))
            .with_conveyor(conveyor)
    }

    fn refused(&self, error: WorldError) -> LevelError {
        LevelError::Object { entity: self.entity, error }
    }
}

struct Edit<'a, const D: usize> {
    world: &'a mut StaticWorld<D>,
    entities: &'a mut LevelEntities<D>,
    /// Room for where one entity's pieces are going.
    poses: &'a mut Vec<ShapePose<D>>,
}

impl<const D: usize> Edit<'_, D> {
    fn update(&mut self, goal: &Goal<D>) -> Result<(), LevelError> {
        let placed = self.entities.0.placed.get(&goal.entity);
        let pieces = placed
            .filter(|placed| Arc::ptr_eq(&placed.parts, &goal.object.parts))
            .map_or(&[][..], |placed| &placed.pieces);
        let pose = |piece: &Piece| self.world.get(piece.id).and_then(|_| goal.pose_of(piece));
        self.poses.clear();
        self.poses.extend(pieces.iter().map_while(pose));
        if pieces.is_empty() || self.poses.len() < pieces.len() {
            return self.rebuild(goal);
        }
        let mut moves = pieces.iter().zip(&*self.poses);
        moves
            .try_for_each(|(piece, &pose)| shift(self.world, piece, pose, goal))
            .map_err(|error| goal.refused(error))
    }

    fn rebuild(&mut self, goal: &Goal<D>) -> Result<(), LevelError> {
        self.remove(goal.entity);
        let table = Arc::make_mut(&mut self.entities.0);
        let parts = goal.object.parts.0.clone();
        let placed =
            table.placed.entry(goal.entity).or_insert(Placed { parts, pieces: Vec::new() });
        for (index, part) in goal.object.parts.iter().enumerate() {
            let (pose, stretch) = goal.frame_of(index).split();
            pose.validate().map_err(|error| goal.refused(error.into()))?;
            if stretch.is_collapsed() {
                continue;
            }
            for object in (part.build)(&stretch, goal.entity)? {
                let dressed = goal.dress(&object, object.material, &pose).with_pose(pose);
                let id = self.world.insert(dressed).map_err(|error| goal.refused(error))?;
                placed.pieces.push(Piece { id, part: index, stretch, material: object.material });
                table.entities.insert(id, goal.entity);
            }
        }
        Ok(())
    }

    fn remove(&mut self, entity: Entity) {
        if !self.entities.0.placed.contains_key(&entity) {
            return;
        }
        let table = Arc::make_mut(&mut self.entities.0);
        for piece in table.placed.remove(&entity).into_iter().flat_map(|placed| placed.pieces) {
            table.entities.remove(&piece.id);
            self.world.remove(piece.id);
        }
    }
}

/// Takes a piece whose shape is right to `pose`.
fn shift<const D: usize>(
    world: &mut StaticWorld<D>,
    piece: &Piece,
    pose: ShapePose<D>,
    goal: &Goal<D>,
) -> Result<(), WorldError> {
    let Some(object) = world.get(piece.id) else { return Ok(()) };
    let start = object.pose;
    let dressed = goal.dress(object, piece.material, &pose);
    if (dressed.layers, dressed.material, dressed.conveyor)
        != (object.layers, object.material, object.conveyor)
    {
        world.replace(piece.id, dressed)?;
    }
    match goal.dt {
        _ if pose == start => Ok(()),
        Some(dt) if pose.scale == start.scale => world.move_to(piece.id, pose, dt),
        _ => world.set_pose(piece.id, pose),
    }
}
