//! Moving spheres and capsules that shove particles aside.

use crate::range;
use springald_math::internal::{check, direction};
use springald_math::{Aabb, IntoVector, InvalidValue, Real, Vector3};

/// The most pushers in one step. Each is tested against every group of particles.
pub const MAX_PUSHERS: usize = 4096;

/// Steps of conservative advancement; a head-on approach needs one, a graze about ten.
const ADVANCES: usize = 16;

/// A sphere or capsule that moves during one step, such as a character's limb or a cannonball.
///
/// It pushes particles at any speed, and nothing pushes back. The world wins if the two disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pusher {
    from: [Vector3<f32>; 2],
    to: [Vector3<f32>; 2],
    radius: f32,
}

/// Where a pusher first touches a moving sphere or, failing that, comes nearest to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PusherContact {
    /// When, from 0 to 1.
    pub fraction: f32,
    /// From the pusher towards the sphere.
    pub normal: Vector3<f32>,
    /// Between their surfaces; zero or less if they touch.
    pub gap: f32,
    /// How far that part of the pusher moves in the whole step.
    pub motion: Vector3<f32>,
}

impl Pusher {
    /// A sphere whose centre moves from `from` to `to`.
    pub fn sphere(from: impl IntoVector<f32, 3>, to: impl IntoVector<f32, 3>, radius: f32) -> Self {
        Self { from: [from.into_vector(); 2], to: [to.into_vector(); 2], radius }
    }

    /// A capsule whose two ends move, each in a straight line, from `from` to `to`.
    pub fn capsule<V: IntoVector<f32, 3>>(from: [V; 2], to: [V; 2], radius: f32) -> Self {
        Self { from: from.map(V::into_vector), to: to.map(V::into_vector), radius }
    }

    pub(crate) fn validate_all(pushers: &[Self]) -> Result<(), InvalidValue> {
        check::count("pushers", pushers.len(), 0..=MAX_PUSHERS)?;
        for pusher in pushers {
            check::within("a pusher's radius", pusher.radius, 0.0..=*range::RADIUS.end())?;
            for end in pusher.from.iter().chain(&pusher.to) {
                range::position("a pusher's position", end)?;
            }
        }
        Ok(())
    }

    /// Everything that it covers during the step.
    pub(crate) fn bounds(&self) -> Aabb<f32, 3> {
        Aabb::from_points(self.from.iter().chain(&self.to)).grow([self.radius; 3])
    }

    /// Meets a sphere that leaves `start` at fraction `since` of the step, and would move by `motion` in a whole one.
    ///
    /// The pusher stays behind the plane that touches it, moved at the speed of its faster end, so time can
    /// safely advance until the sphere reaches that plane.
    pub(crate) fn first_contact(
        &self,
        start: Vector3<f32>,
        motion: Vector3<f32>,
        radius: f32,
        since: f32,
    ) -> PusherContact {
        let moves = [self.to[0] - self.from[0], self.to[1] - self.from[1]];
        let at = |fraction: f32| {
            let travelled = motion * (fraction - since);
            let [a, b] =
                [0, 1].map(|end| self.from[end] - start + moves[end] * fraction - travelled);
            let along = nearest_on_segment(-a, b - a);
            let away = -(a + (b - a) * along);
            let moved = moves[0] + (moves[1] - moves[0]) * along;
            let normal = direction(away).or(direction(moved - motion)).unwrap_or(Vector3::y());
            PusherContact {
                fraction,
                normal,
                gap: away.norm() - self.radius - radius,
                motion: moved,
            }
        };
        let touching = 1e-3 * radius;
        let mut contact = at(since);
        let mut nearest = contact;
        for _ in 0..ADVANCES {
            if contact.gap <= touching {
                return PusherContact { gap: contact.gap.min(0.0), ..contact };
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

    /// Whether it touches a sphere at rest, and is not merely lying against it.
    pub(crate) fn disturbs(&self, center: Vector3<f32>, radius: f32) -> bool {
        let slack = if self.from == self.to { -0.1 } else { 0.05 };
        self.bounds().grow([1.1 * radius; 3]).contains(center)
            && self.first_contact(center, Vector3::zeros(), radius, 0.0).gap <= slack * radius
    }
}

/// How far along the segment from the origin to `line`, from 0 to 1, `point` is nearest.
pub(crate) fn nearest_on_segment<T: Real>(point: Vector3<T>, line: Vector3<T>) -> T {
    (point.dot(&line) / line.dot(&line).max(T::MIN_POSITIVE)).clamp(T::ZERO, T::ONE)
}
