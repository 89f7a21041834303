//! Ends a tick: sweeps each particle along its displacement, so that whatever the planes missed, none tunnels.

use super::bodies::Slots;
use super::gather::distance_to;
use super::planes::Plane;
use super::{Particles, Solver, Tick};
use crate::range::{MAX_DISTANCE, capped};
use springald_math::Vector3;
use springald_math::internal::is_finite;
use springald_math::motion::reflect;
use springald_physics::world::Probe;
use springald_physics::world::internal::{ContactPlanes, core_sweep};

/// Surfaces that a particle slides along before it gives up the rest of its displacement.
const SLIDES: usize = 3;

/// A particle that slides is also lifted by this fraction of its radius, so that it does not meet the same surface again.
const LIFT: f32 = 0.25;

impl Solver {
    /// Gives a plane to each particle whose way is blocked. False if there was none to give.
    pub(super) fn add_missed_planes(&mut self, tick: &Tick<'_>) -> bool {
        let mut added = false;
        for (slot, member) in self.members.iter_mut().enumerate() {
            let shift = self.bodies.shift.at(slot);
            member.is_swept = !member.is_free || member.can_skip_sweep(shift);
            if member.is_swept {
                continue;
            }
            let sphere = Probe::sphere(self.bodies.origin.at(slot), member.radius);
            let cast = core_sweep(&sphere.with_filter(tick.settings.layers), shift);
            match tick.world.cast(&cast) {
                Some(hit) => {
                    let plane =
                        Plane::of_world(hit.normal, distance_to(&cast, &hit), member.radius, tick);
                    added |= self.planes.add(slot, plane, false);
                }
                None => member.is_swept = true,
            }
        }
        added
    }

    /// Moves the particles, and notes in each member what became of it.
    pub(super) fn commit(&mut self, particles: &mut Particles, tick: &Tick<'_>) {
        let settings = &tick.settings;
        for (slot, member) in self.members.iter_mut().enumerate() {
            if !member.is_free {
                continue;
            }
            let mut start = particles.positions[member.index];
            let mut shift = self.bodies.shift.at(slot);
            let mut velocity = self.bodies.velocity.at(slot);
            if !(shift.norm_squared() + velocity.norm_squared()).is_finite() {
                shift = Vector3::zeros();
                velocity = Vector3::zeros();
            }
            if !(shift.amax() + start.amax() <= MAX_DISTANCE) {
                shift = (start + shift).map(|end| end.clamp(-MAX_DISTANCE, MAX_DISTANCE)) - start;
            }
            let mut touches = self.planes.touches(slot);
            let slides = if member.is_swept || member.can_skip_sweep(shift) { 0 } else { SLIDES };
            let mut planes = ContactPlanes::default();
            for slide in 1..=slides {
                let sphere = Probe::sphere(start, member.radius).with_filter(settings.layers);
                let Some(hit) = tick.world.cast(&core_sweep(&sphere, shift)) else { break };
                if !is_finite(&hit.normal) || !(0.0..=1.0).contains(&hit.fraction) {
                    shift = Vector3::zeros();
                    break;
                }
                start += shift * hit.fraction;
                planes.add(hit.normal.cast::<f64>().normalize());
                let along = planes.clip((shift * (1.0 - hit.fraction)).cast());
                let lift = planes.clip((hit.normal * (LIFT * member.radius)).cast());
                shift = if slide < SLIDES { (along + lift).cast() } else { Vector3::zeros() };
                velocity = reflect(velocity, hit.normal, settings.restitution);
                touches.supports = [hit.normal, touches.supports[0]];
                member.was_stopped = true;
            }
            let end = (start + shift).map(|end| end.clamp(-MAX_DISTANCE, MAX_DISTANCE));
            // Adding zero turns −0 into 0, which would otherwise depend on what shared the block.
            let remainder = (shift - (end - start)).map(|part| part.clamp(-1.0, 1.0) + 0.0);
            member.moved = (end - particles.positions[member.index])
                + (remainder - particles.remainders[member.index]);
            member.was_pushed = touches.pushed;
            particles.positions[member.index] = end.add_scalar(0.0);
            particles.remainders[member.index] = remainder;
            particles.supports[member.index] = touches.supports;
            if !tick.position_only {
                particles.velocities[member.index] =
                    capped(velocity, settings.max_speed).add_scalar(0.0);
            }
            if let Some(interior) = &settings.interior {
                particles.clamp(member.index, interior);
            }
        }
    }
}
