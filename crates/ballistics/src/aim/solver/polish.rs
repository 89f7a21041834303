//! From a root of the search to a shot that the game's own steps land.

use super::problem::{Attempt, Problem};
use super::sample::Sample;
use super::trial::{Fidelity, Flown};
use crate::aim::launch::{Vector, axis, heading, inclined, length, level};
use crate::aim::{AimError, Shot};
use crate::upright::Upright;
use springald_math::Real;
use springald_math::internal::{convert, direction};
use springald_math::nalgebra::SMatrix;

const MAX_FLIGHTS: usize = 16;
/// Each correction must cut the miss to this fraction, or the Jacobian is not to be trusted.
const CONTRACTION: f64 = 0.7;
/// Corrections tried once rounding, not the Jacobian, is what keeps the miss from falling.
const LUCKY_TRIES: usize = 6;

/// How often Newton's method may start again, with a new Jacobian, from the best that it has reached.
const RESTARTS: usize = 5;

/// A launch and a time that come near the target.
#[derive(Clone, Copy)]
pub(super) struct Seed<const D: usize> {
    pub(super) control: Vector<D>,
    pub(super) time: f64,
    /// About how far a radian of the barrel moves the round by then.
    distance: f64,
}

impl<const D: usize> From<&Sample<D>> for Seed<D> {
    fn from(sample: &Sample<D>) -> Self {
        Self { control: sample.control, time: sample.time, distance: sample.distance }
    }
}

/// Where to bring the round, measured from the target, and how near.
pub(super) struct Goal<const D: usize> {
    pub(super) offset: Vector<D>,
    pub(super) tolerance: f64,
    /// The greatest length of a catapult's control.
    pub(super) power: f64,
}

/// The controls near a root that the gun can really fire. Coordinate 1 of an adjustment is the time of flight;
/// the others turn the barrel or, for a catapult, change the velocity along the ground.
pub(super) struct Adjustments<const D: usize> {
    upright: Upright<D>,
    /// The root's control, in those axes.
    origin: Vector<D>,
    arm: Option<(f64, f64)>,
}

impl<const D: usize> Adjustments<D> {
    pub(super) fn control(&self, adjustment: Vector<D>) -> Vector<D> {
        self.upright.to_world(self.local_control(level(adjustment)))
    }

    fn local_control(&self, across: Vector<D>) -> Vector<D> {
        if let Some((sin, cos)) = self.arm {
            let ground = (heading(self.origin) + across) * length(self.origin);
            return inclined(ground, cos, length(ground) * sin);
        }
        // The mirror that takes the Y axis to the barrel takes level vectors to those square to the barrel.
        let barrel = direction(self.origin).unwrap_or_else(|| axis(1));
        let mut mirror = barrel;
        mirror[1] += 1.0_f64.copysign(barrel[1]);
        barrel + across - mirror * (2.0 * mirror.dot(&across) / mirror.norm_squared())
    }

    /// `adjustment`, held to a catapult's greatest `power` by the change that moves the round least. `inverse` is
    /// the Jacobian's.
    fn capped(&self, adjustment: Vector<D>, inverse: &SMatrix<f64, D, D>, power: f64) -> Vector<D> {
        let ground = |adjustment| heading(self.origin) + level(adjustment);
        let longest = power / length(self.origin);
        let excess = length(ground(adjustment)) - longest;
        if self.arm.is_none() || !(excess > 0.0) {
            return adjustment;
        }
        // Least squares under one linear constraint; the scaling then takes up the constraint's curvature.
        let gradient = inverse.tr_mul(&heading(ground(adjustment)));
        let held = adjustment - inverse * gradient * (excess / gradient.norm_squared());
        held + ground(held) * (longest / length(ground(held)) - 1.0).min(0.0)
    }
}

impl<T: Real, const D: usize> Problem<'_, T, D> {
    pub(super) fn seed_at(&self, control: Vector<D>, time: f64) -> Seed<D> {
        Seed { control, time, distance: length(self.target.position(time) - self.pivot) }
    }

    pub(super) fn seed(&self, shot: &Shot<T, D>) -> Seed<D> {
        let direction: Vector<D> = convert(shot.direction);
        self.seed_at(direction * (shot.muzzle_speed.as_f64() / self.speed), shot.time.as_f64())
    }

    pub(super) fn adjustments(&self, origin: Vector<D>) -> Adjustments<D> {
        Adjustments { upright: self.upright, origin: self.upright.to_local(origin), arm: self.arm }
    }

    /// The target itself.
    pub(super) fn goal(&self) -> Goal<D> {
        Goal { offset: Vector::zeros(), tolerance: self.tolerance, power: f64::INFINITY }
    }

    /// `shot` if it is near enough, an error if only rounding keeps it from a tolerance that the game set, and
    /// otherwise `None`.
    pub(super) fn accept(&self, shot: Shot<T, D>) -> Option<Attempt<Shot<T, D>, D>> {
        let miss = shot.miss.as_f64();
        if miss <= self.tolerance {
            return Some(Ok(shot));
        }
        let outcome =
            if self.settings.tolerance.is_some() { Err(AimError::NotConverged) } else { Ok(shot) };
        (miss <= self.rounding(shot.time.as_f64(), Fidelity::Real)).then_some(outcome)
    }

    /// The throw nearest to `seed` that a catapult has the speed for, if that hits.
    ///
    /// In heavy drag more speed adds little range, so throws of very different speeds all hit, and Newton's method
    /// may stop at one that is too fast.
    pub(super) fn within_top_speed(&self, seed: &Seed<D>) -> Attempt<Option<Shot<T, D>>, D> {
        let goal = Goal { power: self.top_power(), ..self.goal() };
        let control = seed.control * (goal.power / length(seed.control)).min(1.0);
        let nearest = self.polish(&Seed { control, ..*seed }, &goal, Fidelity::Real)?;
        Ok(nearest.and_then(|shot| self.accept(shot)?.ok()))
    }

    /// The length of the control that throws at the muzzle speed, less what rounding could add.
    pub(super) fn top_power(&self) -> f64 {
        self.gun.muzzle_speed.as_f64() / self.speed * (1.0 - 16.0 * f64::EPSILON)
    }

    /// Newton's method on real flights alone, for as long as new Jacobians bring it nearer.
    pub(super) fn converge(&self, mut seed: Seed<D>) -> Attempt<Option<Attempt<Shot<T, D>, D>>, D> {
        let mut least = T::INFINITY;
        for _ in 0..RESTARTS {
            let shot = match self.polish(&seed, &self.goal(), Fidelity::Real) {
                // The flight passed through the very centre of a planet.
                Err(AimError::Invalid(_)) => None,
                nearest => nearest?,
            };
            let Some(shot) = shot else { break };
            let outcome = self.accept(shot);
            if outcome.is_some() || !(shot.miss.as_f64() <= CONTRACTION * least.as_f64()) {
                return Ok(outcome);
            }
            least = shot.miss;
            seed = self.seed(&shot);
        }
        Ok(None)
    }

    /// Newton's method on real flights, with one Jacobian from flights of this `fidelity`. Held fixed, that can only
    /// converge on a root of its own kind, so a low arc never slides into a high one.
    ///
    /// Gives the nearest shot that it flew, with its miss of the `goal`.
    pub(super) fn polish(
        &self,
        root: &Seed<D>,
        goal: &Goal<D>,
        fidelity: Fidelity,
    ) -> Attempt<Option<Shot<T, D>>, D> {
        let adjustments = self.adjustments(root.control);
        let rounding = self.rounding(root.time, Fidelity::Real);
        let mut adjustment = Vector::zeros();
        let mut inverse = None;
        let mut best: Option<Shot<T, D>> = None;
        let mut tries = 0;
        for _ in 0..MAX_FLIGHTS {
            let control = adjustments.control(adjustment);
            let time = T::of(root.time + adjustment[1]).as_f64();
            if !(0.0 < time
                && time <= 2.0 * root.time
                && adjustment.iter().all(|it| it.is_finite()))
            {
                break;
            }
            let flown = self.fly(self.round(control), time, Fidelity::Real)?;
            let miss = flown.position - self.target.position(time) - goal.offset;
            let size = length(miss);
            let least = best.map_or(f64::INFINITY, |shot| shot.miss.as_f64());
            if size < least {
                best = Some(self.shot(control, time, &flown, size));
            }
            if size <= goal.tolerance {
                return Ok(best);
            }
            if !(size <= CONTRACTION * least) {
                tries += 1;
                if least > rounding || tries == LUCKY_TRIES {
                    break;
                }
            }
            if inverse.is_none() {
                inverse = self.jacobian(&adjustments, root, fidelity)?.try_inverse();
            }
            let Some(inverse) = inverse else { break };
            adjustment = adjustments.capped(adjustment - inverse * miss, &inverse, goal.power);
        }
        Ok(best)
    }

    /// How far to move the barrel to measure its effect. The square root balances the error from rounding against
    /// that from curvature.
    pub(super) fn nudge(&self, seed: &Seed<D>, fidelity: Fidelity) -> f64 {
        (self.rounding(seed.time, fidelity) / seed.distance).sqrt().clamp(1e-4, 0.05)
    }

    /// How the miss changes with each adjustment.
    fn jacobian(
        &self,
        adjustments: &Adjustments<D>,
        root: &Seed<D>,
        fidelity: Fidelity,
    ) -> Attempt<SMatrix<f64, D, D>, D> {
        let fly =
            |adjustment| self.fly(self.round(adjustments.control(adjustment)), root.time, fidelity);
        let nudge = self.nudge(root, fidelity);
        let base = fly(Vector::zeros())?;
        let mut jacobian = SMatrix::<f64, D, D>::zeros();
        for index in 0..D {
            let column = if index == 1 {
                base.rate - self.target.velocity(root.time)
            } else {
                (fly(axis(index) * nudge)?.position - base.position) / nudge
            };
            jacobian.set_column(index, &column);
        }
        Ok(jacobian)
    }

    fn shot(&self, control: Vector<D>, time: f64, flown: &Flown<D>, miss: f64) -> Shot<T, D> {
        let (direction, muzzle_speed) = self.setting(control);
        Shot {
            direction,
            elevation: self.gun.fixed_elevation.unwrap_or_else(|| self.elevation(control)),
            muzzle_speed,
            body: self.round(control),
            time: T::of(time),
            point: convert(self.target.position(time)),
            impact_velocity: convert(flown.velocity),
            miss: T::of(miss),
            radius: self.gun.radius.as_f32(),
            layers: self.gun.layers,
        }
    }
}
