//! The hitboxes between two ticks.

use super::frame::Frame;
use crate::hitbox::Hitbox;
use springald_math::Aabb;
use springald_math::internal::magnitude;
use springald_physics::world::{RigidMotion, Solid};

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
            .unwrap_or_else(|| hitbox.at(self.fraction))
    }
}

/// A box round every blend of two hitboxes, given the `boxes` round their own motions.
#[inline]
pub(super) fn bounds_on_the_way<const D: usize>(
    [from, to]: [&Hitbox<D>; 2],
    boxes: [&Aabb<f32, D>; 2],
) -> Aabb<f32, D> {
    // What turns is blended with where its counterpart would have been, had that made the same motion.
    let onward = from.rigid_motion();
    let back = RigidMotion::turn_about(onward.pivot + onward.shift, -onward.turn)
        .with_shift(-onward.shift);
    let later =
        if onward.turns() { to.moving_by(back).swept_bounds([0.0, 1.0]) } else { *boxes[1] };
    let mut both = boxes[0].union(&later);
    // A box that is blended with one at another angle can swing its corners outside both, but no further from its middle.
    if let Solid::Cuboid { center, half_extents, axes } = from.solid()
        && let Solid::Cuboid { center: end, half_extents: end_extents, axes: end_axes } = to.solid()
        && (axes != end_axes || onward.turns())
    {
        let path =
            |motion: RigidMotion<D>, point| motion.swept(&Aabb::new(point, point), [0.0, 1.0]);
        let reach = half_extents.sup(&end_extents).norm() * (1.0 + SKEW);
        both = both.union(&path(onward, center).union(&path(back, end)).grow([reach; D]));
    }
    both.grow([magnitude(&both) * ROUNDING; D])
}
