//! One step of a bouncing sphere.
//!
//! After a contact the sphere stands a skin clear of the surface, and pays for that height from its speed.
//! Once its bounces die away it glides at that height, and so never meets the seams of a mesh.
//! On a surface that moves, all of that is as the surface sees it.

use super::bouncing::State;
use super::footing::{Footing, Frame};
use super::rolling::{Roll, Support};
use crate::Pusher;
use crate::carrier::Carrier;
use crate::range::{self, MAX_DISTANCE};
use springald_math::internal::{direction, unit_quaternion};
use springald_math::{Aabb, Vector3, exp, rotation_about};
use springald_physics::world::internal::{
    CORE, SAME_SURFACE, Touching, depenetrate, is_among_movers, rebound, ride, rounding, rubbed,
    safe_radius, skin, slowed,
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

/// It looks this many skins away for what it touches.
const REACH: f64 = 3.0;

/// An overlap of this many skins is one that the sphere had no room to leave.
const SQUEEZED: f64 = 2.0;

pub(super) struct Flight<'a> {
    sphere: &'a mut State,
    world: &'a dyn World<3>,
    pushers: &'a [Pusher],
    dt: f64,
    footing: Footing,
}

#[derive(Clone, Copy)]
struct SweepHit {
    fraction: f64,
    normal: Vector,
    depth: f64,
    /// The velocity of the surface.
    surface: Vector,
    /// `None` for a pusher.
    carrier: Option<Carrier>,
}

impl<'a> Flight<'a> {
    pub(super) fn new(
        sphere: &'a mut State,
        world: &'a dyn World<3>,
        pushers: &'a [Pusher],
        dt: f64,
    ) -> Self {
        Self { sphere, world, pushers, dt, footing: Footing::new(dt) }
    }

    pub(super) fn run(mut self) -> usize {
        let options = self.sphere.options;
        let is_straight = options.gravity == Vector3::zeros() && options.drag == 0.0;
        let substeps = if is_straight { 1 } else { options.substeps };
        let length = self.dt / substeps as f64;
        // Half before the move and half after it makes the distance right to second order.
        let kept = exp(-0.5 * f64::from(options.drag) * length);
        let mut contacts = self.leave_overlaps();
        let mut turn = Vector::zeros();
        for substep in 0..substeps {
            let State { position, velocity, supports, sunk, spin, .. } = *self.sphere;
            self.footing.moments = [substep, substep + 1].map(|done| done as f32 / substeps as f32);
            // A mover makes all its change of speed as the tick starts.
            self.probe_supports(if substep == 0 { self.dt } else { length });
            self.sphere.velocity *= kept;
            let struck = self.substep(length * (substep + 1) as f64, length);
            self.sphere.velocity *= kept;
            contacts += struck;
            self.sphere.spin *= kept * kept;
            turn += (spin + self.sphere.spin) * (0.5 * length);

            // Unless something comes, the substeps after one that changes nothing would change nothing.
            let now = &*self.sphere;
            if (struck, position, velocity) == (0, now.position, now.velocity)
                && (supports, sunk) == (now.supports, now.sunk)
                && [spin, now.spin] == [Vector::zeros(); 2]
                && self.pushers.is_empty()
                && !is_among_movers(self.world, &self.probe())
            {
                break;
            }
        }
        let rim_speed = self.sphere.spin.norm() * f64::from(options.radius);
        if kept < 1.0 && self.sphere.velocity.norm().max(rim_speed) < STILL && self.is_balanced() {
            self.sphere.velocity = Vector::zeros();
            self.sphere.spin = Vector::zeros();
        }
        if turn != Vector::zeros() {
            let rotation = rotation_about(turn, turn.norm()).cast::<f32>() * self.sphere.rotation;
            self.sphere.rotation = unit_quaternion(rotation.coords);
        }
        let far = f64::from(MAX_DISTANCE);
        let fast = *range::VELOCITY.end();
        self.sphere.position.apply(|coordinate| *coordinate = coordinate.clamp(-far, far));
        self.sphere.velocity.apply(|coordinate| *coordinate = coordinate.clamp(-fast, fast));
        self.sphere.spin.apply(|coordinate| *coordinate = coordinate.clamp(-fast, fast));
        contacts
    }

    fn gravity(&self) -> Vector {
        self.sphere.options.gravity.cast()
    }

    /// Whether its supports bear all its weight, but for the rounding of their normals.
    fn is_balanced(&self) -> bool {
        self.sphere.supports.clip(self.gravity()).norm() <= 1e-6 * self.gravity().norm()
    }

    /// The sphere as it is swept, at the moment that it has reached.
    fn probe(&self) -> Probe<3> {
        let State { position, options, sunk, .. } = *self.sphere;
        Probe::sphere(position.cast::<f32>(), options.radius - sunk as f32)
            .with_filter(options.layers)
            .at_moment(self.footing.moments[0])
    }

    /// Moves out of whatever an edit to the world has put in its place. A sweep would see that only if it closed on it.
    /// An engine's bodies arrive like that, and count as a contact if they strike.
    fn leave_overlaps(&mut self) -> usize {
        let sphere = self.probe();
        let supports = self.sphere.supports;
        let skin = self.skin();
        let Some(center) = depenetrate(self.world, &sphere, skin as f32, supports) else {
            return 0;
        };
        self.sphere.position = center.cast();
        let back = direction((sphere.center - center).cast()).unwrap_or_default();
        let blow = self.sweep(back * (REACH * skin)).filter(|hit| {
            hit.surface.dot(&hit.normal) > self.sphere.velocity.dot(&hit.normal).max(0.0)
                && supports.normals().all(|known| known.dot(&hit.normal) < SAME_SURFACE.into())
        });
        let Some(blow) = blow else { return 0 };
        self.bounce(blow);
        1
    }

    fn skin(&self) -> f64 {
        skin(SKIN, &self.sphere.position)
    }

    /// Sweeps in no time.
    fn sweep(&self, motion: Vector) -> Option<SweepHit> {
        self.sweep_as(self.probe().radius, motion, self.footing.moments[0])
    }

    /// Moves out of one thing without going through another, as when a crate is set down on the sphere.
    /// Only its core is swept, so it may end up squeezed into both.
    fn lift(&mut self, motion: Vector) {
        if motion != Vector::zeros() {
            let hit =
                self.sweep_as(CORE * self.sphere.options.radius, motion, self.footing.moments[0]);
            self.sphere.position += motion * hit.map_or(1.0, |hit| hit.fraction);
        }
    }

    /// Sweeps along `motion`, which takes until the moment `until`.
    fn sweep_as(&self, radius: f32, motion: Vector, until: f32) -> Option<SweepHit> {
        let State { position, options, .. } = &*self.sphere;
        let now = self.footing.moments[0];
        let radius = safe_radius(radius, &position.cast());
        let cast = Cast::sphere(position.cast::<f32>(), (position + motion).cast::<f32>(), radius)
            .with_filter(options.layers)
            .with_touching(Touching::Exact)
            .during(now, until);
        let hit = self.world.cast(&cast)?;
        let normal: Vector = direction(hit.normal.cast())?;
        let found = SweepHit {
            fraction: hit.fraction.into(),
            normal,
            depth: hit.depth.into(),
            surface: hit.surface_velocity.cast(),
            carrier: Some(Carrier::of_hit(self.world, &cast, &hit, self.dt as f32)),
        };
        // Among movers, nothing is known of any later moment than the hit's.
        let path = || Aabb::from_corners(cast.start, cast.end).grow([radius; 3]);
        if now < until && self.world.has_movers_within(&path(), options.layers) {
            return Some(found);
        }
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
        // A move too short to change an `f32` asks for overlaps, which are no hit unless it leads into them.
        let is_hit = closing < 0.0 || cast.start != cast.end;
        is_hit.then_some(SweepHit { fraction, ..found })
    }

    /// Keeps the supports that are still within reach, and that the sphere is not leaving.
    fn probe_supports(&mut self, patience: f64) {
        let skin = self.skin();
        let old = core::mem::take(&mut self.sphere.supports);
        for normal in old.normals().rev() {
            let Some(hit) = self.sweep(normal * (-REACH * skin)) else { continue };
            let carrier = hit.carrier.unwrap_or_default();
            let gap = REACH * skin * hit.fraction;
            let velocity =
                self.sphere.velocity - self.footing.velocity_on(self.sphere, hit.normal, &carrier);
            let leaving = velocity.dot(&hit.normal);
            if carrier.motion.is_some() {
                if !self.keep_up(&hit, leaving, patience) {
                    continue;
                }
            } else if leaving > 1e-4 * velocity.norm() {
                continue;
            } else if gap < 0.5 * skin {
                self.restore_skin(&hit, skin - gap);
            }
            self.footing.add(self.sphere, hit.normal, &carrier);
        }
    }

    /// Stays a skin from a moving support, which it is `leaving` at this speed. False if it would not gain that speed
    /// by falling for `patience` seconds.
    fn keep_up(&mut self, support: &SweepHit, leaving: f64, patience: f64) -> bool {
        let normal = support.normal;
        let weight = self.footing.weight(self.sphere, normal, &support.carrier.unwrap_or_default());
        // Far out, the rounding of a mover's poses makes its speed flicker.
        let flicker = 2.0 * rounding(&self.sphere.position) / self.dt;
        let most = if weight > 0.0 { weight * patience + flicker } else { 0.0 };
        if leaving > most {
            return false;
        }
        self.sphere.velocity -= normal * leaving.max(0.0);
        let skins = REACH * support.fraction;
        if !(0.5..=2.0).contains(&skins) {
            self.lift(normal * ((1.0 - skins) * self.skin()));
        }
        true
    }

    /// Gets `height` further clear of what it has hit, with no gain of energy. What its speed along the normal
    /// cannot pay for is first taken off its radius, up to a skin, and then paid from its other speed.
    fn restore_skin(&mut self, hit: &SweepHit, height: f64) {
        let SweepHit { normal, surface, .. } = *hit;
        let weight = self.footing.weight(self.sphere, normal, &hit.carrier.unwrap_or_default());
        let velocity = self.sphere.velocity - surface;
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
        self.sphere.velocity = plus(
            slowed(along, along.norm() - left_along) + normal * left.copysign(leaving),
            surface,
        );
    }

    fn first_hit(&self, motion: Vector, end: f64, left: f64) -> Option<SweepHit> {
        let sphere = self.probe();
        let mut first = None;
        if motion != Vector::zeros() || is_among_movers(self.world, &sphere) {
            first = self.sweep_as(sphere.radius, motion, self.footing.moments[1]);
        }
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
                // One that turns gains on a sphere that keeps its speed.
                let depth = if pusher.turn().is_some() { -contact.gap } else { 0.0 };
                first = Some(SweepHit { fraction, normal, depth, surface, carrier: None });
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
        let mut slowest = Vector::repeat(f64::INFINITY);
        while left > 1e-9 * length {
            let supports = self.sphere.supports;
            let frame = self.footing.frame(self.sphere);
            let rest = frame.map_or(Vector::zeros(), |frame| frame.rest);
            let before = match frame {
                None => supports.clip(self.sphere.velocity),
                Some(Frame { base, .. }) => {
                    supports.clip(self.sphere.velocity - base) + (base - rest)
                }
            };
            let acceleration = supports.clip(gravity);
            let friction_loss = friction * (gravity - acceleration).norm() * left;
            let free = before + acceleration * left;
            let (after, spin) = match Roll::new(&self.sphere.options, free, self.sphere.spin) {
                Some(roll) => self.roll(roll, frame, (acceleration - gravity) * left),
                None => (rubbed(free, friction_loss, creep_speed), self.sphere.spin),
            };
            // A floor that turns changes its velocity from one substep to the next, which is no slip.
            let is_held = frame.is_some() && after == Vector::zeros();
            let motion = if is_held {
                rest * left
            } else {
                plus((before + after) * (0.5 * left), rest * left)
            };
            let Some(hit) = self.first_hit(motion, end, left) else {
                self.sphere.position += motion;
                self.sphere.velocity = plus(after, rest);
                self.sphere.spin = spin;
                break;
            };
            self.sphere.position += motion * hit.fraction;
            self.sphere.velocity = plus(part_way([before, after], hit.fraction), rest);
            if spin != self.sphere.spin {
                self.sphere.spin = part_way([self.sphere.spin, spin], hit.fraction);
            }
            left *= 1.0 - hit.fraction;
            let [now, until] = &mut self.footing.moments;
            *now = until.min(*now + (*until - *now) * hit.fraction as f32);
            contacts += 1;
            if hit.surface.norm_squared() < slowest.norm_squared() {
                slowest = hit.surface;
            }
            let is_squeezed = hit.carrier.is_some() && hit.depth > SQUEEZED * self.skin();
            if is_squeezed && self.ride(slowest) {
                break;
            }
            self.bounce(hit);
            if contacts == MAX_CONTACTS {
                self.ride(slowest);
                break;
            }
            if hit.carrier.is_none() {
                gravity -= hit.normal * gravity.dot(&hit.normal).min(0.0);
            }
        }
        contacts
    }

    /// Its velocity in `frame` and its spin, after its supports have given it the impulse `borne`.
    fn roll(&self, mut roll: Roll, frame: Option<Frame>, borne: Vector) -> (Vector, Vector) {
        let supports = self.sphere.supports;
        let Frame { base, rest } =
            frame.unwrap_or(Frame { base: Vector::zeros(), rest: Vector::zeros() });
        let mut touched = [Support::default(); 3];
        for (support, normal) in touched.iter_mut().zip(supports.normals()) {
            *support =
                Support { normal, velocity: self.footing.velocity_of(self.sphere, normal) - rest };
        }
        let clip = |velocity: Vector| supports.clip(velocity + (rest - base)) - (rest - base);
        roll.bear(&touched[..supports.normals().count()], borne, &self.sphere.options, clip);
        (roll.velocity, roll.spin)
    }

    /// Goes only where it is carried for the rest of the substep, and ends it at `velocity`, so that no speed is
    /// stored up in a press. False, with nothing done, if nothing moves near it.
    fn ride(&mut self, velocity: Vector) -> bool {
        let sphere = self.probe();
        let is_carried = is_among_movers(self.world, &sphere);
        if is_carried {
            self.sphere.position = ride(self.world, &sphere, self.footing.moments[1]).cast();
            self.sphere.velocity = velocity;
        }
        is_carried
    }

    fn bounce(&mut self, mut hit: SweepHit) {
        let SweepHit { normal, depth, carrier, .. } = hit;
        let options = self.sphere.options;
        // Casts do not see an engine's body draw away, so the sphere must not follow it.
        let unseen = carrier.map_or(0.0, |carrier| carrier.belt.cast().dot(&normal));
        if unseen < 0.0 {
            hit.surface -= normal * unseen;
        }
        let relative = self.sphere.velocity - hit.surface;
        let closing = -relative.dot(&normal);
        if closing > 0.0 {
            let leaving = closing * f64::from(options.restitution);
            let friction = f64::from(options.friction);
            let bounced = relative + normal * (closing + leaving);
            self.sphere.velocity = hit.surface
                + match Roll::new(&options, bounced, self.sphere.spin) {
                    Some(mut roll) => {
                        let support = Support { normal, velocity: Vector::zeros() };
                        roll.rub(&support, friction * (closing + leaving), &mut Vector::zeros());
                        self.sphere.spin = roll.spin;
                        roll.velocity
                    }
                    None => rebound(relative, normal, [closing, leaving], friction),
                };
        }
        self.lift(normal * depth);
        let Some(carrier) = carrier else { return };
        self.restore_skin(&hit, self.skin());
        let resting_speed = self.footing.weight(self.sphere, normal, &carrier) * RESTING_TIME;
        let leaving = (self.sphere.velocity - hit.surface).dot(&normal);
        if leaving <= resting_speed.max(0.0) {
            self.sphere.velocity -= normal * (leaving + unseen.max(0.0));
            self.footing.add(self.sphere, normal, &carrier);
        } else {
            // A bounce that leads away from a support leaves it.
            for support in core::mem::take(&mut self.sphere.supports).normals().rev() {
                let velocity =
                    self.sphere.velocity - self.footing.velocity_of(self.sphere, support);
                if velocity.dot(&support).abs() <= 1e-4 * velocity.norm() {
                    self.sphere.supports.add(support);
                }
            }
        }
    }
}

/// A velocity or a spin, `fraction` of the way along a chord. Work done along that changes its square evenly, which
/// keeps energy exact.
fn part_way([before, after]: [Vector; 2], fraction: f64) -> Vector {
    let squared = before.norm_squared() + (after.norm_squared() - before.norm_squared()) * fraction;
    direction(before + (after - before) * fraction).unwrap_or_default() * squared.sqrt()
}

/// `relative + frame`. A frame at rest changes no bit, not even the sign of a zero.
#[inline]
fn plus(relative: Vector, frame: Vector) -> Vector {
    if frame == Vector::zeros() { relative } else { relative + frame }
}
