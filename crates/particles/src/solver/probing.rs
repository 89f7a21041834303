//! Asking the world for the [snags](super::snags) of one span.
//!
//! A link asks with a capsule. A triangle's edges are links, so it need only find the tips that point at its face.

use super::bodies::{Bodies, Slots};
use super::snags::{Found, NearSpan, Snag};
use super::{Surroundings, Tick};
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::{
    SAME_SURFACE, fraction_along, rounding, take_nearest_surface,
};
use springald_physics::world::{Contact, Probe};

type Vector = Vector3<f32>;

/// The most surfaces that a span heeds.
const MAX_SURFACES: usize = 3;

/// The fraction of its thickness that a span which touches something may move before it probes again.
const LEEWAY: f32 = 0.5;

/// A span probes this many times as far as it is going in a substep.
const FORESIGHT: f32 = 4.0;

/// The most radians by which a link is tilted to find where else it is borne.
const MAX_TILT: f32 = 0.25;

/// A link is nearest something at its end if the way there leans along the link by more than this sine.
const AT_END: f32 = 0.02;

/// A tip is sought under a triangle this often, each time from over where it last seemed to be.
const TURNS: usize = 2;

/// A span as a substep starts, and where that would take it.
#[derive(Default)]
pub(super) struct Outset {
    /// Into the tick.
    pub time: f32,
    pub shifts: [Vector; 3],
    pub motions: [Vector; 3],
    pub length: f32,
}

impl Outset {
    /// The furthest that a corner goes against something of this velocity.
    fn furthest(&self, velocity: Vector) -> f32 {
        let squares = self.motions.iter().map(|it| (it - velocity * self.length).norm_squared());
        squares.fold(0.0, f32::max).sqrt()
    }
}

/// A span where it stands, and the world at that moment. Points are from the origin of its first corner.
struct Prober<'a> {
    surroundings: &'a mut Surroundings,
    tick: &'a Tick<'a>,
    outset: &'a Outset,
    origin: Vector,
    moment: f32,
    corners: [Vector; 3],
    thickness: f32,
    is_free: bool,
    found: Found,
}

impl NearSpan {
    /// Finds its snags, in place of those that it had.
    pub(super) fn probe(
        &mut self,
        bodies: &Bodies,
        (surroundings, tick): (&mut Surroundings, &Tick<'_>),
        outset: &Outset,
    ) {
        let Outset { time, shifts, .. } = *outset;
        let reach = self.thickness + FORESIGHT * outset.furthest(Vector::zeros());
        let slots = self.span.0.map(|slot| slot as usize);
        let origin = bodies.origin.at(slots[0]);
        let corners = [0, 1, 2].map(|k| (bodies.origin.at(slots[k]) - origin) + shifts[k]);
        let count = self.span.slots().len();
        let is_link = count == 2;
        let middle = corners[..count].iter().sum::<Vector>() / count as f32;
        let size = corners.iter().fold(0.0, |most, it| (it - middle).norm().max(most));
        let moment = (time / tick.dt).min(tick.until);
        let margin = self.thickness + reach + self.travel * (1.0 - moment);
        surroundings.list_pushers(tick, &Aabb::around(origin + middle, [size + margin; 3]));
        let mut prober = Prober {
            surroundings,
            tick,
            outset,
            origin,
            moment,
            corners,
            thickness: self.thickness,
            is_free: slots.iter().all(|&slot| bodies.inverse_mass_at(slot) > 0.0),
            found: Found::default(),
        };
        if is_link {
            prober.link(margin);
        } else {
            prober.face(middle, size, margin);
        }
        // Once a link has crossed a surface, only what it knew before can tell which side it came from.
        let is_apart = |found: &Found| found.all().iter().all(|snag| snag.distance > 0.0);
        let was_apart = is_link && is_apart(&self.found) && !self.found.all().is_empty();
        if is_apart(&prober.found) || !was_apart {
            *self = Self { shifts, since: time, reach, found: prober.found, ..*self };
        }
    }
}

impl Prober<'_> {
    /// Finds the pieces within `radius` of the segment `ends`, with distances that are free of the rounding of its place.
    fn overlap(&mut self, ends: [Vector; 2], radius: f32) -> &mut Vec<Contact<3>> {
        let middle = (ends[0] + ends[1]) * 0.5;
        let probe = Probe::capsule(self.origin + middle, radius, ends[1] - middle);
        self.surroundings.overlap(self.tick, &probe.at_moment(self.moment));
        let lost = middle - (probe.center - self.origin);
        for contact in &mut self.surroundings.contacts {
            contact.distance += lost.dot(&contact.normal);
            contact.point -= self.origin;
        }
        &mut self.surroundings.contacts
    }

    /// One contact for each of the nearest surfaces.
    fn surfaces(&mut self, ends: [Vector; 2], radius: f32) -> [Option<Contact<3>>; MAX_SURFACES] {
        let tolerance = 0.01 * self.thickness;
        let contacts = self.overlap(ends, radius);
        core::array::from_fn(|_| take_nearest_surface(contacts, tolerance))
    }

    /// Within this distance of `contact`, the span may touch it before it probes again.
    fn touching(&self, contact: &Contact<3>) -> f32 {
        (1.0 + LEEWAY) * self.thickness + self.outset.furthest(contact.surface_velocity)
    }

    /// `least` is no more than the distance from any part of the span.
    fn add(&mut self, contact: &Contact<3>, weights: Option<[f32; 3]>, least: f32) {
        let Contact { normal, distance, surface_velocity: velocity, .. } = *contact;
        let leeway = (least - self.thickness).max(LEEWAY * self.thickness);
        self.found.push(Snag { weights, normal, distance, velocity, leeway });
    }

    fn link(&mut self, margin: f32) {
        let [start, end, _] = self.corners;
        let line = end - start;
        let Some(direction) = line.try_normalize(1e-9) else { return };
        let along = |contact: &Contact<3>| fraction_along(contact.point - start, line);
        let weights = |along: f32| Some([1.0 - along, along, 0.0]);
        let surfaces = self.surfaces([start, end], margin);
        // One that is in something, and has no short way out, was threaded on that. So is one from a pin in a wall.
        let is_threaded = surfaces[0].filter(|first| first.distance <= 0.0).is_some_and(|first| {
            let out = first.normal * (self.thickness - first.distance);
            !(self.is_free
                && self.overlap([start + out, end + out], LEEWAY * self.thickness).is_empty())
        });
        for contact in surfaces.iter().flatten() {
            let holds = !is_threaded && contact.normal.dot(&direction).abs() < AT_END;
            self.add(contact, weights(along(contact)).filter(|_| holds), contact.distance);
        }

        // On something flat it is nearest at one place, but borne at two. Raising each end in turn finds the other.
        let is_lying = |first: &Contact<3>| (0.0..self.touching(first)).contains(&first.distance);
        let Some(first) = surfaces[0].filter(is_lying) else { return };
        let height = (2.0 * self.touching(&first)).min(MAX_TILT * line.norm());
        let lift = first.normal * height;
        let apart = (self.thickness + 4.0 * rounding(&self.origin)) / line.norm();
        for (side, ends) in [(-1.0, [start, end + lift]), (1.0, [start + lift, end])] {
            let contacts = self.overlap(ends, first.distance + height);
            contacts.retain(|other| other.normal.dot(&first.normal) > SAME_SURFACE);
            let Some(mut other) = take_nearest_surface(contacts, 0.0) else { continue };
            let tilted = ends[1] - ends[0];
            let raised = fraction_along(other.point - ends[0], tilted);
            let point = ends[0] + tilted * raised - other.normal * other.distance;
            let place = fraction_along(point - start, line);
            if side * (place - along(&first)) > apart
                && other.normal.dot(&tilted.normalize()).abs() < AT_END
            {
                other.normal =
                    (other.normal - direction * other.normal.dot(&direction)).normalize();
                other.distance = (start - point).dot(&other.normal);
                self.add(&other, weights(place), other.distance);
            }
        }
    }

    fn face(&mut self, middle: Vector, size: f32, margin: f32) {
        let corners = self.corners;
        let [first, second] = [corners[1] - corners[0], corners[2] - corners[0]];
        let area = first.cross(&second);
        let Some(facing) = area.try_normalize(1e-4 * size * size) else { return };
        let weights = |point: Vector| {
            let turn = (point - corners[0]).cross(&area) / area.norm_squared();
            let [b, c] = [-turn.dot(&second), turn.dot(&first)];
            [1.0 - b - c, b, c]
        };
        for mut tip in self.surfaces([middle; 2], size + margin).into_iter().flatten() {
            let heights = corners.map(|it| tip.distance + (it - middle).dot(&tip.normal));
            let least = heights.into_iter().fold(f32::MAX, f32::min);
            let normal = facing * facing.dot(&tip.normal).signum();
            let mut from = middle;
            // Seen from further off, the nearest point of something round is nearer its very top.
            for _ in 0..if least < self.touching(&tip) { TURNS } else { 0 } {
                let inside = weights(tip.point).map(|weight| weight.max(0.0));
                let foot = (0..3).map(|k| corners[k] * inside[k]).sum::<Vector>()
                    / inside.iter().sum::<f32>();
                let over = foot + normal * size;
                let found =
                    self.overlap([over; 2], (over - tip.point).norm() + LEEWAY * self.thickness);
                let Some(&nearer) = found.iter().find(|it| it.surface == tip.surface) else {
                    break;
                };
                let has_arrived = (nearer.point - tip.point).norm() < LEEWAY * self.thickness;
                (tip, from) = (nearer, over);
                if has_arrived {
                    break;
                }
            }
            let distance = (corners[0] - from + tip.normal * tip.distance).dot(&normal);
            // What stands further through the face than this was threaded on it.
            let holds = distance > -self.thickness && tip.distance > 0.0;
            let weights =
                Some(weights(tip.point)).filter(|it| holds && it.iter().all(|&it| it > 0.0));
            (tip.normal, tip.distance) = (normal, distance);
            self.add(&tip, weights, least);
        }
    }
}
