//! The gap between two samples, estimated without flying.
//!
//! The target's motion is known exactly, and a vacuum's flight too. What the forces add changes slowly, so it is
//! interpolated. That shows a target that dips into reach and out again between samples, or turns a corner there.

use super::problem::Problem;
use super::sample::Sample;
use crate::aim::launch::{Vector, length};
use springald_math::Real;

/// Estimates between two samples of a target that moves smoothly.
const POINTS: usize = 12;
const POINTS_A_CORNER: usize = 8;
const MAX_POINTS: usize = 4096;
/// A gap that comes within this many goals of zero may hide a shot that just grazes the tolerance.
const GRAZE: f64 = 8.0;

/// The narrowness, twice an interval's fraction of its time, below which the forces' effect is taken to be smooth.
const SMOOTH: f64 = 0.06;
/// The slope at an end is measured over this fraction of the way to the nearest estimate.
const GLANCE: f64 = 1e-3;
/// From one estimate to the next, the target may move by this fraction of its distance from the dropped round.
const FLYBY: f64 = 0.7;

pub(super) struct Sketch<'a, T: Real, const D: usize> {
    pub(super) problem: &'a Problem<'a, T, D>,
    pub(super) early: &'a Sample<D>,
    pub(super) late: &'a Sample<D>,
}

#[derive(Clone, Copy)]
pub(super) struct Estimate<const D: usize> {
    pub(super) time: f64,
    pub(super) gap: f64,
    /// A generous guess at the error in `gap`.
    doubt: f64,
    /// From the dropped round to the target.
    offset: Vector<D>,
}

/// What an interval holds.
pub(super) enum Finding<const D: usize> {
    /// No root. The gap is least about here.
    Clear(Estimate<D>),
    /// Just one root.
    Root,
    /// It cannot be told without a sample at this time.
    Unsure(f64),
}

impl<T: Real, const D: usize> Sketch<'_, T, D> {
    fn span(&self) -> f64 {
        self.late.time - self.early.time
    }

    /// The `effort` and `bend` at `time`.
    pub(super) fn guess(&self, time: f64) -> (f64, Vector<D>) {
        let early = self.early;
        let late = self.late;
        let w = (time - self.early.time) / self.span();
        (early.effort + (late.effort - early.effort) * w, early.bend + (late.bend - early.bend) * w)
    }

    /// The estimate at `w`, from 0 to 1, of the way through.
    fn at(&self, w: f64) -> Estimate<D> {
        let Self { problem, early, late } = *self;
        let span = self.span();
        let bulge = w * (1.0 - w);
        let time = early.time + span * w;

        // The dropped round follows Hermite's cubic.
        let chord = late.dropped.position - early.dropped.position;
        let leaving = early.dropped.rate * span - chord;
        let arriving = chord - late.dropped.rate * span;
        let dropped =
            early.dropped.position + chord * w + (leaving * (1.0 - w) + arriving * w) * bulge;

        let offset = problem.target.position(time) - dropped;
        let bearing = problem.unit_or_up(offset);
        let distance = length(offset);
        let (effort, bend) = self.guess(time);
        let barrel =
            if problem.arm.is_some() { problem.unit_or_up(bearing + bend) } else { bearing };
        let gap = problem.gap(barrel, distance * effort, problem.vacuum_reach(time));

        // Interpolation errs by less than its ends differ, and by less again as the interval narrows.
        let (change, size) = match problem.arm {
            None => ((late.effort - early.effort).abs() / effort, (effort - 1.0).abs()),
            Some(_) => (length(late.bend - early.bend), length(bend)),
        };
        let narrowness = (2.0 * span / late.time).min(1.0);
        // Reach differs by direction, so it can peak between ends that agree.
        let turning =
            (late.bearing - early.bearing).norm_squared() + 0.25 * narrowness * narrowness;
        // Nor need it be smooth: a round launched near the speed of sound reaches further in some directions.
        let kinks = if narrowness > SMOOTH { 2.0 * narrowness * size.min(0.3) } else { 0.0 };
        let falling = 0.5 * length(arriving - leaving) / distance;
        let curving = change * narrowness + turning * size.min(1.0) + kinks + falling;
        let swerving =
            length(bearing - problem.unit_or_up(early.bearing * (1.0 - w) + late.bearing * w));
        let measuring = early.error * (1.0 - w) + late.error * w;
        Estimate {
            time,
            gap,
            offset,
            doubt: bulge * curving + 0.25 * swerving * size.min(1.0) + measuring,
        }
    }

    /// How many estimates [`Sketch::survey`] makes: more for a target that turns, or outruns the round.
    pub(super) fn points(&self) -> usize {
        let target = &self.problem.target;
        let times = [self.early.time, self.late.time];
        let haste = times.map(|time| length(target.velocity(time)) / self.problem.speed);
        let corners = target.corners(times[0], times[1]);
        let points =
            (POINTS + POINTS_A_CORNER * corners) as f64 * (0.5 * haste[0].max(haste[1])).max(1.0);
        (points as usize).clamp(POINTS, MAX_POINTS)
    }

    pub(super) fn survey(&self, points: usize) -> Finding<D> {
        let known = |end: &Sample<D>| Estimate {
            time: end.time,
            gap: end.gap,
            doubt: 0.0,
            offset: end.bearing * end.distance,
        };
        let goal = self.early.goal.max(self.late.goal);
        let spacing = self.span() / points as f64;
        let mut before = known(self.early);
        let mut here = self.at(1.0 / points as f64);
        let mut crossings = usize::from(crosses(before.gap, here.gap));
        let mut least = known(self.late);
        // The times, each with a score, of: the peak past the first crossing; the most doubtful dip; the most
        // doubtful point of any kind.
        let mut peak = (0.0, here.time);
        let mut dip = (0.0, None);
        let mut close = (0.0, None);
        if self.flies_by(&before, &here) {
            return Finding::Unsure(here.time);
        }
        for index in 2..=points {
            let after = if index < points {
                self.at(index as f64 / points as f64)
            } else {
                known(self.late)
            };
            if self.flies_by(&here, &after) {
                return Finding::Unsure(here.time);
            }
            let [a, b, c] = [before, here, after].map(|estimate| estimate.gap.abs());
            if crossings == 1 && b > peak.0 {
                peak = (b, here.time);
            }
            let curvature = a - 2.0 * b + c;
            let mut lowest = Estimate { gap: b, ..here };
            let one_sided = !crosses(before.gap, here.gap) && !crosses(here.gap, after.gap);
            let dips = one_sided && (a - c).abs() < 2.0 * curvature;
            if dips {
                // The vertex of the parabola through the three; a corner could go deeper, by half the curvature.
                let shift = (a - c) / (2.0 * curvature);
                lowest.time += shift * spacing;
                lowest.gap -= 0.5 * curvature * shift * shift;
                lowest.doubt += 0.5 * curvature;
            }
            if lowest.gap < least.gap.abs() {
                least = lowest;
            }
            let danger = lowest.doubt + GRAZE * goal - lowest.gap;
            let worst = if dips { &mut dip } else { &mut close };
            if lowest.doubt > 2.0 * goal && danger > worst.0 {
                *worst = (danger, Some(lowest.time));
            }
            crossings += usize::from(crosses(here.gap, after.gap));
            before = here;
            here = after;
        }
        let dip = dip.1.or_else(|| self.dip_at_an_end(points, goal));
        match (crossings, dip, close.1) {
            (2.., ..) => Finding::Unsure(peak.1),
            (_, Some(time), _) | (0, _, Some(time)) => Finding::Unsure(time),
            (1, ..) => Finding::Root,
            (0, ..) => Finding::Clear(least),
        }
    }

    /// Whether the target passes the dropped round so closely between two estimates that it may have been within
    /// reach, or on a catapult's arm, and shown it in neither.
    fn flies_by(&self, one: &Estimate<D>, next: &Estimate<D>) -> bool {
        let is_outside = self.problem.arm.is_some() || one.gap.min(next.gap) > 0.0;
        let nearest = one.offset.norm_squared().min(next.offset.norm_squared());
        is_outside && (next.offset - one.offset).norm_squared() > FLYBY * FLYBY * nearest
    }

    /// A dip between an end and the estimate next to it, which shows only in the slope at that end.
    fn dip_at_an_end(&self, points: usize, goal: f64) -> Option<f64> {
        let spacing = 1.0 / points as f64;
        let ends = [(self.early, 0.0, spacing), (self.late, 1.0, -spacing)];
        ends.into_iter().find_map(|(end, w, inward)| {
            let depth = |fraction: f64| self.at(w + inward * fraction).gap * end.gap.signum();
            let descent = (end.gap.abs() - depth(GLANCE)) / GLANCE;
            let dips = descent > end.gap.abs().max(2.0 * goal) && depth(1.0) > 0.0;
            (dips && end.time > 0.0).then(|| end.time + 0.5 * inward * self.span())
        })
    }

    /// The time of the estimated root, by the Illinois method. The ends' gaps must differ in sign.
    pub(super) fn root(&self) -> f64 {
        let mut kept = (0.0, self.early.gap);
        let mut latest = (1.0, self.late.gap);
        // An end may lie right beside another root, which must not draw the search away from this one.
        for w in (1..POINTS).map(|index| index as f64 / POINTS as f64) {
            let point = (w, self.at(w).gap);
            if crosses(kept.1, point.1) {
                latest = point;
                break;
            }
            kept = point;
        }
        for _ in 0..12 {
            let w = (kept.0 * latest.1 - latest.0 * kept.1) / (latest.1 - kept.1);
            let gap = self.at(w).gap;
            kept = if crosses(gap, latest.1) { latest } else { (kept.0, 0.5 * kept.1) };
            latest = (w, gap);
            if !(gap.abs() > 0.1 * self.late.goal) {
                break;
            }
        }
        self.early.time + self.span() * latest.0
    }
}

pub(super) fn crosses(one: f64, other: f64) -> bool {
    (one < 0.0) != (other < 0.0)
}
