//! Ends a tick: sweeps each particle along its displacement, so that whatever the planes missed, none tunnels.

use super::bodies::Slots;
use super::planes::Touches;
use super::surface::Surface;
use super::{Particles, Solver, Tick};
use crate::carrier::Carrier;
use crate::range::{MAX_DISTANCE, capped};
use springald_math::Vector3;
use springald_math::internal::is_finite;
use springald_math::motion::reflect;
use springald_physics::world::Probe;
use springald_physics::world::internal::{
    CORE, ContactPlanes, core_sweep, is_among_movers, ride, safe_radius,
};

/// Surfaces that a particle slides along before it gives up the rest of its displacement.
const SLIDES: usize = 3;

/// A particle that slides is also lifted by this fraction of its radius, so that it does not meet the same surface again.
const LIFT: f32 = 0.25;

/// Among movers, a particle is being crushed once a surface is this fraction of the way into its core.
const CRUSHED: f32 = 0.5;

/// What is left of one particle's tick.
struct Slide {
    /// The particle, and the moment that it has reached.
    sphere: Probe<3>,
    shift: Vector3<f32>,
    velocity: Vector3<f32>,
    touches: Touches,
}

impl Slide {
    /// Cuts the shift down to one that is free. False if it already was.
    fn run(&mut self, tick: &Tick<'_>) -> bool {
        let mut planes = ContactPlanes::default();
        // The shift that keeps its distance from all the planes.
        let mut base = Vector3::zeros();
        for slide in 1..=SLIDES {
            let cast = core_sweep(&self.sphere, self.shift).during(self.sphere.moment, tick.until);
            let Some(hit) = tick.world.cast(&cast) else { return slide > 1 };
            if !is_finite(&hit.normal) || !(0.0..=1.0).contains(&hit.fraction) {
                self.stop(Vector3::zeros(), tick);
                return slide > 1;
            }
            let surface = if tick.position_only { Vector3::zeros() } else { hit.surface_velocity };
            self.velocity =
                surface + reflect(self.velocity - surface, hit.normal, tick.settings.restitution);
            self.touches.supports = [hit.normal, self.touches.supports[0]];
            self.touches.squared_speed = self.touches.squared_speed.max(surface.norm_squared());
            if hit.depth > CRUSHED * CORE * self.sphere.radius && self.is_among_movers(tick) {
                self.stop(surface, tick);
                break;
            }

            self.sphere.center += self.shift * hit.fraction;
            self.sphere.moment = cast.moment_of(&hit);
            let carrier = Carrier::of_hit(tick.world, &cast, &hit, tick.dt);
            let carried =
                carrier.chord(self.sphere.center.cast(), [self.sphere.moment, tick.until]);
            base *= f64::from(1.0 - hit.fraction);
            let has_room =
                planes.add_moving(hit.normal.cast::<f64>().normalize(), carried, &mut base);
            if slide == SLIDES || !has_room {
                self.stop(surface, tick);
                break;
            }
            let along = planes.clip((self.shift * (1.0 - hit.fraction)).cast() - base);
            let lift = planes.clip((hit.normal * (LIFT * self.sphere.radius)).cast());
            self.shift = (base + along + lift).cast();
        }
        true
    }

    fn is_among_movers(&self, tick: &Tick<'_>) -> bool {
        self.sphere.moment < tick.until && is_among_movers(tick.world, &self.sphere)
    }

    /// Gives up its own way, and goes only where it is carried. It last met a surface of the velocity `surface`.
    fn stop(&mut self, surface: Vector3<f32>, tick: &Tick<'_>) {
        self.shift = Vector3::zeros();
        if self.is_among_movers(tick) {
            let end = ride(tick.world, &self.sphere, tick.until);
            // Speed that took it nowhere would be stored up, and fling it when a press opens.
            let mean = (end - self.sphere.center) / ((tick.until - self.sphere.moment) * tick.dt);
            self.velocity =
                if mean.norm_squared() < surface.norm_squared() { mean } else { surface };
            self.sphere.center = end;
        }
    }
}

/// Where `sphere` gets to along `shift`, and what is left of its `velocity`; `None` if its core meets nothing on the way.
pub(crate) fn slide(
    sphere: Probe<3>,
    shift: Vector3<f32>,
    velocity: Vector3<f32>,
    tick: &Tick<'_>,
) -> Option<(Vector3<f32>, Vector3<f32>)> {
    let mut sphere = sphere.with_filter(tick.settings.layers);
    sphere.radius = safe_radius(sphere.radius, &sphere.center);
    let mut slide = Slide { sphere, shift, velocity, touches: Touches::NONE };
    slide.run(tick).then(|| (slide.sphere.center + slide.shift, slide.velocity))
}

/// Out of line, or the root and the division would be done for every particle.
#[cold]
#[inline(never)]
fn too_fast(velocity: Vector3<f32>, max_speed: f32) -> Vector3<f32> {
    capped(velocity, max_speed)
}

/// No less than the largest coordinate.
#[inline(always)]
fn size(vector: Vector3<f32>) -> f32 {
    vector.x.abs() + vector.y.abs() + vector.z.abs()
}

/// `vector`, with no coordinate past `most`. One hardly ever is.
#[inline(always)]
fn within(vector: Vector3<f32>, most: f32) -> Vector3<f32> {
    if size(vector) <= most { vector } else { vector.map(|it| it.clamp(-most, most)) }
}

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
            match Surface::met_by(&cast.during(0.0, tick.until), tick) {
                Some(met) => added |= self.planes.add_surface(slot, &sphere, &met, tick),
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
            if !(size(shift) + size(start) <= MAX_DISTANCE) {
                shift = within(start + shift, MAX_DISTANCE) - start;
            }
            let mut touches = self.planes.touches(slot);
            if !(member.is_swept || member.can_skip_sweep(shift)) {
                let sphere = Probe::sphere(start, member.radius).with_filter(settings.layers);
                let mut slide = Slide { sphere, shift, velocity, touches };
                member.was_stopped = slide.run(tick);
                start = slide.sphere.center;
                Slide { shift, velocity, touches, .. } = slide;
            }
            let end = within(start + shift, MAX_DISTANCE);
            // Adding zero turns −0 into 0, which would otherwise depend on what shared the block.
            let remainder = within(shift - (end - start), 1.0).add_scalar(0.0);
            member.moved = (end - particles.positions[member.index])
                + (remainder - particles.remainders[member.index]);
            member.was_pushed = touches.pushed;
            member.squared_surface_speed = touches.squared_speed;
            particles.positions[member.index] = end.add_scalar(0.0);
            particles.remainders[member.index] = remainder;
            particles.supports[member.index] = touches.supports;
            if !tick.position_only {
                if velocity.norm_squared() > settings.max_speed * settings.max_speed {
                    velocity = too_fast(velocity, settings.max_speed);
                }
                particles.velocities[member.index] = velocity.add_scalar(0.0);
            }
            if let Some(interior) = &settings.interior {
                particles.clamp(member.index, interior);
            }
        }
    }
}
