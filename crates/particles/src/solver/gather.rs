//! Finds, once a tick, the planes that each particle may meet.
//!
//! `clearance` only ever skips queries that would have found nothing, so no result depends on it.

use super::planes::Plane;
use super::{Particles, Solver, Tick};
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::{
    CORE, SAME_PLANE, SAME_SURFACE, Touching, rounding, safe_radius, take_nearest_surface,
};
use springald_physics::world::{Cast, Contact, Hit, Layers, Probe, World};

/// How much, in m/s, constraints usually change a particle's velocity in a tick. More is caught by the sweep.
const SPECULATIVE_SPEED: f32 = 1.5;

/// How far beyond its radius, in metres, a particle looks all round. A faster one also looks ahead.
const MAX_SEARCH: f32 = 0.3;

/// A sleeper wakes when something reaches this fraction of its radius into it.
const WAKING_DEPTH: f32 = 0.02;

const MAX_WORLD_PLANES: usize = 4;
const MAX_PUSHER_PLANES: usize = 3;

/// From the start of `cast` to the plane that it hit, without the rounding of `hit.point`.
pub(super) fn distance_to(cast: &Cast<3>, hit: &Hit<3>) -> f32 {
    cast.radius - hit.depth - hit.fraction * (cast.end - cast.start).dot(&hit.normal)
}

/// The normal and distance of what a sphere meets on its way along `motion`.
fn probe(
    world: &dyn World<3>,
    sphere: &Probe<3>,
    motion: Vector3<f32>,
) -> Option<(Vector3<f32>, f32)> {
    let cast = Cast::sphere(sphere.center, sphere.center + motion, sphere.radius);
    let hit = world.cast(&cast.with_filter(sphere.filter).with_touching(Touching::Exact))?;
    Some((hit.normal, distance_to(&cast, &hit)))
}

/// Whether the surfaces that a sleeping particle lay on are still there, and nothing has moved into it.
pub(crate) fn lies_undisturbed(
    world: &dyn World<3>,
    particles: &Particles,
    index: usize,
    radius: f32,
    layers: Layers,
) -> bool {
    let center = particles.positions[index];
    let radius = safe_radius(radius, &center);
    let core = Probe::sphere(center, CORE * radius).with_filter(layers);
    let reach = (1.25 - CORE) * radius;
    let untouched = (1.0 - WAKING_DEPTH) * radius - rounding(&center);
    let mut supports = particles.supports[index].into_iter().filter(|&n| n != Vector3::zeros());
    supports.all(|normal| probe(world, &core, normal * -reach).is_some())
        && world.closest(&Probe::sphere(center, untouched).with_filter(layers)).is_none()
}

/// Normals and distances of the surfaces round one particle.
#[derive(Default)]
struct Surfaces {
    found: [(Vector3<f32>, f32); MAX_WORLD_PLANES],
    count: usize,
}

impl Surfaces {
    fn has(&self, normal: Vector3<f32>, min_cos: f32) -> bool {
        self.found[..self.count].iter().any(|(known, _)| known.dot(&normal) > min_cos)
    }

    fn push(&mut self, surface: Option<(Vector3<f32>, f32)>) {
        if let Some(surface) = surface
            && self.count < MAX_WORLD_PLANES
        {
            self.found[self.count] = surface;
            self.count += 1;
        }
    }

    /// Takes one of `contacts` for each surface, nearest first.
    fn take(&mut self, contacts: &mut Vec<Contact<3>>, tolerance: f32) {
        while self.count < MAX_WORLD_PLANES
            && let Some(nearest) = take_nearest_surface(contacts, tolerance)
        {
            self.push(Some((nearest.normal, nearest.distance)));
        }
    }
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
                let reach = 1.25 * tick.motion(particles.velocities[member.index]).norm();
                member.free_distance =
                    reach + (0.5 * member.radius).max(SPECULATIVE_SPEED * tick.dt);
                bounds = bounds.union(&member.bounds(particles));
            }
        }
        if bounds.is_empty() {
            return;
        }
        self.near_pushers.clear();
        let near = (0..tick.pushers.len()).filter(|&k| tick.pushers[k].bounds().touches(&bounds));
        self.near_pushers.extend(near);
        let is_clear = tick.is_clear(&bounds);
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
            if !is_clear {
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
        let center = particles.positions[member.index];
        let sphere = |radius| Probe::sphere(center, radius).with_filter(tick.settings.layers);
        let search = reach.min(MAX_SEARCH.max(radius));
        tick.world.overlap(&sphere(radius + search), &mut self.contacts);
        let mut surfaces = Surfaces::default();
        surfaces.take(&mut self.contacts, 1e-3 * radius);
        // No surface is nearer than the first. Finding none proves nothing: a world may only answer moving casts.
        member.free_distance =
            if surfaces.count > 0 { surfaces.found[0].1 - CORE * radius } else { 0.0 };

        // The plane of an edge would stop a particle that is flying past it, so ask what it really hits.
        let motion = tick.motion(particles.velocities[member.index]);
        let (normal, distance) = surfaces.found[0];
        if surfaces.count > 0 && distance > 1.5 * radius && distance + motion.dot(&normal) < radius
        {
            surfaces.count -= 1;
            surfaces.found[0] = surfaces.found[surfaces.count];
            surfaces.push(probe(tick.world, &sphere(radius), motion));
        } else if surfaces.count == 0 {
            surfaces.push(probe(tick.world, &sphere(radius), motion));
        } else if search < reach {
            let ahead = probe(tick.world, &sphere(CORE * radius), motion);
            surfaces.push(ahead.filter(|&(normal, _)| !surfaces.has(normal, SAME_PLANE as f32)));
        }
        // A world may report only its deepest overlap; what bore the particle before is then probed for.
        for normal in supports {
            if normal != Vector3::zeros() && !surfaces.has(normal, SAME_SURFACE) {
                let depth = 0.95 * (1.0 - CORE) * radius + 0.5 * search;
                let probed = probe(tick.world, &sphere(CORE * radius), normal * -depth);
                surfaces
                    .push(probed.filter(|&(normal, _)| !surfaces.has(normal, SAME_PLANE as f32)));
            }
        }
        for &(normal, distance) in &surfaces.found[..surfaces.count] {
            self.planes.add(slot, Plane::of_world(normal, distance, radius, tick), false);
        }
    }

    fn gather_pushers(&mut self, particles: &Particles, tick: &Tick<'_>, slot: usize) {
        let member = &self.members[slot];
        let motion = tick.motion(particles.velocities[member.index]);
        let bounds = member.bounds(particles);
        let mut nearest = [None::<(f32, Plane)>; MAX_PUSHER_PLANES];
        for pusher in self.near_pushers.iter().map(|&index| &tick.pushers[index]) {
            if !pusher.bounds().touches(&bounds) {
                continue;
            }
            let center = particles.positions[member.index].cast();
            let approach = pusher.approach(center, motion.cast(), member.radius, 0.0);
            let gap = approach.gap as f32;
            if gap > member.free_distance {
                continue;
            }
            let mut entry = Some((gap, Plane::of_pusher(&approach, motion, tick)));
            for kept in &mut nearest {
                if entry.is_some_and(|(gap, _)| kept.is_none_or(|(kept_gap, _)| gap < kept_gap)) {
                    core::mem::swap(kept, &mut entry);
                }
            }
        }
        for (_, plane) in nearest.into_iter().flatten() {
            self.planes.add(slot, plane, true);
        }
    }
}
