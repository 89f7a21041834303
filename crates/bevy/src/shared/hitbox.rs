//! The components that make an entity a target.

use super::engine::*;
use super::reflect::{HitsRemote, LayersRemote, MaterialRemote, Opaque};
use bevy::prelude::{Component, Entity, Mat3, Reflect, ReflectComponent, Transform, Vec3};
use core::time::Duration;
use springald::ballistics::hitbox::{self, Hits};
use springald::math::{IntoVector, SVector, nalgebra::SMatrix};
use springald::physics::world::{Layers, Material};

/// A sphere, capsule or box that rounds hit, in its entity's own coordinates. In 2D, `z` is ignored.
///
/// It follows the `Transform` of its entity and of every ancestor, scale included. Under an uneven
/// scale a radius grows by the greatest factor, and a box that would be sheared grows to hold that shape.
///
/// Rounds are swept against it as its centre moves straight from where the last tick left it, while
/// it turns the shorter way, so a fast target is not missed. One that is mirrored does not turn in that
/// tick. To move it without crossing the space between, insert [`Teleported`].
///
/// It belongs to its own entity, unless that is beneath a [`HitboxOwner`]. One with a bad number is
/// left out of the tick, and reported by a [`SwarmError`](super::SwarmError).
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Clone, no_auto_register)]
#[require(Transform)]
pub struct Hitbox<const D: usize> {
    /// Which part of its owner it is, such as the head.
    pub tag: u32,
    /// The layers that it is on.
    #[reflect(remote = LayersRemote)]
    pub layers: Layers,
    /// What it is made of.
    #[reflect(remote = MaterialRemote)]
    pub material: Material,
    /// Whether it is a zone that only reports the rounds that enter it.
    pub is_trigger: bool,
    /// How often a round can hit it; by default once, however many hitboxes its owner has.
    #[reflect(remote = HitsRemote)]
    pub hits: Hits,
    shape: Opaque<hitbox::Hitbox<D>>,
    /// Kept here, so that a rollback which restores the component restores its motion too.
    track: Opaque<Option<Track>>,
}

/// An entity's coordinates in the world's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Frame {
    // `Mat3` and `Vec3` have no SIMD forms, so their bits are the same on every machine.
    pub(super) linear: Mat3,
    pub(super) offset: Vec3,
}

impl Frame {
    pub(super) fn place<const D: usize>(&self, local: hitbox::Hitbox<D>) -> hitbox::Hitbox<D> {
        local.transformed(
            &SMatrix::from_fn(|row, column| self.linear.col(column)[row]),
            SVector::from_fn(|row, _| self.offset[row]),
        )
    }

    /// Whether it may have turned to get to `next`. No turn leads to a mirror image, or to a scale of zero.
    pub(super) fn turns_to<const D: usize>(&self, next: &Self) -> bool {
        let [from, to] = [self, next].map(|Self { linear, .. }| match D {
            2 => linear.x_axis.truncate().perp_dot(linear.y_axis.truncate()),
            _ => linear.determinant(),
        });
        self.linear != next.linear && f64::from(from) * f64::from(to) > 0.0
    }
}

/// Where a hitbox's entity went in the tick that ended at `time`.
#[derive(Clone, Copy, Debug)]
struct Track {
    /// A copy of the component on another entity has not been anywhere.
    entity: Entity,
    time: Duration,
    start: Frame,
    end: Frame,
}

impl<const D: usize> Hitbox<D> {
    /// A sphere; in 2D, a circle.
    pub fn sphere(center: impl IntoVector<f32, D>, radius: f32) -> Self {
        Self::of(hitbox::Hitbox::sphere(0, center, radius))
    }

    /// Everything within `radius` of the segment from `start` to `end`.
    pub fn capsule(
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
        radius: f32,
    ) -> Self {
        Self::of(hitbox::Hitbox::capsule(0, start, end, radius))
    }

    /// A box along its entity's axes. Bevy's and avian's boxes take full lengths; this takes half of each.
    pub fn cuboid(center: impl IntoVector<f32, D>, half_extents: impl IntoVector<f32, D>) -> Self {
        Self::of(hitbox::Hitbox::cuboid(0, center, half_extents))
    }

    fn of(shape: hitbox::Hitbox<D>) -> Self {
        const { assert!(D == 2 || D == 3, "a hitbox has two or three dimensions") };
        let (tag, layers, material, is_trigger, hits, track) = Default::default();
        Self { tag, layers, material, is_trigger, hits, shape: Opaque(shape), track }
    }

    /// The same hitbox, standing for the part `tag`.
    #[must_use]
    pub fn with_tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// The same hitbox on `layers` alone.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same hitbox made of `material`.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// The same shape as a trigger zone: it reports each round once, and leaves its flight alone.
    #[must_use]
    pub fn into_trigger(self) -> Self {
        Self { is_trigger: true, ..self }
    }

    /// The same hitbox, hit as often as `hits` says.
    #[must_use]
    pub fn with_hits(self, hits: Hits) -> Self {
        Self { hits, ..self }
    }

    /// Springald's form of it, still in its entity's coordinates.
    pub(super) fn local(&self, owner: Entity) -> hitbox::Hitbox<D> {
        let mut local =
            self.shape.with_tag(self.tag).with_layers(self.layers).with_material(self.material);
        (local.entity, local.is_trigger) = (owner.to_bits(), self.is_trigger);
        local.with_hits(self.hits)
    }

    /// Notes that its entity is at `end` after a tick, and gives where that was before it: the same,
    /// unless it was also seen as the tick began.
    pub(super) fn advance(
        &mut self,
        entity: Entity,
        [began, time]: [Duration; 2],
        end: Frame,
    ) -> Frame {
        let start = match self.track.filter(|track| track.entity == entity) {
            // Swarms in two schedules each gather the same tick.
            Some(track) if track.time == time => track.start,
            Some(track) if track.time == began => track.end,
            _ => end,
        };
        *self.track = Some(Track { entity, time, start, end });
        start
    }

    /// Where its entity was before the last tick and after it, if it was seen then.
    pub(super) fn last_tick(&self, entity: Entity) -> Option<[Frame; 2]> {
        self.track.filter(|track| track.entity == entity).map(|track| [track.start, track.end])
    }

    pub(super) fn forget_track(&mut self) {
        *self.track = None;
    }
}

/// Makes an entity the owner of every [`Hitbox`] on it and beneath it, down to the next owner.
///
/// A round hits an owner once, however many hitboxes it has, and never the owner that fired it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, no_auto_register)]
pub struct HitboxOwner;

/// Says that an entity jumped to where it is, so the hitboxes and level objects on it and beneath it are not
/// swept on the way. The next tick removes it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, no_auto_register)]
#[component(storage = "SparseSet")]
pub struct Teleported;
