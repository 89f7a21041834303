//! Taking the arcs of one search in the order asked for.

use super::polish::Seed;
use super::problem::{Attempt, Problem};
use super::sample::Sample;
use super::search::{NearMiss, Root, Search};
use super::sketch::crosses;
use super::trial::Fidelity;
use super::verdict::Verdict;
use crate::aim::launch::length;
use crate::aim::{AimError, Loft, Shot};
use core::ops::ControlFlow;
use springald_math::Real;
use springald_physics::world::World;

/// How many of the latest arcs are kept when the high one comes first. A steady target has four at most.
const LATEST: usize = 8;
/// Rough flights are believed about a miss that is this many times their own error.
const SAFETY: f64 = 4.0;
/// A catapult's root that needs more than this fraction of its speed is not worth polishing.
const TOO_FAST: f64 = 1.1;

/// One search, and what has come of its roots.
pub(super) struct Pass<'a, T: Real, const D: usize> {
    problem: &'a Problem<'a, T, D>,
    world: Option<&'a dyn World<D>>,
    fidelity: Fidelity,
    verdict: Verdict<T, D>,
    /// Whether rough flights have proved too far from real ones.
    doubtful: bool,
}

impl<'a, T: Real, const D: usize> Pass<'a, T, D> {
    /// `None` if flights of this fidelity cannot settle the matter.
    pub(super) fn run(
        problem: &'a Problem<'a, T, D>,
        world: Option<&'a dyn World<D>>,
        fidelity: Fidelity,
    ) -> Attempt<Option<Verdict<T, D>>, D> {
        let mut pass = Self { problem, world, fidelity, verdict: Verdict::OPEN, doubtful: false };
        match pass.search() {
            // Long steps can blow up where real ones do not.
            Err(AimError::Invalid(_)) if fidelity == Fidelity::Rough => Ok(None),
            searched => searched.map(|()| (!pass.doubtful).then_some(pass.verdict)),
        }
    }

    fn search(&mut self) -> Attempt<(), D> {
        let near_miss = match self.problem.settings.loft {
            Loft::Low => {
                Search::run(self.problem, self.fidelity, &mut |root| self.consider(&root.sample))?
            }
            Loft::High => self.latest_first()?,
        };
        match near_miss {
            Some(near_miss) if self.verdict.is_open() && !self.doubtful => {
                self.look_closer(near_miss)
            }
            _ => Ok(()),
        }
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
            match self.polish(root)? {
                Some(shot) => self.verdict.judge(self.problem, self.world, shot)?,
                None if self.fidelity == Fidelity::Rough => self.doubtful = true,
                None => self.refuse(AimError::NotConverged),
            }
        }
        // A root that a catapult has not the speed for is none of its arcs.
        let was_an_arc = self.problem.arm.is_none() || self.verdict.has_arc();
        let settled = self.doubtful
            || self.verdict.has_shot()
            || was_an_arc && !self.problem.settings.falls_back;
        Ok(if settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// The real shot near `root`, if there is one.
    fn polish(&self, root: &Sample<D>) -> Attempt<Option<Shot<T, D>>, D> {
        let problem = self.problem;
        let seed = Seed::from(root);
        let outcome = match self.fidelity {
            Fidelity::Rough => {
                let nearest = problem.polish(&seed, &problem.goal(), Fidelity::Rough)?;
                nearest.and_then(|shot| problem.accept(shot))
            }
            Fidelity::Real => problem.converge(seed)?,
        };
        outcome.transpose()
    }

    fn refuse(&mut self, reason: AimError<D>) {
        self.verdict.record(Err(reason));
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
                if let Some(shot) = self.polish(&sample)? {
                    self.verdict.judge(self.problem, self.world, shot)?;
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
            let fraction = (error + self.problem.tolerance) * stretch / sample.distance;
            self.doubtful |= !(SAFETY * (fraction + sample.error + sample.goal) < gap);
        }
        Ok(())
    }
}
