//! What comes between particles: a tip or an edge of the world, against a link or a triangle.
//!
//! A snag holds one point of a span behind the plane between it and the obstacle. A span that is near anything
//! [probes](super::probing) for its snags again whenever it has moved by a fraction of its thickness, so it can slide
//! and tilt on an obstacle but not cross it, however thin that is. One that lies still probes once a tick.

use super::bodies::{Bodies, Slots, Vector3s};
use super::distance::friction;
use super::probing::Outset;
use super::{Substep, Surroundings, Tick};
use springald_math::internal::lanes::One;
use springald_math::{Checksum, Vector3};

type Vector = Vector3<f32>;

/// The most snags of one span.
const MAX_SNAGS: usize = 4;

/// A span leaves an overlap at this many times its depth a second, up to this many m/s. All of that speed stays with it.
const RECOVERY_RATE: f32 = 30.0;
const RECOVERY_SPEED: f32 = 0.3;

/// A point near a pin is moved as if its span gave at least this fraction of what it does at a free corner, or the
/// other corners would be flung.
const LEAST_GIVE: f32 = 0.1;

/// A link or a triangle, as the slots of its corners. A link has its second twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span(pub [u32; 3]);

impl Span {
    pub(crate) fn link([a, b]: [u32; 2]) -> Self {
        Self([a.min(b), a.max(b), a.max(b)])
    }

    pub(super) fn slots(&self) -> &[u32] {
        &self.0[..if self.0[1] == self.0[2] { 2 } else { 3 }]
    }
}

#[inline]
fn blend(corners: &[Vector; 3], weights: [f32; 3]) -> Vector {
    corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2]
}

/// A piece of the world near a span, as it was when that probed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Snag {
    /// Of the point that it holds. `None` if it is nearest a corner, or a triangle's edge, which see to themselves.
    pub weights: Option<[f32; 3]>,
    pub normal: Vector,
    /// From that point to the piece.
    pub distance: f32,
    pub velocity: Vector,
    /// How far any corner may move against it before the span must probe again.
    pub leeway: f32,
}

/// What a span has found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Found {
    snags: [Snag; MAX_SNAGS],
    count: usize,
}

impl Found {
    pub(super) fn all(&self) -> &[Snag] {
        &self.snags[..self.count]
    }

    pub(super) fn push(&mut self, snag: Snag) {
        if self.count < MAX_SNAGS {
            self.snags[self.count] = snag;
            self.count += 1;
        }
    }
}

/// A span that may meet something in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NearSpan {
    pub span: Span,
    /// How far it keeps from things.
    pub thickness: f32,
    /// The furthest that anything near it moves in the tick.
    pub travel: f32,
    /// Its corners' shifts when it last probed, and the time then.
    pub shifts: [Vector; 3],
    pub since: f32,
    /// How far from there it looked; zero if it has yet to.
    pub reach: f32,
    pub found: Found,
}

impl NearSpan {
    /// How far its corners have gone since it probed.
    #[inline]
    fn moves(&self, bodies: &Bodies) -> [Vector; 3] {
        [0, 1, 2].map(|k| bodies.shift.at(self.span.0[k] as usize) - self.shifts[k])
    }

    /// Probes from where the substep `at` began, if that takes it beyond what it knows.
    fn keep_up(&mut self, bodies: &Bodies, around: (&mut Surroundings, &Tick<'_>), at: Substep) {
        let moves = self.moves(bodies);
        let elapsed = at.end - self.since;
        let are_within = |carried: Vector, most: f32| {
            moves.iter().all(|it| (it - carried).norm_squared() < most * most)
        };
        if are_within(Vector::zeros(), self.reach)
            && self.found.all().iter().all(|it| are_within(it.velocity * elapsed, it.leeway))
        {
            return;
        }
        let shifts = self.span.0.map(|slot| bodies.previous.at(slot as usize));
        let motions = [0, 1, 2].map(|k| moves[k] + self.shifts[k] - shifts[k]);
        let outset = Outset { time: at.end - at.length, shifts, motions, length: at.length };
        self.probe(bodies, around, &outset);
    }

    /// Moves it out to the plane of `snag` as that is at the end of the substep `at`, and gives how far.
    fn project(&self, snag: &Snag, bodies: &mut Bodies, coefficient: f32, at: Substep) -> f32 {
        let Some(weights) = snag.weights else { return 0.0 };
        let elapsed = at.end - self.since;
        let overlap = self.thickness - snag.distance;
        let speed = (RECOVERY_RATE * overlap).clamp(0.0, RECOVERY_SPEED);
        let recovered = if at.position_only { overlap } else { overlap.min(speed * elapsed) };
        let moved = blend(&self.moves(bodies), weights) - snag.velocity * elapsed;
        let depth = recovered - moved.dot(&snag.normal);
        if !(depth > 0.0) {
            return 0.0;
        }
        let slots = self.span.0.map(|slot| slot as usize);
        let motions = slots.map(|slot| bodies.shift.at(slot) - bodies.previous.at(slot));
        let slip = blend(&motions, weights) - snag.velocity * at.length;
        let [slip, normal] = [slip, snag.normal].map(|it| Vector3s::splat(&it));
        let correction =
            snag.normal * depth - friction(slip, normal, One(coefficient * depth)).get();

        let inverse_masses = slots.map(|slot| bodies.inverse_mass_at(slot));
        let give: f32 = (0..3).map(|k| inverse_masses[k] * weights[k] * weights[k]).sum();
        let has_pin = inverse_masses.contains(&0.0);
        let most = inverse_masses.into_iter().fold(0.0, f32::max);
        let give = give.max(if has_pin { LEAST_GIVE * most } else { 0.0 });
        for k in (0..3).filter(|&k| inverse_masses[k] > 0.0) {
            bodies.shift.add_at(slots[k], correction * (inverse_masses[k] * weights[k] / give));
        }
        depth
    }
}

#[derive(Default)]
pub(super) struct Snags {
    /// In order of span.
    pub spans: Vec<NearSpan>,
    /// Whether any has been pressed in this attempt at the tick.
    pub was_pressed: bool,
}

impl Snags {
    /// Starts an attempt at the tick.
    pub(super) fn forget(&mut self) {
        self.spans.iter_mut().for_each(|near| (near.reach, near.found.count) = (0.0, 0));
        self.was_pressed = false;
    }

    /// Has each span know all that it could meet in the substep `at`.
    pub(super) fn keep_up(
        &mut self,
        bodies: &Bodies,
        surroundings: &mut Surroundings,
        tick: &Tick<'_>,
        at: Substep,
    ) {
        self.spans.iter_mut().for_each(|near| near.keep_up(bodies, (surroundings, tick), at));
    }

    /// Moves each span off its snags in turn, with Coulomb friction `coefficient`. Gives the furthest, in thicknesses.
    pub(super) fn project(&self, bodies: &mut Bodies, coefficient: f32, at: Substep) -> f32 {
        let mut deepest = 0.0_f32;
        for near in &self.spans {
            for snag in near.found.all() {
                deepest = deepest.max(near.project(snag, bodies, coefficient, at) / near.thickness);
            }
        }
        deepest
    }

    /// Adds to `sum` the snags that touch spans at rest. False if anything near them moves.
    pub(super) fn add_bed(
        &mut self,
        bodies: &Bodies,
        surroundings: &mut Surroundings,
        tick: &Tick<'_>,
        sum: &mut Checksum,
    ) -> bool {
        self.spans.iter_mut().all(|near| {
            near.probe(bodies, (surroundings, tick), &Outset::default());
            let snags = near.found.all();
            for snag in snags.iter().filter(|snag| snag.distance < 1.25 * near.thickness) {
                sum.add(&near.span.0).add(&snag.distance);
            }
            snags.iter().all(|snag| snag.velocity == Vector::zeros())
        })
    }
}
