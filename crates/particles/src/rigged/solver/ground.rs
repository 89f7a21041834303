//! A bone's contacts with the world and with pushers.
//!
//! A query gives one nearest point for each piece, and a capsule that lies on something needs two. So the ends are
//! probed too, and the far edge of a solid. Each contact is then that of some ball within the capsule,
//! and none stands for a surface that is not there.

use crate::rigged::Vector;
use crate::rigged::figure::{Body, Capsule, Other};
use crate::solver::{PUSHER, Surroundings, Tick};
use springald_math::internal::direction;
use springald_physics::world::internal::{CORE, SAME_PLANE, Touching};
use springald_physics::world::{Cast, Contact, ObjectId, Objects, Probe};

/// The most contacts of one bone.
const MAX_CONTACTS: usize = 10;

/// A point this far along a half axis, or further, is at its end.
const END: f32 = 0.98;

/// Contacts this near each other along a half axis are at one place.
const SAME_PLACE: f32 = 0.15;

/// A point must be this fraction of the radius in front of a plane to stand out from it.
const FLUSH: f32 = 0.01;

/// A surface that leans toward a bone's way out by less than this sine only turns it aside.
const BARRING: f32 = 0.5;

/// Where and when to look.
#[derive(Clone, Copy)]
pub(in crate::rigged) struct Setting {
    capsule: Capsule,
    margin: f32,
    moment: f32,
}

impl Setting {
    pub(in crate::rigged) fn new(capsule: Capsule, margin: f32, moment: f32) -> Self {
        Self { capsule, margin, moment }
    }

    fn probe(&self, along: f32, half_axis: Vector) -> Probe<3> {
        let center = self.capsule.at(along).cast::<f32>();
        Probe::capsule(center, self.capsule.radius + self.margin, half_axis).at_moment(self.moment)
    }

    /// What a probe centred at `along` found: with its rounding taken out, and for a capsule moved to where it touches.
    fn plane(&self, along: f32, probe: &Probe<3>, contact: &Contact<3>) -> Plane {
        let Contact { point, normal, distance, surface, surface_velocity: velocity, .. } = *contact;
        let rounding = (self.capsule.at(along) - probe.center.cast()).cast::<f32>();
        let along = if probe.half_axis == Vector::zeros() {
            along
        } else {
            let along = self.capsule.along(point - probe.center + normal * distance);
            if along.abs() < END { along } else { along.signum() }
        };
        let gap = distance + rounding.dot(&normal) - self.capsule.radius;
        Plane { along, normal, gap, velocity, object: surface.object }
    }

    /// The gap from `plane` to the ball at `along`.
    fn gap(&self, plane: &Plane, along: f32) -> f32 {
        plane.gap + plane.normal.dot(&self.capsule.half_axis) * (along - plane.along)
    }

    /// Whether the point that `other` touches is behind `plane`, and moves with it.
    fn hides(&self, plane: &Plane, other: &Plane) -> bool {
        let radius = self.capsule.radius;
        let cos = plane.normal.dot(&other.normal);
        let height = self.gap(plane, other.along) + radius - (other.gap + radius).max(0.0) * cos;
        let is_one_body = plane.velocity == other.velocity
            || plane.object == other.object && plane.object != PUSHER;
        is_one_body
            && (cos > 0.0 || !plane.is_buried(&self.capsule))
            && (height <= FLUSH * radius
                || cos > SAME_PLANE as f32
                    && other.gap >= self.gap(plane, other.along) - FLUSH * radius)
    }
}

/// What one ball of a bone touches.
#[derive(Clone, Copy, Debug)]
pub(in crate::rigged) struct Plane {
    pub along: f32,
    pub normal: Vector,
    pub gap: f32,
    pub velocity: Vector,
    object: ObjectId,
}

impl Plane {
    /// Whether the middle of its ball is inside a solid, and this is the nearest way out.
    pub(super) fn is_buried(&self, capsule: &Capsule) -> bool {
        self.gap < -capsule.radius
    }
}

#[derive(Default)]
pub(in crate::rigged) struct Ground {
    pub surroundings: Surroundings,
    pub is_plain: bool,
    /// What the whole capsule found, what one ball did, and what is kept of both.
    whole: Vec<Plane>,
    ball: Vec<Plane>,
    kept: Vec<Plane>,
}

fn sort(planes: &mut [Plane]) {
    // By insertion, which keeps the world's order for ties and allocates nothing.
    for next in 1..planes.len() {
        let place = planes[..next].partition_point(|plane| plane.gap <= planes[next].gap);
        planes[place..=next].rotate_right(1);
    }
}

impl Ground {
    /// Starts a tick.
    pub(in crate::rigged) fn begin(&mut self, tick: &Tick<'_>) {
        self.is_plain = tick.has_plain_world();
        self.surroundings.reserve();
        for planes in [&mut self.whole, &mut self.ball, &mut self.kept] {
            planes.clear();
            planes.reserve(self.surroundings.contacts.capacity());
        }
    }

    /// The contacts of `body`. The surroundings must have been focused on it.
    pub(in crate::rigged) fn gather(
        &mut self,
        tick: &Tick<'_>,
        body: &Body,
        at: &Setting,
    ) -> &[Plane] {
        self.kept.clear();
        let probe = at.probe(0.0, at.capsule.half_axis);
        self.whole.clear();
        self.whole.extend(
            self.surroundings.overlap(tick, &probe).iter().map(|it| at.plane(0.0, &probe, it)),
        );
        sort(&mut self.whole);
        for end in [-1.0, 1.0] {
            let is_near = |plane: &Plane| plane.along != end && at.gap(plane, end) < at.margin;
            if at.capsule.half_length > 0.0 && self.whole.iter().any(is_near) {
                self.probe_ball(tick, at, end);
            } else {
                (0..self.whole.len())
                    .for_each(|k| self.keep_if(self.whole[k].along == end, at, self.whole[k]));
            }
        }
        (0..self.whole.len())
            .for_each(|k| self.keep_if(self.whole[k].along.abs() < 1.0, at, self.whole[k]));
        for index in 0..self.whole.len() {
            let plane = self.whole[index];
            let is_solid = self.whole.iter().filter(|it| it.object == plane.object).count() == 1;
            if is_solid && plane.along.abs() < 1.0 {
                [-1.0, 1.0].into_iter().for_each(|end| self.probe_far_edge(tick, at, &plane, end));
            }
        }
        if self.is_plain {
            let old = body.touches().filter(|touch| touch.other == Other::WORLD);
            let ways = [tick.settings.gravity, body.velocity];
            let ends = [-1.0, 1.0].into_iter().flat_map(|end| ways.map(|way| (end, way)));
            for (along, way) in ends.chain(old.map(|touch| (touch.along, -touch.force))) {
                self.cast_ball(tick, at, along, way);
            }
        }
        self.drop_dead_ends(&at.capsule);
        &self.kept
    }

    /// The nearest way out of a crate that was put on a figure may be through the floor. The floor wins.
    fn drop_dead_ends(&mut self, capsule: &Capsule) {
        for index in (0..self.kept.len()).rev() {
            let exit = self.kept[index];
            let bars = |it: &Plane| {
                let cos = it.normal.dot(&exit.normal);
                !it.is_buried(capsule) && cos < -BARRING && it.gap < cos * exit.gap
            };
            if exit.is_buried(capsule) && self.kept.iter().any(bars) {
                self.kept.remove(index);
            }
        }
    }

    fn probe_ball(&mut self, tick: &Tick<'_>, at: &Setting, along: f32) {
        let probe = at.probe(along, Vector::zeros());
        self.ball.clear();
        self.ball.extend(
            self.surroundings.overlap(tick, &probe).iter().map(|it| at.plane(along, &probe, it)),
        );
        sort(&mut self.ball);
        (0..self.ball.len()).for_each(|k| self.keep_if(true, at, self.ball[k]));
    }

    /// A bone that lies on one edge of a solid may be about to come down on another. That is the solid's nearest point
    /// to the `end` beyond it.
    fn probe_far_edge(&mut self, tick: &Tick<'_>, at: &Setting, edge: &Plane, end: f32) {
        let mut probe = at.probe(end, Vector::zeros());
        probe.radius += at.capsule.half_length * (end - edge.along).abs();
        probe.filter.objects = Objects::Only(edge.object);
        let found = self
            .surroundings
            .overlap(tick, &probe)
            .iter()
            .find(|it| it.surface.object == edge.object);
        let Some(far) = found else { return };
        let along = at.capsule.along((far.point.cast::<f64>() - at.capsule.center).cast());
        if self.kept.iter().all(|it| (it.along - along).abs() > SAME_PLACE) && along.abs() < END {
            self.probe_ball(tick, at, along);
        }
    }

    /// For a world that tells only its deepest overlap, or none.
    fn cast_ball(&mut self, tick: &Tick<'_>, at: &Setting, along: f32, way: Vector) {
        let Some(way) = direction(way) else { return };
        let probe = at.probe(along, Vector::zeros());
        let core = CORE * at.capsule.radius;
        let motion = way * (2.0 * (probe.radius - core));
        let cast = Cast::sphere(probe.center, probe.center + motion, core)
            .with_filter(tick.settings.layers);
        let Some(hit) =
            tick.world.cast(&cast.with_touching(Touching::Exact).during(at.moment, at.moment))
        else {
            return;
        };
        let distance = core - hit.depth - hit.fraction * motion.dot(&hit.normal);
        let mut contact = Contact::new(hit.point, distance, hit.normal, hit.surface);
        contact.surface_velocity = hit.surface_velocity;
        self.keep_if(distance <= probe.radius, at, at.plane(along, &probe, &contact));
    }

    /// Keeps `plane`, unless those that are kept already guard all that it does.
    fn keep_if(&mut self, is_wanted: bool, at: &Setting, plane: Plane) {
        let guards = |known: &Plane, end: f32| {
            at.gap(known, end) >= at.margin
                || self
                    .kept
                    .iter()
                    .any(|it| it.along == end && it.normal.dot(&known.normal) > SAME_PLANE as f32)
        };
        let covers = |known: &Plane| {
            let is_beside = (known.along - plane.along).abs() <= SAME_PLACE;
            at.hides(known, &plane) && (is_beside || guards(known, -1.0) && guards(known, 1.0))
        };
        if is_wanted && self.kept.len() < MAX_CONTACTS && !self.kept.iter().any(covers) {
            self.kept.push(plane);
        }
    }
}
