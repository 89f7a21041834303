//! How a surface that a round meets is moving.

use super::bounce::LEAST_SKIN;
use springald_math::internal::{convert, finite_or_zero};
use springald_math::{Real, SVector};
use springald_physics::world::internal::{MOVING_SKIN, skin};
use springald_physics::world::{Hit, RigidMotion};

/// The surface at one contact.
#[derive(Clone, Copy)]
pub(super) struct Carrier<'a, const D: usize> {
    pub(super) hit: &'a Hit<D>,
    /// That of its object, in this tick. A conveyor, or an engine's body, has a velocity and no motion.
    pub(super) motion: Option<RigidMotion<D>>,
    /// The fraction of the tick at which they touch.
    pub(super) moment: f32,
    /// The length of a tick, in seconds.
    pub(super) dt: f64,
}

impl<const D: usize> Carrier<'_, D> {
    /// How far a round keeps from it.
    pub(super) fn skin(&self) -> f32 {
        skin(if self.motion.is_some() { MOVING_SKIN } else { LEAST_SKIN }, &self.hit.center)
    }

    pub(super) fn is_still(&self) -> bool {
        self.motion.is_none() && self.hit.surface_velocity == SVector::<f32, D>::zeros()
    }

    /// Its velocity at the contact.
    pub(super) fn velocity<T: Real>(&self) -> SVector<T, D> {
        finite_or_zero(convert(self.hit.surface_velocity))
    }

    /// The steady velocity that keeps `point` with it from one moment to another. On a turntable that runs along the
    /// chord: along the tangent a round would drift outward. A tick may be too short to divide by.
    pub(super) fn velocity_over<T: Real>(
        &self,
        point: SVector<f32, D>,
        moments: [f32; 2],
    ) -> SVector<T, D> {
        let [from, to] = moments.map(f64::from);
        let Some(motion) = self.motion.filter(|motion| motion.turns() && from < to) else {
            return self.velocity();
        };
        let point = convert(point);
        let chord = (motion.carry(point, [from, to]) - point) / (to - from);
        let tangent = motion.velocity(convert(self.hit.point), self.moment.into());
        finite_or_zero(convert(self.velocity::<f64>() + (chord - tangent) / self.dt))
    }

    /// What a tick of its turning adds to the velocity of a round that stays with it, as it sees that.
    pub(super) fn centrifugal<T: Real>(&self) -> SVector<T, D> {
        let center = convert(self.hit.center);
        let gain = self.motion.map(|motion| motion.acceleration(center, self.moment.into()));
        gain.map_or(SVector::zeros(), |gain| finite_or_zero(convert(gain / -self.dt)))
    }

    /// The speed that a round on it gains in a tick, if forces add `by_forces`.
    pub(super) fn push<T: Real>(&self, by_forces: T) -> T {
        if self.motion.is_some() { by_forces + self.centrifugal::<T>().norm() } else { by_forces }
    }

    /// What its turning adds besides to one that moves over it at `relative`.
    pub(super) fn coriolis<T: Real>(&self, relative: SVector<T, D>) -> SVector<T, D> {
        self.motion
            .map_or(SVector::zeros(), |motion| convert(motion.spin(convert(relative)) * -2.0))
    }
}
