//! Taking the arcs in the order asked for, and saying why none will do.

use super::problem::{Attempt, Problem};
use super::sample::Sample;
use super::search::{NearMiss, Root, Search};
use super::sketch::crosses;
use super::trial::Fidelity;
use crate::aim::launch::length;
use crate::aim::{AimError, Loft, Shot};
use core::ops::ControlFlow;
use springald_math::Real;
use springald_physics::world::World;

/// How many of the latest arcs are kept when the high one comes first. A steady target has four at most.
const LATEST: usize = 8;
/// Rough flights are believed about a miss that is this many times their own error.
const SAFETY: f64 = 4.0;
/// A catapult's root that needs more than this share of its speed is not worth polishing.
const TOO_FAST: f64 = 1.1;

pub(super) fn choose<T: Real, const D: usize>(
    problem: &Problem<'_, T, D>,
    world: Option<&dyn World<D>>,
) -> Attempt<Shot<T, D>, D> {
    let pass = |fidelity| Pass { problem, world, fidelity, outcome: None, doubtful: false }.run();
    match pass(Fidelity::Rough) {
        // Long steps can blow up where real ones do not.
        Ok(None) | Err(AimError::Invalid(_)) => {
            pass(Fidelity::Real)?.unwrap_or(Err(AimError::NotConverged))
        }
        Ok(Some(outcome)) => outcome,
        Err(error) => Err(error),
    }
}

/// One search, and what has come of its roots.
struct Pass<'a, T: Real, const D: usize> {
    problem: &'a Problem<'a, T, D>,
    world: Option<&'a dyn World<D>>,
    fidelity: Fidelity,
    /// The shot, or the weightiest reason so far against one.
    outcome: Option<Attempt<Shot<T, D>, D>>,
    /// Whether rough flights have proved too far from real ones.
    doubtful: bool,
}

impl<T: Real, const D: usize> Pass<'_, T, D> {
    /// `None` if flights of this fidelity cannot settle the matter.
    fn run(mut self) -> Attempt<Option<Attempt<Shot<T, D>, D>>, D> {
        let problem = self.problem;
        let fidelity = self.fidelity;
        let near_miss = match problem.settings.loft {
            Loft::Low => Search::run(problem, fidelity, &mut |root| self.consider(&root.sample))?,
            Loft::High => self.latest_first()?,
        };
        if let (None, false, Some(near_miss)) = (&self.outcome, self.doubtful, near_miss) {
            self.look_closer(near_miss)?;
        }
        Ok((!self.doubtful).then_some(self.outcome.unwrap_or(Err(AimError::OutOfRange))))
    }

    fn latest_first(&mut self) -> Attempt<Option<NearMiss<D>>, D> {
        let mut latest: [Option<Root<D>>; LATEST] = [None; LATEST];
        let near_miss = Search::run(self.problem, self.fidelity, &mut |root| {
            latest.rotate_right(1);
            latest[0] = Some(root);
            Ok(ControlFlow::Continue(()))
        })?;
        let must_leave = self.problem.arm.is_none() && !self.problem.settings.falls_back;
        for root in latest.iter().flatten() {
            if must_leave && !root.leaving {
                self.refuse(AimError::OutOfRange);
                break;
            }
            if self.consider(&root.sample)?.is_break() {
                break;
            }
        }
        Ok(near_miss)
    }

    /// Tries one arc, and says whether to go on to the next.
    fn consider(&mut self, root: &Sample<D>) -> Attempt<ControlFlow<()>, D> {
        let power = length(root.control);
        if self.problem.arm.is_some() && power > TOO_FAST {
            self.check_against_real(root, 1.0 - 1.0 / power)?;
            self.refuse(AimError::OutOfRange);
        } else {
            match self.problem.polish(root, self.fidelity)? {
                Some(shot) => self.judge(shot)?,
                None if self.fidelity == Fidelity::Rough => self.doubtful = true,
                None => self.refuse(AimError::NotConverged),
            }
        }
        let settled = self.doubtful
            || matches!(self.outcome, Some(Ok(_)))
            || !self.problem.settings.falls_back;
        Ok(if settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn judge(&mut self, shot: Shot<T, D>) -> Attempt<(), D> {
        let gun = self.problem.gun;
        let settings = &self.problem.settings;
        if shot.muzzle_speed > gun.muzzle_speed || shot.time > settings.max_time {
            self.refuse(AimError::OutOfRange);
        } else if shot.elevation < gun.elevation_limits[0]
            || shot.elevation > gun.elevation_limits[1]
        {
            self.refuse(AimError::OutsideLimits { elevation: shot.elevation.as_f64() });
        } else if let Some(world) = self.world
            && let Some(hit) = self.problem.obstacle(world, &shot)?
        {
            self.refuse(AimError::Blocked(hit));
        } else {
            self.outcome = Some(Ok(shot));
        }
        Ok(())
    }

    fn refuse(&mut self, reason: AimError<D>) {
        let weight = |reason: &AimError<D>| match reason {
            AimError::OutOfRange => 0,
            AimError::OutsideLimits { .. } => 1,
            AimError::NotConverged => 2,
            _ => 3,
        };
        match &self.outcome {
            Some(Err(earlier)) if weight(earlier) >= weight(&reason) => {}
            _ => self.outcome = Some(Err(reason)),
        }
    }

    /// There was no root. Makes sure of that where the target came nearest.
    fn look_closer(&mut self, near_miss: NearMiss<D>) -> Attempt<(), D> {
        let sample = self.problem.sample(near_miss.time, near_miss.guess, self.fidelity)?;
        // A gap of the other sign means that the search passed over a pair of roots.
        let overlooked = crosses(sample.gap, self.problem.first_sample().gap);
        let gap = if overlooked { 0.0 } else { sample.gap.abs().min(near_miss.gap) };
        match self.fidelity {
            Fidelity::Rough => self.check_against_real(&sample, gap)?,
            // At the very limit of range the two arcs are one, and the gap touches zero without crossing it.
            Fidelity::Real if gap * sample.distance <= 2.0 * self.problem.tolerance => {
                if let Some(shot) = self.problem.polish(&sample, Fidelity::Real)? {
                    self.judge(shot)?;
                } else if overlooked {
                    self.refuse(AimError::NotConverged);
                }
            }
            Fidelity::Real if sample.error > gap.max(sample.goal) => {
                self.refuse(AimError::NotConverged)
            }
            Fidelity::Real => {}
        }
        Ok(())
    }

    /// Doubts the rough flights if their error could account for falling short by `gap`.
    fn check_against_real(&mut self, sample: &Sample<D>, gap: f64) -> Attempt<(), D> {
        if self.fidelity == Fidelity::Rough {
            let (fired, stretch) = self.problem.within_power(sample.control);
            let fly = |fidelity| self.problem.fly(self.problem.round(fired), sample.time, fidelity);
            let error = length(fly(Fidelity::Real)?.position - fly(Fidelity::Rough)?.position);
            let share = (error + self.problem.tolerance) * stretch / sample.distance;
            self.doubtful |= !(SAFETY * (share + sample.error + sample.goal) < gap);
        }
        Ok(())
    }
}
