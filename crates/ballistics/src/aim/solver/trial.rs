//! Trial flights: the only part of the solver that knows the forces.

use crate::aim::launch::Vector;
use springald_math::Real;
use springald_math::internal::convert;
use springald_physics::dynamics::{ForceModel, Integrator, Pipeline, Projectile};

/// The fewest steps in a rough flight.
const ROUGH_STEPS: f64 = 4.0;
/// The most of its air speed that a round may lose in a rough step, which keeps the error near 0.01%.
const ROUGH_LOSS: f64 = 0.35;

/// How a trial is flown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fidelity {
    /// A few long Runge–Kutta steps through the same forces.
    Rough,
    /// The game's own steps.
    Real,
}

/// A round at some time of its flight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flown<const D: usize> {
    pub(super) position: Vector<D>,
    pub(super) velocity: Vector<D>,
    /// How fast `position` changes, which between real ticks is along their chord.
    pub(super) rate: Vector<D>,
}

impl<const D: usize> Flown<D> {
    pub(super) fn new<T: Real>(round: &Projectile<T, D>) -> Self {
        let velocity = convert(round.velocity);
        Self { position: convert(round.position), velocity, rate: velocity }
    }

    /// `fraction` of the way through a tick.
    pub(super) fn between<T: Real>(ends: [&Projectile<T, D>; 2], fraction: f64, dt: f64) -> Self {
        let [before, after] = ends.map(Self::new);
        let chord = after.position - before.position;
        Self {
            position: before.position + chord * fraction,
            velocity: before.velocity + (after.velocity - before.velocity) * fraction,
            rate: chord / dt,
        }
    }
}

/// A pipeline, with its type erased so that the rest of the solver is compiled once.
pub(super) trait Flights<T: Real, const D: usize> {
    /// The share of its air speed that drag takes from `round` in a step of `dt`.
    fn loss(&self, round: &Projectile<T, D>, time: T, dt: T) -> f64;

    /// Takes `ticks` real steps. The pipeline's time is `start` plus the round's.
    fn step(&self, round: &mut Projectile<T, D>, start: T, dt: T, ticks: u32);

    /// Flies roughly for `time`, in steps no shorter than `dt`. Gives their number, or `None` past `allowed`.
    fn stride(
        &self,
        round: &mut Projectile<T, D>,
        start: T,
        dt: T,
        time: f64,
        allowed: u32,
    ) -> Option<u32>;
}

impl<T: Real, const D: usize, F: ForceModel<Projectile<T, D>>> Flights<T, D> for Pipeline<F> {
    fn loss(&self, round: &Projectile<T, D>, time: T, dt: T) -> f64 {
        self.wrench(round, time).damping().as_f64() * dt.as_f64() / round.mass.as_f64()
    }

    fn step(&self, round: &mut Projectile<T, D>, start: T, dt: T, ticks: u32) {
        let mut flying = *round;
        for _ in 0..ticks {
            let now = start + flying.time;
            self.step_unchecked(&mut flying, now, dt);
        }
        *round = flying;
    }

    /// Step lengths vary continuously with the launch, so the end point does too and can be differentiated.
    fn stride(
        &self,
        round: &mut Projectile<T, D>,
        start: T,
        dt: T,
        time: f64,
        allowed: u32,
    ) -> Option<u32> {
        let rough = Pipeline::from_forces(|round: &Projectile<T, D>, now| self.wrench(round, now))
            .with_integrator(Integrator::Rk4);
        let longest = time / ROUGH_STEPS;
        let budget = ROUGH_LOSS * round.mass.as_f64();
        let mut left = time;
        for steps in 1..=allowed {
            let now = start + round.time;
            let wrench = self.wrench(round, now);
            let mut length = longest.min(budget / wrench.damping().as_f64().abs());
            // A slow round has little drag now, but may have a lot by the end of the step.
            let mut ahead = *round;
            ahead.velocity += wrench.force() * (T::of(length) / round.mass);
            length = length
                .min((budget * length / self.wrench(&ahead, now).damping().as_f64().abs()).sqrt());
            length = length.max(dt.as_f64());
            if !(length < left * (1.0 - 1e-9)) {
                rough.step_unchecked(round, now, T::of(left));
                return Some(steps);
            }
            rough.step_unchecked(round, now, T::of(length));
            left -= length;
        }
        None
    }
}
