//! Steering a swarm's homing rounds, eight at a time, before their step.

use super::shard::Shard;
use super::storage::{Block, Flags, Vectors, WIDTH, write};
use crate::round::{Chase, Homing, Tick};
use core::ops::Range;
use springald_math::SVector;
use springald_math::internal::lanes::{Kernel, Lanes, Packed, SetBits, Simd, Vector, dispatch};

/// Targets that are kept in mind at once, as a power of two. One that is pushed out is only looked up again.
const KNOWN_BITS: u32 = 10;

/// Blocks whose targets are all written down before any is steered, so that no load waits for the stores before it.
const RUN: usize = 8;

/// Where the targets are that have been looked up in this step.
#[derive(Debug, Default)]
pub(super) struct KnownTargets<const D: usize> {
    /// Empty until a round homes.
    entries: Vec<Known<D>>,
    step: u64,
}

#[derive(Clone, Copy, Debug)]
struct Known<const D: usize> {
    entity: u64,
    step: u64,
    /// Its position and velocity: NaN, for which no round turns, if it has no hitbox.
    motion: [SVector<f32, D>; 2],
}

impl<const D: usize> KnownTargets<D> {
    const NOWHERE: [SVector<f32, D>; 2] =
        [SVector::from_array_storage(springald_math::nalgebra::ArrayStorage([[f32::NAN; D]])); 2];

    /// Forgets them all.
    pub(super) fn begin(&mut self) {
        self.entries.resize(1 << KNOWN_BITS, Known { entity: 0, step: 0, motion: Self::NOWHERE });
        self.step += 1;
    }

    #[inline(always)]
    fn locate(&mut self, tick: &Tick<'_, f32, D>, entity: u64) -> &[SVector<f32, D>; 2] {
        // Fibonacci hashing spreads entities that count up, in whichever bits they do.
        let place = entity.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - KNOWN_BITS);
        let known = &mut self.entries[place as usize];
        if (known.entity, known.step) != (entity, self.step) {
            let motion = tick.locate(entity).unwrap_or(Self::NOWHERE);
            *known = Known { entity, step: self.step, motion };
        }
        &known.motion
    }
}

/// What each lane of a block is after.
#[derive(Clone, Copy)]
struct Targets<const D: usize> {
    position: Vectors<D>,
    velocity: Vectors<D>,
    turn_rate: [f32; WIDTH],
    gain: [f32; WIDTH],
}

struct Steer<'a, const D: usize> {
    blocks: &'a mut [Block<D>],
    flags: &'a mut [Flags],
    /// From the first block's first slot on.
    homing: &'a [Option<Homing>],
    tick: &'a Tick<'a, f32, D>,
    known: &'a mut KnownTargets<D>,
}

impl<const D: usize, U> Shard<'_, D, U> {
    /// Turns the homing rounds of one chunk toward their targets.
    pub(super) fn steer(
        &mut self,
        tick: &Tick<'_, f32, D>,
        known: &mut KnownTargets<D>,
        chunk: Range<usize>,
    ) {
        let Some(homing) = self.shared.homing.get(self.first_slot + chunk.start * WIDTH..) else {
            return;
        };
        let blocks = &mut self.blocks[chunk.clone()];
        dispatch(Steer { blocks, flags: &mut self.flags[chunk], homing, tick, known });
    }
}

impl<const D: usize> Kernel for Steer<'_, D> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { blocks, flags, homing, tick, known } = self;
        let zeros = [[0.0; WIDTH]; D];
        let none =
            Targets { position: zeros, velocity: zeros, turn_rate: zeros[0], gain: [-1.0; WIDTH] };
        let mut targets = [none; RUN];
        let runs =
            blocks.chunks_mut(RUN).zip(flags.chunks_mut(RUN)).zip(homing.chunks(RUN * WIDTH));
        for ((blocks, flags), homing) in runs {
            for ((flags, targets), homing) in
                flags.iter().zip(&mut targets).zip(homing.chunks(WIDTH))
            {
                for lane in SetBits((flags.homing & flags.alive).into()) {
                    let Some(Some(homing)) = homing.get(lane) else { continue };
                    let [position, velocity] = *known.locate(tick, homing.target);
                    write(&mut targets.position, lane, position);
                    write(&mut targets.velocity, lane, velocity);
                    [targets.turn_rate[lane % WIDTH], targets.gain[lane % WIDTH]] =
                        homing.law_numbers();
                }
            }
            for ((block, flags), targets) in blocks.iter_mut().zip(flags).zip(&targets) {
                let lanes = flags.homing & flags.alive;
                if lanes == 0 {
                    continue;
                }
                let velocity = Vector::<S::F32x8, D>::load(&block.motion.velocity);
                let chase = Chase {
                    velocity,
                    apart: Vector::load(&targets.position) - Vector::load(&block.motion.position),
                    target_velocity: Vector::load(&targets.velocity),
                    turn_rate: Packed::load(&targets.turn_rate),
                    gain: Packed::load(&targets.gain),
                };
                let steered = chase.steer(Lanes::splat(tick.dt));
                let is_homing = S::F32x8::mask(lanes.into());
                block.motion.velocity = Vector::select(is_homing, steered, velocity).to_arrays();
                flags.swerving |= lanes;
            }
        }
    }
}
