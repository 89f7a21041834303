//! Finds, once a tick, the planes that each particle may meet.
//!
//! `clearance` only ever skips queries that would have found nothing, so no result depends on it.

use super::planes::{Plane, Role};
use super::spans::Course;
use super::surface::Surface;
use super::{Particles, Solver, Tick};
use crate::Pusher;
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::{
    Approach, CORE, SAME_PLANE, SAME_SURFACE, Touching, is_among_movers, rounding, safe_radius,
    take_nearest_surface,
};
use springald_physics::world::{Cast, Contact, Probe};

/// How much, in m/s, constraints usually change a particle's velocity in a tick. More is caught by the sweep.
pub(crate) const SPECULATIVE_SPEED: f32 = 1.5;

/// How far beyond its radius, in metres, a particle looks all round. A faster one also looks ahead.
const MAX_SEARCH: f32 = 0.3;

/// A sleeper wakes when something reaches this fraction of its radius into it.
const WAKING_DEPTH: f32 = 0.02;

/// Beyond this many radii, the nearest point of a surface says too little of where a particle will meet it.
const NEAR: f32 = 1.5;

/// A particle looks out for movers with this fraction of its radius, which is clear of what it lies on.
const LOOKOUT: f32 = 0.9;

const MAX_WORLD_PLANES: usize = 4;
const MAX_PUSHER_PLANES: usize = 3;

/// Whether the surfaces that a sleeping particle lay on are still there and at rest, and nothing has moved into it or
/// will in this tick.
pub(crate) fn lies_undisturbed(
    tick: &Tick<'_>,
    particles: &Particles,
    index: usize,
    radius: f32,
) -> bool {
    let center = particles.positions[index];
    let radius = safe_radius(radius, &center);
    let sphere = |radius| Probe::sphere(center, radius).with_filter(tick.settings.layers);
    let reach = (1.25 - CORE) * radius;
    let untouched = sphere((1.0 - WAKING_DEPTH) * radius - rounding(&center));
    let is_firm = |normal: Vector3<f32>| {
        let support = Surface::ahead_of(&sphere(CORE * radius), normal * -reach, 0.0, tick);
        support.is_some_and(|support| support.carrier.is_still())
    };
    let waiting = Cast::sphere(center, center, untouched.radius)
        .with_filter(untouched.filter)
        .with_touching(Touching::Exact)
        .during(0.0, 1.0);
    particles.supports[index].into_iter().filter(|&n| n != Vector3::zeros()).all(is_firm)
        && tick.world.closest(&untouched).is_none()
        && !(is_among_movers(tick.world, &untouched) && tick.world.is_blocked(&waiting))
}

/// The surfaces round one particle.
#[derive(Default)]
pub(super) struct Surfaces {
    found: [Surface; MAX_WORLD_PLANES],
    count: usize,
}

impl Surfaces {
    fn all(&self) -> &[Surface] {
        &self.found[..self.count]
    }

    fn has(&self, normal: Vector3<f32>, min_cos: f32) -> bool {
        self.all().iter().any(|known| known.normal.dot(&normal) > min_cos)
    }

    #[inline]
    fn push(&mut self, surface: Option<Surface>) {
        if let Some(surface) = surface
            && self.count < MAX_WORLD_PLANES
        {
            self.found[self.count] = surface;
            self.count += 1;
        }
    }

    fn swap_remove(&mut self, index: usize) {
        self.count -= 1;
        self.found[index] = self.found[self.count];
    }

    /// Starts again with one of `contacts` for each surface, nearest first.
    fn take(&mut self, contacts: &mut Vec<Contact<3>>, tolerance: f32, tick: &Tick<'_>) {
        self.count = 0;
        while self.count < MAX_WORLD_PLANES
            && let Some(nearest) = take_nearest_surface(contacts, tolerance)
        {
            self.found[self.count] = Surface::of_contact(&nearest, tick);
            self.count += 1;
        }
    }

    /// Adds what comes to `sphere` in the tick, while it sets out along `motion` and the known surfaces hold it back.
    fn look_out(&mut self, sphere: &Probe<3>, motion: Vector3<f32>, tick: &Tick<'_>) {
        // A mover's edge may pass it by. One that does not is found again below.
        for index in (0..self.count).rev() {
            let known = &self.found[index];
            if known.carrier.motion.is_some()
                && known.since == 0.0
                && may_miss(known, sphere, motion)
            {
                self.swap_remove(index);
            }
        }
        let mut lookout = *sphere;
        lookout.radius *= LOOKOUT;
        let mut shift = motion;
        while self.count < MAX_WORLD_PLANES {
            // Twice, since in a corner the way out of one plane may lead into another.
            for known in self.all().iter().chain(self.all()) {
                let (normal, distance) = known.at_end(sphere.center, shift);
                shift += normal * (sphere.radius - distance).max(0.0);
            }
            let Some(met) = Surface::ahead_of(&lookout, shift, 1.0, tick) else { break };
            let is_same = |known: &Surface| {
                known.normal.dot(&met.normal) > SAME_PLANE as f32
                    && known.carrier.motion == met.carrier.motion
            };
            if !self.all().iter().any(is_same) {
                self.push(Some(met));
            } else if lookout.radius > CORE * sphere.radius {
                lookout.radius = CORE * sphere.radius;
            } else {
                break;
            }
        }
        // The level comes last, and so has the last word.
        self.found[..self.count].sort_by_key(|found| found.carrier.motion.is_none());
    }
}

/// Whether the plane of `surface` would stop `sphere`, though that may be flying past an edge.
#[inline]
fn may_miss(surface: &Surface, sphere: &Probe<3>, motion: Vector3<f32>) -> bool {
    surface.distance > NEAR * sphere.radius
        && surface.at_end(sphere.center, motion).1 < sphere.radius
}

impl Solver {
    /// Gathers planes for `slots`, which should lie near each other.
    pub(crate) fn gather(
        &mut self,
        particles: &Particles,
        tick: &Tick<'_>,
        slots: impl Iterator<Item = usize> + Clone,
    ) {
        let mut bounds = Aabb::empty();
        for slot in slots.clone() {
            let member = &mut self.members[slot];
            if member.is_free {
                let motion = tick.motion(particles.velocities[member.index]);
                let length = motion.norm();
                let slack = (0.5 * member.radius).max(SPECULATIVE_SPEED * tick.dt);
                member.free_distance = 1.25 * length + slack;
                member.course = Course { motion, slack: 0.25 * length + slack };
                bounds = bounds.union(&member.bounds(particles));
            } else if member.is_loaded && !tick.position_only {
                let motion = particles.velocities[member.index] * tick.dt;
                member.course = Course { motion, slack: 0.5 * member.radius };
            }
        }
        if bounds.is_empty() {
            return;
        }
        tick.list_pushers(&bounds, &mut self.near_pushers);
        let open = tick.open_part(&bounds);
        let is_clear = open == bounds;
        if is_clear && self.near_pushers.is_empty() {
            return;
        }
        for slot in slots {
            if !self.members[slot].is_free {
                continue;
            }
            if !self.near_pushers.is_empty() {
                self.gather_pushers(particles, tick, slot);
            }
            let own = self.members[slot].bounds(particles);
            if !(open.contains(own.min) && open.contains(own.max)) {
                self.gather_world(particles, tick, slot);
            }
        }
    }

    fn gather_world(&mut self, particles: &Particles, tick: &Tick<'_>, slot: usize) {
        let member = &mut self.members[slot];
        let radius = member.radius;
        let reach = member.free_distance;
        let supports = particles.supports[member.index];
        if supports[0] == Vector3::zeros() && tick.is_clear(&member.bounds(particles)) {
            return;
        }
        let is_among_movers = tick.has_movers_within(&member.bounds(particles));
        let center = particles.positions[member.index];
        let sphere = |radius| Probe::sphere(center, radius).with_filter(tick.settings.layers);
        let search = reach.min(MAX_SEARCH.max(radius));
        tick.world.overlap(&sphere(radius + search), &mut self.contacts);
        let surfaces = &mut self.surfaces;
        surfaces.take(&mut self.contacts, 1e-3 * radius, tick);
        // No surface is nearer than the first. Finding none proves nothing: a world may only answer moving casts.
        member.free_distance = match surfaces.all().first() {
            Some(nearest) if !is_among_movers => nearest.distance - CORE * radius,
            _ => 0.0,
        };

        let motion = tick.motion(particles.velocities[member.index]);
        let ahead = |radius| Surface::ahead_of(&sphere(radius), motion, tick.until, tick);
        if surfaces.count > 0 && may_miss(&surfaces.found[0], &sphere(radius), motion) {
            surfaces.swap_remove(0);
            surfaces.push(ahead(radius));
        } else if surfaces.count == 0 {
            surfaces.push(ahead(radius));
        } else if search < reach && !is_among_movers {
            let ahead = ahead(CORE * radius);
            surfaces.push(ahead.filter(|ahead| !surfaces.has(ahead.normal, SAME_PLANE as f32)));
        }
        // A world may report only its deepest overlap; what bore the particle before is then probed for.
        for normal in supports {
            if normal != Vector3::zeros() && !surfaces.has(normal, SAME_SURFACE) {
                let depth = 0.95 * (1.0 - CORE) * radius + 0.5 * search;
                let probed = Surface::ahead_of(&sphere(CORE * radius), normal * -depth, 0.0, tick);
                surfaces
                    .push(probed.filter(|found| !surfaces.has(found.normal, SAME_PLANE as f32)));
            }
        }
        if is_among_movers {
            surfaces.look_out(&sphere(radius), motion, tick);
        }
        for surface in &mut surfaces.found[..surfaces.count] {
            if !surface.carrier.is_still()
                && supports.iter().any(|normal| normal.dot(&surface.normal) > SAME_SURFACE)
            {
                surface.role = Role::Lift;
            }
            self.planes.add_surface(slot, &sphere(radius), surface, tick);
        }
    }

    fn gather_pushers(&mut self, particles: &Particles, tick: &Tick<'_>, slot: usize) {
        let member = &self.members[slot];
        let motion = tick.motion(particles.velocities[member.index]);
        let bounds = member.bounds(particles);
        let center = particles.positions[member.index];
        let mut nearest = [None::<(f32, &Pusher, Approach<3>)>; MAX_PUSHER_PLANES];
        for pusher in self.near_pushers.iter().map(|&index| &tick.pushers[index]) {
            if !pusher.bounds().touches(&bounds) {
                continue;
            }
            let approach = pusher.approach(center.cast(), motion.cast(), member.radius, 0.0);
            let gap = approach.gap as f32;
            if gap > member.free_distance {
                continue;
            }
            let mut entry = Some((gap, pusher, approach));
            for kept in &mut nearest {
                if entry.is_some_and(|(gap, ..)| kept.is_none_or(|(kept_gap, ..)| gap < kept_gap)) {
                    core::mem::swap(kept, &mut entry);
                }
            }
        }
        for (_, pusher, approach) in nearest.into_iter().flatten() {
            let Some(turn) = pusher.turn() else {
                self.planes.add(slot, Plane::of_pusher(&approach, motion, tick), Role::Pusher);
                continue;
            };
            let sphere = Probe::sphere(center, member.radius);
            let surface = Surface::of_pusher(turn, &approach, &sphere, motion);
            self.planes.add_surface(slot, &sphere, &surface, tick);
        }
    }
}
