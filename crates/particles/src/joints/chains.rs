//! Solves runs of joints that follow one another all at once.
//!
//! Projecting joints one by one passes a load along by one link a substep, so a light rope stretches under
//! a heavy load. The joints of a chain form a tridiagonal system, which is solved exactly in linear time.
//! A chain of one joint is the ordinary XPBD projection.

use super::set::Link;
use crate::solver::{Bodies, Slots, Substep, refill};
use springald_math::Vector3;

/// The furthest, in link lengths, that tension may move a particle in a substep. Beyond about a third
/// a taut chain zigzags without bound, so a particle that would is made heavier for that substep.
const MAX_SWAY: f64 = 0.25;

/// Solutions for one substep, each with the masses that the last one called for.
const ATTEMPTS: usize = 3;

/// Keeps a straight chain between two pins from being singular.
const REGULARISATION: f64 = 1e-8;

#[derive(Clone, Copy, Default)]
struct Segment {
    joint: usize,
    ends: [usize; 2],
    length: f64,
    compliance: f64,
    direction: Vector3<f64>,
    excess: f64,
    /// The inverse mass of the particle at each end, as this substep uses it.
    inverse_masses: [f64; 2],
    /// The factor that ties its multiplier to the next segment's.
    coupling: f64,
    multiplier: f64,
    /// The sum of its tensions over the substeps.
    tension: f64,
}

#[derive(Default)]
pub(super) struct Chains {
    segments: Vec<Segment>,
    /// Where each chain ends in `segments`.
    ends: Vec<usize>,
    /// For each particle, the last chain to pass through it.
    visitors: Vec<usize>,
}

impl Chains {
    /// Starts a tick: groups the whole joints into chains, in the order in which they were added.
    pub(super) fn build(&mut self, links: &[Link], particles: usize) {
        self.segments.clear();
        self.ends.clear();
        self.ends.reserve(links.len());
        refill(&mut self.visitors, particles, usize::MAX);
        for (joint, link) in links.iter().enumerate().filter(|(_, link)| link.is_whole) {
            let [a, b] = link.joint.ends;
            let tail = self.segments.last().map(|last| last.ends[1]);
            let ends = if tail == Some(b) { [b, a] } else { [a, b] };
            if tail.is_some_and(|tail| tail != ends[0] || self.visitors[ends[1]] == self.ends.len())
            {
                self.ends.push(self.segments.len());
            }
            ends.iter().for_each(|&end| self.visitors[end] = self.ends.len());
            let length = link.length.into();
            let compliance = link.joint.compliance.into();
            self.segments.push(Segment { joint, ends, length, compliance, ..Segment::default() });
        }
        self.ends.push(self.segments.len());
    }

    fn spans(ends: &[usize]) -> impl Iterator<Item = core::ops::Range<usize>> {
        [0].iter().chain(ends).zip(ends).map(|(&start, &end)| start..end)
    }

    pub(super) fn project(&mut self, bodies: &mut Bodies, at: Substep) {
        let rate = 1.0 / (f64::from(at.length) * f64::from(at.length));
        for span in Self::spans(&self.ends) {
            let chain = &mut self.segments[span];
            for segment in &mut *chain {
                let [a, b] = segment.ends;
                let line = (bodies.origin.at(b).cast::<f64>() - bodies.origin.at(a).cast())
                    + (bodies.shift.at(b).cast::<f64>() - bodies.shift.at(a).cast());
                let length = line.norm();
                segment.direction = if length > 1e-12 { line / length } else { Vector3::x() };
                // A spring may be any length; only rigid joints are set right when no time passes.
                let is_spring = at.position_only && segment.compliance > 0.0;
                segment.excess = if is_spring { 0.0 } else { length - segment.length };
                segment.inverse_masses = segment.ends.map(|end| bodies.inverse_mass_at(end).into());
            }
            for _ in 0..ATTEMPTS {
                solve(chain, if at.position_only { 0.0 } else { rate });
                if !scale_masses(chain) {
                    break;
                }
            }
            for segment in chain {
                let pull = segment.direction * segment.multiplier;
                bodies.shift.add_at(segment.ends[0], (pull * segment.inverse_masses[0]).cast());
                bodies.shift.add_at(segment.ends[1], (pull * -segment.inverse_masses[1]).cast());
                segment.tension += segment.multiplier * rate;
            }
        }
    }

    /// Records each joint's mean tension, and breaks the most overloaded joint of each chain: once that has
    /// gone, the rest would have been relieved.
    pub(super) fn record_tensions(
        &self,
        links: &mut [Link],
        substeps: usize,
        broken: &mut Vec<usize>,
    ) {
        for span in Self::spans(&self.ends) {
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

/// The Thomas algorithm. `rate` is one over the substep squared.
fn solve(chain: &mut [Segment], rate: f64) {
    let mut below = 0.0;
    let mut coupling = 0.0;
    let mut multiplier = 0.0;
    for k in 0..chain.len() {
        let Segment { inverse_masses: [first, second], direction, .. } = chain[k];
        let above = chain.get(k + 1).map_or(0.0, |next| -second * direction.dot(&next.direction));
        let diagonal = (first + second) * (1.0 + REGULARISATION) + chain[k].compliance * rate;
        let pivot = diagonal - below * coupling;
        let inverse = if pivot > 1e-30 { 1.0 / pivot } else { 0.0 };
        coupling = above * inverse;
        multiplier = (chain[k].excess - below * multiplier) * inverse;
        chain[k].coupling = coupling;
        chain[k].multiplier = multiplier;
        below = above;
    }
    for k in (1..chain.len()).rev() {
        chain[k - 1].multiplier -= chain[k - 1].coupling * chain[k].multiplier;
    }
}

/// Makes heavier the inner particles that tension would sway too far. False if there were none.
fn scale_masses(chain: &mut [Segment]) -> bool {
    let mut changed = false;
    for k in 1..chain.len() {
        let strain = |segment: &Segment| {
            segment.multiplier.abs() / (segment.length + segment.excess.max(0.0))
        };
        let sway = strain(&chain[k - 1]).max(strain(&chain[k])) * chain[k].inverse_masses[0];
        if sway > MAX_SWAY {
            // Overshooting leaves room for the next solution's tension to be a little higher.
            let inverse_mass = chain[k].inverse_masses[0] * 0.8 * MAX_SWAY / sway;
            chain[k - 1].inverse_masses[1] = inverse_mass;
            chain[k].inverse_masses[0] = inverse_mass;
            changed = true;
        }
    }
    changed
}
