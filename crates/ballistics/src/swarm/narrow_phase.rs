//! Finding what each candidate met, and acting on it.

use super::advance::{MOST_BUSY, Stepped};
use super::candidates::{Candidate, FlightScratch, NarrowPhaseScratch};
use super::free_box::NextBox;
use super::shard::{Environment, Shard};
use super::storage::{CHUNK, Motion, State, WIDTH, proximity, read};
use crate::round::{Flight, Impact, OnImpact, Status, StraightStep, Tick, is_overlap};
use springald_math::SVector;
use springald_math::internal::lanes::SetBits;
use springald_math::internal::{is_finite, prefetch};
use springald_physics::world::{Cast, Hit, Layers};

/// How much is known of a candidate's tick before it is flown in full.
#[derive(Clone, Copy)]
enum Known<'a, const D: usize> {
    /// Its plain step does not describe it.
    Nothing,
    /// What its plain step hits in the world.
    Wall(Option<&'a Hit<D>>),
    /// That, and what the rule says of it.
    Response(&'a Hit<D>, OnImpact),
}

impl<const D: usize, U: Clone> Shard<'_, D, U> {
    /// Finishes the tick of the rounds in the first `count` busy blocks, which are all in one chunk.
    #[inline(never)]
    pub(super) fn narrow_phase(
        &mut self,
        environment: &Environment<'_, D, U>,
        scratch: &mut NarrowPhaseScratch<D>,
        count: usize,
    ) {
        let Environment { tick, forces, .. } = environment;
        self.events.is_eventful = true;
        self.gather((&scratch.busy, count), &mut scratch.candidates);
        #[cfg(test)]
        (self.events.candidates += scratch.candidates.len());
        let Some(first) = scratch.candidates.first() else { return };
        if self.shared.can_prove {
            let chunk = first.place() / CHUNK;
            if self.shared.lacks_clearance {
                self.look_ahead(tick, scratch);
            }
            let saved = &mut self.steps_saved[chunk];
            *saved = scratch.find_free_boxes(
                (self.blocks, self.flags),
                tick,
                forces,
                self.shared.now,
                *saved,
            );
            for candidate in &scratch.candidates {
                self.slots[candidate.place()].next_box = candidate.next_box;
            }
        }
        scratch.cast_steps(self.blocks, tick.world, self.shared.can_prove);

        let NarrowPhaseScratch { busy, candidates, walls, flight, .. } = scratch;
        let mut walls = walls.iter();
        for candidate in &*candidates {
            let before = candidate.before(busy);
            let after = &self.blocks[candidate.block()].motion;
            let wall =
                if candidate.is_unproven { walls.next().and_then(Option::as_ref) } else { None };
            let is_asleep = self.flags[candidate.block()].asleep >> candidate.lane() & 1 == 1;
            let known = if candidate.is_special {
                if candidate.is_unproven { Known::Wall(wall) } else { Known::Nothing }
            } else if is_asleep {
                let mut bed = candidate.step(before, after);
                bed.radius = self.blocks[candidate.block()].reach(candidate.lane());
                if !self.is_among_hitboxes(tick, candidate, &bed) {
                    continue;
                }
                Known::Nothing
            } else if wall.is_some_and(|wall| is_overlap(wall, candidate.radius))
                || candidate.is_near
                    && self.is_among_hitboxes(tick, candidate, &candidate.step(before, after))
            {
                Known::Wall(wall)
            } else if let Some(wall) = wall
                && let Some(response) = self.meet_wall(environment, candidate, before, wall)
            {
                Known::Response(wall, response)
            } else {
                if candidate.is_outside && wall.is_none() {
                    let block = &self.blocks[candidate.block()];
                    self.end(
                        candidate.place(),
                        Status::OutOfBounds,
                        &block.body(&block.motion, candidate.lane()),
                    );
                }
                continue;
            };
            self.fly(environment, flight, candidate, before, known);
        }
    }

    /// Lists the rounds that the broad phase marked in the first `count` `busy` blocks.
    #[inline(always)]
    fn gather(
        &self,
        (busy, count): (&[Stepped<D>; MOST_BUSY], usize),
        candidates: &mut Vec<Candidate>,
    ) {
        candidates.clear();
        for (stepped, number) in busy[..count].iter().zip(0..) {
            let Stepped { block, unproven, near, special, outside, .. } = *stepped;
            for lane in SetBits((unproven | near | special | outside).into()) {
                let place = block * WIDTH + lane;
                let has = |mask: u8| mask >> lane & 1 == 1;
                prefetch(&self.slots[place]);
                candidates.push(Candidate {
                    place: place as u32,
                    busy: number,
                    is_unproven: has(unproven),
                    is_near: has(near),
                    is_special: has(special),
                    is_outside: has(outside),
                    radius: 0.0,
                    layers: Layers::NONE,
                    next_box: NextBox::default(),
                });
            }
        }
        // In a pass of their own, by when the slots have arrived.
        for candidate in candidates {
            let slot = &self.slots[candidate.place()];
            candidate.radius = slot.radius;
            candidate.layers = slot.layers;
            candidate.next_box = slot.next_box;
            // One that slides starts its tick with the plain step's cast, which may as well be made in the batch.
            if candidate.is_special && slot.is_supported && !slot.has_memory {
                let velocity = read(&candidate.before(busy).velocity, candidate.lane());
                candidate.is_unproven = velocity != SVector::<f32, D>::zeros();
            }
            // The whole flight knows what becomes of a step that cannot be cast.
            if candidate.is_outside {
                let after = &self.blocks[candidate.block()].motion;
                let is_sound = candidate.step(candidate.before(busy), after).is_valid()
                    && is_finite(&read(&after.velocity, candidate.lane()));
                candidate.is_special |= !is_sound;
                candidate.is_unproven &= is_sound;
            }
        }
    }

    /// Whether `step` touches the box of a hitbox that the round could meet.
    #[inline(always)]
    fn is_among_hitboxes(
        &self,
        tick: &Tick<'_, f32, D>,
        candidate: &Candidate,
        step: &Cast<D>,
    ) -> bool {
        let slot = &self.slots[candidate.place()];
        let place = self.first_slot + candidate.place();
        let mut is_among = false;
        let mut sensor = *step;
        sensor.radius += proximity(self.shared.proximities, place);
        tick.hitboxes_near(&sensor, [0.0, 1.0], |index| {
            is_among = is_among || !self.shared.ignores(slot, place, &tick.hitboxes[index]);
        });
        is_among
    }

    /// Finds free boxes for the straight rounds, in a world that can only be cast.
    #[inline(never)]
    fn look_ahead(&mut self, tick: &Tick<'_, f32, D>, scratch: &mut NarrowPhaseScratch<D>) {
        for candidate in &mut scratch.candidates {
            let lane = candidate.lane();
            let block = &mut self.blocks[candidate.block()];
            let before = candidate.before(&scratch.busy);
            if !candidate.is_unproven
                || candidate.is_special
                || candidate.is_outside
                || self.flags[candidate.block()].take_swerving(lane)
                || matches!(candidate.next_box, NextBox::Cast(1..))
                || read(&before.velocity, lane) != read(&block.motion.velocity, lane)
            {
                continue;
            }
            let step = StraightStep {
                cast: &candidate.step(before, &block.motion),
                body: &block.body(before, lane),
                dt: tick.dt,
                moves: self.slots[candidate.place()].expires.wrapping_sub(self.shared.now),
            };
            let (free, casts) = step.look_ahead(tick.world);
            candidate.next_box = NextBox::Cast(casts);
            if let Some(free) = free {
                block.set_free_box(lane, &free);
                candidate.is_unproven = false;
            }
        }
    }

    /// A step that met the world and no hitbox. Most end there, and need only recording; for the rest, this gives the rule's response.
    #[inline(always)]
    fn meet_wall(
        &mut self,
        environment: &Environment<'_, D, U>,
        candidate: &Candidate,
        before: &Motion<D>,
        wall: &Hit<D>,
    ) -> Option<OnImpact> {
        let after = &self.blocks[candidate.block()].motion;
        let velocities =
            [read(&before.velocity, candidate.lane()), read(&after.velocity, candidate.lane())];
        if !environment.response.is_some_and(|response| response.is_stop()) {
            let data = self.slots[candidate.place()].data.as_ref()?;
            let response = environment.rule.on_impact(&Impact::ending_step(wall, velocities), data);
            if !response.is_stop() {
                return Some(response);
            }
        }
        let round = self.id(candidate.place());
        let data = self.vacate(candidate.place())?;
        self.events.record(round, Impact::ending_step(wall, velocities), data);
        None
    }

    /// Flies a round's tick in full.
    #[inline(never)]
    fn fly(
        &mut self,
        environment: &Environment<'_, D, U>,
        scratch: &mut FlightScratch<D>,
        candidate: &Candidate,
        before: &Motion<D>,
        known: Known<'_, D>,
    ) {
        let shared = self.shared;
        let lane = candidate.lane();
        let round = self.id(candidate.place());
        let block = &mut self.blocks[candidate.block()];
        let slot = &mut self.slots[candidate.place()];
        let Some(data) = &slot.data else { return };
        let FlightScratch { impacts, memory, crossings, answers } = scratch;
        block.wake(&mut self.flags[candidate.block()], 1 << lane);
        impacts.clear();
        memory.clear();
        if slot.has_memory {
            shared.memories.recall(round.index as usize, memory);
        }
        let was_in_wall = !memory.walls.is_empty();

        let plain_end = block.body(&block.motion, lane);
        let step = candidate.step(before, &block.motion);
        let mut flight = Flight {
            tick: &environment.tick,
            rule: &|impact| environment.rule.on_impact(impact, data),
            course: slot.course(
                block.body(before, lane),
                proximity(shared.proximities, round.index as usize),
            ),
            memory,
            impacts,
            crossings,
            response: None,
            is_held: false,
        };
        let stands_still = flight.course.body.velocity == SVector::<f32, D>::zeros();
        let mut rest = None;
        let status = match known {
            Known::Nothing if stands_still && shared.can_prove && !was_in_wall => {
                let status;
                (status, rest) = flight.fly_watched(answers);
                status
            }
            Known::Nothing => flight.fly(),
            Known::Wall(wall) => flight.resume(plain_end, step, wall),
            Known::Response(wall, response) => {
                flight.response = Some(response);
                flight.resume(plain_end, step, Some(wall))
            }
        };
        let course = flight.course;

        for impact in &*impacts {
            self.events.record(round, *impact, data.clone());
        }
        if status != Status::Flying {
            return self.end(candidate.place(), status, &course.body);
        }
        let is_in_wall = !memory.walls.is_empty();
        if was_in_wall || is_in_wall || impacts.iter().any(|impact| impact.entity().is_some()) {
            self.events.memories.record(round.index, memory);
            slot.has_memory = !memory.is_empty();
            self.flags[candidate.block()].ignored.forget(lane);
        }
        // A round that only passed near a hitbox, or through a zone, is where its step left it, and keeps its free box.
        if matches!(known, Known::Nothing)
            || candidate.is_special
            || course.body != plain_end
            || course.is_supported
            || is_in_wall
        {
            block.set_body(lane, &course.body);
            slot.next_box = NextBox::default();
            slot.is_supported = course.is_supported;
            let has_homing = matches!(shared.homing.get(round.index as usize), Some(Some(_)));
            let state = State { has_homing, is_supported: course.is_supported, is_in_wall };
            self.flags[candidate.block()].set_state(lane, state);
        }
        if let Some(rest) = rest {
            let mut bed = step;
            (bed.end, bed.radius) = (bed.start, rest.reach);
            if !self.is_among_hitboxes(&environment.tick, candidate, &bed) {
                let answers = environment.response.is_none().then_some(&answers[..]);
                self.fall_asleep(candidate.place(), &rest, answers);
            }
        }
    }
}
