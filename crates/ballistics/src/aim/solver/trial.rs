//! Trial flights, rough and real.

use super::flights::Steps;
use super::problem::{Attempt, Problem, Settings};
use crate::aim::AimError;
use crate::aim::launch::Vector;
use springald_math::internal::{convert, is_finite};
use springald_math::{Expected, InvalidValue, Real};
use springald_physics::dynamics::{Integrator, Projectile, Wrench};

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

impl<T: Real, const D: usize> Problem<'_, T, D> {
    pub(super) fn wrench(&self, round: &Projectile<T, D>) -> Wrench<T, D> {
        self.flights.wrench(round, self.settings.start_time + round.time)
    }

    pub(super) fn acceleration(&self, round: &Projectile<T, D>) -> Vector<D> {
        convert(self.wrench(round).force() / round.mass)
    }

    /// Takes `count` of the game's own steps.
    pub(super) fn tick(&self, round: &mut Projectile<T, D>, count: u32) {
        let Settings { start_time: start, dt, .. } = self.settings;
        self.flights.take(Steps { integrator: self.flights.integrator(), start, dt, count }, round);
    }

    /// Takes one Runge–Kutta step.
    pub(super) fn leap(&self, round: &mut Projectile<T, D>, seconds: f64) {
        let start = self.settings.start_time;
        let step = Steps { integrator: Integrator::Rk4, start, dt: T::of(seconds), count: 1 };
        self.flights.take(step, round);
    }

    pub(super) fn fly(
        &self,
        mut round: Projectile<T, D>,
        time: f64,
        fidelity: Fidelity,
    ) -> Attempt<Flown<D>, D> {
        let flown = match fidelity {
            Fidelity::Rough => {
                self.fly_roughly(&mut round, time)?;
                Flown::new(&round)
            }
            Fidelity::Real => {
                let (ticks, fraction) = self.ticks(time);
                self.spend(ticks.checked_add(1).ok_or(AimError::NotConverged)?)?;
                self.tick(&mut round, ticks);
                let before = round;
                self.tick(&mut round, 1);
                Flown::between([&before, &round], fraction, self.settings.dt.as_f64())
            }
        };
        if is_finite(&flown.position) && is_finite(&flown.velocity) {
            return Ok(flown);
        }
        let rule = Expected::Other("small enough to leave the round's state finite");
        Err(InvalidValue::new("force", f64::INFINITY, rule).into())
    }

    /// Step lengths vary continuously with the launch, so the end point does too and can be differentiated.
    fn fly_roughly(&self, round: &mut Projectile<T, D>, time: f64) -> Attempt<(), D> {
        let longest = time / ROUGH_STEPS;
        let budget = ROUGH_LOSS * round.mass.as_f64();
        let mut left = time;
        loop {
            self.spend(1)?;
            let wrench = self.wrench(round);
            let mut length = longest.min(budget / wrench.damping().as_f64().abs());
            // A slow round has little drag now, but may have a lot by the end of the step.
            let mut ahead = *round;
            ahead.velocity += wrench.force() * (T::of(length) / round.mass);
            length =
                length.min((budget * length / self.wrench(&ahead).damping().as_f64().abs()).sqrt());
            length = length.max(self.settings.dt.as_f64());
            if !(length < left * (1.0 - 1e-9)) {
                self.leap(round, left);
                return Ok(());
            }
            self.leap(round, length);
            left -= length;
        }
    }

    /// The most by which rounding moves the end of a flight of `time`: a rounding of the coordinates each step.
    pub(super) fn rounding(&self, time: f64, fidelity: Fidelity) -> f64 {
        let steps = match fidelity {
            Fidelity::Rough => 4.0,
            Fidelity::Real => f64::from(self.ticks(time).0) + 4.0,
        };
        steps * T::EPSILON.as_f64() * self.pivot.amax().max(self.target.position(time).amax())
    }
}
