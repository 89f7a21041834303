//! From a root of the search to a shot that the game's own steps land.

use super::problem::{Attempt, Problem};
use super::sample::{Sample, unit_or_up};
use super::trial::{Fidelity, Flown};
use crate::aim::launch::{Vector, axis, elevation, heading, inclined, length, level};
use crate::aim::{AimError, Shot};
use springald_math::Real;
use springald_math::internal::convert;
use springald_math::nalgebra::SMatrix;

const MAX_FLIGHTS: usize = 16;
/// Each correction must cut the miss to this share, or the Jacobian is not to be trusted.
const CONTRACTION: f64 = 0.7;
/// Corrections tried once rounding, not the Jacobian, is what keeps the miss from falling.
const LUCKY_TRIES: usize = 6;

/// The controls near a root that the gun can really fire. Coordinate 1 of an adjustment is the time of flight;
/// the others turn the barrel or, for a catapult, change the velocity along the ground.
struct Adjustments<const D: usize> {
    origin: Vector<D>,
    arm: Option<(f64, f64)>,
}

impl<const D: usize> Adjustments<D> {
    fn control(&self, adjustment: Vector<D>) -> Vector<D> {
        let across = level(adjustment);
        if let Some((sin, cos)) = self.arm {
            let ground = (heading(self.origin) + across) * length(self.origin);
            return inclined(ground, cos, length(ground) * sin);
        }
        // The mirror that takes the Y axis to the barrel takes level vectors to those square to the barrel.
        let barrel = unit_or_up(self.origin);
        let mut mirror = barrel;
        mirror[1] += 1.0_f64.copysign(barrel[1]);
        barrel + across - mirror * (2.0 * mirror.dot(&across) / mirror.norm_squared())
    }
}

impl<T: Real, const D: usize> Problem<'_, T, D> {
    /// Newton's method on real flights, with one Jacobian from flights like the search's. Held fixed, that can only
    /// converge on a root of its own kind, so a low arc never slides into a high one.
    ///
    /// `None` if it does not converge.
    pub(super) fn polish(
        &self,
        root: &Sample<D>,
        fidelity: Fidelity,
    ) -> Attempt<Option<Shot<T, D>>, D> {
        let adjustments = Adjustments { origin: root.control, arm: self.arm };
        let rounding = self.rounding(root.time, Fidelity::Real);
        let mut adjustment = Vector::zeros();
        let mut inverse = None;
        let (mut best, mut tries): (Option<Shot<T, D>>, _) = (None, 0);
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
            let miss = flown.position - self.target.position(time);
            let size = length(miss);
            let least = best.map_or(f64::INFINITY, |shot| shot.miss.as_f64());
            if size < least {
                best = Some(self.shot(control, time, &flown, size));
            }
            if size <= self.tolerance {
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
            adjustment -= inverse * miss;
        }
        match best.filter(|shot| shot.miss.as_f64() <= rounding) {
            Some(_) if self.settings.tolerance.is_some() => Err(AimError::NotConverged),
            shot => Ok(shot),
        }
    }

    /// How the miss changes with each adjustment.
    fn jacobian(
        &self,
        adjustments: &Adjustments<D>,
        root: &Sample<D>,
        fidelity: Fidelity,
    ) -> Attempt<SMatrix<f64, D, D>, D> {
        let fly =
            |adjustment| self.fly(self.round(adjustments.control(adjustment)), root.time, fidelity);
        // The square root balances the error from rounding against that from curvature.
        let nudge = (self.rounding(root.time, fidelity) / root.distance).sqrt().clamp(1e-4, 0.05);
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
            elevation: self.gun.fixed_elevation.unwrap_or_else(|| T::of(elevation(control))),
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
