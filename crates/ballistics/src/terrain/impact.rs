//! How a flight ended.

use springald_math::{Checksum, Digest, Real, Vector3};
use springald_physics::world::Surface;

/// Why a flight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ImpactReason {
    /// Its centre came within its radius above the ground.
    Ground,
    /// It touched something in the world, a mesh or any other shape.
    World,
    /// It left the range, or went beyond [`MAX_COORDINATE`](springald_physics::world::MAX_COORDINATE) on some axis.
    OutOfRange,
    /// It took all the steps that it was allowed.
    StepLimit,
}

impl Digest for ImpactReason {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

/// The end of a flight, at the instant within the step when it came.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainImpact<T: Real> {
    /// Why it ended.
    pub reason: ImpactReason,
    /// The round's centre. For a range exit, a marker on the boundary 0.05 above the ground, if there is ground.
    pub position: Vector3<T>,
    /// The round's velocity.
    pub velocity: Vector3<T>,
    /// The length of `velocity`.
    pub speed: T,
    /// Seconds since launch.
    pub time: T,
    /// The horizontal distance from the shell's [origin](super::Shell::with_origin).
    pub distance: T,
    /// The unit normal of what was met, pointing inward at the range's boundary; zero at the step limit.
    pub normal: Vector3<T>,
    /// What was hit, when that is in the world.
    pub surface: Option<Surface>,
}

springald_math::versioned!(TerrainImpact<T: Real> {
    reason, position, velocity, speed, time, distance, normal, surface
}, |saved: &Self| {
    use springald_math::internal::check;
    for vector in [saved.position, saved.velocity, saved.normal] {
        check::vector("impact", vector)?;
    }
    let sizes = [saved.speed, saved.time, saved.distance];
    sizes.into_iter().try_for_each(|size| check::non_negative("impact", size).map(drop))
});

impl<T: Real> Digest for TerrainImpact<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.reason).add(&[self.position, self.velocity, self.normal]);
        sum.add(&[self.speed, self.time, self.distance]).add(&self.surface);
    }
}
