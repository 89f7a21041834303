//! One question put to the solver, and the work that it may still spend.

use super::flights::Flights;
use crate::aim::launch::{Vector, elevation, heading, inclined, length};
use crate::aim::{AimError, Gun, Loft, Shot, Target};
use crate::upright::Upright;
use core::cell::Cell;
use springald_math::internal::{check, convert, direction};
use springald_math::{Real, SVector, sin_cos};
use springald_physics::dynamics::Projectile;

const DEFAULT_TOLERANCE: f64 = 0.01;

/// A dropped round gets this fraction of the muzzle speed, so that forces may divide by its speed.
const NUDGE: f64 = 1e-9;

/// A tick that takes more than this fraction of a round's speed leaves a faster round slower than a slow one.
const MAX_LOSS: f64 = 0.5;

pub(super) type Attempt<V, const D: usize> = Result<V, AimError<D>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings<T> {
    pub(super) dt: T,
    pub(super) tolerance: Option<T>,
    pub(super) loft: Loft,
    /// Whether other arcs are tried when that one fails.
    pub(super) falls_back: bool,
    pub(super) start_time: T,
    pub(super) max_time: T,
    pub(super) max_steps: u32,
}

pub(super) struct Problem<'a, T: Real, const D: usize> {
    pub(super) flights: &'a dyn Flights<T, D>,
    pub(super) settings: Settings<T>,
    pub(super) gun: &'a Gun<T, D>,
    pub(super) target: Target<'a, T, D>,
    /// The gun's axes. Controls, like positions, are in the world's.
    pub(super) upright: Upright<D>,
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
            upright: gun.upright()?,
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

    /// A catapult's control at full power, heading for where the target is now.
    pub(super) fn throw_at_target(&self) -> Vector<D> {
        let (sin, cos) = self.arm.unwrap_or((0.0, 1.0));
        let offset = self.upright.to_local(self.target.position(0.0) - self.pivot);
        self.upright.to_world(inclined(heading(offset), cos, sin))
    }

    pub(super) fn unit_or_up(&self, vector: Vector<D>) -> Vector<D> {
        direction(vector).unwrap_or_else(|| self.upright.up())
    }

    pub(super) fn elevation(&self, control: Vector<D>) -> T {
        T::of(elevation(self.upright.to_local(control)))
    }

    /// Keeps a catapult to speeds at which faster still means further.
    fn limit_catapult(&mut self) {
        if self.arm.is_none() {
            return;
        }
        let control = self.throw_at_target();
        let Settings { start_time, dt, .. } = self.settings;
        // Quadratic drag loses about in proportion to the speed. Linear drag never settles, and is left alone.
        let mut fraction = 1.0;
        for _ in 0..16 {
            let damping =
                self.flights.wrench(&self.round(control * fraction), start_time).damping();
            let loss = damping.as_f64() * dt.as_f64() / self.gun.mass.as_f64();
            if !(loss > 1.05 * MAX_LOSS && loss.is_finite()) {
                self.speed *= fraction;
                return;
            }
            fraction *= MAX_LOSS / loss;
        }
    }

    pub(super) fn steps_left(&self) -> u32 {
        self.steps_left.get()
    }

    /// Runs `work` on at most `allowance` of the steps that are left. `None` if those were too few.
    pub(super) fn allowing<V>(
        &self,
        allowance: u32,
        work: impl FnOnce() -> Attempt<V, D>,
    ) -> Attempt<Option<V>, D> {
        let reserve = self.steps_left().saturating_sub(allowance);
        self.steps_left.set(self.steps_left() - reserve);
        let outcome = work();
        let ran_out = self.steps_left() == 0;
        self.steps_left.set(self.steps_left() + reserve);
        match outcome {
            Err(AimError::NotConverged) if ran_out => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    pub(super) fn spend(&self, steps: u32) -> Attempt<(), D> {
        let left = self.steps_left.get().checked_sub(steps);
        self.steps_left.set(left.unwrap_or(0));
        left.map(drop).ok_or(AimError::NotConverged)
    }

    /// The barrel's direction and the muzzle speed for a `control`: a launch velocity in units of the gun's speed.
    pub(super) fn setting(&self, control: Vector<D>) -> (SVector<T, D>, T) {
        let fraction = if self.arm.is_some() { length(control) } else { 1.0 };
        (convert(self.unit_or_up(control)), T::of(self.speed * fraction))
    }

    pub(super) fn round(&self, control: Vector<D>) -> Projectile<T, D> {
        let (direction, speed) = self.setting(control);
        self.gun.round(&self.upright, direction, speed)
    }

    /// A round let go at the pivot.
    pub(super) fn dropped(&self) -> Projectile<T, D> {
        let down = convert(-self.upright.up());
        let mut round = self.gun.round(&self.upright, down, T::of(self.speed * NUDGE));
        round.position = self.gun.pivot;
        round
    }

    /// The whole ticks in `time`, and the fraction of the next.
    pub(super) fn ticks(&self, time: f64) -> (u32, f64) {
        let ticks = time / self.settings.dt.as_f64();
        (ticks as u32, ticks - ticks.floor())
    }

    pub(super) fn can_elevate(&self, elevation: T) -> bool {
        let [lowest, highest] = self.gun.elevation_limits;
        lowest <= elevation && elevation <= highest
    }

    pub(super) fn turns_freely(&self) -> bool {
        self.can_elevate(T::PI * T::HALF) && self.can_elevate(-T::PI * T::HALF)
    }

    /// `shot`, if the gun can fire it and it arrives in time.
    pub(super) fn within_limits(&self, shot: Shot<T, D>) -> Attempt<Shot<T, D>, D> {
        if shot.muzzle_speed > self.gun.muzzle_speed || shot.time > self.settings.max_time {
            Err(AimError::OutOfRange)
        } else if self.can_elevate(shot.elevation) {
            Ok(shot)
        } else {
            Err(AimError::OutsideLimits { elevation: shot.elevation.as_f64() })
        }
    }
}
