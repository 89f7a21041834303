//! The only part of the solver that knows the type of the forces.

use springald_math::Real;
use springald_physics::dynamics::{ForceModel, Integrator, Pipeline, Projectile, Wrench};

/// Equal steps, at the pipeline's time `start` plus the round's.
pub(super) struct Steps<T> {
    pub(super) integrator: Integrator,
    pub(super) start: T,
    pub(super) dt: T,
    pub(super) count: u32,
}

/// A pipeline with its type erased: all of the solver that is compiled again for each set of forces.
pub(super) trait Flights<T: Real, const D: usize> {
    fn integrator(&self) -> Integrator;
    fn wrench(&self, round: &Projectile<T, D>, time: T) -> Wrench<T, D>;
    fn take(&self, steps: Steps<T>, round: &mut Projectile<T, D>);
}

impl<T: Real, const D: usize, F: ForceModel<Projectile<T, D>>> Flights<T, D> for Pipeline<F> {
    fn integrator(&self) -> Integrator {
        Self::integrator(self)
    }

    fn wrench(&self, round: &Projectile<T, D>, time: T) -> Wrench<T, D> {
        Self::wrench(self, round, time)
    }

    fn take(&self, steps: Steps<T>, round: &mut Projectile<T, D>) {
        let pipeline = self.by_ref().with_integrator(steps.integrator);
        let mut flying = *round;
        for _ in 0..steps.count {
            let now = steps.start + flying.time;
            pipeline.step_unchecked(&mut flying, now, steps.dt);
        }
        *round = flying;
    }
}
