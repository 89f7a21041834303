//! Moving spheres and capsules that shove particles aside.

use crate::range;
use springald_math::internal::check;
use springald_math::{Aabb, IntoVector, InvalidValue, Vector3};
use springald_physics::world::internal::{Approach, Mover, Moving};

/// The most pushers in one step. Each is tested against every group of particles.
pub const MAX_PUSHERS: usize = 4096;

/// A sphere or capsule that moves during one step, such as a character's limb or a cannonball.
///
/// It pushes particles at any speed, and nothing pushes back. The world wins if the two disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("KinematicCollider", "ClothSphereColliderPair"))]
pub struct Pusher {
    from: [Vector3<f32>; 2],
    to: [Vector3<f32>; 2],
    radius: f32,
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

    /// Meets a sphere that leaves `start` at fraction `since` of the step, and moves by `motion` in the rest of it.
    #[inline]
    pub(crate) fn approach(
        &self,
        start: Vector3<f64>,
        motion: Vector3<f64>,
        radius: f32,
        since: f32,
    ) -> Approach<3> {
        self.moving().approach(&Mover::sphere(start, start + motion, radius.into()), [since, 1.0])
    }

    #[inline]
    fn moving(&self) -> Moving<3> {
        Moving::capsule(self.from, self.to, self.radius)
    }

    /// Whether it touches a sphere at rest, and is not merely lying against it.
    pub(crate) fn disturbs(&self, center: Vector3<f32>, radius: f32) -> bool {
        let slack = if self.from == self.to { -0.1 } else { 0.05 };
        self.bounds().grow([1.1 * radius; 3]).contains(center)
            && self.approach(center.cast(), Vector3::zeros(), radius, 0.0).gap
                <= (slack * radius).into()
    }
}
