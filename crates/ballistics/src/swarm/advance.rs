//! The loop that every round passes through: step eight, and note the few that need a closer look.
//!
//! It runs in stages over a batch of blocks. In one loop, drag's square root and division make a chain
//! so long that the processor cannot start on the next block, and a step takes twice the time.

use super::storage::{Block, Flags, Motion, Slot, WIDTH, write};
use crate::hitbox::HitboxGrid;
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Lanes, Mask, Packed, SetBits, Simd, Vector};
use springald_math::internal::{is_finite, prefetch};
use springald_physics::dynamics::{ForceModel, Pipeline, Plain, Projectile, flight_step};

/// Blocks stepped before their rounds are attended to: a bit each in a `u32`, and all in the fastest cache.
pub(super) const BATCH: usize = 32;

/// What became of a block. The masks have a bit for each round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stepped<const D: usize> {
    pub(super) before: Motion<D>,
    /// Not proved clear of the world.
    pub(super) unproven: u8,
    /// May touch a hitbox.
    pub(super) near: u8,
    /// Not described by the plain step: guided, or out of bounds.
    pub(super) special: u8,
}

impl<const D: usize> Stepped<D> {
    pub(super) const NONE: Self =
        Self { before: Block::EMPTY.motion, unproven: 0, near: 0, special: 0 };
}

/// A way to take a block's step, in two stages. Lanes that are not `alive` may come out as anything.
pub(super) trait Stepper<const D: usize> {
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u8,
        dt: f32,
        notes: &mut Motion<D>,
    );

    /// The next positions and velocities.
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        now: &Motion<D>,
        dt: f32,
        notes: &Motion<D>,
    ) -> [Vector<L, D>; 2];
}

/// Its notes are the accelerations, in the place of velocities.
impl<const D: usize> Stepper<D> for Plain<f32, D> {
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        _: u8,
        dt: f32,
        notes: &mut Motion<D>,
    ) {
        let (velocity, mass, drag_scale) = (
            Vector::load(&block.motion.velocity),
            L::load(&block.mass),
            L::load(&block.drag_scale),
        );
        notes.velocity = self.acceleration(velocity, mass, drag_scale, L::splat(dt)).to_arrays();
    }

    #[inline(always)]
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        now: &Motion<D>,
        dt: f32,
        notes: &Motion<D>,
    ) -> [Vector<L, D>; 2] {
        let (position, velocity) = (Vector::load(&now.position), Vector::load(&now.velocity));
        flight_step(position, velocity, Vector::load(&notes.velocity), L::splat(dt)).into()
    }
}

/// Any pipeline, a round at a time. Its notes are the answer.
pub(super) struct General<'a, F> {
    pub(super) pipeline: &'a Pipeline<F>,
    pub(super) time: f32,
}

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> Stepper<D> for General<'_, F> {
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u8,
        dt: f32,
        notes: &mut Motion<D>,
    ) {
        for lane in SetBits(alive.into()) {
            let mut body = block.body(&block.motion, lane);
            self.pipeline.step_unchecked(&mut body, self.time, dt);
            // Only positions are checked, so a bad velocity is made to show in one.
            let position =
                if is_finite(&body.velocity) { body.position } else { [f32::NAN; D].into() };
            write(&mut notes.position, lane, position);
            write(&mut notes.velocity, lane, body.velocity);
        }
    }

    #[inline(always)]
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        _: &Motion<D>,
        _: f32,
        notes: &Motion<D>,
    ) -> [Vector<L, D>; 2] {
        [Vector::load(&notes.position), Vector::load(&notes.velocity)]
    }
}

/// Steps one block for each of `flags`: up to [`BATCH`].
pub(super) struct Advance<'a, M, U, const D: usize> {
    pub(super) stepper: &'a M,
    pub(super) dt: f32,
    pub(super) flags: &'a [Flags],
    /// These two start at the batch, and go on past it.
    pub(super) blocks: &'a mut [Block<D>],
    pub(super) slots: &'a [Slot<U>],
    pub(super) grid: &'a HitboxGrid<D>,
    pub(super) bounds: Aabb<f32, D>,
    pub(super) largest_radius: f32,
    pub(super) stepped: &'a mut [Stepped<D>; BATCH],
}

impl<M: Stepper<D>, U, const D: usize> Kernel for Advance<'_, M, U, D> {
    /// The blocks that need a closer look, and the longest side of a step's box among the hitboxes.
    type Output = (u32, f32);

    #[inline(always)]
    fn run<S: Simd>(self) -> (u32, f32) {
        let Self { stepper, dt, flags, blocks, slots, grid, bounds, largest_radius, stepped } =
            self;
        let (blocks, later) = blocks.split_at_mut(flags.len());
        let in_use =
            flags.iter().rev().fold(0, |bits, flags| bits << 1 | u32::from(flags.alive != 0));
        for index in SetBits(in_use) {
            stepper.prepare::<S::F32x8>(
                &blocks[index],
                flags[index].alive,
                dt,
                &mut stepped[index].before,
            );
        }

        let (mut busy, least, most) = (0, Vector::splat(&bounds.min), Vector::splat(&bounds.max));
        for index in SetBits(in_use) {
            // The processor's own prefetching stops at every page, which is every seven blocks.
            later.get(index).into_iter().for_each(prefetch);
            let (block, Flags { alive, guided, .. }, stepped) =
                (&mut blocks[index], flags[index], &mut stepped[index]);
            let [end, velocity] = M::finish::<S::F32x8>(&block.motion, dt, &stepped.before);
            let age = S::F32x8::load(&block.motion.age) + S::F32x8::splat(dt);
            stepped.before = block.motion;
            block.motion = Motion {
                position: end.to_arrays(),
                velocity: velocity.to_arrays(),
                age: age.to_array(),
            };

            let relative = end - Vector::load(&block.drift) * age;
            let is_inside = Vector::load(&block.inside[0]).all_le(relative)
                & relative.all_le(Vector::load(&block.inside[1]));
            let proven = (is_inside & age.le(S::F32x8::load(&block.until))).bits() as u8;
            let special = (!(least.all_le(end) & end.all_le(most)).bits() as u8 | guided) & alive;
            (stepped.unproven, stepped.near, stepped.special) =
                (!proven & !special & alive, 0, special);
            busy |= u32::from(stepped.unproven | special != 0) << index;
        }

        let (radius, mut longest) =
            (Vector([S::F32x8::splat(largest_radius); D]), S::F32x8::splat(0.0));
        for index in SetBits(if grid.is_empty() { 0 } else { in_use }) {
            let (start, end) = (
                Vector::load(&stepped[index].before.position),
                Vector::load(&blocks[index].motion.position),
            );
            let near = grid.sift(start.min(end) - radius, start.max(end) + radius, &mut longest);
            stepped[index].near = near as u8 & flags[index].alive;
            busy |= u32::from(stepped[index].near != 0) << index;
        }

        for index in SetBits(busy) {
            let Stepped { unproven, near, special, .. } = stepped[index];
            slots
                .get(index * WIDTH + (unproven | near | special).trailing_zeros() as usize)
                .into_iter()
                .for_each(prefetch);
        }
        (busy, longest.to_array().into_iter().fold(0.0, f32::max))
    }
}
