//! What happened in a step.

use super::candidates::NarrowPhaseScratch;
use super::id::RoundId;
use super::memories::MemoryChanges;
use super::occupancy::{Occupancy, StepSizes};
use super::sleep::FallenAsleep;
use super::stale::Edits;
use super::storage::MAX_ROUNDS;
use crate::hitbox::HitboxIndex;
use crate::round::{Impact, Status};
use springald_math::internal::prefetch;
use springald_math::{Checksum, Digest, SVector};

/// A sort key is a fraction's 30 bits, then which shard, then where in it.
const PLACE_BITS: u32 = 28;
const SHARD_BITS: u32 = 6;
const FRACTION_SHIFT: u32 = PLACE_BITS + SHARD_BITS;

/// The most pieces that a step's work is split into.
#[cfg(feature = "parallel")]
pub(super) const MAX_SHARDS: usize = 1 << SHARD_BITS;

/// With fewer hits than this, comparing them is quicker than counting them into buckets.
const FEW: usize = 300;

/// A round's impact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundHit<const D: usize, U = ()> {
    /// Which round.
    pub round: RoundId,
    /// What it met, and what came of it. If it was [stopped](crate::round::Outcome::Stopped), it has left the swarm.
    pub impact: Impact<f32, D>,
    /// What it carries.
    pub data: U,
}

/// A round that left the swarm without being stopped by anything.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expiry<const D: usize, U = ()> {
    /// Which round.
    pub round: RoundId,
    /// Why: [`Status::Expired`] or [`Status::OutOfBounds`].
    pub status: Status,
    /// Where it was last: where a fuse goes off.
    pub position: SVector<f32, D>,
    /// What it carried.
    pub data: U,
    /// Its velocity there.
    pub velocity: SVector<f32, D>,
}

/// What happened in a swarm's last step. It is apart from the swarm, so you can spawn while you read it.
///
/// It is also the step's working memory: keep one and pass it to every step, and warm steps allocate nothing.
#[derive(Debug)]
pub struct Events<const D: usize, U = ()> {
    /// In the order of their slots.
    pub(super) shards: Vec<ShardEvents<D, U>>,
    /// One for each shard.
    pub(super) scratch: Vec<NarrowPhaseScratch<D>>,
    pub(super) broad_phase: BroadPhase<D>,
    order: Vec<u64>,
    spare: Vec<u64>,
}

/// What a step works out once, for all its shards.
#[derive(Debug, Default)]
pub(super) struct BroadPhase<const D: usize> {
    /// For scenes that have none.
    pub(super) index: HitboxIndex<D>,
    pub(super) occupancy: Occupancy<D>,
    pub(super) edits: Edits<D>,
}

/// What happened to one shard's rounds.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct ShardEvents<const D: usize, U> {
    hits: Vec<RoundHit<D, U>>,
    /// The bits of each hit's fraction, so that sorting need not fetch the hits.
    fractions: Vec<u32>,
    pub(super) expiries: Vec<Expiry<D, U>>,
    pub(super) vacated: Vec<u32>,
    pub(super) memories: MemoryChanges,
    pub(super) fallen_asleep: FallenAsleep<D>,
    /// Whether a round that had a memory has ended.
    pub(super) has_stale_memories: bool,
    /// Whether anything may have been recorded above.
    pub(super) is_eventful: bool,
    pub(super) step_sizes: StepSizes,
    /// Rounds that have ever gone through the narrow phase.
    #[cfg(test)]
    pub(super) candidates: usize,
}

impl<const D: usize, U> ShardEvents<D, U> {
    fn with_capacity(events: usize) -> Self {
        Self {
            hits: Vec::with_capacity(events),
            fractions: Vec::with_capacity(events),
            expiries: Vec::with_capacity(events),
            vacated: Vec::with_capacity(2 * events),
            memories: MemoryChanges::default(),
            fallen_asleep: FallenAsleep::new(),
            has_stale_memories: false,
            is_eventful: false,
            step_sizes: StepSizes::default(),
            #[cfg(test)]
            candidates: 0,
        }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, round: RoundId, impact: Impact<f32, D>, data: U) {
        self.fractions.push(impact.fraction.abs().to_bits());
        self.hits.push(RoundHit { round, impact, data });
    }
}

impl<const D: usize, U> Events<D, U> {
    /// No events.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// No events, with room for `events` hits and as many expiries (up to 16,777,216) in one [`step`](super::Swarm::step).
    pub fn with_capacity(events: usize) -> Self {
        let events = events.min(MAX_ROUNDS);
        Self {
            shards: vec![ShardEvents::with_capacity(events)],
            scratch: vec![NarrowPhaseScratch::new(events)],
            broad_phase: BroadPhase::default(),
            order: Vec::with_capacity(events),
            spare: Vec::with_capacity(events),
        }
    }

    /// Every impact, by the time in the tick and then by round id. Each round's come in path order.
    pub fn hits(&self) -> impl ExactSizeIterator<Item = &RoundHit<D, U>> + Clone {
        /// Hits lie in memory by round, not by time, so each is asked for this many before it is read.
        const AHEAD: usize = 12;
        let find = |key: &u64| {
            let shard = (key >> PLACE_BITS) as usize % (1 << SHARD_BITS);
            &self.shards[shard].hits[*key as usize % (1 << PLACE_BITS)]
        };
        self.order.iter().enumerate().map(move |(place, key)| {
            self.order.get(place + AHEAD).map(find).into_iter().for_each(prefetch);
            find(key)
        })
    }

    /// The rounds that ran out of ticks or left the bounds, by round id.
    pub fn expiries(&self) -> impl Iterator<Item = &Expiry<D, U>> + Clone {
        self.shards.iter().flat_map(|shard| &shard.expiries)
    }

    /// Forgets the last step, and has at least `shards` ready.
    #[inline(always)]
    pub(super) fn begin(&mut self, shards: usize) {
        self.order.clear();
        if shards > self.shards.len() {
            self.shards.resize_with(shards, || ShardEvents::with_capacity(0));
            self.scratch.resize_with(shards, || NarrowPhaseScratch::new(0));
        }
        for shard in &mut self.shards {
            if !core::mem::take(&mut shard.is_eventful) {
                continue;
            }
            shard.hits.clear();
            shard.fractions.clear();
            shard.expiries.clear();
            shard.vacated.clear();
            shard.memories.clear();
            shard.fallen_asleep.clear();
            shard.has_stale_memories = false;
        }
    }

    /// Puts the events in order. They were written by rising id, so only the fractions need sorting.
    pub(super) fn sort(&mut self) {
        for (shard, number) in self.shards.iter_mut().zip(0_u64..) {
            shard.expiries.sort_unstable_by_key(|expiry| expiry.round);
            self.order.extend(shard.fractions.iter().zip(0..1 << PLACE_BITS).map(
                |(&fraction, place)| {
                    (u64::from(fraction) << FRACTION_SHIFT) | (number << PLACE_BITS) | place
                },
            ));
        }
        if self.order.len() < FEW {
            return self.order.sort_unstable();
        }
        self.spare.resize(self.order.len(), 0);
        let bucket =
            |key: u64, digit: usize| (key >> FRACTION_SHIFT >> (10 * digit)) as usize % 1024;
        let mut counts = [[0_u32; 1024]; 3];
        for &key in &self.order {
            (0..3).for_each(|digit| counts[digit][bucket(key, digit)] += 1);
        }
        for (digit, places) in counts.iter_mut().enumerate() {
            places.iter_mut().fold(0, |before, place| before + core::mem::replace(place, before));
            for &key in &self.order {
                let place = &mut places[bucket(key, digit)];
                self.spare[*place as usize] = key;
                *place += 1;
            }
            core::mem::swap(&mut self.order, &mut self.spare);
        }
    }
}

impl<const D: usize, U> Default for Events<D, U> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const D: usize, U: Digest> Digest for Events<D, U> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.order.len());
        self.hits().for_each(|hit| (hit.round, &hit.impact, &hit.data).digest(sum));
        for expiry in self.expiries() {
            (expiry.round, expiry.status == Status::Expired, expiry.position, &expiry.data)
                .digest(sum);
            sum.add(&expiry.velocity);
        }
    }
}
