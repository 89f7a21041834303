//! One question to a collider set, and its answer so far.

use crate::world::convex::{Frame, Mover, Piece, Touch};
use crate::world::{Cast, Contact, Found, Hit, Probe, Surface};
use std::cell::{Cell, RefCell};

/// Lets an answer rounded to `f32` stand as a bound on the exact ones that tie with it.
const SLACK: f64 = 1.0 + 2.0 * f32::EPSILON as f64;

enum Answer<'a, const D: usize> {
    First(&'a mut Option<Hit<D>>),
    Any(&'a mut bool),
    All(&'a mut Vec<Hit<D>>),
    Closest(&'a mut Option<Contact<D>>),
    Overlaps(&'a mut Vec<Contact<D>>),
}

/// Shared references change it, as parry's traversal takes `Fn` closures.
pub(super) struct Query<'a, const D: usize> {
    /// A probe is the cast that goes nowhere.
    pub(super) cast: Cast<D>,
    /// Nothing past this fraction, or further than this radius, can change the answer.
    pub(super) fraction: Cell<f64>,
    pub(super) radius: Cell<f64>,
    answer: RefCell<Answer<'a, D>>,
}

/// Something that can show a query all the pieces that it might touch.
pub(super) trait Search<const D: usize> {
    fn search(&self, query: &Query<'_, D>);

    fn first(&self, cast: &Cast<D>) -> Option<Hit<D>> {
        let mut first = None;
        ask(self, *cast, Answer::First(&mut first));
        first
    }

    fn any(&self, cast: &Cast<D>) -> bool {
        let mut any = false;
        ask(self, *cast, Answer::Any(&mut any));
        any
    }

    fn all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        hits.clear();
        ask(self, *cast, Answer::All(hits));
        Found::tidy(cast, hits);
    }

    fn nearest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        let mut nearest = None;
        ask(self, probe.at_rest(), Answer::Closest(&mut nearest));
        nearest
    }

    fn touching(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        contacts.clear();
        ask(self, probe.at_rest(), Answer::Overlaps(contacts));
        contacts.sort_unstable_by_key(|contact| rank(&contact.surface));
    }
}

fn ask<const D: usize>(world: &(impl Search<D> + ?Sized), cast: Cast<D>, answer: Answer<'_, D>) {
    if cast.is_valid() {
        let radius = Cell::new(cast.radius.into());
        world.search(&Query { cast, fraction: Cell::new(1.0), radius, answer: answer.into() });
    }
}

fn rank(surface: &Surface) -> impl Ord + use<> {
    (surface.object, surface.part)
}

impl<const D: usize> Query<'_, D> {
    /// Takes on a piece. It and `mover` are in the coordinates of `frame`.
    pub(super) fn meet(
        &self,
        piece: &dyn Piece<D>,
        mover: &Mover<D>,
        frame: &Frame<D>,
        surface: impl Fn() -> Surface,
    ) {
        let answer = &mut *self.answer.borrow_mut();
        if let Answer::Closest(_) | Answer::Overlaps(_) = answer {
            let gap = piece.gap(mover);
            if gap.distance <= mover.radius {
                let gap = frame.turn_gap(gap);
                self.keep_contact(answer, gap.to_contact(self.cast.start.cast(), surface()));
            }
            return;
        }
        let touches = if self.cast.is_ray() {
            let exit = self.cast.exits.then(|| piece.exit(mover.start, mover.end));
            [piece.ray(mover.start, mover.end), exit.flatten()]
        } else {
            [piece.sweep(mover), None]
        };
        for touch in
            touches.into_iter().flatten().filter(|touch| touch.fraction <= self.fraction.get())
        {
            let (normal, offset) =
                (frame.turn(&touch.normal).normalize(), frame.turn(&touch.offset));
            self.keep_hit(answer, Touch { normal, offset, ..touch }.to_hit(&self.cast, surface()));
        }
    }

    fn keep_hit(&self, answer: &mut Answer<'_, D>, hit: Hit<D>) {
        let beats = |best: Hit<D>| {
            hit.fraction
                .total_cmp(&best.fraction)
                .then(best.depth.total_cmp(&hit.depth))
                .then(rank(&hit.surface).cmp(&rank(&best.surface)))
                .is_lt()
        };
        match answer {
            Answer::First(first) if first.is_none_or(beats) => {
                self.fraction.set(f64::from(hit.fraction) * SLACK);
                **first = Some(hit);
            }
            Answer::Any(any) => {
                self.fraction.set(-1.0);
                **any = true;
            }
            Answer::All(hits) => hits.push(hit),
            _ => {}
        }
    }

    fn keep_contact(&self, answer: &mut Answer<'_, D>, contact: Contact<D>) {
        let key = |contact: &Contact<D>| (contact.distance, rank(&contact.surface));
        match answer {
            Answer::Closest(best) if best.is_none_or(|best| key(&contact) < key(&best)) => {
                self.radius.set(f64::from(contact.distance.max(0.0)) * SLACK);
                **best = Some(contact);
            }
            Answer::Overlaps(contacts) => contacts.push(contact),
            _ => {}
        }
    }
}
