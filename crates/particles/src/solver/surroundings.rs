//! The world and the pushers as one, for what collides along its length: bones, links and triangles.

use super::Tick;
use super::wakers::USUAL_PUSHERS;
use crate::carrier::Carrier;
use springald_math::internal::is_finite;
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::Touching;
use springald_physics::world::{Cast, Contact, Filter, Hit, Layers, ObjectId, Probe, Surface};

/// Stands for a pusher in a contact, whose part is then that pusher's index.
pub(crate) const PUSHER: ObjectId = ObjectId::new(u32::MAX, u32::MAX);

/// A warm query allocates nothing unless it meets more pieces than this.
const USUAL_PIECES: usize = 256;

#[derive(Default)]
pub(crate) struct Surroundings {
    /// What the last query found. Each velocity is the mean until the tick ends, which on what turns is along a chord.
    pub contacts: Vec<Contact<3>>,
    hits: Vec<Hit<3>>,
    pushers: Vec<usize>,
    has_movers: bool,
}

impl Surroundings {
    pub(crate) fn reserve(&mut self) {
        self.contacts.clear();
        self.contacts.reserve(USUAL_PIECES);
        self.hits.clear();
        self.hits.reserve(USUAL_PIECES);
        self.pushers.clear();
        self.pushers.reserve(USUAL_PUSHERS);
    }

    /// Narrows the queries that follow to `bounds`. False if nothing is there at any time in the tick.
    pub(crate) fn focus(&mut self, tick: &Tick<'_>, bounds: &Aabb<f32, 3>) -> bool {
        self.list_pushers(tick, bounds);
        let is_near = !self.pushers.is_empty() || !tick.is_clear(bounds);
        self.has_movers = is_near && tick.has_movers_within(bounds);
        is_near
    }

    /// Narrows them to what comes to `sphere`, and gives its [`travel`](Self::travel).
    pub(super) fn focus_on(&mut self, tick: &Tick<'_>, sphere: &Probe<3>) -> f32 {
        let bounds = Aabb::around(sphere.center, [sphere.radius; 3]);
        self.list_pushers(tick, &bounds);
        self.has_movers = tick.has_movers_within(&bounds);
        self.travel(tick, sphere)
    }

    /// Narrows only the pushers.
    pub(super) fn list_pushers(&mut self, tick: &Tick<'_>, bounds: &Aabb<f32, 3>) {
        tick.list_pushers(bounds, &mut self.pushers);
    }

    /// Whether nothing is within `bounds`, a part of the focus.
    pub(crate) fn is_clear(&self, tick: &Tick<'_>, bounds: &Aabb<f32, 3>) -> bool {
        self.pushers.iter().all(|&index| !tick.pushers[index].bounds().touches(bounds))
            && tick.is_clear(bounds)
    }

    /// The furthest that anything which comes to `sphere` moves in a whole tick, where it does so.
    pub(crate) fn travel(&mut self, tick: &Tick<'_>, sphere: &Probe<3>) -> f32 {
        let bounds = Aabb::around(sphere.center, [sphere.radius; 3]);
        let pushers = self.pushers.iter().map(|&index| &tick.pushers[index]);
        let near = pushers.filter(|pusher| pusher.bounds().touches(&bounds));
        let mut most = near.fold(0.0_f32, |most, pusher| most.max(pusher.travel()));
        if self.has_movers {
            let waiting = Cast::sphere(sphere.center, sphere.center, sphere.radius)
                .with_filter(tick.settings.layers)
                .with_touching(Touching::Hits);
            tick.world.cast_all(&waiting.during(0.0, 1.0), &mut self.hits);
            for hit in &self.hits {
                if let Some(motion) = tick.world.motion_of(hit.surface.object) {
                    let there = motion.velocity(hit.point.cast(), hit.fraction.into()).norm();
                    most = most.max(there as f32 + motion.turn.norm() * sphere.radius);
                }
            }
        }
        most
    }

    /// Finds the nearest point of each piece that `probe` reaches, which must be within the focus.
    pub(crate) fn overlap(&mut self, tick: &Tick<'_>, probe: &Probe<3>) -> &[Contact<3>] {
        let probe = probe.with_filter(Filter::new(tick.settings.layers, probe.filter.objects));
        let moments = [probe.moment, tick.until];
        let duration = f64::from((tick.until - probe.moment) * tick.dt);
        tick.world.overlap(&probe, &mut self.contacts);
        self.contacts.retain_mut(|contact| {
            if !(duration > 0.0) {
                contact.surface_velocity = Vector3::zeros();
            } else if contact.surface_velocity != Vector3::zeros() {
                let carrier = Carrier::of_contact(tick.world, contact, probe.moment, tick.dt);
                let chord = carrier.chord(contact.point.cast(), moments) / duration;
                contact.surface_velocity = carrier.belt + chord.cast();
            }
            // A world of the game's own may answer with nonsense.
            is_finite(&(contact.point + contact.normal + contact.surface_velocity))
                && contact.distance.is_finite()
        });
        let bounds = probe.at_rest().bounds();
        for &index in &self.pushers {
            let pusher = &tick.pushers[index];
            if pusher.bounds().touches(&bounds) {
                let surface = Surface::new(PUSHER, index as u32, Default::default());
                let contact = pusher.contact(&probe, surface, tick.until, tick.dt);
                self.contacts.extend((contact.distance <= probe.radius).then_some(contact));
            }
        }
        &self.contacts
    }
}

impl Tick<'_> {
    /// Replaces `near` with the pushers that may come into `bounds`.
    #[inline]
    pub(super) fn list_pushers(&self, bounds: &Aabb<f32, 3>, near: &mut Vec<usize>) {
        near.clear();
        near.extend((0..self.pushers.len()).filter(|&k| self.pushers[k].bounds().touches(bounds)));
    }

    /// Whether the world is one of a game's own, which may answer nothing but casts that move.
    pub(crate) fn has_plain_world(&self) -> bool {
        let point = Aabb::around([0.0; 3], [0.0; 3]);
        self.world.clearance(&point, &point, Layers::NONE) < 1.0
    }

    /// Shows `visit` boxes outside which nothing has changed since the world's `revision`, nor is any pusher. False
    /// if that is not known.
    pub(crate) fn visit_changes(
        &self,
        revision: Option<u64>,
        visit: &mut dyn FnMut(&Aabb<f32, 3>),
    ) -> bool {
        self.pushers.iter().for_each(|pusher| visit(&pusher.bounds()));
        revision.is_some_and(|revision| {
            self.world.revision() == Some(revision)
                || self.world.visit_edits_since(revision, &mut |edit| {
                    [edit.added, edit.disturbed]
                        .iter()
                        .filter(|it| !it.is_empty())
                        .for_each(&mut *visit);
                })
        })
    }
}
