//! Finding that a round is at rest, and all that its rest depends on.
//!
//! A tick that leaves a round just as it was will do so again, while everything that the tick asked gives the same
//! answer. So the tick is flown before a witness, which notes what is asked.

use super::bare::is_same;
use super::bounce;
use super::flight::Flight;
use super::lookahead::ROUNDING;
use super::rule::OnImpact;
use super::status::Status;
use super::tick::{Forces, Tick};
use crate::impact::Impact;
use core::cell::{Cell, RefCell};
use springald_math::internal::magnitude;
use springald_math::{Aabb, SVector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::internal::{MOVING_SKIN, skin};
use springald_physics::world::{
    Cast, Contact, Hit, Layers, ObjectId, Probe, RigidMotion, ShapePose, World,
};

/// What the rule was asked, and what it said.
pub(crate) type Answer<const D: usize> = (Impact<f32, D>, OnImpact);

/// A round lies still while the rule gives the same [`Answer`]s, `dt` is the same, and these hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest<const D: usize> {
    /// Nothing changes within this distance of it on every axis, and no hitbox is there.
    pub(crate) reach: f32,
    /// The velocity that a free step would give it is in this box.
    pub(crate) pushes: Aabb<f32, D>,
    /// If that box is a point, the step would also end here.
    pub(crate) free_end: SVector<f32, D>,
}

/// Stands between a flight and its scene.
struct Witness<'a, const D: usize> {
    tick: &'a Tick<'a, f32, D>,
    start: Projectile<f32, D>,
    /// Where the free step from the start ends.
    free_end: Cell<Projectile<f32, D>>,
    /// Whether any other step was tried.
    has_strayed: Cell<bool>,
    /// Round all that the world was asked about.
    asked: Cell<Aabb<f32, D>>,
}

impl<const D: usize> Flight<'_, f32, D> {
    /// Flies the whole tick of a round that stands still outside any wall, and tells if it rests. It replaces `answers`.
    pub(crate) fn fly_watched(
        &mut self,
        answers: &mut Vec<Answer<D>>,
    ) -> (Status, Option<Rest<D>>) {
        let before = self.course;
        let start = before.body;
        let witness = Witness {
            tick: self.tick,
            start,
            free_end: Cell::new(start),
            has_strayed: Cell::new(false),
            asked: Cell::new(Aabb::empty()),
        };
        answers.clear();
        let answers = RefCell::new(answers);
        let mut flight = Flight {
            tick: &Tick { forces: &witness, world: &witness, ..*self.tick },
            rule: &|impact| {
                let response = (self.rule)(impact);
                answers.borrow_mut().push((*impact, response));
                response
            },
            course: before,
            memory: self.memory,
            impacts: self.impacts,
            crossings: self.crossings,
            response: None,
            is_held: false,
        };
        let status = flight.fly();
        let Flight { course, is_held, .. } = flight;
        self.course = course;

        let is_unchanged = is_same(course.body.position.as_slice(), start.position.as_slice())
            && is_same(course.body.velocity.as_slice(), start.velocity.as_slice())
            && course.is_supported == before.is_supported
            && self.impacts.is_empty();
        if !is_unchanged || status != Status::Flying || witness.has_strayed.get() {
            return (status, None);
        }
        let free_end = witness.free_end.get();
        let leeway = match answers.into_inner()[..] {
            [(touch, OnImpact { bounce: Some(bounce), .. })] if is_held => {
                bounce::leeway(free_end.velocity, touch.normal, bounce.friction)
            }
            _ => 0.0,
        };
        let asked = witness.asked.get();
        let furthest =
            magnitude(&Aabb::new(asked.min - start.position, asked.max - start.position));
        // A world may look a little beside what it is asked, to tell which of two faces is buried.
        let margin = 16.0 * skin(MOVING_SKIN, &start.position);
        let rest = Rest {
            reach: furthest * (1.0 + ROUNDING) + margin,
            pushes: Aabb::around(free_end.velocity, [leeway; D]),
            free_end: free_end.position,
        };
        let bed = Aabb::around(start.position, [rest.reach; D]);
        (status, (!self.tick.world.has_movers_within(&bed, course.layers)).then_some(rest))
    }
}

impl<const D: usize> Forces<f32, D> for Witness<'_, D> {
    fn integrate(&self, body: &mut Projectile<f32, D>, time: f32, dt: f32) {
        let is_first_step = *body == self.start && dt == self.tick.dt;
        self.tick.forces.integrate(body, time, dt);
        self.free_end.set(*body);
        self.has_strayed.update(|has_strayed| has_strayed || !is_first_step);
    }
}

impl<const D: usize> Witness<'_, D> {
    /// The world, to be asked about `bounds`.
    fn world(&self, bounds: &Aabb<f32, D>) -> &dyn World<D> {
        self.asked.update(|asked| asked.union(bounds));
        self.tick.world
    }
}

impl<const D: usize> World<D> for Witness<'_, D> {
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        self.world(&cast.bounds()).cast(cast)
    }

    fn is_blocked(&self, cast: &Cast<D>) -> bool {
        self.world(&cast.bounds()).is_blocked(cast)
    }

    fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        self.world(&cast.bounds()).cast_all(cast, hits);
    }

    fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        self.world(&probe.at_rest().bounds()).overlap(probe, contacts);
    }

    fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        self.world(&probe.at_rest().bounds()).closest(probe)
    }

    fn has_movers_within(&self, bounds: &Aabb<f32, D>, layers: Layers) -> bool {
        self.world(bounds).has_movers_within(bounds, layers)
    }

    fn pose_of(&self, object: ObjectId) -> Option<ShapePose<D>> {
        self.tick.world.pose_of(object)
    }

    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<D>> {
        self.tick.world.motion_of(object)
    }
}
