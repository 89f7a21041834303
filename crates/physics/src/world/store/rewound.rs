//! The static world as it was in an earlier tick. Its objects are those that it has now, at the poses that they had.

use super::posed::{Local, Posed, SearchPosed};
use super::{Object, StaticWorld};
use crate::world::past::{Move, Past};
use crate::world::search::{Found, NearSearch, SweepSearch, Want};
use crate::world::shape::Geometry;
use crate::world::tree::Search;
use crate::world::{
    Cast, Contact, Filter, Hit, Layers, ObjectId, Probe, RigidMotion, ShapePose, World,
};
use springald_math::Aabb;
use springald_math::internal::lanes::{Baseline, Simd};

/// Only the tree over the objects is walked here: each shape's own is searched by a kernel.
type Lanes = <Baseline as Simd>::F32x8;

pub(super) struct Rewound<'a, const D: usize> {
    pub(super) world: &'a StaticWorld<D>,
    pub(super) past: &'a dyn Past<D>,
}

impl<const D: usize> Rewound<'_, D> {
    /// The object's first move from the tick so many `later` on, and how much later than the first that is.
    fn next_move(&self, object: ObjectId, later: usize) -> Option<(usize, &Move<D>)> {
        if let Some(step) = self.past.moves(later)?.of(object) {
            return Some((later, step));
        }
        let ticks = (later + 1..).map_while(|later| Some((later, self.past.moves(later)?)));
        let mut ticks = ticks.filter(|(_, moves)| moves.starters().next().is_some());
        ticks.find_map(|(later, moves)| Some((later, moves.of(object)?)))
    }

    /// Where an object stood as the rewound tick began, and what it did in it; `None` if it has not moved since.
    fn state(&self, object: ObjectId) -> Option<(ShapePose<D>, Option<Move<D>>)> {
        let (later, &first) = self.next_move(object, 0)?;
        let fraction = self.past.fraction();
        if later > usize::from(fraction > 0.0) {
            return Some((first.start, None));
        }
        if fraction == 0.0 {
            return Some((first.start, Some(first)));
        }
        // The tick straddles two that were recorded, and has one motion from its place in one to that in the next.
        let second = self.past.moves(1).and_then(|moves| moves.of(object));
        let partway = |step: &Move<D>| step.start.moved(&step.motion, fraction);
        let start = if later == 0 { partway(&first) } else { first.start };
        let end = second.map_or(first.end, partway).with_scale(start.scale);
        let bounds = second.map_or(first.bounds, |second| first.bounds.union(&second.bounds));
        let motion = RigidMotion::between(&start, &end);
        Some((start, Some(Move { start, motion, end, bounds, ..first })))
    }

    /// Calls `ask` with an object as it was.
    fn with<R>(&self, id: ObjectId, object: &Object<D>, ask: impl FnOnce(Posed<'_, D>) -> R) -> R {
        let (pose, step) = self.state(id).unwrap_or((object.pose, None));
        ask(Posed { id, object, pose: &pose, step: step.as_ref(), room: None })
    }

    /// Calls `visit` with each object that has moved since, and then was within `bounds`.
    fn visit_moved(&self, bounds: &Aabb<f32, D>, visit: &mut dyn FnMut(ObjectId, &Object<D>)) {
        let mut offer = |step: &Move<D>, later: usize| {
            let is_first =
                || self.next_move(step.object, 0).is_some_and(|(first, _)| first == later);
            if let Some(object) = self.world.get(step.object).filter(|_| is_first()) {
                visit(step.object, object);
            }
        };
        let Some(first) = self.past.moves(0) else { return };
        let is_near = |step: &&Move<D>| step.bounds.touches(bounds);
        first.visit_touching(bounds, &mut |step| offer(step, 0));
        if let Some(second) = self.past.moves(1).filter(|_| self.past.fraction() > 0.0) {
            // A tick that straddles two may take an object there only in the second.
            second.visit_touching(bounds, &mut |step| {
                first
                    .of(step.object)
                    .filter(|it| !is_near(it))
                    .into_iter()
                    .for_each(|it| offer(it, 0));
            });
        }
        for (later, moves) in (1..).map_while(|later| Some((later, self.past.moves(later)?))) {
            moves.starters().filter(is_near).for_each(|step| offer(step, later));
        }
    }

    /// Takes `search`, which stays within `bounds`, through each object that `filter` admits.
    fn search<Q: Search<Lanes, D> + SearchPosed<D>>(
        &self,
        search: &mut Q,
        filter: Filter,
        bounds: &Aabb<f32, D>,
    ) {
        for tree in self.world.broad_phase.trees() {
            tree.walk(search, drop, |search, index| {
                let slot = &self.world.slots[index as usize];
                let id = ObjectId::new(index, slot.generation);
                if let Some(object) = &slot.object
                    && filter.admits(id, object.layers)
                    && self.next_move(id, 0).is_none()
                {
                    search.posed(Posed { id, object, pose: &object.pose, step: None, room: None });
                }
            });
        }
        self.visit_moved(bounds, &mut |id, object| {
            if filter.admits(id, object.layers) {
                self.with(id, object, |posed| search.posed(posed));
            }
        });
    }

    fn describe_hit(&self, cast: &Cast<D>, hit: Hit<D>) -> Hit<D> {
        let id = hit.surface.object;
        self.world
            .get(id)
            .map_or(hit, |it| self.with(id, it, |posed| posed.describe_hit(cast, hit)))
    }

    fn describe_contact(&self, probe: &Probe<D>, contact: &mut Contact<D>) {
        let id = contact.surface.object;
        if let Some(object) = self.world.get(id) {
            self.with(id, object, |posed| posed.describe_contact(probe.moment, contact));
        }
    }
}

impl<const D: usize> Rewound<'_, D>
where
    Geometry<D>: Local<D>,
{
    fn find<'a>(&self, cast: &'a Cast<D>, want: Want<'a, D>) -> Option<Hit<D>> {
        if !cast.is_valid() {
            return None;
        }
        // Over the objects' boxes, a ray is a sweep of no size.
        let search = &mut SweepSearch::new::<Lanes>(cast, Found::new(cast, want));
        self.search(search, cast.filter, &cast.bounds());
        let hit = search.found.finish(&|ray, retries| self.find(ray, Want::First { retries }))?;
        Some(self.describe_hit(cast, hit))
    }

    fn near(&self, probe: &Probe<D>, all: Option<&mut Vec<Contact<D>>>) -> Option<Contact<D>> {
        let search = &mut NearSearch::new(probe, all);
        if probe.at_rest().is_valid() {
            self.search(search, probe.filter, &probe.at_rest().bounds());
        }
        search.nearest
    }
}

impl<const D: usize> World<D> for Rewound<'_, D>
where
    Geometry<D>: Local<D>,
{
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        self.find(cast, Want::FIRST)
    }

    fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        hits.clear();
        self.find(cast, Want::All(hits));
        hits.iter_mut().for_each(|hit| *hit = self.describe_hit(cast, *hit));
    }

    fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        contacts.clear();
        self.near(probe, Some(contacts));
        NearSearch::sort(contacts);
        contacts.iter_mut().for_each(|contact| self.describe_contact(probe, contact));
    }

    fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        let mut contact = self.near(probe, None)?;
        self.describe_contact(probe, &mut contact);
        Some(contact)
    }

    fn pose_of(&self, object: ObjectId) -> Option<ShapePose<D>> {
        Some(self.with(object, self.world.get(object)?, |posed| *posed.pose))
    }

    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<D>> {
        self.with(object, self.world.get(object)?, |posed| Some(posed.step?.motion))
    }

    fn has_movers_within(&self, bounds: &Aabb<f32, D>, layers: Layers) -> bool {
        let mut is_found = false;
        self.visit_moved(bounds, &mut |id, object| {
            is_found |= object.layers.intersects(layers) && self.motion_of(id).is_some();
        });
        is_found
    }
}
