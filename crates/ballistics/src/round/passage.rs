//! Flying through walls: a round goes straight, and meets everything but the walls that it is already in.

use super::bounce::skin;
use super::thickness::{FarSide, Gauge, MAX_THICKNESS, blur};
use super::wall::{Face, Wall};
use core::cell::{RefCell, RefMut};
use springald_math::internal::direction;
use springald_math::{Aabb, SVector};
use springald_physics::world::internal::{Frozen, Listing};
use springald_physics::world::{
    Cast, Filter, Hit, Layers, MAX_COORDINATE, ObjectId, Objects, Probe, RigidMotion, World,
};

/// Shallower paths than this sine count as this steep when a radius is turned into a distance.
const SHALLOWEST: f32 = 0.05;

/// A wall that moves may turn or slow down while a round is in it, so the way through counts as this much longer.
const TURNING_ALLOWANCE: f32 = 1.1;

/// A contact whose normal has this cosine with the face's own is on the face, and not on its edge.
const FACE_ON: f32 = 1.0 - 1e-5;

/// How far a round has come since its walls were last brought up to date.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) distance: f32,
    pub(super) seconds: f32,
    /// The fraction of the tick that it has reached.
    pub(super) moment: f32,
}

/// A round's place among walls, and the means to ask about them.
pub(super) struct Passage<'a, const D: usize> {
    pub(super) world: &'a dyn World<D>,
    pub(super) walls: &'a mut Vec<Wall>,
    pub(super) crossings: &'a mut Vec<Hit<D>>,
    pub(super) radius: f32,
}

impl<const D: usize> Passage<'_, D> {
    /// Calls `ask` with the world as the round sees it. Casts must start where the round is.
    #[inline]
    pub(super) fn with_world<R>(&mut self, ask: impl FnOnce(&dyn World<D>) -> R) -> R {
        let hits = RefCell::new(&mut *self.crossings);
        let beyond = Beyond { world: self.world, walls: self.walls, hits };
        ask(if self.walls.is_empty() { self.world } else { &beyond })
    }

    pub(super) fn far_side(
        &mut self,
        hit: &Hit<D>,
        heading: SVector<f32, D>,
        moment: f32,
    ) -> Option<FarSide<D>> {
        let object = hit.surface.object;
        Gauge { world: &Frozen { world: self.world, moment }, object, crossings: self.crossings }
            .far_side(hit, heading, self.walls)
    }

    /// Remembers the wall at `hit`, which is `before` metres ahead.
    pub(super) fn enter(
        &mut self,
        hit: &Hit<D>,
        far_side: Option<&FarSide<D>>,
        before: f32,
        heading: SVector<f32, D>,
    ) {
        let through = before + far_side.map_or(0.0, |far| far.thickness);
        let last = far_side.map_or(hit, |far| &far.hit);
        let remaining = through + self.clearance(hit, heading) + self.clearance(last, heading);
        self.walls.push(Wall {
            object: hit.surface.object,
            remaining: remaining.min(MAX_COORDINATE),
            entry: Some(Face::new(hit, before)),
            exit: far_side.map(|far| Face::new(&far.hit, through)),
            speed: None,
        });
    }

    /// Remembers a wall that moves, whose surface is `height` below the round. The round's `velocity` is as that sees it.
    ///
    /// Its faces will not be where they are now, so the whole object counts as the wall, for as long as it takes to cross.
    pub(super) fn enter_moving(
        &mut self,
        hit: &Hit<D>,
        far_side: Option<&FarSide<D>>,
        height: f32,
        velocity: SVector<f32, D>,
    ) {
        let Some(heading) = direction(velocity) else { return };
        let before = 2.0 * height / heading.dot(&hit.normal).abs().max(SHALLOWEST);
        self.enter(hit, far_side, before, heading);
        if let Some(wall) = self.walls.last_mut() {
            let remaining = (wall.remaining * TURNING_ALLOWANCE).min(MAX_COORDINATE);
            let speed = Some(velocity.dot(&heading).min(MAX_COORDINATE));
            *wall = Wall { remaining, entry: None, exit: None, speed, ..*wall };
        }
    }

    /// How far the round's centre is from the face at `hit`, along `heading`, when it is just clear of it.
    fn clearance(&self, hit: &Hit<D>, heading: SVector<f32, D>) -> f32 {
        self.radius / heading.dot(&hit.normal).abs().max(SHALLOWEST) + blur(hit, heading)
    }

    /// Notes that the round has come to `position`, and forgets the walls that it is clear of.
    pub(super) fn advance(&mut self, progress: Progress, position: SVector<f32, D>) {
        for place in (0..self.walls.len()).rev() {
            let wall = &mut self.walls[place];
            let distance = wall.speed.map_or(progress.distance, |speed| speed * progress.seconds);
            wall.remaining -= distance;
            wall.entry.iter_mut().chain(&mut wall.exit).for_each(|face| face.distance -= distance);
            if wall.remaining > 0.0 {
                continue;
            }
            let wall = self.walls.remove(place);
            let so_far = wall.entry.map_or(f32::MAX, |entry| -entry.distance);
            // A sphere that runs along a wall's side stays in it. It looks twice as far on each time, so as to look seldom.
            if self.radius > 0.0
                && so_far < MAX_THICKNESS
                && self.walls.iter().all(|other| other.object != wall.object)
                && self.touches(&wall, position, progress.moment)
            {
                let remaining = so_far.max(self.radius).max(skin(&position));
                // What seemed a sheet was the edge of something thicker.
                let exit = wall.exit.or(wall.entry);
                self.walls.insert(place, Wall { remaining, exit, ..wall });
            }
        }
    }

    fn touches(&self, wall: &Wall, position: SVector<f32, D>, moment: f32) -> bool {
        let probe = Probe::sphere(position, self.radius).with_filter(Objects::Only(wall.object));
        self.world
            .closest(&probe.at_moment(moment))
            .is_some_and(|near| wall.may_be_made_of(near.surface.material))
    }

    /// Ends a tick in which the round flew `step`, in so many `seconds`.
    pub(super) fn end_tick(&mut self, step: &Cast<D>, seconds: f32) {
        let distance = (step.end - step.start).norm();
        // Rounding takes it off the line that was measured, the same way each tick, and so to a later way out.
        let drift = (2.0 * skin(&step.end)).min(distance / 8.0);
        for wall in self.walls.iter_mut().filter(|wall| wall.exit.is_some()) {
            wall.remaining = (wall.remaining + drift).min(MAX_COORDINATE);
        }
        self.advance(Progress { distance, seconds, moment: 1.0 }, step.end);
    }

    /// Finds the new ways out for a round that has bounced. It is not charged again.
    pub(super) fn turn(
        &mut self,
        progress: Progress,
        position: SVector<f32, D>,
        velocity: SVector<f32, D>,
    ) {
        let Some(heading) = direction(velocity) else { return self.walls.clear() };
        self.advance(progress, position);
        let world = &Frozen { world: self.world, moment: progress.moment };
        for place in 0..self.walls.len() {
            let wall = self.walls[place];
            let mut gauge = Gauge { world, object: wall.object, crossings: self.crossings };
            let earlier = self.walls[..place].iter().filter(|other| {
                other.object == wall.object && other.exit.is_some() && other.remaining > 0.0
            });
            let depth = 1 + earlier.count() as i32;
            let way_out = wall.exit.and_then(|_| gauge.way_out(position, heading, depth));
            self.walls[place] = match way_out {
                Some(hit) => Wall {
                    remaining: (hit.distance + self.clearance(&hit, heading)).min(MAX_COORDINATE),
                    exit: Some(Face::new(&hit, hit.distance)),
                    ..wall
                },
                None => Wall { remaining: 0.0, ..wall },
            };
        }
        self.advance(Progress { distance: 0.0, seconds: 0.0, ..progress }, position);
    }
}

/// The world without the walls that a round is in.
struct Beyond<'a, const D: usize> {
    world: &'a dyn World<D>,
    walls: &'a [Wall],
    hits: RefCell<&'a mut Vec<Hit<D>>>,
}

impl<const D: usize> World<D> for Beyond<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        let latest = self.walls.last()?;
        let heading = || direction(cast.end - cast.start).unwrap_or_else(SVector::zeros);
        let is_new = |hit: &Hit<D>| self.is_foreign(hit) || self.is_further(cast, hit, heading());
        if let (true, Some(entry)) = (cast.is_ray(), latest.entry) {
            // A sheet may have been met from either side.
            let parts = [entry.part, latest.exit.unwrap_or(entry).part].map(Some);
            let first = self.world.cast(&cast.with_borders().knowing(latest.object, parts))?;
            if is_new(&first) {
                return Some(first);
            }
        }
        let (next, hidden) = if cast.is_ray() {
            let look = |fractions| {
                let listing = Listing { fractions, every_face: true };
                let faces = &*self.list(&cast.with_listing(listing));
                // Faces that are flush count as the first of them, unless they are of another material.
                let key = |hit: &Hit<D>| (hit.fraction, hit.surface.object, hit.from_behind);
                let next =
                    faces.chunk_by(|a, b| key(a) == key(b)).map(|flush| flush[0]).find(is_new);
                let flush = || faces.iter().copied().find(|hit| self.is_flush(cast, hit, latest));
                (next.is_some() || listing.is_whole(faces)).then(|| (next, flush()))
            };
            // The faces of its own walls, and one more.
            let own = self.walls.iter().map(|wall| wall.faces().count()).sum::<usize>();
            let (next, flush) = look(u8::try_from(own + 1).unwrap_or(0)).or_else(|| look(0))?;
            let is_sooner = |hit: &Hit<D>| {
                next.is_none_or(|next| hit.distance + blur(hit, heading()) < next.distance)
            };
            (next, flush.filter(is_sooner))
        } else {
            let next = self.list(cast).iter().copied().find(is_new);
            let mut center = *cast;
            center.radius = 0.0;
            (next, self.list(&center).iter().copied().find(|hit| self.is_foreign(hit)))
        };

        // A world's `cast_all` may merge hits that are close, and give only the first of a sweep's.
        let others = Filter::new(cast.filter.layers, Objects::Except(latest.object));
        let other = self.world.cast(&cast.with_filter(others)).filter(|hit| self.is_foreign(hit));
        [next, other, hidden].into_iter().flatten().min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<D>> {
        self.world.motion_of(object)
    }

    fn has_movers_within(&self, bounds: &Aabb<f32, D>, layers: Layers) -> bool {
        self.world.has_movers_within(bounds, layers)
    }
}

impl<const D: usize> Beyond<'_, D> {
    fn list(&self, cast: &Cast<D>) -> RefMut<'_, Vec<Hit<D>>> {
        let mut hits = RefMut::map(self.hits.borrow_mut(), |hits| &mut **hits);
        self.world.cast_all(&cast.with_borders(), &mut hits);
        hits
    }

    /// Whether `hit` is on a face of another material than the walls', in the mesh that `wall` is part of.
    fn is_flush(&self, ray: &Cast<D>, hit: &Hit<D>, wall: &Wall) -> bool {
        let is_known = |wall: &Wall| {
            let mut faces = wall.entry.iter().chain(wall.exit.iter().filter(|_| hit.from_behind));
            faces.any(|face| face.material == hit.surface.material)
        };
        hit.surface.object == wall.object
            && wall.entry.is_some_and(|entry| wall.exit.is_none_or(|exit| exit.part != entry.part))
            && !self.walls_of(hit).any(is_known)
            && self.is_face_on(hit, ray.moment_of(hit))
    }

    fn walls_of(&self, hit: &Hit<D>) -> impl Iterator<Item = &Wall> {
        let object = hit.surface.object;
        self.walls.iter().filter(move |wall| wall.object == object)
    }

    /// Whether `hit` is on another object than the walls are, or another material.
    fn is_foreign(&self, hit: &Hit<D>) -> bool {
        !self.walls_of(hit).any(|wall| wall.may_be_made_of(hit.surface.material))
    }

    /// Whether `hit` is on a further wall of the same object and material.
    fn is_further(&self, cast: &Cast<D>, hit: &Hit<D>, heading: SVector<f32, D>) -> bool {
        let blur = blur(hit, heading);
        let is_its_own = |wall: &Wall| {
            let is_way_out = |exit: Face| {
                exit.is_struck_by(hit) || hit.from_behind && hit.distance <= wall.remaining
            };
            wall.entry.is_none_or(|entry| entry.holds(hit, hit.distance, blur))
                || wall.exit.is_some_and(is_way_out)
        };
        // A sphere that sinks into a wall meets the rest of its triangles by their edges.
        hit.depth == 0.0
            && !self.walls_of(hit).any(is_its_own)
            && (cast.is_ray() || self.is_face_on(hit, cast.moment_of(hit)))
    }

    fn is_face_on(&self, hit: &Hit<D>, moment: f32) -> bool {
        let height = hit.normal * (2.0 * skin(&hit.point));
        let ray = Cast::ray(hit.point + height, hit.point - height).during(moment, moment);
        let face = self.world.cast(&ray.with_filter(Objects::Only(hit.surface.object)));
        face.is_some_and(|face| face.normal.dot(&hit.normal) >= FACE_ON)
    }
}
