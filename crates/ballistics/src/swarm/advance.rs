//! The loop that every round passes through: step eight, and note the few that need a closer look.

use super::storage::{Block, Flags, Motion, WIDTH, write};
use crate::hitbox::HitboxGrid;
use springald_math::internal::lanes::{Kernel, Lanes, Mask, Packed, SetBits, Simd, Vector};
use springald_physics::dynamics::{ForceModel, Pipeline, Plain, Projectile};

/// Blocks stepped before their rounds are attended to: few enough to be still in the fastest cache.
pub(super) const BATCH: usize = 32;

/// A block in which some round may have hit something.
#[derive(Clone, Copy)]
pub(super) struct Pending<const D: usize> {
    pub(super) before: Motion<D>,
    pub(super) block: usize,
    /// The lanes to look at; those proved clear of the world; and those that may touch a hitbox.
    pub(super) busy: u32,
    pub(super) proven: u32,
    pub(super) near: u32,
}

impl<const D: usize> Pending<D> {
    pub(super) const NONE: Self =
        Self { before: Block::EMPTY.motion, block: 0, busy: 0, proven: 0, near: 0 };
}

/// A way to take a block's step.
pub(super) trait Stepper<const D: usize> {
    /// The next positions and velocities. Lanes that are not `alive` may hold anything.
    fn step<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u32,
        dt: f32,
    ) -> [Vector<L, D>; 2];
}

impl<const D: usize> Stepper<D> for Plain<f32, D> {
    #[inline(always)]
    fn step<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        _: u32,
        dt: f32,
    ) -> [Vector<L, D>; 2] {
        let (position, velocity) =
            (Vector::load(&block.motion.position), Vector::load(&block.motion.velocity));
        Plain::step(
            self,
            position,
            velocity,
            L::load(&block.mass),
            L::load(&block.drag_scale),
            L::splat(dt),
        )
        .into()
    }
}

/// Any pipeline, a round at a time.
pub(super) struct General<'a, F> {
    pub(super) pipeline: &'a Pipeline<F>,
    pub(super) time: f32,
}

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> Stepper<D> for General<'_, F> {
    #[inline(always)]
    fn step<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u32,
        dt: f32,
    ) -> [Vector<L, D>; 2] {
        let mut next = block.motion;
        for lane in SetBits(alive) {
            let mut body = block.body(&block.motion, lane);
            self.pipeline.step_unchecked(&mut body, self.time, dt);
            write(&mut next.position, lane, body.position);
            write(&mut next.velocity, lane, body.velocity);
        }
        [Vector::load(&next.position), Vector::load(&next.velocity)]
    }
}

/// Steps up to [`BATCH`] blocks.
pub(super) struct Advance<'a, M, const D: usize> {
    pub(super) stepper: &'a M,
    pub(super) dt: f32,
    pub(super) blocks: &'a mut [Block<D>],
    pub(super) flags: &'a [Flags],
    pub(super) grid: &'a HitboxGrid<D>,
    pub(super) largest_radius: f32,
    pub(super) pending: &'a mut [Pending<D>; BATCH],
}

impl<M: Stepper<D>, const D: usize> Kernel for Advance<'_, M, D> {
    /// How many blocks are pending, and the longest side of a step's box among the hitboxes.
    type Output = (usize, f32);

    #[inline(always)]
    fn run<S: Simd>(self) -> (usize, f32) {
        let radius = Vector([S::F32x8::splat(self.largest_radius); D]);
        let (mut count, mut longest, has_hitboxes) =
            (0, S::F32x8::splat(0.0), !self.grid.is_empty());
        for (index, (block, flags)) in self.blocks.iter_mut().zip(self.flags).enumerate() {
            let alive = u32::from(flags.alive);
            if alive == 0 {
                continue;
            }
            let [end, velocity] = self.stepper.step::<S::F32x8>(block, alive, self.dt);
            let proven = (Vector::load(&block.free[0]).all_le(end)
                & end.all_le(Vector::load(&block.free[1])))
            .bits();
            let mut near = 0;
            if has_hitboxes {
                let start = Vector::load(&block.motion.position);
                near =
                    self.grid.sift(start.min(end) - radius, start.max(end) + radius, &mut longest);
            }
            let busy = (!proven | near | u32::from(flags.guided)) & alive;
            if busy != 0 {
                self.pending[count % BATCH] =
                    Pending { before: block.motion, block: index, busy, proven, near };
                count += 1;
            }
            block.motion.position = end.to_arrays();
            block.motion.velocity = velocity.to_arrays();
            block.motion.age =
                (S::F32x8::load(&block.motion.age) + S::F32x8::splat(self.dt)).to_array();
        }
        (count, longest.to_array().into_iter().fold(0.0, f32::max))
    }
}
