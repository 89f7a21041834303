//! The substepped XPBD solver under piles, joints, ragdolls and cloth.
//!
//! A tick [loads](Solver::load) particles into blocks, [gathers](Solver::gather) contact planes from the
//! world, and [solves](Solver::solve): substeps against those planes, then a sweep of each particle.

mod bodies;
mod broad_phase;
mod clusters;
pub(crate) mod distance;
mod gather;
mod grid;
mod islands;
mod nearest;
mod pairs;
mod particles;
mod pins;
mod planes;
mod probing;
mod proxies;
mod rest;
mod snags;
mod spans;
mod substeps;
mod surface;
mod surroundings;
mod sweep;
#[cfg(feature = "parallel")]
mod threads;
mod turning;
mod wakers;

pub(crate) use bodies::{
    Block, Bodies, ByBlock, LANES, Points, Row, Slots, TINY, Vector3s, Wide, any, refill, rotated,
};
pub(crate) use clusters::Clusters;
pub(crate) use gather::{SPECULATIVE_SPEED, lies_undisturbed};
pub(crate) use grid::Grid;
pub(crate) use islands::Islands;
pub(crate) use nearest::{nearest_on_segments, segment_distance, within_ends};
pub(crate) use pairs::Pairs;
pub(crate) use particles::Particles;
pub(crate) use pins::Pins;
pub(crate) use planes::Planes;
pub(crate) use rest::{Rest, Watch};
pub(crate) use snags::Span;
pub(crate) use spans::{SpanSearch, Spans};
pub(crate) use substeps::{clamp_to_interior, decay};
pub(crate) use surroundings::{PUSHER, Surroundings};
pub(crate) use sweep::slide;
#[cfg(feature = "parallel")]
pub(crate) use threads::{SharedTick, share};
pub(crate) use wakers::Wakers;

use crate::{Pusher, range};
use springald_math::internal::lanes::dispatch;
use springald_math::{Aabb, InvalidValue, Vector3};
use springald_physics::world::internal::safe_radius;
use springald_physics::world::{Contact, Layers, World};

/// For how many seconds something must be slow before it sleeps.
pub(crate) const SLEEP_DELAY: f32 = 0.5;

/// The fraction of a box's height from which a search for its open part starts.
const LID: f32 = 0.125;

/// The options that the solver itself reads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub gravity: Vector3<f32>,
    pub drag: f32,
    pub rolling_drag: f32,
    pub friction: f32,
    pub restitution: f32,
    pub max_speed: f32,
    pub substeps: usize,
    /// How often a tick is run again when the sweep finds a surface that the planes lacked.
    pub retries: usize,
    /// How far links and triangles keep from things, as a fraction of the radius.
    pub span_thickness: f32,
    pub layers: Layers,
    pub interior: Option<Aabb<f32, 3>>,
}

impl Settings {
    /// The least closing speed that bounces: what gravity gives in a twentieth of a second.
    #[inline(always)]
    pub(crate) fn bounce_speed(&self) -> f32 {
        0.05 * self.gravity.norm()
    }
}

/// Everything outside the particles that one step depends on.
#[derive(Clone, Copy)]
pub(crate) struct Tick<'a> {
    pub world: &'a dyn World<3>,
    pub pushers: &'a [Pusher],
    pub settings: Settings,
    pub dt: f32,
    /// Only corrects positions: no time passes, and velocities stay as they are.
    pub position_only: bool,
    /// The moment at which it ends.
    pub until: f32,
}

impl<'a> Tick<'a> {
    pub(crate) fn new(
        world: &'a dyn World<3>,
        pushers: &'a [Pusher],
        settings: Settings,
        dt: f32,
    ) -> Result<Self, InvalidValue> {
        Pusher::validate_all(pushers)?;
        Ok(Self {
            world,
            pushers,
            settings,
            dt: range::step(dt)?,
            position_only: false,
            until: 1.0,
        })
    }

    /// `rounds` of corrections. The step's length only sets how far round each particle planes are sought.
    pub(crate) fn position_only(
        world: &'a dyn World<3>,
        settings: Settings,
        rounds: usize,
    ) -> Self {
        let settings = Settings { substeps: rounds, ..settings };
        Self { world, pushers: &[], settings, dt: 0.1, position_only: true, until: 0.0 }
    }

    /// How far a free particle would go.
    #[inline]
    fn motion(&self, velocity: Vector3<f32>) -> Vector3<f32> {
        if self.position_only {
            return Vector3::zeros();
        }
        (velocity + self.settings.gravity * self.dt) * self.dt
    }

    #[inline]
    pub(crate) fn has_movers_within(&self, bounds: &Aabb<f32, 3>) -> bool {
        !self.position_only && self.world.has_movers_within(bounds, self.settings.layers)
    }

    /// The top of `bounds`, as far down as that is proved clear. Most of what is near a floor is above it.
    fn open_part(&self, bounds: &Aabb<f32, 3>) -> Aabb<f32, 3> {
        let gravity = self.settings.gravity;
        let down = gravity.map(|it| if it.abs() < gravity.amax() { 0.0 } else { it.signum() });
        let drop = bounds.size().component_mul(&down);
        let top = |fraction: f32| {
            let cut = drop * (fraction - 1.0);
            Aabb::new(
                bounds.min + cut.sup(&Vector3::zeros()),
                bounds.max + cut.inf(&Vector3::zeros()),
            )
        };
        let fraction = self.world.clearance(&top(LID), bounds, self.settings.layers);
        if fraction > 0.0 { top(LID + (1.0 - LID) * fraction.min(1.0)) } else { Aabb::empty() }
    }

    fn is_clear(&self, bounds: &Aabb<f32, 3>) -> bool {
        self.world.clearance(bounds, bounds, self.settings.layers) >= 1.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Substep {
    pub index: usize,
    pub length: f32,
    /// The time from the start of the tick to the end of this substep.
    pub end: f32,
    /// The same, as a fraction of the tick.
    pub fraction: f32,
    /// The time from then to the end of the tick; zero if no time passes.
    pub time_left: f32,
    pub position_only: bool,
}

/// What binds one kind of simulation's particles. Methods that take `F` must be `#[inline(always)]`.
pub(crate) trait Constraints {
    /// What collides between the particles.
    fn spans(&self) -> Option<&dyn Spans> {
        None
    }

    /// Starts an attempt at the tick.
    fn begin(&mut self, _: &mut Bodies, _: Substep) {}

    /// Changes velocities before the particles move.
    #[inline(always)]
    fn apply_impulses<F: Wide>(&mut self, _: &mut Bodies, _: Substep) {}

    /// Corrects positions. The world's planes come after, and so have the last word.
    fn project<F: Wide>(&mut self, bodies: &mut Bodies, at: Substep);

    /// Changes velocities once they have been derived from the corrected motion.
    #[inline(always)]
    fn solve_velocities(&mut self, _: &mut Bodies) {}

    /// Follows the last substep.
    #[inline(always)]
    fn finish<F: Wide>(&mut self, _: &mut Bodies, _: &Planes, _: Substep) {}
}

/// The particle in a slot, and what became of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Member {
    index: usize,
    is_loaded: bool,
    /// Neither padding nor pinned.
    is_free: bool,
    radius: f32,
    /// How far it can move with no need of a sweep.
    free_distance: f32,
    is_swept: bool,
    course: spans::Course,
    /// Whether the last attempt took it off that.
    has_strayed: bool,
    pub moved: Vector3<f32>,
    pub was_pushed: bool,
    /// The squared speed of the fastest surface of the world that it pressed on.
    pub squared_surface_speed: f32,
    /// Whether the final sweep cut its motion short, which leaves its constraints in error.
    pub was_stopped: bool,
}

impl Member {
    #[inline]
    fn can_skip_sweep(&self, shift: Vector3<f32>) -> bool {
        self.free_distance > 0.0 && shift.norm_squared() <= self.free_distance * self.free_distance
    }

    /// All that it may touch, with a tenth to spare for rounding.
    #[inline]
    fn bounds(&self, particles: &Particles) -> Aabb<f32, 3> {
        Aabb::around(particles.positions[self.index], [1.1 * self.radius + self.free_distance; 3])
    }
}

/// Working memory for a tick.
#[derive(Default)]
pub(crate) struct Solver {
    pub members: Vec<Member>,
    pub planes: Planes,
    bodies: Bodies,
    contacts: Vec<Contact<3>>,
    surfaces: gather::Surfaces,
    near_pushers: Vec<usize>,
    surroundings: Surroundings,
    /// The spans that are near something, each with how far that moves in the tick.
    listed: Vec<(Span, f32)>,
}

impl Solver {
    /// Empties the solver, and makes room for `slots` particles.
    pub(crate) fn reset(&mut self, slots: usize) {
        let blocks = slots.div_ceil(LANES);
        self.bodies.reset(blocks);
        self.planes.reset(blocks);
        refill(&mut self.members, blocks * LANES, Member::default());
        self.contacts.clear();
        self.contacts.reserve(256);
        self.surroundings.reserve();
        self.near_pushers.clear();
        self.near_pushers.reserve(wakers::USUAL_PUSHERS);
    }

    #[inline]
    pub(crate) fn load(&mut self, slot: usize, particles: &Particles, index: usize, radius: f32) {
        let position = particles.positions[index];
        let inverse_mass = particles.inverse_masses[index];
        let member = &mut self.members[slot];
        member.index = index;
        member.is_loaded = true;
        member.is_free = inverse_mass > 0.0;
        member.radius = safe_radius(radius, &position);
        self.bodies.origin.put(slot, position);
        self.bodies.inverse_mass.as_flattened_mut()[slot] = inverse_mass;
    }

    /// How far the particle in `slot` went in the tick that was solved.
    #[inline]
    pub(crate) fn motion(&self, slot: usize) -> Vector3<f32> {
        let member = &self.members[slot];
        if member.is_free { member.moved } else { member.course.motion }
    }

    /// Loads the particles `indices` into slots in that order, and gathers their planes a block at a time.
    pub(crate) fn load_all(
        &mut self,
        particles: &Particles,
        indices: impl ExactSizeIterator<Item = usize>,
        radius: f32,
        tick: &Tick<'_>,
    ) {
        self.reset(indices.len());
        for (slot, index) in indices.enumerate() {
            self.load(slot, particles, index, radius);
        }
        self.gather_blocks(particles, tick);
    }

    pub(crate) fn gather_blocks(&mut self, particles: &Particles, tick: &Tick<'_>) {
        for first in (0..self.members.len()).step_by(LANES) {
            self.gather(particles, tick, first..first + LANES);
        }
    }

    /// Runs the tick, and writes the result to the free particles.
    pub(crate) fn solve(
        &mut self,
        particles: &mut Particles,
        constraints: &mut impl Constraints,
        tick: &Tick<'_>,
    ) {
        debug_assert!(particles.is_valid());
        for attempt in 0.. {
            for (slot, member) in self.members.iter_mut().enumerate() {
                member.is_swept = false;
                if member.is_loaded {
                    self.bodies.shift.put(slot, particles.remainders[member.index]);
                    self.bodies.velocity.put(slot, particles.velocities[member.index]);
                }
            }
            self.planes.clear_touches();
            dispatch(substeps::Substeps {
                bodies: &mut self.bodies,
                planes: &mut self.planes,
                constraints,
                surroundings: &mut self.surroundings,
                tick,
            });
            let has_planes = attempt < tick.settings.retries && self.add_missed_planes(tick);
            let has_spans = attempt < tick.settings.retries.max(1)
                && constraints.spans().is_some_and(|spans| self.find_near_spans(spans, tick, true));
            if !(has_planes || has_spans) {
                break;
            }
        }
        self.commit(particles, tick);
    }
}
