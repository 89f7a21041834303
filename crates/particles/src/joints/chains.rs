//! Solves runs of joints that follow one another all at once.
//!
//! Projecting joints one by one passes a load along by one link a substep, so a light rope stretches under
//! a heavy load. The joints of a chain form a tridiagonal system, which is solved exactly in linear time.
//! A chain of one joint is the ordinary XPBD projection.

use super::segment::Segment;
use super::set::Link;
use super::taut::TautSolver;
use crate::solver::{Bodies, Slots, Substep, refill};
use core::ops::Range;
use springald_math::Vector3;

/// The furthest, in link lengths, that tension may move a particle in a substep, if the links' directions are
/// to count as fixed. Beyond a third, a chain that is solved so zigzags without bound.
const MAX_SWAY: f64 = 0.25;

/// A rigid chain is as stiff as a spring on which its own mass would ring at this many radians a second. Its
/// weight stretches it by 25 nm, but between anchors that are too far apart its tension has a finite value.
const RIGID_FREQUENCY: f64 = 2e4;

/// The least softness of a link, over its inverse masses. Any less would be lost in rounding.
const MIN_SOFTNESS: f64 = 1e-12;

#[derive(Default)]
pub(super) struct Chains {
    segments: Vec<Segment>,
    /// Where each chain ends in `segments`.
    ends: Vec<usize>,
    /// For each particle, the last chain to pass through it.
    visitors: Vec<usize>,
    taut: TautSolver,
}

impl Chains {
    /// Starts a tick: groups the whole joints into chains, in the order in which they were added.
    /// A chain ends at an anchor, which passes no load on.
    pub(super) fn build(&mut self, links: &[Link], bodies: &Bodies, particles: usize, at: Substep) {
        self.segments.clear();
        self.ends.clear();
        self.ends.reserve(links.len());
        refill(&mut self.visitors, particles, usize::MAX);
        for (joint, link) in links.iter().enumerate().filter(|(_, link)| link.is_whole) {
            let [a, b] = link.joint.ends;
            let tail = self.segments.last().map(|last| last.ends[1]);
            let ends = if tail == Some(b) { [b, a] } else { [a, b] };
            let inverse_masses = ends.map(|end| f64::from(bodies.inverse_mass_at(end)));
            let closes_loop = self.visitors[ends[1]] == self.ends.len();
            if tail.is_some_and(|tail| tail != ends[0] || closes_loop || inverse_masses[0] == 0.0) {
                self.ends.push(self.segments.len());
            }
            ends.iter().for_each(|&end| self.visitors[end] = self.ends.len());
            let mut segment = Segment { joint, ends, inverse_masses, ..Segment::default() };
            // A spring may be any length; only rigid joints are set right when no time passes.
            if at.position_only && link.joint.compliance > 0.0 {
                segment.rest_length = line(bodies, ends).norm().max(f64::MIN_POSITIVE);
            } else {
                segment.rest_length = link.length.into();
                segment.softness = f64::from(link.joint.compliance) * rate(at);
            }
            self.segments.push(segment);
        }
        if !self.segments.is_empty() {
            self.ends.push(self.segments.len());
        }
        for span in spans(&self.ends) {
            let chain = &mut self.segments[span];
            debug_assert!(chain.windows(2).all(|pair| pair[0].ends[1] == pair[1].ends[0]));
            bound_stiffness(chain, at);
        }
        self.taut.reserve(self.segments.len());
    }

    pub(super) fn project(&mut self, bodies: &mut Bodies, at: Substep) {
        let rate = rate(at);
        for span in spans(&self.ends) {
            let chain = &mut self.segments[span];
            // Nothing bounds the tension of a rigid joint from one anchor to another, so it has none.
            if chain[0].inverse_masses == [0.0; 2] && chain[0].softness == 0.0 {
                continue;
            }
            for segment in &mut *chain {
                segment.line = line(bodies, segment.ends);
                let length = segment.line.norm();
                segment.direction =
                    if length > 1e-12 { segment.line / length } else { Vector3::x() };
                segment.multiplier = length - segment.rest_length;
            }
            solve_along_links(chain);
            if sways_too_far(chain) {
                self.taut.solve(chain);
            }
            // The two pulls on a particle all but cancel, so they are summed before they are rounded.
            let mut before = Vector3::zeros();
            for segment in &mut *chain {
                let moved = (segment.pull - before) * segment.inverse_masses[0];
                bodies.shift.add_at(segment.ends[0], moved.cast());
                segment.tension += segment.multiplier * rate;
                before = segment.pull;
            }
            let last = &chain[chain.len() - 1];
            bodies.shift.add_at(last.ends[1], (before * -last.inverse_masses[1]).cast());
        }
    }

    /// Whether `particle` is in a chain that has an anchor at each end.
    pub(super) fn spans_anchors(&self, particle: usize) -> bool {
        let chain = self.visitors[particle];
        let Some(&end) = self.ends.get(chain) else { return false };
        let start = chain.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.segments[start].inverse_masses[0] + self.segments[end - 1].inverse_masses[1] == 0.0
    }

    /// Records each joint's mean tension, and breaks the most overloaded joint of each chain: once that has
    /// gone, the rest would have been relieved.
    pub(super) fn record_tensions(
        &self,
        links: &mut [Link],
        substeps: usize,
        broken: &mut Vec<usize>,
    ) {
        for span in spans(&self.ends) {
            let mut worst = (1.0, None);
            for segment in &self.segments[span] {
                let link = &mut links[segment.joint];
                let tension = (segment.tension / substeps as f64) as f32;
                link.tension = if tension.is_finite() { tension } else { f32::MAX };
                let overload = link.joint.break_force.map_or(0.0, |force| link.tension / force);
                if overload > worst.0 {
                    worst = (overload, Some(segment.joint));
                }
            }
            if let Some(joint) = worst.1 {
                links[joint].snap();
                broken.push(joint);
            }
        }
    }
}

fn spans(ends: &[usize]) -> impl Iterator<Item = Range<usize>> {
    [0].iter().chain(ends).zip(ends).map(|(&start, &end)| start..end)
}

/// One over the substep squared, which turns a multiplier into a force and a compliance into a softness.
fn rate(at: Substep) -> f64 {
    1.0 / (f64::from(at.length) * f64::from(at.length))
}

#[inline]
fn line(bodies: &Bodies, [a, b]: [usize; 2]) -> Vector3<f64> {
    (bodies.origin.at(b).cast::<f64>() - bodies.origin.at(a).cast())
        + (bodies.shift.at(b).cast::<f64>() - bodies.shift.at(a).cast())
}

/// Shares the compliance that [`RIGID_FREQUENCY`] calls for among the links, by length.
fn bound_stiffness(chain: &mut [Segment], at: Substep) {
    let inverse_masses = chain.iter().map(|segment| segment.inverse_masses[1]);
    let free = inverse_masses.chain([chain[0].inverse_masses[0]]).filter(|&inverse| inverse > 0.0);
    let mass: f64 = free.map(|inverse| 1.0 / inverse).sum();
    if mass == 0.0 {
        return;
    }
    let length: f64 = chain.iter().map(|segment| segment.rest_length).sum();
    let softness = rate(at) / (mass * RIGID_FREQUENCY * RIGID_FREQUENCY);
    for segment in chain {
        let least = softness * (segment.rest_length / length);
        segment.softness = segment.softness.max(least).max(MIN_SOFTNESS * segment.mobility());
    }
}

/// Turns each link's excess length, which its `multiplier` holds, into the pull along it that removes the
/// excess: the Thomas algorithm.
fn solve_along_links(chain: &mut [Segment]) {
    let mut below = 0.0;
    let mut coupling = 0.0;
    let mut multiplier = 0.0;
    for k in 0..chain.len() {
        let Segment { inverse_masses: [_, shared], direction, .. } = chain[k];
        let above = chain.get(k + 1).map_or(0.0, |next| -shared * direction.dot(&next.direction));
        let softness = chain[k].softness;
        let inverse = 1.0 / ((chain[k].mobility() - below * coupling).max(0.0) + softness);
        coupling = above * inverse;
        multiplier = (chain[k].multiplier - below * multiplier) * inverse;
        chain[k].coupling = coupling;
        chain[k].multiplier = multiplier;
        below = above;
    }
    let mut next = 0.0;
    for segment in chain.iter_mut().rev() {
        segment.multiplier -= segment.coupling * next;
        segment.pull = segment.direction * segment.multiplier;
        next = segment.multiplier;
    }
}

/// Whether the pulls would move an inner particle so far that its links turn.
fn sways_too_far(chain: &[Segment]) -> bool {
    chain.windows(2).any(|pair| {
        let inverse_mass = pair[0].inverse_masses[1];
        pair.iter().any(|link| link.multiplier.abs() * inverse_mass > MAX_SWAY * link.rest_length)
    })
}
