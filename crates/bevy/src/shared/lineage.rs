//! Where an entity is in this tick. `GlobalTransform` is brought up to date only once a frame, so this walks the hierarchy itself.

use super::engine::*;
use super::hitbox::Frame;
use super::{HitboxOwner, Teleported};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::{Allow, QueryEntityError};
use bevy::prelude::*;
use springald::math::InvalidValue;
use springald::math::internal::check;
use springald::physics::world::internal::Affine;

/// The most ancestors that an entity may have. It ends the walk round a hierarchy that loops.
pub(super) const MAX_ANCESTORS: usize = 1024;

/// Disabling an entity leaves its children enabled, and where they were.
pub(super) type Ancestry<'w, 's> = Query<
    'w,
    's,
    (Option<&'static Transform>, Option<&'static ChildOf>, Has<HitboxOwner>, Has<Teleported>),
    Allow<Disabled>,
>;

/// A way from an entity's coordinates to those above it.
pub(super) trait Placement: Sized {
    const IDENTITY: Self;

    /// This, and then `transform`.
    fn then(&self, transform: &Transform) -> Self;
}

impl Placement for Frame {
    const IDENTITY: Self = Self { linear: Mat3::IDENTITY, offset: Vec3::ZERO };

    fn then(&self, transform: &Transform) -> Self {
        let linear = Mat3::from_quat(transform.rotation) * Mat3::from_diagonal(transform.scale);
        Self { linear: linear * self.linear, offset: linear * self.offset + transform.translation }
    }
}

/// Exact enough to tell an even scale from an uneven one, however the rotations above it have drifted.
impl Placement for Affine {
    const IDENTITY: Self = Self::IDENTITY;

    fn then(&self, Transform { translation, rotation, scale }: &Transform) -> Self {
        let [translation, scale] = [translation, scale].map(|own| own.to_array().map(f64::from));
        Self::new(translation, rotation.to_array().map(f64::from), scale).after(self)
    }
}

impl From<Frame> for Affine {
    fn from(Frame { linear, offset }: Frame) -> Self {
        let exact = |own: Vec3| own.to_array().map(f64::from).into();
        Self {
            axes: [linear.x_axis, linear.y_axis, linear.z_axis].map(exact),
            origin: exact(offset),
        }
    }
}

/// One of Bevy's matrices, exactly.
#[cfg(feature = "meshes")]
pub(super) fn affine(matrix: &Mat4) -> Affine {
    Affine::from_columns(&matrix.to_cols_array().map(f64::from))
}

/// What an entity takes from itself and those above it.
pub(super) struct Lineage<P> {
    pub(super) frame: P,
    pub(super) owner: Option<Entity>,
    pub(super) has_teleported: bool,
}

impl<P: Placement> Lineage<P> {
    /// `None` for one that is gone, or is beneath an entity that a game's own disabling component hides.
    pub(super) fn of(
        mut entity: Entity,
        ancestry: &Ancestry,
    ) -> Result<Option<Self>, InvalidValue> {
        let mut lineage = Self { frame: P::IDENTITY, owner: None, has_teleported: false };
        for ancestors in 0.. {
            check::count("ancestor count", ancestors, 0..=MAX_ANCESTORS)?;
            let (transform, parent, is_owner, has_teleported) = match ancestry.get(entity) {
                Ok(found) => found,
                Err(QueryEntityError::QueryDoesNotMatch(..)) => return Ok(None),
                Err(_) if ancestors == 0 => return Ok(None),
                Err(_) => break,
            };
            if let Some(transform) = transform {
                lineage.frame = lineage.frame.then(transform);
            }
            lineage.owner = lineage.owner.or(is_owner.then_some(entity));
            lineage.has_teleported |= has_teleported;
            let Some(parent) = parent else { break };
            entity = parent.parent();
        }
        Ok(Some(lineage))
    }
}

/// An entity's way to the world, if it has one.
pub(super) fn to_world(entity: Entity, ancestry: &Ancestry) -> Option<Affine> {
    Some(Lineage::of(entity, ancestry).ok()??.frame)
}

/// That of its parent, or the identity.
pub(super) fn parent_to_world(entity: Entity, ancestry: &Ancestry) -> Option<Affine> {
    let (_, parent, ..) = ancestry.get(entity).ok()?;
    parent.map_or(Some(Affine::IDENTITY), |parent| to_world(parent.parent(), ancestry))
}

/// `root` and all beneath it, depth first, each with the place of its parent in the list. Those that `skips` picks are left out,
/// with all beneath them.
#[cfg(feature = "meshes")]
pub(super) fn subtree(
    root: Entity,
    children: &Query<&Children, Allow<Disabled>>,
    skips: impl Fn(Entity) -> bool,
) -> Vec<(Entity, Option<usize>)> {
    let mut list = Vec::new();
    let mut pending = vec![(root, None)];
    while let Some((entity, parent)) = pending.pop() {
        // An entity has one parent, so only a loop through the root could come round again.
        let own = children
            .get(entity)
            .into_iter()
            .flatten()
            .rev()
            .filter(|&&child| child != root && !skips(child));
        pending.extend(own.map(|&child| (child, Some(list.len()))));
        list.push((entity, parent));
    }
    list
}
