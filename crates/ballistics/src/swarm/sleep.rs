//! Rounds at rest, whose ticks are not flown while all that their [`Rest`] depends on stays the same.
//!
//! A sleeper needs no free box, so its lane of one holds its `Rest`. Like a free box, sleep changes no result.

use super::forces::BlockForces;
use super::lists::Lists;
use super::pool::Swarm;
use super::shard::{Environment, Shard};
use super::storage::{Block, Flags, WIDTH};
use crate::round::{Answer, FreeBox, OnImpact, Rest};
use core::ops::Range;
use springald_math::Aabb;
use springald_math::internal::lanes::{Mask, Packed, SetBits, Vector};
use springald_physics::dynamics::SimdForces;

/// What a swarm's sleepers count on, besides what is in their blocks.
#[derive(Debug)]
pub(super) struct Sleepers<const D: usize> {
    /// Round all the space that they count on; empty if none has slept since they were last all woken.
    pub(super) beds: Aabb<f32, D>,
    dt: f32,
    /// The rule, if that is constant.
    response: Option<OnImpact>,
    /// The forces, if they are simple enough to compare, and the bounds.
    surroundings: Option<(SimdForces<f32, D>, Aabb<f32, D>)>,
    /// If the rule is not constant, what it told each.
    pub(super) answers: Lists<Answer<D>>,
}

impl<const D: usize> Sleepers<D> {
    pub(super) fn new() -> Self {
        Self {
            beds: Aabb::empty(),
            dt: 0.0,
            response: None,
            surroundings: None,
            answers: Lists::new(),
        }
    }

    /// Whether the forces and the bounds are surely what they were in the last step.
    #[inline]
    pub(super) fn are_undisturbed<U>(&mut self, environment: &Environment<'_, D, U>) -> bool {
        let now = match environment.forces {
            BlockForces::Simd(forces) if !self.beds.is_empty() => {
                Some((forces, environment.tick.bounds))
            }
            _ => {
                self.surroundings = None;
                return false;
            }
        };
        core::mem::replace(&mut self.surroundings, now) == now
    }

    /// Takes in the rounds that fell asleep in a shard of a swarm with so many `slots`.
    #[inline]
    pub(super) fn include(&mut self, fallen: &FallenAsleep<D>, slots: usize) {
        self.beds = self.beds.union(&fallen.beds);
        for (slot, answers) in &fallen.rounds {
            self.answers.set(*slot, slots, fallen.answers[answers.clone()].iter().copied());
        }
    }
}

impl<const D: usize> Clone for Sleepers<D> {
    springald_math::clone_fields!(beds, dt, response, surroundings, answers);
}

/// The rounds that fell asleep in one shard's step.
#[derive(Debug)]
pub(super) struct FallenAsleep<const D: usize> {
    beds: Aabb<f32, D>,
    /// Each slot, and which of the answers are its own.
    rounds: Vec<(usize, Range<usize>)>,
    answers: Vec<Answer<D>>,
}

impl<const D: usize> FallenAsleep<D> {
    pub(super) fn new() -> Self {
        Self { beds: Aabb::empty(), rounds: Vec::new(), answers: Vec::new() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.beds = Aabb::empty();
        self.rounds.clear();
        self.answers.clear();
    }
}

impl<const D: usize> Block<D> {
    /// The reach is negated, so that it does not look like a free box that still holds.
    fn set_rest(&mut self, lane: usize, rest: &Rest<D>) {
        let until = -rest.reach;
        self.set_free_box(lane, &FreeBox { inside: rest.pushes, drift: rest.free_end, until });
    }

    /// A sleeper's [`Rest::reach`].
    pub(super) fn reach(&self, lane: usize) -> f32 {
        -self.until[lane % WIDTH]
    }

    /// The same for every lane.
    #[inline(always)]
    pub(super) fn reaches<L: Packed<WIDTH, Scalar = f32>>(&self) -> L {
        -L::load(&self.until)
    }

    /// Of the lanes that sleep, those whose forces are as good as they were, given a free step's `end` and `velocity`.
    #[inline(always)]
    pub(super) fn stays_at_rest<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        end: Vector<L, D>,
        velocity: Vector<L, D>,
    ) -> u8 {
        let least = Vector::<L, D>::load(&self.inside[0]);
        let most = Vector::load(&self.inside[1]);
        let free_end = Vector::load(&self.drift);
        let ends_alike = least.0[0].lt(most.0[0]) | end.all_le(free_end) & free_end.all_le(end);
        (least.all_le(velocity) & velocity.all_le(most) & ends_alike).bits() as u8
    }

    /// Wakes those of `lanes` that sleep.
    #[inline(always)]
    pub(super) fn wake(&mut self, flags: &mut Flags, lanes: u8) {
        SetBits((flags.asleep & lanes).into()).for_each(|lane| self.forget(lane));
        flags.asleep &= !lanes;
    }
}

impl<const D: usize, U> Swarm<D, U> {
    /// Wakes every sleeper unless the step has the `dt` and the constant `response`, or lack of one, that the last had.
    #[inline]
    pub(super) fn wake_if_unlike(&mut self, dt: f32, response: Option<OnImpact>) {
        let sleepers = &mut self.sleepers;
        if (sleepers.dt, sleepers.response) != (dt, response) {
            (sleepers.dt, sleepers.response) = (dt, response);
            self.wake_all();
        }
    }

    pub(super) fn wake_all(&mut self) {
        if !self.sleepers.beds.is_empty() {
            self.sleepers.beds = Aabb::empty();
            self.sleepers.answers.clear();
            for (block, flags) in self.blocks.iter_mut().zip(&mut self.flags) {
                block.wake(flags, u8::MAX);
            }
        }
    }
}

impl<const D: usize, U> Shard<'_, D, U> {
    /// Puts a round to sleep. The rule gave it these `answers`, unless that is constant.
    pub(super) fn fall_asleep(
        &mut self,
        place: usize,
        rest: &Rest<D>,
        answers: Option<&[Answer<D>]>,
    ) {
        let block = &mut self.blocks[place / WIDTH];
        block.set_rest(place, rest);
        self.flags[place / WIDTH].asleep |= 1 << (place % WIDTH);

        let fallen = &mut self.events.fallen_asleep;
        let position = block.body(&block.motion, place).position;
        fallen.beds = fallen.beds.union(&Aabb::around(position, [rest.reach; D]));
        if let Some(answers) = answers {
            let first = fallen.answers.len();
            fallen.answers.extend_from_slice(answers);
            fallen.rounds.push((self.first_slot + place, first..fallen.answers.len()));
        }
    }

    /// Wakes the sleepers in a chunk to whom the rule now says something else.
    #[inline(never)]
    pub(super) fn ask_rule_again(
        &mut self,
        environment: &Environment<'_, D, U>,
        chunk: Range<usize>,
    ) {
        for block in chunk {
            for lane in SetBits(self.flags[block].asleep.into()) {
                let place = block * WIDTH + lane;
                let Some(data) = &self.slots[place].data else { continue };
                let mut answers = self.shared.sleepers.answers.iter(self.first_slot + place);
                if answers.any(|(impact, said)| environment.rule.on_impact(impact, data) != *said) {
                    self.blocks[block].wake(&mut self.flags[block], 1 << lane);
                }
            }
        }
    }
}
