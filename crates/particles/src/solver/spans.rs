//! Finding the links and triangles that may [snag](super::snags) on something.
//!
//! Each piece of a world is convex, and so lies wholly behind the plane of its nearest point. If some particles will
//! stay in front of that plane, by their own motion or by their own contacts, nothing between them can meet the piece.
//! On floors and on gentle curves that clears whole patches with one query, and only what is left is looked at closely.

use super::bodies::Slots;
use super::snags::{NearSpan, Span};
use super::{Solver, Tick};
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::{fraction_along, take_nearest_surface};
use springald_physics::world::{Contact, Probe};

type Vector = Vector3<f32>;

/// A warm step has room for this many spans that are near something, and one for every other particle.
const USUAL_SPANS: usize = 512;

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
    /// How far anything near the last particles that were asked about moves in the tick.
    travel: f32,
}

impl Solver {
    /// Lists those of `spans` that may meet something. As a check, after an attempt at the tick, it adds those that the
    /// attempt took near something. False if it added none.
    pub(crate) fn find_near_spans(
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
        if !is_check {
            let room = USUAL_SPANS + self.members.len() / 2;
            self.listed.clear();
            self.listed.reserve(2 * room);
            self.planes.snags.spans.reserve(room);
        }
        let known = self.listed.len();
        if has_strayed || !is_check {
            spans.search(&mut SpanSearch { solver: self, tick, is_check, travel: 0.0 });
        }
        // Of each span, the entry with the greatest travel is kept.
        self.listed.sort_unstable_by_key(|&(span, travel)| (span, !travel.to_bits()));
        self.listed.dedup_by_key(|&mut (span, _)| span);
        let near = self.listed.iter().map(|&(span, travel)| {
            let radius = self.members[span.0[0] as usize].radius;
            NearSpan {
                span,
                travel,
                thickness: tick.settings.span_thickness * radius,
                ..NearSpan::default()
            }
        });
        let has_added = near.len() > known;
        if has_added {
            self.planes.snags.spans.clear();
            self.planes.snags.spans.extend(near);
        }
        has_added
    }
}

impl SpanSearch<'_> {
    /// How far spans between the particles in `slots` keep from things.
    fn thickness(&self, slots: &[u32]) -> f32 {
        self.tick.settings.span_thickness * self.solver.members[slots[0] as usize].radius
    }

    /// Whether anything may come between the particles in `slots`.
    pub(crate) fn may_snag(&mut self, slots: &[u32]) -> bool {
        let Solver { members, bodies, surroundings, .. } = &mut *self.solver;
        if self.is_check && !slots.iter().any(|&slot| members[slot as usize].has_strayed) {
            return false;
        }
        let mut places = Aabb::empty();
        let mut squared_motion = 0.0_f32;
        let mut slack = 0.0_f32;
        for &slot in slots {
            let course = members[slot as usize].course;
            places = places.including(bodies.origin.at(slot as usize));
            squared_motion = squared_motion.max(course.motion.norm_squared());
            slack = slack.max(course.slack);
        }
        let reach = squared_motion.sqrt() + slack + members[slots[0] as usize].radius;
        let mut ball = Probe::sphere(places.center(), 0.5 * places.size().norm() + reach);
        self.travel = surroundings.focus_on(self.tick, &ball);
        ball.radius += self.travel;
        surroundings.overlap(self.tick, &ball);
        let tolerance = 0.01 * self.thickness(slots);
        while let Some(contact) =
            take_nearest_surface(&mut self.solver.surroundings.contacts, tolerance)
        {
            if !self.stays_clear(slots, &contact, ball.center) {
                return true;
            }
        }
        false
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
                || planes.holds_off(slot, contact, relative.norm() + slack, (spare, self.tick.dt))
        })
    }

    /// Has `span`, which is between the last particles that were asked about, collide in this tick.
    pub(crate) fn add(&mut self, span: Span) {
        if span.0.iter().any(|&slot| self.solver.members[slot as usize].is_free) {
            self.solver.listed.push((span, self.travel));
        }
    }
}
