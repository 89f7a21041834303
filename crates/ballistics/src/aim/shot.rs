//! The solver's answer.

use crate::round::Round;
use springald_math::{Checksum, Digest, InvalidValue, Real, SVector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::{Hit, Layers};

/// A shot that has been flown, tick for tick, and hits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot<T: Real, const D: usize> {
    /// The unit vector along the barrel.
    pub direction: SVector<T, D>,
    /// The barrel's angle above the horizontal, in radians, toward the gun's [up](super::Gun::with_up).
    pub elevation: T,
    /// The gun's own, or the one found for a catapult.
    pub muzzle_speed: T,
    /// The round as it leaves the muzzle, inherited velocity included, for a pipeline to step.
    pub body: Projectile<T, D>,
    /// Seconds of flight. It usually ends between two ticks, on the straight line that joins them.
    pub time: T,
    /// Where the target is then. For a wide round that [skims in](super::Solver::solve_in) over the target's surface,
    /// this is raised until the round rests on that surface.
    pub point: SVector<T, D>,
    /// The round's velocity then.
    pub impact_velocity: SVector<T, D>,
    /// How far the round then is from `point`, in metres.
    pub miss: T,
    pub(super) radius: f32,
    pub(super) layers: Layers,
}

impl<T: Real, const D: usize> Shot<T, D> {
    /// The round to spawn, with the gun's mass, radius and layers: what [`Gun::fire`](super::Gun::fire) gives.
    pub fn round(&self) -> Round<T, D> {
        Round::fired(self.body, self.radius, self.layers)
    }
}

impl<T: Real, const D: usize> Digest for Shot<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.direction, self.point, self.impact_velocity]);
        sum.add(&[self.elevation, self.muzzle_speed, self.time, self.miss]);
        sum.add(&self.body).add(&self.radius).add(&self.layers);
    }
}

/// Why there is no shot. If arcs fail in different ways, the reason listed first here is given.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AimError<const D: usize> {
    /// A bad number in the gun, the target or the solver, or one that the forces produced.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// The target is no further from the pivot than the muzzle is.
    #[error("the target is no further from the pivot than the muzzle is")]
    TooClose,
    /// The world is in the way. This is what the first arc tried runs into; its `fraction` and `distance` are
    /// within that tick.
    #[error("the shot is blocked by object {} at {:?}", .0.surface.object.index(), .0.point.as_slice())]
    Blocked(Hit<D>),
    /// There may be a shot, but none within the tolerance was found in the steps allowed.
    #[error("no shot within the tolerance was found in the steps allowed")]
    NotConverged,
    /// The target can be reached, but only outside the gun's elevation limits.
    #[error("the shot needs an elevation of {elevation} radians, outside the gun's limits")]
    #[non_exhaustive]
    OutsideLimits {
        /// What the first arc tried needs, in radians.
        elevation: f64,
    },
    /// No launch reaches the target, on the arc asked for, within the longest flight allowed.
    #[error("the target is out of range")]
    OutOfRange,
}
