//! Proving a straight round's next steps free with one long cast, in a world that has a revision but no clearance.
//!
//! As with any free box, this never supplies a hit: that comes from the tick's own cast.

use springald_math::internal::{convert, magnitude};
use springald_math::{Aabb, Real, SVector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::internal::Touching;
use springald_physics::world::{Cast, Layers, World};

/// Covers the few roundings in working out a box and testing against it, as a fraction of the coordinates.
pub(crate) const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A moving box meets a surface a step or two before its round does.
pub(crate) const LANDING_CASTS: u8 = 2;

/// A round that is too near a surface to look ahead is cast this many times before it tries again.
const SKIMMING_CASTS: u8 = 16;

/// The longest look ahead, in steps.
const MAX_STEPS: u32 = 2048;

/// A look ahead ends where rounding has widened it by this many metres, so that it fits between a gun and the floor.
const MAX_WIDENING: f32 = 0.05;

/// Or by this fraction of a step, so that it seldom meets a wall in an earlier tick than the round does.
const MAX_WIDENING_OF_STEP: f32 = 1.0 / 32.0;

/// While a round is no older than `until`, no surface is within its radius of `inside` moved by `drift` × its age.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FreeBox<const D: usize> {
    pub(crate) inside: Aabb<f32, D>,
    pub(crate) drift: SVector<f32, D>,
    pub(crate) until: f32,
}

impl<const D: usize> FreeBox<D> {
    /// Whether it could be undone, for a round of this `age` and `radius`, by something new within `added`.
    pub(crate) fn reaches(&self, added: &Aabb<f32, D>, age: f32, radius: f32) -> bool {
        let moves = Aabb::from_corners(self.drift * age, self.drift * self.until);
        let swept = Aabb::new(self.inside.min + moves.min, self.inside.max + moves.max);
        let rounding = (magnitude(&self.inside) + magnitude(&moves) + radius) * ROUNDING;
        age <= self.until && added.touches(&swept.grow([radius + rounding; D]))
    }

    fn holds(&self, position: SVector<f32, D>, age: f32) -> bool {
        age <= self.until && self.inside.contains(position - self.drift * age)
    }
}

/// Whether `world` has the default clearance, which proves nothing even to a query that sees nothing.
pub(crate) fn lacks_clearance<const D: usize>(world: &dyn World<D>) -> bool {
    let point = Aabb::around([0.0; D], [0.0; D]);
    world.clearance(&point, &point, Layers::NONE) <= 0.0
}

/// A step that no force bent.
pub(crate) struct StraightStep<'a, T: Real, const D: usize> {
    pub(crate) cast: &'a Cast<D>,
    /// The round before it.
    pub(crate) body: &'a Projectile<T, D>,
    pub(crate) dt: T,
    /// The moves that the round has left, this one included.
    pub(crate) moves: u32,
}

impl<T: Real, const D: usize> StraightStep<'_, T, D> {
    /// A free box that covers this step and as many more as it can; and how many steps to cast once there is none.
    pub(crate) fn look_ahead(&self, world: &dyn World<D>) -> (Option<FreeBox<D>>, u8) {
        let free = self.prove(world);
        (free, if free.is_some() { LANDING_CASTS } else { SKIMMING_CASTS })
    }

    fn ages(&self) -> [f32; 2] {
        [self.body.time.as_f32(), (self.body.time + self.dt).as_f32()]
    }

    fn prove(&self, world: &dyn World<D>) -> Option<FreeBox<D>> {
        let [age, age_after] = self.ages();
        let (path, rounding) = self.path();
        let center = (path.inside.min + path.inside.max) * 0.5;
        let widening = 0.5 * path.inside.size().norm() + 2.0 * rounding;
        let radius = self.cast.radius + widening;
        let start = center + path.drift * age;
        let sweep = Cast::sphere(start, center + path.drift * path.until, radius)
            .with_filter(self.cast.filter)
            .with_touching(Touching::Hits);
        if !(sweep.is_valid() && age < age_after && age_after < path.until) {
            return None;
        }
        let way = Aabb::from_corners(sweep.start, sweep.end).grow([radius; D]);
        if world.has_movers_within(&way, sweep.filter.layers) {
            return None;
        }
        let until = world.cast(&sweep).map_or(path.until, |hit| {
            // Stopping short by the widening again keeps a round out of a wall even if the world casts only rays.
            let early = widening / path.drift.dot(&hit.normal).abs();
            (age + hit.fraction * (path.until - age) * (1.0 - ROUNDING) - early).next_down()
        });
        let free = FreeBox { until, ..path };
        // A game's own sweep passes over what it starts on and is not closing with, but rounding may still take the round into that.
        let at_rest = Cast::sphere(start, start, radius).with_filter(self.cast.filter);
        (free.holds(self.cast.end, age_after) && !world.is_blocked(&at_rest)).then_some(free)
    }

    /// A box that holds the coming steps, rounded as they will be; and the rounding of testing against it.
    fn path(&self) -> (FreeBox<D>, f32) {
        let Self { cast, body, dt, moves } = *self;
        let step = cast.end - cast.start;
        let drift = step / dt.as_f32();
        let rounding_at = |position: SVector<f32, D>, age: f32| {
            (position.abs().sum() + drift.abs().sum() * age.abs() + cast.radius) * ROUNDING
        };
        let [age, _] = self.ages();
        let first = cast.start - drift * age;
        let mut path = FreeBox { inside: Aabb::new(first, first), drift, until: age };
        let mut rounding = rounding_at(cast.start, age);
        let widest = 2.0 * rounding + (step.norm() * MAX_WIDENING_OF_STEP).min(MAX_WIDENING);

        let mut position = body.position;
        let mut time = body.time;
        for _ in 0..moves.min(MAX_STEPS) {
            position += body.velocity * dt;
            time += dt;
            let age = time.as_f32();
            let inside = path.inside.including(convert(position) - drift * age);
            let coarser = rounding.max(rounding_at(convert(position), age));
            if !(0.5 * inside.size().norm() + 2.0 * coarser <= widest) {
                break;
            }
            path = FreeBox { inside, drift, until: age };
            rounding = coarser;
        }
        (path, rounding)
    }
}

/// What a round that flies alone has proved. Its fields are the game's to change, so each step is checked in full.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lookahead<const D: usize> {
    /// It has not yet flown straight in a world with a revision.
    Untried,
    /// Its world has a clearance, and so quick casts.
    Needless,
    InUse(Proved<D>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Proved<const D: usize> {
    free: Option<FreeBox<D>>,
    /// What `free` was proved for.
    revision: u64,
    radius: f32,
    layers: Layers,
    least_age: f32,
    /// Steps to cast before looking ahead again.
    casts: u8,
}

impl<const D: usize> Lookahead<D> {
    /// Whether `step` is sure to hit nothing.
    pub(super) fn clears<T: Real>(
        &mut self,
        world: &dyn World<D>,
        step: &StraightStep<'_, T, D>,
    ) -> bool {
        let Some(revision) = world.revision() else { return false };
        let [age, age_after] = step.ages();
        let Cast { start, end, radius, filter, .. } = *step.cast;
        let now = |free, casts| {
            Self::InUse(Proved {
                free,
                revision,
                radius,
                layers: filter.layers,
                least_age: age,
                casts,
            })
        };
        let (free, casts) = match *self {
            Self::Needless => return false,
            Self::Untried if !lacks_clearance(world) => {
                *self = Self::Needless;
                return false;
            }
            Self::Untried => step.look_ahead(world),
            Self::InUse(proved) => {
                let still_holds = |free: &FreeBox<D>| {
                    radius <= proved.radius
                        && filter.layers == proved.layers
                        && age >= proved.least_age
                        && free.holds(start, age)
                        && free.holds(end, age_after)
                        && (revision == proved.revision
                            || world.added_since(proved.revision).is_some_and(|added| {
                                added.is_empty() || !free.reaches(&added, age, radius)
                            }))
                };
                match (proved.free.filter(still_holds), proved.casts) {
                    (None, 0) => step.look_ahead(world),
                    (None, casts) => (None, casts - 1),
                    kept => kept,
                }
            }
        };
        *self = now(free, casts);
        free.is_some()
    }
}
