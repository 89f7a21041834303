//! The component that puts an entity in the level.

use super::super::reflect::{LayersRemote, Opaque};
use super::LevelError;
use super::engine::*;
use bevy::prelude::*;
use core::fmt;
use springald::physics::world::internal::Affine;
use springald::physics::world::{Layers, Object};
use std::sync::Arc;

/// A wall, a door or a lift: objects of the [`Level`](super::super::Level) that go where their entity does. It needs a
/// [`LevelPlugin`](super::LevelPlugin). In 2D, `z` is ignored.
///
/// It follows the `Transform` of its entity and of every ancestor. From one tick to the next it *moves*: it carries and pushes
/// characters, and rounds are swept against it. So move it in `FixedUpdate`. If it is [`Teleported`](super::super::Teleported), or its
/// scale changes, it is there at once. A [`MadeOf`](super::super::MadeOf) beside it gives it another material.
///
/// Any shape takes an even scale. Boxes, segments, polygons, polylines and meshes take an uneven or a mirrored one too.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, no_auto_register)]
#[require(Transform)]
#[doc(alias = "Collider")]
pub struct LevelObject<const D: usize> {
    /// The layers that it is on.
    #[reflect(remote = LayersRemote)]
    pub layers: Layers,
    /// The velocity of its surface, in its entity's axes, as on a conveyor belt.
    pub conveyor: Vec3,
    pub(super) parts: Opaque<Arc<[Part<D>]>>,
}

/// Gives the objects that something is under a stretch, with no pose, or the error of the entity that it is given.
pub(super) type Build<const D: usize> =
    dyn Fn(&Affine, Entity) -> Result<Vec<Object<D>>, LevelError> + Send + Sync;

/// Geometry, somewhere in its entity's coordinates.
pub(super) struct Part<const D: usize> {
    pub(super) offset: Affine,
    pub(super) build: Box<Build<D>>,
}

impl<const D: usize> LevelObject<D> {
    /// A shape, mesh, heightfield or tile map in its entity's coordinates; or an `Object`, for a pose, layers or a material too.
    pub fn new(object: impl Into<Object<D>>) -> Self {
        Self::compound([object.into()])
    }

    /// Several objects that move as one. All take the layers and the conveyor of the first.
    pub fn compound(objects: impl IntoIterator<Item = Object<D>>) -> Self {
        const { assert!(D == 2 || D == 3, "a level has two or three dimensions") };
        let mut objects = objects.into_iter().peekable();
        let own = objects
            .peek()
            .map(|first| (first.layers, first.pose.direction_to_world(first.conveyor)));
        let (layers, conveyor) = own.map_or_else(Default::default, |(layers, conveyor)| {
            (layers, super::super::convert::in_space(conveyor))
        });
        let parts = objects.map(|Object { shape, material, pose, .. }| Part {
            offset: Affine::of_pose(&pose),
            build: Box::new(move |stretch, entity| {
                let shape = shape.stretched(stretch).ok_or(LevelError::UnevenScale { entity })?;
                Ok(vec![Object::new(shape).with_material(material)])
            }),
        });
        Self { layers, conveyor, ..Self::of_parts(parts) }
    }

    pub(super) fn of_parts(parts: impl IntoIterator<Item = Part<D>>) -> Self {
        Self {
            layers: Layers::ALL,
            conveyor: Vec3::ZERO,
            parts: Opaque(parts.into_iter().collect()),
        }
    }
}

impl<const D: usize> fmt::Debug for Part<D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Part").field("offset", &self.offset).finish_non_exhaustive()
    }
}
