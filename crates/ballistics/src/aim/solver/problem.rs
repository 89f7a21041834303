//! One question put to the solver, and the work that it may still spend.

use super::Settings;
use super::trial::{Fidelity, Flights, Flown};
use crate::aim::launch::{Vector, axis, heading, inclined, length};
use crate::aim::{AimError, Gun, Target};
use core::cell::Cell;
use springald_math::internal::{check, convert, direction, is_finite};
use springald_math::{Expected, InvalidValue, Real, SVector, sin_cos};
use springald_physics::dynamics::Projectile;

const DEFAULT_TOLERANCE: f64 = 0.01;

/// A dropped round gets this share of the muzzle speed, so that forces may divide by its speed.
const NUDGE: f64 = 1e-9;

/// A tick that takes more than this share of a round's speed leaves a faster round slower than a slow one.
const MAX_LOSS: f64 = 0.5;

pub(super) type Attempt<V, const D: usize> = Result<V, AimError<D>>;

pub(super) struct Problem<'a, T: Real, const D: usize> {
    pub(super) flights: &'a dyn Flights<T, D>,
    pub(super) settings: Settings<T>,
    pub(super) gun: &'a Gun<T, D>,
    pub(super) target: Target<'a, T, D>,
    pub(super) pivot: Vector<D>,
    pub(super) speed: f64,
    /// From the pivot to the muzzle.
    pub(super) barrel: f64,
    /// The sine and cosine of a catapult's elevation.
    pub(super) arm: Option<(f64, f64)>,
    pub(super) tolerance: f64,
    steps_left: Cell<u32>,
}

impl<'a, T: Real, const D: usize> Problem<'a, T, D> {
    pub(super) fn new(
        flights: &'a dyn Flights<T, D>,
        settings: Settings<T>,
        gun: &'a Gun<T, D>,
        target: Target<'a, T, D>,
    ) -> Attempt<Self, D> {
        gun.validate()?;
        target.validate()?;
        check::finite("start_time", settings.start_time)?;
        check::positive("max_time", settings.max_time)?;
        let tolerance = settings.tolerance.map_or(DEFAULT_TOLERANCE, T::as_f64);
        let pivot = convert(gun.pivot);
        let barrel = length(convert(gun.muzzle_offset));
        let mut problem = Self {
            flights,
            settings,
            gun,
            target,
            pivot,
            speed: gun.muzzle_speed.as_f64(),
            barrel,
            arm: gun.fixed_elevation.map(|elevation| sin_cos(elevation.as_f64())),
            tolerance: check::positive("tolerance", tolerance)?,
            steps_left: Cell::new(settings.max_steps),
        };
        problem.limit_catapult();
        let distance =
            check::finite("distance to the target", length(target.position(0.0) - pivot))?;
        if distance <= barrel { Err(AimError::TooClose) } else { Ok(problem) }
    }

    /// Keeps a catapult to speeds at which faster still means further.
    fn limit_catapult(&mut self) {
        let Some((sin, cos)) = self.arm else { return };
        let control = inclined(heading(self.target.position(0.0) - self.pivot), cos, sin);
        let Settings { start_time, dt, .. } = self.settings;
        // Quadratic drag loses about in proportion to the speed. Linear drag never settles, and is left alone.
        let mut share = 1.0;
        for _ in 0..16 {
            let loss = self.flights.loss(&self.round(control * share), start_time, dt);
            if !(loss > 1.05 * MAX_LOSS && loss.is_finite()) {
                self.speed *= share;
                return;
            }
            share *= MAX_LOSS / loss;
        }
    }

    pub(super) fn spend(&self, steps: u32) -> Attempt<(), D> {
        let left = self.steps_left.get().checked_sub(steps);
        self.steps_left.set(left.unwrap_or(0));
        left.map(drop).ok_or(AimError::NotConverged)
    }

    /// The barrel's direction and the muzzle speed for a `control`: a launch velocity in units of the gun's speed.
    pub(super) fn setting(&self, control: Vector<D>) -> (SVector<T, D>, T) {
        let share = if self.arm.is_some() { length(control) } else { 1.0 };
        (convert(direction(control).unwrap_or_else(|| axis(1))), T::of(self.speed * share))
    }

    pub(super) fn round(&self, control: Vector<D>) -> Projectile<T, D> {
        let (direction, speed) = self.setting(control);
        self.gun.round(direction, speed)
    }

    /// A round let go at the pivot.
    pub(super) fn dropped(&self) -> Projectile<T, D> {
        let mut round = self.gun.round(convert(-axis::<D>(1)), T::of(self.speed * NUDGE));
        round.position = self.gun.pivot;
        round
    }

    /// The whole ticks in `time`, and the fraction of the next.
    pub(super) fn ticks(&self, time: f64) -> (u32, f64) {
        let ticks = time / self.settings.dt.as_f64();
        (ticks as u32, ticks - ticks.floor())
    }

    pub(super) fn fly(
        &self,
        mut round: Projectile<T, D>,
        time: f64,
        fidelity: Fidelity,
    ) -> Attempt<Flown<D>, D> {
        let Settings { start_time, dt, .. } = self.settings;
        let flown = match fidelity {
            Fidelity::Rough => {
                let steps =
                    self.flights.stride(&mut round, start_time, dt, time, self.steps_left.get());
                self.spend(steps.unwrap_or(self.steps_left.get()))?;
                steps.map(|_| Flown::new(&round)).ok_or(AimError::NotConverged)?
            }
            Fidelity::Real => {
                let (ticks, fraction) = self.ticks(time);
                self.spend(ticks.checked_add(1).ok_or(AimError::NotConverged)?)?;
                self.flights.step(&mut round, start_time, dt, ticks);
                let before = round;
                self.flights.step(&mut round, start_time, dt, 1);
                Flown::between([&before, &round], fraction, dt.as_f64())
            }
        };
        if is_finite(&flown.position) && is_finite(&flown.velocity) {
            return Ok(flown);
        }
        let rule = Expected::Other("small enough to leave the round's state finite");
        Err(InvalidValue::new("force", f64::INFINITY, rule).into())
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
