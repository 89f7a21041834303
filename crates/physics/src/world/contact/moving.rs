//! Shapes that move during a tick.

use super::{Mover, Piece, Solid, Touch};
use crate::world::Cast;
use springald_math::internal::{convert, direction};
use springald_math::{Aabb, Real, SVector, Vector3};

/// Steps of conservative advancement; a head-on approach needs one, a graze about ten.
const ADVANCES: usize = 16;

/// A solid that shifts steadily.
#[derive(Clone, Copy, Debug)]
pub struct Moving<const D: usize> {
    /// As it stands at the start of the tick.
    pub solid: Solid<D>,
    /// How far it moves in a tick.
    pub motion: SVector<f32, D>,
}

impl<const D: usize> Moving<D> {
    /// A box round everywhere that it goes between two moments, in ticks.
    #[inline]
    pub fn swept_bounds(&self, [from, to]: [f32; 2]) -> Aabb<f32, D> {
        let (bounds, ends) =
            (self.solid.bounds(), Aabb::from_corners(self.motion * from, self.motion * to));
        let swept = Aabb::new(bounds.min + ends.min, bounds.max + ends.max);
        let size = bounds.min.abs().sup(&bounds.max.abs()) + self.motion.abs() * to;
        swept.grow(size * (2.0 * f32::EPSILON))
    }

    /// The first contact of `cast`, which lasts between two moments, in ticks. Starting inside is a hit at once.
    #[inline]
    pub fn meet(&self, cast: &Cast<D>, moments: [f32; 2]) -> Option<Touch<D>> {
        let mut mover = Mover::new(cast);
        let [before, after] =
            moments.map(|moment| convert::<f32, f64, D>(self.motion) * f64::from(moment));
        (mover.start, mover.end) = (mover.start - before, mover.end - after);
        let gap = self.solid.gap(&mover);
        if gap.distance <= mover.radius {
            let (normal, offset, depth) = (gap.normal, gap.offset, mover.radius - gap.distance);
            return Some(Touch { fraction: 0.0, normal, offset, depth, from_behind: false });
        }
        if cast.is_ray() {
            self.solid.ray(mover.start, mover.end)
        } else {
            self.solid.sweep(&mover)
        }
    }
}

/// A capsule whose ends each move in a straight line.
#[derive(Clone, Copy, Debug)]
pub struct MovingCapsule {
    /// Its ends at the start of the tick.
    pub from: [Vector3<f32>; 2],
    /// Its ends at the end.
    pub to: [Vector3<f32>; 2],
    /// Its radius.
    pub radius: f32,
}

/// Where a pusher first touches a moving sphere or, failing that, comes nearest to it.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    /// When, from 0 to 1.
    pub fraction: f32,
    /// From the pusher towards the sphere.
    pub normal: Vector3<f32>,
    /// Between their surfaces; zero or less if they touch.
    pub gap: f32,
    /// How far that part of the pusher moves in the whole step.
    pub motion: Vector3<f32>,
}

impl MovingCapsule {
    /// Meets a sphere that leaves `start` at fraction `since` of the step, and would move by `motion` in a whole one.
    ///
    /// The pusher stays behind the plane that touches it, moved at the speed of its faster end, so time can
    /// safely advance until the sphere reaches that plane.
    pub fn first_contact(
        &self,
        start: Vector3<f32>,
        motion: Vector3<f32>,
        radius: f32,
        since: f32,
    ) -> Approach {
        let moves = [self.to[0] - self.from[0], self.to[1] - self.from[1]];
        let at = |fraction: f32| {
            let travelled = motion * (fraction - since);
            let [a, b] =
                [0, 1].map(|end| self.from[end] - start + moves[end] * fraction - travelled);
            let along = nearest_on_segment(-a, b - a);
            let away = -(a + (b - a) * along);
            let moved = moves[0] + (moves[1] - moves[0]) * along;
            let normal = direction(away).or(direction(moved - motion)).unwrap_or(Vector3::y());
            Approach { fraction, normal, gap: away.norm() - self.radius - radius, motion: moved }
        };
        let touching = 1e-3 * radius;
        let mut contact = at(since);
        let mut nearest = contact;
        for _ in 0..ADVANCES {
            if contact.gap <= touching {
                return Approach { gap: contact.gap.min(0.0), ..contact };
            }
            let [first, second] = moves.map(|moved| (moved - motion).dot(&contact.normal));
            let closing = first.max(second);
            if !(closing * (1.0 - contact.fraction) >= contact.gap) {
                break;
            }
            contact = at(contact.fraction + contact.gap / closing);
            nearest = if contact.gap < nearest.gap { contact } else { nearest };
        }
        let away = nearest.normal * (nearest.gap + self.radius + radius);
        let relative = nearest.motion - motion;
        let wait = away.dot(&relative) / relative.norm_squared().max(f32::MIN_POSITIVE);
        at((nearest.fraction + wait).clamp(since, 1.0))
    }
}

/// How far along the segment from the origin to `line`, from 0 to 1, `point` is nearest.
pub fn nearest_on_segment<T: Real>(point: Vector3<T>, line: Vector3<T>) -> T {
    (point.dot(&line) / line.dot(&line).max(T::MIN_POSITIVE)).clamp(T::ZERO, T::ONE)
}
