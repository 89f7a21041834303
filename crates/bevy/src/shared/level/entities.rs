//! Which objects of the level are which entities.

use super::super::{EntityHit, Hitboxes, Level};
use super::engine::*;
use super::object::Part;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Entity, Res, Resource};
use core::{fmt, ops::Deref};
use springald::physics::world::internal::Affine;
use springald::physics::world::{Cast, Material, ObjectId, StaticWorld, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Remembers which objects of the [`Level`] each [`LevelObject`](super::LevelObject) is. The two belong together: clone both to roll back,
/// and if you replace the level, replace this with the default. [`LevelQuery`] reads it.
///
/// A clone allocates nothing. The table is copied by the first tick that adds, removes or reshapes an object.
#[derive(Resource, Clone, Debug, Default)]
pub struct LevelEntities<const D: usize>(pub(super) Arc<Table<D>>);

#[derive(Clone, Debug, Default)]
pub(super) struct Table<const D: usize> {
    pub(super) placed: BTreeMap<Entity, Placed<D>>,
    pub(super) entities: BTreeMap<ObjectId, Entity>,
}

/// What an entity has in the level.
#[derive(Clone, Debug)]
pub(super) struct Placed<const D: usize> {
    pub(super) parts: Arc<[Part<D>]>,
    pub(super) pieces: Vec<Piece>,
}

/// One object of a part.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) id: ObjectId,
    pub(super) part: usize,
    /// What is built into its shape.
    pub(super) stretch: Affine,
    /// Its own, for when the entity has none.
    pub(super) material: Material,
}

impl<const D: usize> LevelEntities<D> {
    pub(in super::super) fn entity(&self, object: ObjectId) -> Option<Entity> {
        self.0.entities.get(&object).copied()
    }
}

/// The [`Level`], knowing its entities: a system parameter. It dereferences to the world, for casts and aiming.
///
/// Until `FixedLast`, everything is where the last tick left it.
#[derive(SystemParam)]
pub struct LevelQuery<'w, const D: usize> {
    level: Res<'w, Level<D>>,
    entities: Res<'w, LevelEntities<D>>,
    hitboxes: Res<'w, Hitboxes<D>>,
}

impl<const D: usize> LevelQuery<'_, D> {
    /// The entity that a hit's or a contact's `surface.object` is of, if any.
    pub fn entity(&self, object: ObjectId) -> Option<Entity> {
        self.entities.entity(object)
    }

    /// The objects that an entity's own [`LevelObject`](super::LevelObject) is.
    pub fn objects(&self, entity: Entity) -> impl Iterator<Item = ObjectId> {
        self.entities
            .0
            .placed
            .get(&entity)
            .into_iter()
            .flat_map(|placed| &placed.pieces)
            .map(|piece| piece.id)
    }

    /// As [`Hitboxes::hitscan`] in the level, with the entity of a level object that it hits.
    pub fn hitscan(&self, cast: &Cast<D>, shooter: Option<Entity>) -> Option<EntityHit<D>>
    where
        StaticWorld<D>: World<D>,
    {
        let hit = self.hitboxes.hitscan(cast, &self.level.0, shooter)?;
        Some(self.hitboxes.name(hit.impact, &self.level.0, Some(&self.entities)))
    }
}

impl<const D: usize> Deref for LevelQuery<'_, D> {
    type Target = StaticWorld<D>;

    fn deref(&self) -> &StaticWorld<D> {
        &self.level
    }
}

impl<const D: usize> fmt::Debug for LevelQuery<'_, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("LevelQuery").field("objects", &self.len()).finish_non_exhaustive()
    }
}
