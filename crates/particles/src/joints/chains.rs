//! Solves runs of joints that follow one another all at once.
//!
//! Projecting joints one by one passes a load along by one link a substep, so a light rope stretches under
//! a heavy load. The joints of a chain form a tridiagonal system, which is solved exactly in linear time.
//! A chain of one joint is the ordinary XPBD projection.

use super::segment::Segment;
use super::set::Link;
use super::taut::TautSolver;
use crate::solver::{Bodies, Islands, Slots, Substep, refill};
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

/// A frame is strained if it has enough links for their lengths to contradict each other, and one of them is
/// squashed by this fraction of its length.
const SQUASHED: f64 = 1e-3;

/// The ways in which a rigid body can move, which no link takes away.
const RIGID_FREEDOMS: i32 = 6;

/// The most of its length by which a substep lengthens a link of a strained frame, and shortens one. Links whose
/// lengths contradict each other would otherwise throw their particles past each other.
const MAX_PUSH: f64 = 0.05;
const MAX_PULL: f64 = 0.1;

/// Chains that share free particles, as at a branch or in a loop, make up a frame.
#[derive(Default)]
struct Chain {
    /// Its place in the segments.
    span: Range<usize>,
    /// Whether it is in a frame, and that is strained.
    is_strained: bool,
    is_in_frame: bool,
    /// Three for each free particle that it is the first to reach, less one for each link. A frame's first chain
    /// comes to hold the sum for the frame.
    freedoms: i32,
}

/// A set's joints, as its state has them.
#[derive(Clone, Copy)]
pub(super) struct Links<'a> {
    pub links: &'a [Link],
    pub order: &'a [usize],
    pub reeled_from: &'a [f32],
}

#[derive(Default)]
pub(super) struct Chains {
    segments: Vec<Segment>,
    chains: Vec<Chain>,
    /// For each particle, the last chain to pass through it.
    visitors: Vec<Option<u32>>,
    /// For each particle, how far along that it is.
    distances: Vec<f64>,
    frames: Islands,
    taut: TautSolver,
}

impl Chains {
    /// Starts a tick: groups the whole joints into chains, in the order in which they were added.
    /// A chain ends at an anchor, which passes no load on.
    pub(super) fn build(&mut self, all: Links<'_>, bodies: &Bodies, particles: usize, at: Substep) {
        let Links { links, order, reeled_from } = all;
        self.segments.clear();
        self.chains.clear();
        self.chains.reserve(links.len());
        refill(&mut self.visitors, particles, None);
        self.frames.reset(links.len());
        refill(&mut self.distances, particles, 0.0);
        for &joint in order {
            let link = &links[joint];
            let [a, b] = link.joint.ends;
            let tail = self.segments.last().map(|last| last.ends[1]);
            let ends = if tail == Some(b) { [b, a] } else { [a, b] };
            let inverse_masses = ends.map(|end| f64::from(bodies.inverse_mass_at(end)));
            let mut segment = Segment { joint, ends, inverse_masses, ..Segment::default() };
            // A spring may be any length; only rigid joints are set right when no time passes.
            if at.position_only && link.joint.compliance > 0.0 {
                segment.rest_length = line(bodies, ends).norm().max(f64::MIN_POSITIVE);
            } else {
                segment.rest_length = reeled_from.get(joint).copied().unwrap_or(link.length).into();
                if !at.position_only {
                    let change = f64::from(link.length) - segment.rest_length;
                    segment.growth = change * f64::from(at.length / at.time_left);
                }
                segment.softness = f64::from(link.joint.compliance) * rate(at);
            }
            self.push(segment);
            self.distances[ends[1]] = self.distances[ends[0]] + f64::from(link.length);
        }
        for chain in &self.chains {
            let links = &mut self.segments[chain.span.clone()];
            debug_assert!(links.windows(2).all(|pair| pair[0].ends[1] == pair[1].ends[0]));
            bound_stiffness(links, at);
        }
        if !at.position_only {
            self.find_strained_frames(links, bodies, at);
        }
        self.taut.reserve(self.segments.len());
    }

    fn find_strained_frames(&mut self, links: &[Link], bodies: &Bodies, at: Substep) {
        // The link that was solved last is at its length, but the force that put it there still tells.
        let is_squashed = |link: &Segment| {
            let pushed = -f64::from(links[link.joint].tension) / rate(at) * link.mobility();
            let short = link.rest_length - line(bodies, link.ends).norm();
            let is_rigid = links[link.joint].joint.compliance == 0.0;
            pushed.max(if is_rigid { short } else { 0.0 }) > SQUASHED * link.rest_length
        };
        for index in 0..self.chains.len() {
            let freedoms = core::mem::take(&mut self.chains[index].freedoms);
            self.chains[self.frames.root(index)].freedoms += freedoms;
        }
        for index in 0..self.chains.len() {
            let root = self.frames.root(index);
            let chain = &self.chains[index];
            self.chains[root].is_strained |= chain.is_in_frame
                && self.chains[root].freedoms < RIGID_FREEDOMS
                && self.segments[chain.span.clone()].iter().any(is_squashed);
        }
        for index in 0..self.chains.len() {
            self.chains[index].is_strained = self.chains[self.frames.root(index)].is_strained;
        }
    }

    /// Adds `segment` to the last chain if it carries on from that, and otherwise starts a chain with it.
    fn push(&mut self, segment: Segment) {
        let [start, end] = segment.ends;
        let follows = self.segments.last().is_some_and(|last| last.ends[1] == start);
        let closes_loop = self.visitors[end] == self.visitors[start];
        if !follows || closes_loop || segment.inverse_masses[0] == 0.0 {
            let first = self.segments.len();
            self.chains.push(Chain { span: first..first, ..Chain::default() });
        }
        let chain = self.chains.len() - 1;
        self.chains[chain].span.end += 1;
        self.chains[chain].freedoms -= 1;
        self.segments.push(segment);
        for (particle, inverse_mass) in segment.ends.into_iter().zip(segment.inverse_masses) {
            match self.visitors[particle].replace(chain as u32).map(|other| other as usize) {
                _ if inverse_mass == 0.0 => {}
                None => self.chains[chain].freedoms += 3,
                Some(other) if other != chain => {
                    self.frames.join(other, chain);
                    self.chains[other].is_in_frame = true;
                    self.chains[chain].is_in_frame = true;
                }
                Some(_) => {}
            }
        }
    }

    pub(super) fn project(&mut self, bodies: &mut Bodies, at: Substep) {
        // A strained frame's chains all pull along their links as those stand now. If each took its directions from
        // where the last had left the particles, their pulls would add up to a torque, and the frame would spin.
        for chain in self.chains.iter().filter(|chain| chain.is_strained) {
            self.segments[chain.span.clone()].iter_mut().for_each(|link| _ = aim(link, bodies));
        }
        let rate = rate(at);
        for chain in &self.chains {
            let is_strained = chain.is_strained;
            let chain = &mut self.segments[chain.span.clone()];
            // Nothing bounds the tension of a rigid joint from one anchor to another, so it has none.
            if chain[0].inverse_masses == [0.0; 2] && chain[0].softness == 0.0 {
                continue;
            }
            for link in &mut *chain {
                link.rest_length += link.growth;
                link.multiplier = if is_strained {
                    link.line = line(bodies, link.ends);
                    bounded_excess(link)
                } else {
                    aim(link, bodies) - link.rest_length
                };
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

    /// Whether two particles are in one chain, with less than `distance` of it between them.
    pub(super) fn are_within(&self, [a, b]: [usize; 2], distance: f32) -> bool {
        self.visitors[a].is_some()
            && self.visitors[a] == self.visitors[b]
            && (self.distances[a] - self.distances[b]).abs() < distance.into()
    }

    /// Whether `particle` is in a chain that has an anchor at each end.
    pub(super) fn spans_anchors(&self, particle: usize) -> bool {
        let Some(chain) = self.visitors[particle] else { return false };
        let Range { start, end } = self.chains[chain as usize].span;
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
        for chain in &self.chains {
            let mut worst = (1.0, None);
            for segment in &self.segments[chain.span.clone()] {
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

/// One over the substep squared, which turns a multiplier into a force and a compliance into a softness.
fn rate(at: Substep) -> f64 {
    1.0 / (f64::from(at.length) * f64::from(at.length))
}

#[inline]
fn line(bodies: &Bodies, [a, b]: [usize; 2]) -> Vector3<f64> {
    (bodies.origin.at(b).cast::<f64>() - bodies.origin.at(a).cast())
        + (bodies.shift.at(b).cast::<f64>() - bodies.shift.at(a).cast())
}

/// Measures a link's line and direction, and returns its length.
#[inline]
fn aim(link: &mut Segment, bodies: &Bodies) -> f64 {
    link.line = line(bodies, link.ends);
    let length = link.line.norm();
    link.direction = if length > 1e-12 { link.line / length } else { Vector3::x() };
    length
}

/// How much too long a link is along its direction, as far as [`MAX_PUSH`] and [`MAX_PULL`] let it be corrected.
#[inline]
fn bounded_excess(link: &Segment) -> f64 {
    let length = link.line.dot(&link.direction);
    // A spring gives up only a part of its excess.
    let scale = 1.0 + link.softness / link.mobility();
    (length - link.rest_length)
        .min(MAX_PULL * scale * length)
        .max(-MAX_PUSH * scale * link.rest_length)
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
