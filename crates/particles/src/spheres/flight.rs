//! One step of a bouncing sphere.
//!
//! After a contact the sphere stands a skin clear of the surface, and pays for that height from its speed.
//! Once its bounces die away it glides at that height, and so never meets the seams of a mesh.

use super::bouncing::State;
use crate::Pusher;
use crate::range::{self, MAX_DISTANCE};
use springald_math::internal::direction;
use springald_math::{Vector3, exp};
use springald_physics::world::internal::{
    CORE, Touching, depenetrate, rebound, rounding, rubbed, safe_radius, skin, slowed,
};
use springald_physics::world::{Cast, Probe, World};

type Vector = Vector3<f64>;

/// The most contacts in one substep.
const MAX_CONTACTS: usize = 96;

/// In metres; it grows with the coordinates.
const SKIN: f64 = 4e-4;

/// A rebound that gravity would turn round within this time, in seconds, is too small to see, and ends the bouncing.
const RESTING_TIME: f64 = 0.01;

/// In m/s. Drag alone would never take the last of a speed, so it takes all of one that is below this.
const STILL: f64 = 1e-5;

pub(super) struct Flight<'a> {
    pub sphere: &'a mut State,
    pub world: &'a dyn World<3>,
    pub pushers: &'a [Pusher],
    pub dt: f64,
}

#[derive(Clone, Copy)]
struct SweepHit {
    fraction: f64,
    normal: Vector,
    depth: f64,
    /// The velocity of a pusher's surface.
    pusher: Option<Vector>,
}

impl Flight<'_> {
    pub(super) fn run(mut self) -> usize {
        let options = self.sphere.options;
        let is_straight = options.gravity == Vector3::zeros() && options.drag == 0.0;
        let substeps = if is_straight { 1 } else { options.substeps };
        let length = self.dt / substeps as f64;
        // Half before the move and half after it makes the distance right to second order.
        let kept = exp(-0.5 * f64::from(options.drag) * length);
        let mut contacts = 0;
        self.leave_overlaps();
        for substep in 0..substeps {
            self.probe_supports();
            self.sphere.velocity *= kept;
            contacts += self.substep(length * (substep + 1) as f64, length);
            self.sphere.velocity *= kept;
        }
        if kept < 1.0 && self.sphere.velocity.norm() < STILL && self.is_balanced() {
            self.sphere.velocity = Vector::zeros();
        }
        let far = f64::from(MAX_DISTANCE);
        let fast = *range::VELOCITY.end();
        self.sphere.position.apply(|coordinate| *coordinate = coordinate.clamp(-far, far));
        self.sphere.velocity.apply(|coordinate| *coordinate = coordinate.clamp(-fast, fast));
        contacts
    }

    fn gravity(&self) -> Vector {
        self.sphere.options.gravity.cast()
    }

    /// Whether its supports bear all its weight, but for the rounding of their normals.
    fn is_balanced(&self) -> bool {
        self.sphere.supports.clip(self.gravity()).norm() <= 1e-6 * self.gravity().norm()
    }

    /// Moves out of whatever an edit to the world has put in its place. A sweep would see that only if it closed on it.
    fn leave_overlaps(&mut self) {
        let State { position, options, supports, sunk, .. } = *self.sphere;
        let sphere = Probe::sphere(position.cast::<f32>(), options.radius - sunk as f32)
            .with_filter(options.layers);
        if let Some(center) = depenetrate(self.world, &sphere, self.skin() as f32, supports) {
            self.sphere.position = center.cast();
        }
    }

    fn skin(&self) -> f64 {
        skin(SKIN, &self.sphere.position)
    }

    fn sweep(&self, motion: Vector) -> Option<SweepHit> {
        self.sweep_as(self.sphere.options.radius - self.sphere.sunk as f32, motion)
    }

    /// Moves out of one thing without going through another, as when a crate is set down on the sphere.
    /// Only its core is swept, so it may end up squeezed into both.
    fn lift(&mut self, motion: Vector) {
        if motion != Vector::zeros() {
            let hit = self.sweep_as(CORE * self.sphere.options.radius, motion);
            self.sphere.position += motion * hit.map_or(1.0, |hit| hit.fraction);
        }
    }

    fn sweep_as(&self, radius: f32, motion: Vector) -> Option<SweepHit> {
        let State { position, options, .. } = &*self.sphere;
        let radius = safe_radius(radius, &position.cast());
        let cast = Cast::sphere(position.cast::<f32>(), (position + motion).cast::<f32>(), radius);
        // A move too short to change an `f32` asks for overlaps, which are no hit unless it leads into them.
        let hit =
            self.world.cast(&cast.with_filter(options.layers).with_touching(Touching::Exact))?;
        let normal: Vector = direction(hit.normal.cast())?;
        // The cast's ends were rounded: find where the exact path meets the plane that it hit.
        let reached = cast.start.cast::<f64>() - position
            + (cast.end - cast.start).cast::<f64>() * f64::from(hit.fraction);
        let closing = motion.dot(&normal);
        // On a graze that plane is met almost anywhere, and only the path up to the hit is known to be free.
        let furthest = f64::from(hit.fraction) + rounding(position) / motion.norm();
        let fraction = if closing < 0.0 {
            (reached.dot(&normal) / closing).min(furthest).clamp(0.0, 1.0)
        } else {
            0.0
        };
        let is_hit = closing < 0.0 || cast.start != cast.end;
        is_hit.then_some(SweepHit { fraction, normal, depth: hit.depth.into(), pusher: None })
    }

    /// Keeps the supports that are still within reach, and that the sphere is not leaving.
    fn probe_supports(&mut self) {
        let skin = self.skin();
        let old = core::mem::take(&mut self.sphere.supports);
        for normal in old.normals().rev() {
            let Some(hit) = self.sweep(normal * (-3.0 * skin)) else { continue };
            if self.sphere.velocity.dot(&hit.normal) <= 1e-4 * self.sphere.velocity.norm() {
                let gap = 3.0 * skin * hit.fraction;
                if gap < 0.5 * skin {
                    self.restore_skin(hit.normal, skin - gap);
                }
                self.sphere.supports.add(hit.normal);
            }
        }
    }

    /// Gets `height` further clear along `normal`, with no gain of energy. What its speed along the normal
    /// cannot pay for is first taken off its radius, up to a skin, and then paid from its other speed.
    fn restore_skin(&mut self, normal: Vector, height: f64) {
        let weight = -self.gravity().dot(&normal);
        let velocity = self.sphere.velocity;
        let height = height + core::mem::take(&mut self.sphere.sunk);
        if weight <= 0.0 {
            return self.lift(normal * height);
        }
        let leaving = velocity.dot(&normal);
        let along = velocity - normal * leaving;
        let climb = |speed: f64, wanted: f64| {
            let climbed = wanted.min(0.5 * speed * speed / weight);
            (climbed, (speed * speed - 2.0 * weight * climbed).max(0.0).sqrt())
        };
        let (first, left) = climb(leaving, height);
        let most = self.skin().min(0.25 * f64::from(self.sphere.options.radius));
        self.sphere.sunk = (height - first).min(most);
        let (second, left_along) = climb(along.norm(), height - first - self.sphere.sunk);
        self.lift(normal * (first + second));
        self.sphere.velocity =
            slowed(along, along.norm() - left_along) + normal * left.copysign(leaving);
    }

    fn first_hit(&self, motion: Vector, end: f64, left: f64) -> Option<SweepHit> {
        let mut first = if motion == Vector::zeros() { None } else { self.sweep(motion) };
        let since = (end - left) / self.dt;
        let remaining = left / self.dt;
        let State { position, options, .. } = *self.sphere;
        for pusher in self.pushers {
            let to_end_of_step = motion * ((1.0 - since) / remaining);
            let contact = pusher.approach(position, to_end_of_step, options.radius, since as f32);
            let fraction = ((contact.moment - since) / remaining).max(0.0);
            let normal = contact.normal;
            let surface = contact.motion / self.dt;
            let is_closing = (motion / left - surface).dot(&normal) < -1e-6;
            let is_first = first.map_or(fraction <= 1.0, |first| fraction < first.fraction);
            if contact.gap <= 0.0 && is_closing && is_first {
                first = Some(SweepHit { fraction, normal, depth: 0.0, pusher: Some(surface) });
            }
        }
        first
    }

    /// Flies the substep that lasts `length` and ends at time `end`.
    fn substep(&mut self, end: f64, length: f64) -> usize {
        let friction = f64::from(self.sphere.options.friction);
        let creep_speed = self.gravity().norm() * RESTING_TIME;
        let mut left = length;
        let mut contacts = 0;
        // What a pusher bears of the sphere's weight, for the rest of this substep.
        let mut gravity = self.gravity();
        while left > 1e-9 * length && contacts < MAX_CONTACTS {
            let supports = self.sphere.supports;
            let before = supports.clip(self.sphere.velocity);
            let acceleration = supports.clip(gravity);
            let friction_loss = friction * (gravity - acceleration).norm() * left;
            let after = rubbed(before + acceleration * left, friction_loss, creep_speed);
            let motion = (before + after) * (0.5 * left);
            let Some(hit) = self.first_hit(motion, end, left) else {
                self.sphere.position += motion;
                self.sphere.velocity = after;
                break;
            };
            self.sphere.position += motion * hit.fraction;
            // Work done along the chord changes the square of the speed evenly, which keeps energy exact.
            let squared = before.norm_squared()
                + (after.norm_squared() - before.norm_squared()) * hit.fraction;
            let heading = direction(before + (after - before) * hit.fraction).unwrap_or_default();
            self.sphere.velocity = heading * squared.sqrt();
            left *= 1.0 - hit.fraction;
            contacts += 1;
            self.bounce(hit);
            if hit.pusher.is_some() {
                gravity -= hit.normal * gravity.dot(&hit.normal).min(0.0);
            }
        }
        contacts
    }

    fn bounce(&mut self, SweepHit { normal, depth, pusher, .. }: SweepHit) {
        let options = self.sphere.options;
        let surface = pusher.unwrap_or_default();
        let relative = self.sphere.velocity - surface;
        let closing = -relative.dot(&normal);
        let resting_speed = -self.gravity().dot(&normal) * RESTING_TIME;
        if closing > 0.0 {
            let leaving = closing * f64::from(options.restitution);
            self.sphere.velocity =
                surface + rebound(relative, normal, [closing, leaving], options.friction.into());
        }
        if pusher.is_some() {
            return;
        }
        self.lift(normal * depth);
        self.restore_skin(normal, self.skin());
        let leaving = self.sphere.velocity.dot(&normal);
        if leaving <= resting_speed.max(0.0) {
            self.sphere.velocity -= normal * leaving;
            self.sphere.supports.add(normal);
        } else {
            // A bounce that leads away from a support leaves it.
            let velocity = self.sphere.velocity;
            for support in core::mem::take(&mut self.sphere.supports).normals().rev() {
                if velocity.dot(&support).abs() <= 1e-4 * velocity.norm() {
                    self.sphere.supports.add(support);
                }
            }
        }
    }
}
