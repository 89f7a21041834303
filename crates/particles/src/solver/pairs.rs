//! Contacts between particles of one size.

use super::broad_phase::{BroadPhase, Filter};
use super::distance::{friction, shorten};
use super::proxies::Proxies;
use super::{Bodies, Slots, Substep};
use springald_math::Vector3;
use springald_math::internal::lanes::{One, Vector};

/// The overlap, as a fraction of the contact distance, that a stack may have under its own weight.
const SLOP: f32 = 0.01;

/// Passes that undo deeper overlaps at the start of a tick.
const DEPENETRATION_PASSES: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pair {
    pub slots: [usize; 2],
    /// How near they may come: the contact distance, unless they began deep inside each other.
    min_distance: f32,
    /// While they press on each other: the normal, and the speed at which they may part.
    pressing: Option<(Vector3<f32>, f32)>,
    pub has_touched: bool,
}

#[derive(Default)]
pub(crate) struct Pairs<B = Proxies> {
    /// Those that may touch soon or have touched in this tick, in order of their slots.
    pub list: Vec<Pair>,
    pub bounces: usize,
    pub broad_phase: B,
    /// The shifts when the substeps began.
    began_at: Vec<Vector3<f32>>,
    count: usize,
    distance: f32,
    /// The fraction of the contact distance by which a deep overlap is made to shrink in a tick.
    pub recovery: f32,
}

/// The unit vector along `line`. Coincident particles part along a direction that their slots choose.
#[inline]
fn normal(line: Vector3<f32>, length: f32, [a, b]: [usize; 2]) -> Vector3<f32> {
    if length > 1e-9 {
        return line / length;
    }
    let mut rng = springald_math::Rng::new((a as u64) << 32 | b as u64);
    Vector3::new(rng.between(0.1, 1.0), rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)).normalize()
}

#[inline]
fn push_apart(bodies: &mut Bodies, slots: [usize; 2], normal: Vector3<f32>, depth: f32) {
    shorten(bodies, slots, Vector::splat(&normal), One(1.0), One(-depth));
}

/// Changes the second's velocity relative to the first's by `change`, conserving momentum.
#[inline]
fn exchange(bodies: &mut Bodies, [a, b]: [usize; 2], change: Vector3<f32>) {
    let inverse_mass_a = bodies.inverse_mass_at(a);
    let inverse_mass_b = bodies.inverse_mass_at(b);
    let impulse = change / (inverse_mass_a + inverse_mass_b);
    bodies.velocity.add_at(a, impulse * -inverse_mass_a);
    bodies.velocity.add_at(b, impulse * inverse_mass_b);
}

impl Pairs {
    /// Distances measured in this tick's searches.
    pub(crate) fn tests(&self) -> usize {
        self.broad_phase.found.tests
    }
}

impl<B: BroadPhase> Pairs<B> {
    /// Starts a tick on the first `count` slots, and undoes deep overlaps without giving them speed.
    pub(crate) fn begin(
        &mut self,
        bodies: &mut Bodies,
        count: usize,
        distance: f32,
        at: Substep,
        filter: Filter<'_>,
    ) {
        self.count = count;
        self.distance = distance;
        self.bounces = 0;
        self.list.clear();
        self.list.reserve(8 * count);
        self.record_start(bodies);
        self.broad_phase.begin(bodies, count, distance, at, filter);
        self.add_found(bodies, at);
        for _ in 0..DEPENETRATION_PASSES {
            let mut is_deep = false;
            for pair in &self.list {
                let line = bodies.line_at(pair.slots[0], pair.slots[1]);
                let length = line.norm();
                if length < distance * (1.0 - SLOP) {
                    push_apart(
                        bodies,
                        pair.slots,
                        normal(line, length, pair.slots),
                        distance - length,
                    );
                    is_deep = true;
                }
            }
            if !is_deep {
                break;
            }
            self.record_start(bodies);
            for index in 0..self.list.len() {
                self.list[index].min_distance =
                    self.min_distance(bodies, self.list[index].slots, at);
            }
        }
    }

    fn record_start(&mut self, bodies: &Bodies) {
        self.began_at.clear();
        self.began_at.extend((0..self.count).map(|slot| bodies.shift.at(slot)));
    }

    /// An overlap that was deep from the start is not undone within a substep, which would be an explosion.
    fn min_distance(&self, bodies: &Bodies, [a, b]: [usize; 2], at: Substep) -> f32 {
        let line =
            (bodies.origin.at(b) - bodies.origin.at(a)) + (self.began_at[b] - self.began_at[a]);
        let length = line.norm();
        let distance = self.distance;
        let is_deep = !at.position_only && length < distance * (1.0 - SLOP);
        if is_deep { distance.min(length + self.recovery * distance) } else { distance }
    }

    /// Makes sure that the list has every pair that touches now, or will within `ahead` seconds.
    pub(crate) fn refresh(&mut self, bodies: &Bodies, ahead: f32, at: Substep, filter: Filter<'_>) {
        let Self { list, broad_phase, .. } = self;
        if !broad_phase.update(bodies, ahead, at, filter) {
            return;
        }
        list.retain(|pair| {
            pair.has_touched || !pair.slots.iter().any(|&slot| broad_phase.is_new(slot))
        });
        let mut listed = list.iter().map(|pair| pair.slots).peekable();
        broad_phase.found().retain(|slots| {
            let slots = slots.map(|slot| slot as usize);
            while listed.next_if(|&earlier| earlier < slots).is_some() {}
            listed.peek() != Some(&slots)
        });
        self.add_found(bodies, at);
    }

    /// Merges the broad phase's pairs into the list, from the back so that it needs no other memory.
    fn add_found(&mut self, bodies: &Bodies, at: Substep) {
        let mut old = self.list.len();
        let found = self.broad_phase.found().len();
        self.list.resize(old + found, Pair::default());
        for earlier in (0..found).rev() {
            let slots = self.broad_phase.found()[earlier].map(|slot| slot as usize);
            while old > 0 && self.list[old - 1].slots > slots {
                old -= 1;
                self.list[old + earlier + 1] = self.list[old];
            }
            let min_distance = self.min_distance(bodies, slots, at);
            self.list[old + earlier] = Pair { slots, min_distance, ..Pair::default() };
        }
        debug_assert!(self.list.is_sorted_by(|a, b| a.slots < b.slots), "a pair is listed twice");
    }

    /// Reflects the pairs that would strike in this substep at more than `threshold`.
    pub(crate) fn bounce(
        &mut self,
        bodies: &mut Bodies,
        restitution: f32,
        threshold: f32,
        at: Substep,
    ) {
        for pair in &mut self.list {
            let [a, b] = pair.slots;
            let relative = bodies.velocity.at(b) - bodies.velocity.at(a);
            if relative.norm_squared() <= threshold * threshold {
                continue;
            }
            let line = bodies.line_at(a, b);
            let approach = -line.dot(&relative);
            let outside = line.norm_squared() - pair.min_distance * pair.min_distance;
            let discriminant = approach * approach - relative.norm_squared() * outside;
            if approach <= 0.0 || discriminant < 0.0 {
                continue;
            }
            let wait = (outside / (approach + discriminant.sqrt())).max(0.0);
            let line = line + relative * wait;
            let normal = normal(line, line.norm(), pair.slots);
            let closing = -relative.dot(&normal);
            if wait <= at.length && closing > threshold {
                exchange(bodies, pair.slots, normal * ((1.0 + restitution) * closing));
                pair.has_touched = true;
                self.bounces += 1;
            }
        }
    }

    /// Pushes overlapping pairs apart, with Coulomb friction `coefficient`.
    pub(crate) fn project(
        &mut self,
        bodies: &mut Bodies,
        coefficient: f32,
        at: Substep,
        filter: Filter<'_>,
    ) {
        self.refresh(bodies, 0.0, at, filter);
        for pair in &mut self.list {
            let [a, b] = pair.slots;
            let line = bodies.line_at(a, b);
            pair.pressing = None;
            if line.norm_squared() >= pair.min_distance * pair.min_distance {
                continue;
            }
            let length = line.norm();
            let normal = normal(line, length, pair.slots);
            let depth = pair.min_distance - length;
            let mut push = normal * depth;
            if !at.position_only {
                let moved = |slot| bodies.shift.at(slot) - bodies.previous.at(slot);
                let slip = Vector::splat(&(moved(b) - moved(a)));
                push -= friction(slip, Vector::splat(&normal), One(coefficient * depth)).get();
            }
            push_apart(bodies, pair.slots, push, 1.0);
            let parting = (bodies.velocity.at(b) - bodies.velocity.at(a)).dot(&normal);
            pair.pressing = Some((normal, parting.max(0.0)));
            pair.has_touched = true;
        }
    }

    /// Takes back the speed that being pushed apart has given.
    pub(crate) fn solve_velocities(&self, bodies: &mut Bodies) {
        for pair in &self.list {
            if let Some((normal, allowed)) = pair.pressing {
                let [a, b] = pair.slots;
                let excess = (bodies.velocity.at(b) - bodies.velocity.at(a)).dot(&normal) - allowed;
                if excess > 0.0 {
                    exchange(bodies, pair.slots, normal * -excess);
                }
            }
        }
    }
}
