//! How a bouncing sphere's supports move under it.
//!
//! None of this is saved: each substep finds its supports again, and their motion with them.

use super::bouncing::State;
use crate::carrier::Carrier;
use springald_math::Vector3;
use springald_physics::world::internal::ContactPlanes;

type Vector = Vector3<f64>;

/// In m/s. Two surfaces whose speeds differ by less move as one.
const SAME_SPEED: f64 = 1e-4;

pub(super) struct Footing {
    /// The supports that are not still, by their normals. Those that the sphere has left are passed over.
    carriers: [Option<(Vector, Carrier)>; 3],
    /// Whether there have been any in this step.
    has_moved: bool,
    /// The fractions of the tick that the sphere has reached, and at which the substep ends.
    pub moments: [f32; 2],
    dt: f64,
}

/// The velocities by which a sphere on moving supports is to be measured.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// What keeps its distance from all of them.
    pub base: Vector,
    /// What friction leads to: that of the floor, as far as the others allow.
    pub rest: Vector,
}

impl Footing {
    pub(super) fn new(dt: f64) -> Self {
        Self { carriers: [None; 3], has_moved: false, moments: [0.0; 2], dt }
    }

    /// Gives `sphere` a support.
    #[inline]
    pub(super) fn add(&mut self, sphere: &mut State, normal: Vector, carrier: &Carrier) {
        sphere.supports.add(normal);
        self.has_moved |= !carrier.is_still();
        if self.has_moved {
            self.note(sphere, normal, carrier);
        }
    }

    fn note(&mut self, sphere: &State, normal: Vector, carrier: &Carrier) {
        for place in &mut self.carriers {
            place.take_if(|(known, _)| {
                *known == normal || sphere.supports.normals().all(|other| other != *known)
            });
        }
        if !carrier.is_still()
            && let Some(place) = self.carriers.iter_mut().find(|place| place.is_none())
        {
            *place = Some((normal, *carrier));
        }
    }

    /// The velocity that keeps `sphere` in its place on a surface for the rest of the substep.
    #[inline]
    pub(super) fn velocity_on(&self, sphere: &State, normal: Vector, carrier: &Carrier) -> Vector {
        if carrier.is_still() {
            return Vector::zeros();
        }
        // The sphere follows what casts see, and they do not see an engine's body come nearer.
        let belt = carrier.belt.cast::<f64>();
        self.chord_velocity(sphere, carrier) + (belt - normal * belt.dot(&normal))
    }

    fn chord_velocity(&self, sphere: &State, carrier: &Carrier) -> Vector {
        let [now, end] = self.moments;
        let end = end.max(now + f32::EPSILON);
        carrier.chord(sphere.position, [now, end]) / (f64::from(end - now) * self.dt)
    }

    /// The same, on the support that has this `normal`.
    #[inline]
    pub(super) fn velocity_of(&self, sphere: &State, normal: Vector) -> Vector {
        let known = self.carriers.iter().flatten().find(|(known, _)| *known == normal);
        known.map_or(Vector::zeros(), |(_, carrier)| self.velocity_on(sphere, normal, carrier))
    }

    /// `None` while all its supports are still.
    #[inline]
    pub(super) fn frame(&self, sphere: &State) -> Option<Frame> {
        if self.has_moved { self.moving_frame(sphere) } else { None }
    }

    fn moving_frame(&self, sphere: &State) -> Option<Frame> {
        self.carriers.iter().flatten().next()?;
        let floor = floor(sphere)?;
        let carried = self.velocity_of(sphere, floor);
        let mut planes = ContactPlanes::default();
        let mut base = carried;
        planes.add(floor);
        for normal in sphere.supports.normals().rev().filter(|&normal| normal != floor) {
            planes.add_moving(normal, self.velocity_of(sphere, normal), &mut base);
        }
        Some(Frame { base, rest: base + sphere.supports.clip(carried - base) })
    }

    /// The acceleration that presses `sphere` on a surface: from gravity, from being swung round, and from the
    /// friction of a floor that takes it there.
    #[inline]
    pub(super) fn weight(&self, sphere: &State, normal: Vector, carrier: &Carrier) -> f64 {
        let gravity = sphere.options.gravity.cast::<f64>();
        let mut weight = -gravity.dot(&normal);
        if let Some(motion) = carrier.motion {
            let swing = motion.acceleration(sphere.position, self.moments[0].into());
            weight += swing.dot(&normal) / (self.dt * self.dt);
        }
        if let Some(floor) = floor(sphere) {
            let slip = self.velocity_of(sphere, floor) - self.velocity_on(sphere, normal, carrier);
            if slip.dot(&normal) < -SAME_SPEED {
                weight += f64::from(sphere.options.friction) * (-gravity.dot(&floor)).max(0.0);
            }
        }
        weight
    }
}

/// The support that most opposes gravity.
#[inline]
fn floor(sphere: &State) -> Option<Vector> {
    let gravity = sphere.options.gravity.cast::<f64>();
    sphere.supports.normals().min_by(|a, b| a.dot(&gravity).total_cmp(&b.dot(&gravity)))
}
