//! The rounds that the broad phase could not clear, and what the world says of their steps.
//!
//! They go through each stage together, as a flat list, so that the world is asked in batches and the
//! processor can overlap one round's cache misses with the next's.

use super::advance::{MOST_BUSY, MOST_WAITING, Stepped};
use super::forces::BlockForces;
use super::free_box::{LastStep, NextBox, Proposal, StepsSaved};
use super::guidance::KnownTargets;
use super::storage::{Block, Flags, Motion, WIDTH, read};
use crate::round::{Answer, Impact, Memory, Tick, first_cast};
use springald_math::Aabb;
use springald_math::internal::direction;
use springald_physics::world::internal::Touching;
use springald_physics::world::{Cast, Hit, Layers, World};

/// A round whose step has been taken, but may have met something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// Its slot in the shard.
    pub(super) place: u32,
    /// Which of the busy blocks it is in.
    pub(super) busy: u8,
    /// Its bits of [`Stepped`]'s masks. A special one is unproven too if its step is to be cast.
    pub(super) is_unproven: bool,
    pub(super) is_near: bool,
    pub(super) is_special: bool,
    pub(super) is_outside: bool,
    // Copied from its slot, so that nothing here is compiled again for each type of data.
    pub(super) radius: f32,
    pub(super) layers: Layers,
    pub(super) next_box: NextBox,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn place(&self) -> usize {
        self.place as usize
    }

    #[inline(always)]
    pub(super) fn block(&self) -> usize {
        self.place() / WIDTH
    }

    #[inline(always)]
    pub(super) fn lane(&self) -> usize {
        self.place() % WIDTH
    }

    /// Its block's motion before the step.
    #[inline(always)]
    pub(super) fn before<'a, const D: usize>(
        &self,
        busy: &'a [Stepped<D>; MOST_BUSY],
    ) -> &'a Motion<D> {
        &busy[usize::from(self.busy) % MOST_BUSY].before
    }

    /// The step that it took between two motions of its block.
    #[inline(always)]
    pub(super) fn step<const D: usize>(&self, before: &Motion<D>, after: &Motion<D>) -> Cast<D> {
        let start = read(&before.position, self.lane());
        let end = read(&after.position, self.lane());
        Cast::sphere(start, end, self.radius)
            .with_filter(self.layers)
            .with_touching(Touching::Exact)
    }
}

/// One shard's working memory.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct NarrowPhaseScratch<const D: usize> {
    pub(super) busy: Box<[Stepped<D>; MOST_BUSY]>,
    pub(super) candidates: Vec<Candidate>,
    boxes: Vec<([Aabb<f32, D>; 2], Layers)>,
    /// Each with its place in `candidates`.
    proposals: Vec<(usize, Proposal<D>)>,
    fractions: Vec<f32>,
    casts: Vec<Cast<D>>,
    /// What each unproven candidate's step hits.
    pub(super) walls: Vec<Option<Hit<D>>>,
    pub(super) flight: FlightScratch<D>,
    pub(super) targets: KnownTargets<D>,
}

/// Working memory for one round's flight.
#[derive(Debug)]
pub(super) struct FlightScratch<const D: usize> {
    pub(super) impacts: Vec<Impact<f32, D>>,
    pub(super) memory: Memory,
    pub(super) crossings: Vec<Hit<D>>,
    pub(super) answers: Vec<Answer<D>>,
}

impl<const D: usize> NarrowPhaseScratch<D> {
    /// One whose batches never need to grow, for steps with up to so many `events`.
    pub(super) fn new(events: usize) -> Self {
        Self {
            busy: Box::new([Stepped::NONE; MOST_BUSY]),
            candidates: Vec::with_capacity(MOST_WAITING),
            boxes: Vec::with_capacity(MOST_WAITING),
            proposals: Vec::with_capacity(MOST_WAITING),
            fractions: Vec::with_capacity(MOST_WAITING),
            casts: Vec::with_capacity(MOST_WAITING),
            walls: Vec::with_capacity(MOST_WAITING),
            flight: FlightScratch {
                impacts: Vec::with_capacity(events.min(64)),
                memory: Memory::default(),
                crossings: Vec::new(),
                answers: Vec::new(),
            },
            targets: KnownTargets::default(),
        }
    }

    /// Tries to prove the unproven steps, and as many after them as can be, clear of the world.
    pub(super) fn find_free_boxes(
        &mut self,
        (blocks, flags): (&mut [Block<D>], &mut [Flags]),
        tick: &Tick<'_, f32, D>,
        forces: &BlockForces<'_, D>,
        now: u32,
        mut saved: StepsSaved,
    ) -> StepsSaved {
        let Self { busy, candidates, boxes, proposals, fractions, .. } = self;
        boxes.clear();
        proposals.clear();
        for (number, candidate) in
            candidates.iter_mut().enumerate().filter(|(_, it)| it.is_unproven && !it.is_special)
        {
            let block = &mut blocks[candidate.block()];
            let lane = candidate.lane();
            block.forget(lane);
            if let NextBox::Cast(steps @ 1..) = &mut candidate.next_box {
                *steps -= 1;
                continue;
            }
            if candidate.is_outside || !saved.is_worth_trying(now.wrapping_add(candidate.place)) {
                continue;
            }
            let before = candidate.before(busy);
            let after = &block.motion;
            let velocity = read(&before.velocity, lane);
            let acceleration = (read(&after.velocity, lane) - velocity) * (1.0 / tick.dt);
            let gravity = match forces {
                BlockForces::Simd(forces) => forces.gravity(),
                // Whatever slows the round is taken for drag.
                BlockForces::Any(_) => direction(velocity).map_or(acceleration, |heading| {
                    acceleration - heading * heading.dot(&acceleration).min(0.0)
                }),
            };
            let last = LastStep {
                step: &candidate.step(before, after),
                ages: [before.age[lane], after.age[lane]],
                dt: tick.dt,
                velocity,
                acceleration,
                gravity,
                bounds: &tick.bounds,
            };
            let is_swerving = flags[candidate.block()].take_swerving(lane);
            let next_box = if is_swerving { NextBox::Roomy } else { candidate.next_box };
            let (ends, proposal) = last.propose(next_box, saved);
            boxes.push((ends, candidate.layers));
            proposals.push((number, proposal));
        }

        tick.world.clearance_batch(boxes, fractions);
        for (((ends, _), (number, proposal)), &fraction) in
            boxes.iter().zip(&*proposals).zip(&*fractions)
        {
            let candidate = &mut candidates[*number];
            if let Some(free) =
                proposal.conclude(ends, fraction, &mut candidate.next_box, &mut saved)
            {
                blocks[candidate.block()].set_free_box(candidate.lane(), &free);
                candidate.is_unproven = false;
            }
        }
        saved
    }

    /// Drops the candidates that are cleared, if the world `can_prove` any, and casts the steps that are still unproven.
    pub(super) fn cast_steps(
        &mut self,
        blocks: &[Block<D>],
        world: &dyn World<D>,
        can_prove: bool,
    ) {
        let Self { busy, candidates, casts, walls, .. } = self;
        // As `Vec::retain`, without a branch.
        let first = if can_prove { 0 } else { candidates.len() };
        let mut kept = first;
        for index in first..candidates.len() {
            let candidate = candidates[index];
            candidates[kept] = candidate;
            kept += usize::from(
                candidate.is_unproven
                    | candidate.is_near
                    | candidate.is_special
                    | candidate.is_outside,
            );
        }
        candidates.truncate(kept);

        casts.clear();
        for candidate in candidates.iter().filter(|candidate| candidate.is_unproven) {
            let step = candidate.step(candidate.before(busy), &blocks[candidate.block()].motion);
            casts.push(first_cast(step));
        }
        if !casts.is_empty() {
            world.cast_batch(casts, walls);
        }
    }
}
