//! Finding every time at which the target can be hit.

use super::problem::{Attempt, Problem};
use super::sample::Sample;
use super::sketch::{Finding, Sketch, crosses};
use super::trial::Fidelity;
use crate::aim::launch::{Vector, length};
use core::ops::ControlFlow;
use springald_math::Real;

/// How often an interval may be split. Each split takes off at least [`LEAST_SPLIT`] of it.
const MAX_DEPTH: u32 = 24;
const LEAST_SPLIT: f64 = 0.1;
const MAX_REFINEMENTS: usize = 48;
/// How far out of reach, as a fraction of the muzzle speed, a receding target must be to be given up.
const LOST: f64 = 1.25;
/// A catapult's receding target is given up once it is this fraction of the way from the arm to the vertical, and so
/// many times its first distance away that a wind has had its whole effect on that angle.
const OVERHEAD: f64 = 0.8;
const LEFT_BEHIND: f64 = 8.0;

/// A time at which the target can be hit.
#[derive(Clone, Copy)]
pub(super) struct Root<const D: usize> {
    pub(super) sample: Sample<D>,
    /// Whether the target is leaving the gun's reach, as on a high arc.
    pub(super) leaving: bool,
}

/// Where the target came nearest to being hit.
#[derive(Clone, Copy)]
pub(super) struct NearMiss<const D: usize> {
    pub(super) time: f64,
    pub(super) gap: f64,
    pub(super) guess: (f64, Vector<D>),
}

pub(super) struct Search<'a, T: Real, const D: usize> {
    problem: &'a Problem<'a, T, D>,
    fidelity: Fidelity,
    found: &'a mut dyn FnMut(Root<D>) -> Attempt<ControlFlow<()>, D>,
    near_miss: Option<NearMiss<D>>,
}

impl<'a, T: Real, const D: usize> Search<'a, T, D> {
    /// Hands each root to `found`, earliest first, until that breaks off.
    pub(super) fn run(
        problem: &'a Problem<'a, T, D>,
        fidelity: Fidelity,
        found: &'a mut dyn FnMut(Root<D>) -> Attempt<ControlFlow<()>, D>,
    ) -> Attempt<Option<NearMiss<D>>, D> {
        let mut search = Self { problem, fidelity, found, near_miss: None };
        let horizon = problem.settings.max_time.as_f64();
        let mut early = problem.first_sample();
        let closing = early.closing.abs().max(problem.speed) + length(problem.target.velocity(0.0));
        let way = early.distance - problem.barrel;
        // A slow round falls to a target far below long before it could fly there.
        let falling = problem.acceleration(&problem.dropped()).dot(&early.bearing).max(0.0);
        let mut time =
            (1.25 * way / closing).min(1.25 * (2.0 * way / falling).sqrt()).max(f64::MIN_POSITIVE);
        loop {
            let late = problem.sample(time.min(horizon), (early.effort, early.bend), fidelity)?;
            let done = search.between(&early, &late, 0)?.is_break();
            if done || time >= horizon || search.is_lost(&early, &late) {
                return Ok(search.near_miss);
            }
            // Deep within reach, nothing happens soon.
            time *= if length(late.control) < 0.25 { 3.0 } else { 1.75 };
            early = late;
        }
    }

    /// Whether the target is well out of reach and drawing away, with nothing to turn that round.
    fn is_lost(&self, early: &Sample<D>, late: &Sample<D>) -> bool {
        let (speed, acceleration) = self.problem.target.retreat(late.time, late.bearing);
        let drifting = late.dropped.rate.dot(&late.bearing);
        let gained =
            (drifting - early.dropped.rate.dot(&late.bearing)).max(late.closing - early.closing);
        let lead = speed - drifting.max(late.closing);
        // At a terminal velocity the gain is all but zero, and of either sign.
        let catching_up = gained - acceleration * (late.time - early.time) > 1e-3 * lead;
        (length(late.control) > LOST || self.is_overhead(early, late)) && lead > 0.0 && !catching_up
    }

    /// Whether a still target is all but straight above a catapult's falling rounds, where no speed can help.
    fn is_overhead(&self, early: &Sample<D>, late: &Sample<D>) -> bool {
        let is_still =
            |sample: &Sample<D>| length(self.problem.target.velocity(sample.time)) == 0.0;
        let Some((_, upright_gap)) = self.problem.arm else { return false };
        let at_first = length(self.problem.target.position(0.0) - self.problem.pivot);
        late.gap >= early.gap.max(OVERHEAD * upright_gap)
            && late.distance > LEFT_BEHIND * at_first
            && is_still(early)
            && is_still(late)
    }

    fn between(
        &mut self,
        early: &Sample<D>,
        late: &Sample<D>,
        depth: u32,
    ) -> Attempt<ControlFlow<()>, D> {
        let sketch = Sketch { problem: self.problem, early, late };
        let points = sketch.points();
        self.problem.spend(points as u32)?;
        match sketch.survey(points) {
            Finding::Unsure(time) if depth < MAX_DEPTH => {
                let edge = LEAST_SPLIT * (late.time - early.time);
                let time = time.max(early.time + edge).min(late.time - edge);
                let middle = self.problem.sample(time, sketch.guess(time), self.fidelity)?;
                if self.between(early, &middle, depth + 1)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                return self.between(&middle, late, depth + 1);
            }
            _ if crosses(early.gap, late.gap) => {
                let sample = self.refine(*early, *late)?;
                return (self.found)(Root { sample, leaving: early.gap < 0.0 });
            }
            Finding::Clear(least) => self.note(&sketch, least.time, least.gap),
            Finding::Unsure(time) => self.note(&sketch, time, late.gap),
            Finding::Root => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn note(&mut self, sketch: &Sketch<'_, T, D>, time: f64, gap: f64) {
        if self.near_miss.is_none_or(|nearest| gap.abs() < nearest.gap) {
            self.near_miss = Some(NearMiss { time, gap: gap.abs(), guess: sketch.guess(time) });
        }
    }

    /// Narrows a bracket by the sketch's root, or by halves where that is slow.
    fn refine(&self, mut early: Sample<D>, mut late: Sample<D>) -> Attempt<Sample<D>, D> {
        let mut best = late;
        let mut slow = false;
        for _ in 0..MAX_REFINEMENTS {
            let sketch = Sketch { problem: self.problem, early: &early, late: &late };
            let inside = |time: &f64| early.time < *time && *time < late.time;
            let estimate = if slow { None } else { Some(sketch.root()).filter(inside) };
            let Some(time) = estimate.or(Some(early.time.midpoint(late.time)).filter(inside))
            else {
                break;
            };
            let sample = self.problem.sample(time, sketch.guess(time), self.fidelity)?;
            slow = !slow && sample.gap.abs() > 0.5 * best.gap.abs();
            if sample.gap.abs() < best.gap.abs() {
                best = sample;
            }
            if sample.gap.abs() <= sample.goal {
                return Ok(sample);
            }
            *(if crosses(early.gap, sample.gap) { &mut late } else { &mut early }) = sample;
        }
        Ok(best)
    }
}
