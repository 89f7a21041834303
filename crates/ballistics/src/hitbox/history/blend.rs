//! The hitboxes between two ticks.

use super::frame::Frame;
use crate::hitbox::Hitbox;
use springald_math::Aabb;
use springald_physics::world::internal::Solid;

/// Covers the roundings of a blend, as a fraction of the coordinates.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// Covers a blended box's axes being not quite square, as a fraction of its size.
const SKEW: f32 = 1e-3;

/// A moment, `fraction` of the way from one frame to the next.
#[derive(Clone, Copy)]
pub(super) struct Blend<'a, const D: usize> {
    pub(super) frame: &'a Frame<D>,
    pub(super) next: Option<&'a Frame<D>>,
    pub(super) fraction: f32,
    pub(super) teleport_distance: f32,
}

impl<const D: usize> Blend<'_, D> {
    /// The frame's `index`th hitbox, on its way to its counterpart or else following its own motion.
    #[inline]
    pub(super) fn hitbox(&self, index: usize) -> Hitbox<D> {
        let hitbox = &self.frame.hitboxes()[index];
        if self.fraction == 0.0 {
            return *hitbox;
        }
        (self.next.and_then(|next| self.frame.counterpart(index, next)))
            .filter(|next| (next.center() - hitbox.center()).norm() <= self.teleport_distance)
            .and_then(|next| hitbox.blend(next, self.fraction))
            .unwrap_or_else(|| hitbox.translated(hitbox.motion * self.fraction))
    }
}

/// `both`, which holds two hitboxes, grown to hold every blend of them.
#[inline]
pub(super) fn bounds_on_the_way<const D: usize>(
    [from, to]: [&Hitbox<D>; 2],
    mut both: Aabb<f32, D>,
) -> Aabb<f32, D> {
    // A box that turns can swing its corners outside both, but not further from its middle.
    if let Solid::Cuboid { center, half_extents, axes } = &from.solid
        && let Solid::Cuboid { center: end, half_extents: end_half_extents, axes: end_axes } =
            &to.solid
        && axes != end_axes
    {
        let reach = half_extents.sup(end_half_extents).norm() * (1.0 + SKEW);
        both = both.union(&Aabb::from_corners(center, end).grow([reach; D]));
    }
    both.grow(both.min.abs().sup(&both.max.abs()) * ROUNDING)
}
