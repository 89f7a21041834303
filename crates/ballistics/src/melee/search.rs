//! When a blade first touches something, and first does so in the open.
//!
//! A [`Chord`] holds part of the blade for part of the tick, so nothing is touched before it is. The search goes on to
//! where a chord hits, then cuts that shorter in time or in length, until it is as thin as the blade. Cutting the length
//! is what keeps the work logarithmic for a long beam that meets something near its hilt.

use super::blade::{Chord, MeleeBlade};
use super::gap::{Ray, find_gap};
use springald_math::internal::convert;
use springald_physics::world::{Cast, Hit};

/// A chord that is within this of the truth, in metres, stands for it.
const TOLERANCE: f64 = 3e-5;

/// The tolerance doubles after each this many casts, which bounds the work of a long, very near miss.
const CASTS_PER_DOUBLING: u32 = 1024;

/// A chord is cut in length if it is this many times as long as its path.
const SLENDER: f32 = 8.0;

/// The times that a hidden target is looked at, in even steps, while the blade lies in it.
const LOOKS: u32 = 16;

/// The most times in a tick that a target is met while hidden.
const MAX_MEETINGS: u32 = 64;

/// In ticks: the first and the longest step toward the end of a contact, and how closely a moment is found by bisection.
const FIRST_STEP: f32 = 1.0 / 4096.0;
const LONGEST_STEP: f32 = 1.0 / 16.0;
const RESOLUTION: f32 = 1.0 / (1 << 20) as f32;

/// What a cast finds of whatever is sought.
pub(super) enum Answer<const D: usize> {
    Clear,
    Hit(Hit<D>),
    /// Only a smaller cast can tell.
    Unsure,
}

impl<const D: usize> From<Option<Hit<D>>> for Answer<D> {
    fn from(hit: Option<Hit<D>>) -> Self {
        hit.map_or(Self::Clear, Self::Hit)
    }
}

/// A hit, and the fraction of the tick at which it is made.
#[derive(Clone, Copy)]
pub(super) struct Strike<const D: usize> {
    pub(super) hit: Hit<D>,
    pub(super) moment: f32,
}

impl<const D: usize> Strike<D> {
    fn new(cast: &Cast<D>, mut hit: Hit<D>) -> Self {
        // From inside, the hit is where the blade is, not at the nearest way out.
        hit.point -= hit.normal * (hit.depth - cast.radius).max(0.0);
        Self { hit, moment: cast.moment_of(&hit) }
    }
}

/// Gives the wall that hides a contact from the hilt, if any does.
pub(super) type Cover<'a, const D: usize> = dyn Fn(&Strike<D>) -> Option<Hit<D>> + 'a;

pub(super) struct Search<'a, const D: usize> {
    blade: &'a MeleeBlade<D>,
    /// The fractions of the blade's length between which it counts, in each of some equal parts of the tick.
    spans: &'a [[f64; 2]],
    ask: &'a mut dyn FnMut(&Cast<D>) -> Answer<D>,
    casts: u32,
    tolerance: f64,
    slack: f64,
}

impl<'a, const D: usize> Search<'a, D> {
    pub(super) fn new(
        blade: &'a MeleeBlade<D>,
        spans: &'a [[f64; 2]],
        ask: &'a mut dyn FnMut(&Cast<D>) -> Answer<D>,
    ) -> Self {
        Self { blade, spans, ask, casts: 0, tolerance: TOLERANCE, slack: blade.slack() }
    }

    /// The first contact at or after `from`.
    pub(super) fn first(&mut self, from: f32) -> Option<Strike<D>> {
        if let Some(strike) = self.at(from, 0.0) {
            return Some(strike);
        }
        let parts = self.spans.len() as f32;
        let strike = (self.part(from)..self.spans.len()).find_map(|part| {
            let moments = [from.max(part as f32 / parts), (part + 1) as f32 / parts];
            self.march(self.spans[part], moments)
        })?;
        // Where the span grows, the blade may be deep in something at once.
        let is_deep = f64::from(strike.hit.depth) > self.margin();
        Some(is_deep.then(|| self.at(strike.moment, 0.0)).flatten().unwrap_or(strike))
    }

    /// The first contact in the open, given the first of all.
    pub(super) fn first_open(
        &mut self,
        mut first: Strike<D>,
        cover: &Cover<'_, D>,
    ) -> Option<Strike<D>> {
        for _ in 0..MAX_MEETINGS {
            let Some(wall) = cover(&first) else { return Some(first) };
            let [last, apart] = self.parting(first.moment);
            if let Some(strike) = self.first_showing((first.moment, wall), last, cover) {
                return Some(strike);
            }
            first = (last < 1.0).then(|| self.first(apart))??;
        }
        None
    }

    /// When a contact that is `hidden` by a wall at one moment, and lasts until `last`, comes into the open.
    fn first_showing(
        &mut self,
        mut hidden: Ray<D>,
        last: f32,
        cover: &Cover<'_, D>,
    ) -> Option<Strike<D>> {
        let margin = self.margin();
        let step = (last - hidden.0) / LOOKS as f32;
        for remaining in (0..LOOKS).rev() {
            let before = hidden;
            // Where the blade is out of touch, nothing new shows.
            let mut wall = |moment| self.at(moment, margin).map_or(Some(before.1), |it| cover(&it));
            let mut moment = last - step * remaining as f32;
            if let Some(hit) = wall(moment) {
                hidden = (moment, hit);
                let Some(gap) = find_gap([before, hidden], &mut wall) else { continue };
                moment = gap;
            }
            let [_, open] = bisect([before.0, moment], |moment| wall(moment).is_some());
            return self.at(open, margin);
        }
        None
    }

    /// For a blade that touches at `from`: the last moment of that contact, and the next after it. Both are 1 if it lasts.
    pub(super) fn parting(&mut self, mut from: f32) -> [f32; 2] {
        let margin = self.margin();
        let mut step = FIRST_STEP;
        while from < 1.0 {
            let to = (from + step).min(1.0);
            if self.at(to, margin).is_none() {
                return bisect([from, to], |moment| self.at(moment, margin).is_some());
            }
            from = to;
            step = (4.0 * step).min(LONGEST_STEP);
        }
        [1.0; 2]
    }

    /// What a chord that stands for the truth can touch is within this of the blade.
    fn margin(&self) -> f64 {
        2.0 * (self.tolerance + self.slack)
    }

    fn part(&self, moment: f32) -> usize {
        ((moment * self.spans.len() as f32) as usize).min(self.spans.len() - 1)
    }

    /// The contact nearest the hilt at `moment`, of a blade that is thicker by `margin`.
    fn at(&mut self, moment: f32, margin: f64) -> Option<Strike<D>> {
        let cast = self.blade.lengthwise(self.spans[self.part(moment)], moment, margin);
        match (self.ask)(&cast) {
            Answer::Hit(hit) => Some(Strike::new(&cast, hit)),
            Answer::Clear | Answer::Unsure => None,
        }
    }

    /// The first contact of the part between two fractions of the length, between two moments.
    fn march(&mut self, span: [f64; 2], [mut from, until]: [f32; 2]) -> Option<Strike<D>> {
        let mut stride = until - from;
        loop {
            self.casts += 1;
            if self.casts.is_multiple_of(CASTS_PER_DOUBLING) {
                self.tolerance *= 2.0;
            }
            let to = if stride < until - from { (from + stride).min(until) } else { until };
            let Chord { cast, wobble, bow } = self.blade.chord(span, [from, to]);
            let answer = (self.ask)(&cast);
            let mut is_far_first = false;
            if let Answer::Hit(hit) = answer {
                if wobble + bow <= self.tolerance {
                    return Some(Strike::new(&cast, hit));
                }
                from = cast.moment_of(&hit);
                is_far_first = (hit.point - hit.center).dot(&cast.half_axis) > 0.0;
            }
            if !matches!(answer, Answer::Clear) {
                let path = convert::<f32, f64, D>(cast.end - cast.start).norm();
                if wobble < bow || f64::from(2.0 * cast.half_axis.norm() / SLENDER) <= path {
                    stride *= 0.25;
                    continue;
                }
                if let Some(strike) = self.halves(span, [from, to], is_far_first) {
                    return Some(strike);
                }
            }
            if to == until {
                return None;
            }
            from = to;
            stride *= 2.0;
        }
    }

    /// As [`march`](Self::march), by halves of the length. The second need only beat the first.
    fn halves(
        &mut self,
        [near, far]: [f64; 2],
        [from, until]: [f32; 2],
        is_far_first: bool,
    ) -> Option<Strike<D>> {
        let middle = 0.5 * (near + far);
        let halves = [[near, middle], [middle, far]];
        let first = self.march(halves[usize::from(is_far_first)], [from, until]);
        let until = first.map_or(until, |strike| strike.moment);
        if first.is_some() && until == from {
            return first;
        }
        self.march(halves[usize::from(!is_far_first)], [from, until]).or(first)
    }
}

/// Narrows two moments, of which only the first `holds`.
fn bisect(mut moments: [f32; 2], mut holds: impl FnMut(f32) -> bool) -> [f32; 2] {
    while moments[1] - moments[0] > RESOLUTION {
        let middle = 0.5 * (moments[0] + moments[1]);
        moments[usize::from(!holds(middle))] = middle;
    }
    moments
}
