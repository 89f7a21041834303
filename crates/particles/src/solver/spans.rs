//! Finding the [snags](super::snags) of links and triangles.
//!
//! Each piece of a world is convex, and so lies wholly behind the plane of its nearest point. If some particles will
//! stay in front of that plane, by their own motion or by their own contacts, nothing between them can meet the piece.
//! On floors and on gentle curves that clears whole patches with one query, and only what is left is looked at closely.

use super::bodies::Slots;
use super::snags::{Snag, Span, blend, nearest};
use super::{Solver, Tick};
use springald_math::geometry::raycast_box;
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::{fraction_along, rounding, take_nearest_surface};
use springald_physics::world::{Contact, Probe, Surface};

type Vector = Vector3<f32>;

/// The most obstacles of one span.
const MAX_SNAGS: usize = 3;

/// A warm step has room for this many snags, and one for every fourth particle.
const USUAL_SNAGS: usize = 256;

/// The nearest points of a span and a piece are sought in turn, up to this often.
const TURNS: usize = 4;

/// A point within this fraction of a span's thickness of a plane is on it.
const FLUSH: f32 = 0.25;

/// A span that starts in a solid is pushed out if that way is within this cosine of straight across it. Otherwise it
/// was threaded on the solid, and is left so.
const ACROSS: f32 = 0.7;

/// Where a particle is expected to go in the tick, give or take `slack`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Course {
    pub motion: Vector,
    pub slack: f32,
}

/// What lies between some of a simulation's particles.
pub(crate) trait Spans {
    /// Shows `search` its spans, in groups that lie together.
    fn search(&self, search: &mut SpanSearch<'_>);
}

pub(crate) struct SpanSearch<'a> {
    solver: &'a mut Solver,
    tick: &'a Tick<'a>,
    /// Whether the tick has been solved once, so that only particles that left their courses matter.
    is_check: bool,
    /// The snags that were known before it began.
    known: usize,
    /// All that the last spans could reach, and the ball round that.
    bounds: Aabb<f32, 3>,
    ball: Probe<3>,
}

impl Solver {
    /// Adds the snags of `spans`. As a check, after an attempt at the tick, it adds those that the attempt ran into.
    /// False if it added none.
    pub(crate) fn find_snags(
        &mut self,
        spans: &dyn Spans,
        tick: &Tick<'_>,
        is_check: bool,
    ) -> bool {
        let mut has_strayed = false;
        for (slot, member) in self.members.iter_mut().enumerate().filter(|_| is_check) {
            let shift = self.bodies.shift.at(slot);
            let Course { motion, slack } = member.course;
            // Stopping short is no straying.
            let along = fraction_along(shift, motion);
            member.has_strayed = (shift - motion * along).norm_squared() > slack * slack;
            member.course = Course { motion: shift, slack: 0.0 };
            has_strayed |= member.has_strayed;
        }
        let known = self.planes.snags.0.len();
        self.planes.snags.0.reserve((USUAL_SNAGS + self.members.len() / 4).saturating_sub(known));
        if has_strayed || !is_check {
            let ball = Probe::sphere([0.0; 3], 0.0);
            spans.search(&mut SpanSearch {
                solver: self,
                tick,
                is_check,
                known,
                bounds: Aabb::empty(),
                ball,
            });
        }
        self.planes.snags.0.len() > known
    }
}

impl SpanSearch<'_> {
    /// How far spans between the particles in `slots` keep from things.
    fn thickness(&self, slots: &[u32]) -> f32 {
        self.tick.settings.span_thickness * self.solver.members[slots[0] as usize].radius
    }

    /// Whether anything may come between the particles in `slots`.
    pub(crate) fn may_snag(&mut self, slots: &[u32]) -> bool {
        if !self.look(slots) {
            return false;
        }
        let tolerance = 0.01 * self.thickness(slots);
        while let Some(contact) =
            take_nearest_surface(&mut self.solver.surroundings.contacts, tolerance)
        {
            if !self.stays_clear(slots, &contact, self.ball.center) {
                return true;
            }
        }
        false
    }

    /// Finds the pieces that anything between `slots` could reach. False if there are none.
    fn look(&mut self, slots: &[u32]) -> bool {
        let Solver { members, bodies, surroundings, .. } = &mut *self.solver;
        if self.is_check && !slots.iter().any(|&slot| members[slot as usize].has_strayed) {
            return false;
        }
        let mut places = Aabb::empty();
        let mut motions = Aabb::around([0.0; 3], [0.0; 3]);
        let mut slack = 0.0_f32;
        for &slot in slots {
            let Course { motion, slack: own } = members[slot as usize].course;
            places = places.including(bodies.origin.at(slot as usize));
            motions = motions.including(motion);
            slack = slack.max(own);
        }
        let margin = slack + members[slots[0] as usize].radius;
        let bounds =
            Aabb::new(places.min + motions.min, places.max + motions.max).grow([margin; 3]);
        if !surroundings.focus(self.tick, &bounds) {
            return false;
        }
        let furthest = motions.min.abs().sup(&motions.max).norm();
        self.ball = Probe::sphere(places.center(), 0.5 * places.size().norm() + furthest + margin);
        self.ball.radius += surroundings.travel(self.tick, &self.ball);
        self.bounds = bounds;
        !surroundings.overlap(self.tick, &self.ball).is_empty()
    }

    /// Whether the particles in `slots` stay far enough in front of the plane of `contact`, which a ball at `center` found.
    fn stays_clear(&self, slots: &[u32], contact: &Contact<3>, center: Vector) -> bool {
        let Solver { members, bodies, planes, .. } = &*self.solver;
        let carried = contact.surface_velocity * self.tick.dt;
        let thickness = self.thickness(slots);
        slots.iter().map(|&slot| slot as usize).all(|slot| {
            let Course { motion, slack } = members[slot].course;
            let spare = contact.distance + (bodies.origin.at(slot) - center).dot(&contact.normal)
                - thickness;
            let relative = motion - carried;
            spare + relative.dot(&contact.normal).min(0.0) >= slack
                || spare >= 0.0
                    && planes.holds_off(
                        slot,
                        contact,
                        relative.norm() + slack,
                        (spare, self.tick.dt),
                    )
        })
    }

    /// Adds the snags of `span`.
    pub(crate) fn snag(&mut self, span: Span) {
        let slots = span.slots();
        let is_fixed = slots.iter().all(|&slot| !self.solver.members[slot as usize].is_free);
        if is_fixed || !self.look(slots) {
            return;
        }
        let mut pieces = core::mem::take(&mut self.solver.contacts);
        pieces.clone_from(&self.solver.surroundings.contacts);
        let center = self.ball.center;
        let limit = self.solver.planes.snags.0.len() + MAX_SNAGS;
        while self.solver.planes.snags.0.len() < limit
            && let Some(piece) = take_nearest_surface(&mut pieces, 0.01 * self.thickness(slots))
        {
            if !self.stays_clear(slots, &piece, center) {
                self.snag_on(span, piece);
            }
        }
        self.solver.contacts = pieces;
    }

    /// The nearest point of one piece to `point`, if that is within `reach`.
    fn nearest_of(&mut self, surface: Surface, point: Vector, reach: f32) -> Option<Contact<3>> {
        let found = self.solver.surroundings.overlap(self.tick, &Probe::sphere(point, reach));
        found.iter().find(|contact| contact.surface == surface).copied()
    }

    fn snag_on(&mut self, span: Span, mut piece: Contact<3>) {
        let slots = span.slots();
        let thickness = self.thickness(slots);
        let bodies = &self.solver.bodies;
        let origin = bodies.origin.at(slots[0] as usize);
        let corners = span.corners(bodies, |_| Vector::zeros());
        let slop = 4.0 * rounding(&origin) + FLUSH * thickness;
        // From the span's first corner, and free of the rounding of a contact's own point.
        let touched = |contact: &Contact<3>, center: Vector| {
            (center - origin) - contact.normal * contact.distance
        };
        let mut center = self.ball.center;
        let mut weights = [0.0; 3];
        for _ in 0..TURNS {
            let point = touched(&piece, center);
            weights = nearest(&corners, [point; 2]).0;
            let next = origin + blend(&corners, weights);
            let reach = (next - origin - point).norm() + slop;
            let Some(nearer) = self.nearest_of(piece.surface, next, reach) else { break };
            let has_arrived = (next - center).norm() < slop;
            (piece, center) = (nearer, next);
            if has_arrived || piece.distance <= 0.0 {
                break;
            }
        }
        let point = touched(&piece, center);
        let is_known = |snag: &Snag| {
            snag.span == span
                && snag.ends.iter().any(|end| (end - point).dot(&piece.normal) > -slop)
        };
        if self.stays_clear(slots, &piece, center)
            || self.solver.planes.snags.0[..self.known].iter().any(is_known)
        {
            return;
        }
        let mut snag = Snag {
            span,
            ends: [point; 2],
            velocities: [piece.surface_velocity; 2],
            distance: thickness,
            start: piece.distance,
            weights,
            normal: piece.normal,
            offset: f32::MIN,
            velocity: Vector::zeros(),
            was_pressed: false,
        };
        if piece.distance < 0.02 * thickness {
            if piece.distance < 0.0 && self.can_leave(span, &corners, piece.normal) {
                // A ball deep within the solid stands for it.
                let depth = thickness - 2.0 * piece.distance;
                snag.ends = [point - piece.normal * depth; 2];
                snag.distance += depth;
                snag.start += depth;
                self.solver.planes.snags.0.push(snag);
            }
            return;
        }

        // An obstacle that goes on along the plane, as a pole does, is followed each way across the span.
        let longest = (0..3)
            .map(|k| corners[(k + 1) % 3] - corners[k])
            .max_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()));
        let edge = longest.unwrap_or_default();
        let across = [edge, Vector::x(), Vector::y()]
            .iter()
            .find_map(|way| piece.normal.cross(way).try_normalize(1e-3 * way.norm()));
        let across = across.unwrap_or_default();
        let length = self.ball.radius;
        let mut widest = 0.0;
        for way in [across, piece.normal.cross(&across)] {
            let ends = [-length, length].map(|side| {
                let beside = center + way * side;
                let found = self.nearest_of(piece.surface, beside, length + piece.distance + slop);
                let end = found.map(|found| (touched(&found, beside), found.surface_velocity));
                end.filter(|(end, _)| (end - point).dot(&piece.normal) > -FLUSH * thickness)
                    .unwrap_or((point, piece.surface_velocity))
            });
            let width = (ends[1].0 - ends[0].0).norm();
            let (_, on_segment) = nearest(&[point; 3], ends.map(|end| end.0));
            if width > widest && (on_segment - point).norm() < slop {
                widest = width;
                snag.ends = ends.map(|end| end.0);
                snag.velocities = ends.map(|end| end.1);
            }
        }
        // The ball finds more than is in the box, but only if the world could not prove the box clear. No result may
        // depend on that.
        let [start, end] = snag.ends.map(|end| origin + end);
        if self.solver.surroundings.has_motion()
            || self.bounds.contains(start)
            || raycast_box(start, end, &self.bounds).is_some()
        {
            self.solver.planes.snags.0.push(snag);
        }
    }

    /// Whether a span that is in a solid should be pushed out of it along `normal`.
    fn can_leave(&self, span: Span, corners: &[Vector; 3], normal: Vector) -> bool {
        let edge = corners[1] - corners[0];
        let across = match span.slots() {
            [_, _] => normal.cross(&edge).norm() / edge.norm(),
            _ => edge.cross(&(corners[2] - corners[0])).normalize().dot(&normal).abs(),
        };
        across > ACROSS
            && span.slots().iter().all(|&slot| self.solver.members[slot as usize].is_free)
    }
}
