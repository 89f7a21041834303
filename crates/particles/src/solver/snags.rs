//! What comes between particles: a tip or an edge of the world, against a link or a triangle.
//!
//! A snag stands for its obstacle by a segment that lies on that. Each substep finds where link or triangle is
//! nearest the segment, while they are still apart, and holds that point behind the plane between them. So they can
//! slide and tilt on each other, but not cross, however thin the obstacle.

use super::bodies::{Bodies, Slots, Vector3s};
use super::distance::friction;
use super::{Substep, nearest_on_segments};
use springald_math::internal::lanes::One;
use springald_math::{Checksum, Vector3};
use springald_physics::world::internal::fraction_along;

type Vector = Vector3<f32>;

/// How fast, in m/s, a span leaves an overlap. All of that speed stays with it.
const RECOVERY_SPEED: f32 = 0.3;

/// A point near a pin is moved as if its span gave at least this fraction of what it does at a free corner, or the
/// other corners would be flung.
const LEAST_GIVE: f32 = 0.1;

/// Snags that share particles are solved in turn, up to this often, until none is pressed by this fraction of its distance.
const ROUNDS: usize = 4;
const SETTLED: f32 = 0.1;

/// A link or a triangle, as the slots of its corners. A link has its second twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span(pub [u32; 3]);

impl Span {
    pub(crate) fn link([a, b]: [usize; 2]) -> Self {
        Self([a as u32, b as u32, b as u32])
    }

    pub(super) fn slots(&self) -> &[u32] {
        &self.0[..if self.0[1] == self.0[2] { 2 } else { 3 }]
    }

    /// Its corners at `shifts`, from the origin of its first.
    #[inline]
    pub(super) fn corners(&self, bodies: &Bodies, shifts: impl Fn(usize) -> Vector) -> [Vector; 3] {
        let first = bodies.origin.at(self.0[0] as usize);
        self.0.map(|slot| (bodies.origin.at(slot as usize) - first) + shifts(slot as usize))
    }
}

fn lanes(vector: Vector) -> Vector3s<One<f32>> {
    Vector3s::splat(&vector)
}

#[inline]
pub(super) fn blend(corners: &[Vector; 3], weights: [f32; 3]) -> Vector {
    corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2]
}

/// The weights of the point of a span that is nearest a segment, and the nearest point of that.
pub(super) fn nearest(corners: &[Vector; 3], ends: [Vector; 2]) -> ([f32; 3], Vector) {
    let middle = (ends[0] + ends[1]) * 0.5;
    let half = (ends[1] - ends[0]) * 0.5;
    let is_link = corners[1] == corners[2];
    let mut best = (f32::INFINITY, [1.0, 0.0, 0.0], middle);
    let mut offer = |weights: [f32; 3], point: Vector| {
        let squared = (blend(corners, weights) - point).norm_squared();
        if squared < best.0 {
            best = (squared, weights, point);
        }
    };
    for from in 0..if is_link { 1 } else { 3 } {
        let to = (from + 1) % 3;
        let apart = middle - (corners[from] + corners[to]) * 0.5;
        let [s, t] = nearest_on_segments(
            lanes(apart),
            [(corners[to] - corners[from]) * 0.5, half].map(lanes),
        );
        let mut weights = [0.0; 3];
        weights[from] = 0.5 - 0.5 * s.0;
        weights[to] = 0.5 + 0.5 * s.0;
        offer(weights, middle + half * t.0);
    }
    let [first, second] = [corners[1] - corners[0], corners[2] - corners[0]];
    let area = first.cross(&second);
    for end in ends {
        let turn = (end - corners[0]).cross(&area) / area.norm_squared();
        let [b, c] = [-turn.dot(&second), turn.dot(&first)];
        if b >= 0.0 && c >= 0.0 && b + c <= 1.0 {
            offer([1.0 - b - c, b, c], end);
        }
    }
    (best.1, best.2)
}

pub(super) struct Snag {
    pub span: Span,
    /// The segment as the tick starts, from the origin of the span's first corner.
    pub ends: [Vector; 2],
    /// Of each end.
    pub velocities: [Vector; 2],
    /// How far the span keeps from the segment, and how far from it it starts.
    pub distance: f32,
    pub start: f32,
    /// The plane of this substep: the point of the span with these weights keeps `offset` along `normal`.
    pub weights: [f32; 3],
    pub normal: Vector,
    pub offset: f32,
    pub velocity: Vector,
    pub was_pressed: bool,
}

impl Snag {
    /// Finds its plane, from where the span was when the substep `at` began.
    fn measure(&mut self, bodies: &Bodies, at: Substep) {
        let [since, length] =
            if at.position_only { [0.0; 2] } else { [at.end - at.length, at.length] };
        let corners = self.span.corners(bodies, |slot| bodies.previous.at(slot));
        let ends = [0, 1].map(|end| self.ends[end] + self.velocities[end] * since);
        let (weights, point) = nearest(&corners, ends);
        self.weights = weights;
        self.normal = (blend(&corners, weights) - point)
            .try_normalize(1e-3 * self.distance)
            .unwrap_or(self.normal);
        let along = fraction_along(point - ends[0], ends[1] - ends[0]);
        self.velocity = self.velocities[0].lerp(&self.velocities[1], along);
        let distance = if at.position_only {
            self.distance
        } else {
            self.distance.min(self.start + RECOVERY_SPEED * at.end)
        };
        self.offset = (point + self.velocity * length).dot(&self.normal) + distance;
    }

    /// Moves the span out to its plane, and gives how far. `slip` is its substep and its friction, if it has those.
    fn project(&self, bodies: &mut Bodies, slip: Option<(f32, f32)>) -> f32 {
        let point = blend(&self.span.corners(bodies, |slot| bodies.shift.at(slot)), self.weights);
        let depth = self.offset - point.dot(&self.normal);
        if !(depth > 0.0) {
            return 0.0;
        }
        let mut correction = self.normal * depth;
        if let Some((length, coefficient)) = slip {
            let moved = self
                .span
                .0
                .map(|slot| bodies.shift.at(slot as usize) - bodies.previous.at(slot as usize));
            let slip = blend(&moved, self.weights) - self.velocity * length;
            correction -= friction(lanes(slip), lanes(self.normal), One(coefficient * depth)).get();
        }
        let inverse_masses = self.span.0.map(|slot| bodies.inverse_mass_at(slot as usize));
        let give: f32 = (0..3).map(|k| inverse_masses[k] * self.weights[k] * self.weights[k]).sum();
        let has_pin = inverse_masses.contains(&0.0);
        let least =
            if has_pin { LEAST_GIVE * inverse_masses.into_iter().fold(0.0, f32::max) } else { 0.0 };
        for k in (0..3).filter(|&k| inverse_masses[k] > 0.0) {
            let share = inverse_masses[k] * self.weights[k] / give.max(least);
            bodies.shift.add_at(self.span.0[k] as usize, correction * share);
        }
        depth
    }
}

#[derive(Default)]
pub(super) struct Snags(pub Vec<Snag>);

impl Snags {
    /// Keeps every span off its snags through the substep `at`, with Coulomb friction `coefficient`.
    pub(super) fn project(&mut self, bodies: &mut Bodies, coefficient: f32, at: Substep) {
        self.0.iter_mut().for_each(|snag| snag.measure(bodies, at));
        for _ in 0..ROUNDS {
            let mut is_settled = true;
            for snag in &mut self.0 {
                let depth = snag.project(bodies, Some((at.length, coefficient)));
                snag.was_pressed |= depth > 0.0;
                is_settled &= depth < SETTLED * snag.distance;
            }
            if is_settled {
                break;
            }
        }
    }

    /// Moves the spans out to the planes of the last substep, and nothing else.
    pub(super) fn depenetrate(&self, bodies: &mut Bodies) {
        self.0.iter().for_each(|snag| _ = snag.project(bodies, None));
    }

    /// Adds those that touch to `sum`. False if any moves.
    pub(super) fn add_bed(&self, sum: &mut Checksum) -> bool {
        for snag in self.0.iter().filter(|snag| snag.start < 1.25 * snag.distance) {
            sum.add(&snag.span.0).add(&snag.start);
        }
        self.0.iter().all(|snag| snag.velocities == [Vector::zeros(); 2])
    }
}
