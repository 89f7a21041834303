//! The loop that every round passes through: step eight, and note the few that need a closer look.
//!
//! It runs in two stages over a few blocks at a time. In one loop, drag's square root and division make a chain
//! so long that the processor cannot start on the next block, and a step takes half as long again.

use super::storage::{Block, Flags, Motion, WIDTH, write};
use crate::hitbox::HitboxGrid;
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Lanes, Mask, Packed, SetBits, Simd, Vector};
use springald_math::internal::{is_finite, prefetch};
use springald_physics::dynamics::{ForceModel, Pipeline, Projectile, SimdForces, flight_step};

/// Blocks that go through the first stage before any goes through the second.
const GROUP: usize = 4;

/// The most blocks that wait for a closer look.
pub(super) const MOST_BUSY: usize = 64;

/// Once this many rounds wait they are attended to: enough to fill streams, and few enough to stay in the cache.
const ENOUGH_BUSY: usize = 128;

/// The most rounds that wait.
pub(super) const MOST_WAITING: usize = ENOUGH_BUSY + GROUP * WIDTH;

/// The processor's own prefetching stops at every page, which is every seven blocks. So each is asked for this many early.
const AHEAD: usize = 8;

/// What became of a block. The masks have a bit for each round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stepped<const D: usize> {
    pub(super) before: Motion<D>,
    pub(super) block: usize,
    /// Not proved clear of the world.
    pub(super) unproven: u8,
    /// May touch a hitbox.
    pub(super) near: u8,
    /// Not described by the plain step: guided, or out of bounds.
    pub(super) special: u8,
}

impl<const D: usize> Stepped<D> {
    pub(super) const NONE: Self =
        Self { before: Block::EMPTY.motion, block: 0, unproven: 0, near: 0, special: 0 };
}

/// What the first stage of a step hands to the second.
type Notes<L, const D: usize> = [Vector<L, D>; 2];

/// A way to take a block's step, in two stages. Lanes that are not `alive` may come out as anything.
pub(super) trait Stepper<const D: usize> {
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u8,
        dt: f32,
    ) -> Notes<L, D>;

    /// The next positions and velocities.
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        now: [Vector<L, D>; 2],
        dt: f32,
        notes: Notes<L, D>,
    ) -> [Vector<L, D>; 2];
}

impl<const D: usize> Stepper<D> for SimdForces<f32, D> {
    /// The accelerations, and nothing.
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        _: u8,
        dt: f32,
    ) -> Notes<L, D> {
        let (mass, drag_scale) = (L::load(&block.mass), L::load(&block.drag_scale));
        [
            self.acceleration(Vector::load(&block.motion.velocity), mass, drag_scale, L::splat(dt)),
            Vector::zero(),
        ]
    }

    #[inline(always)]
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        [position, velocity]: [Vector<L, D>; 2],
        dt: f32,
        [acceleration, _]: Notes<L, D>,
    ) -> [Vector<L, D>; 2] {
        flight_step(position, velocity, acceleration, L::splat(dt)).into()
    }
}

/// Any pipeline, a round at a time.
pub(super) struct General<'a, F> {
    pub(super) pipeline: &'a Pipeline<F>,
    pub(super) time: f32,
}

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> Stepper<D> for General<'_, F> {
    /// The answer itself.
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u8,
        dt: f32,
    ) -> [Vector<L, D>; 2] {
        let mut next = block.motion;
        for lane in SetBits(alive.into()) {
            let mut body = block.body(&block.motion, lane);
            self.pipeline.step_unchecked(&mut body, self.time, dt);
            // Only positions are checked, so a bad velocity is made to show in one.
            let position =
                if is_finite(&body.velocity) { body.position } else { [f32::NAN; D].into() };
            write(&mut next.position, lane, position);
            write(&mut next.velocity, lane, body.velocity);
        }
        [Vector::load(&next.position), Vector::load(&next.velocity)]
    }

    #[inline(always)]
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        _: [Vector<L, D>; 2],
        _: f32,
        next: [Vector<L, D>; 2],
    ) -> [Vector<L, D>; 2] {
        next
    }
}

/// Steps blocks from `first`, until `flags` end or enough rounds wait.
pub(super) struct Advance<'a, M, const D: usize> {
    pub(super) stepper: &'a M,
    pub(super) dt: f32,
    pub(super) first: usize,
    pub(super) flags: &'a [Flags],
    /// May go on past `flags`.
    pub(super) blocks: &'a mut [Block<D>],
    pub(super) grid: &'a HitboxGrid<D>,
    pub(super) bounds: Aabb<f32, D>,
    pub(super) largest_radius: f32,
    /// Takes the blocks that need a closer look.
    pub(super) busy: &'a mut [Stepped<D>; MOST_BUSY],
}

/// How far an [`Advance`] got.
pub(super) struct Progress {
    /// The first block that is still to step.
    pub(super) next: usize,
    /// How many need a closer look.
    pub(super) busy: usize,
    /// The longest side of a step's box among the hitboxes.
    pub(super) longest: f32,
}

impl<M: Stepper<D>, const D: usize> Kernel for Advance<'_, M, D> {
    type Output = Progress;

    #[inline(always)]
    fn run<S: Simd>(self) -> Progress {
        let Self { stepper, dt, first, flags, blocks, grid, bounds, largest_radius, busy } = self;
        let (least, most) = (Vector::splat(&bounds.min), Vector::splat(&bounds.max));
        let (has_targets, radius) =
            (!grid.is_empty(), Vector([S::F32x8::splat(largest_radius); D]));
        let (mut count, mut rounds, mut longest) = (0, 0, S::F32x8::splat(0.0));
        let (mut next, mut notes) = (first, [[Vector::<S::F32x8, D>::zero(); 2]; GROUP]);
        while next < flags.len() && count + GROUP <= MOST_BUSY && rounds < ENOUGH_BUSY {
            let group = next..flags.len().min(next + GROUP);
            next = group.end;
            for (index, notes) in group.clone().zip(&mut notes) {
                if flags[index].alive != 0 {
                    *notes = stepper.prepare(&blocks[index], flags[index].alive, dt);
                }
            }
            for (index, &notes) in group.zip(&notes) {
                if flags[index].alive == 0 {
                    continue;
                }
                blocks.get(index + AHEAD).into_iter().for_each(prefetch);
                // Every block is written down, and the quiet ones are overwritten: no branch could foresee which.
                let (block, Flags { alive, guided, .. }, stepped) =
                    (&mut blocks[index], flags[index], &mut busy[count % MOST_BUSY]);
                let (start, velocity) =
                    (Vector::load(&block.motion.position), Vector::load(&block.motion.velocity));
                let age = S::F32x8::load(&block.motion.age);
                stepped.before = Motion::of([start, velocity], age);
                let ([end, velocity], age) =
                    (M::finish([start, velocity], dt, notes), age + S::F32x8::splat(dt));
                block.motion = Motion::of([end, velocity], age);

                let relative = end - Vector::load(&block.drift) * age;
                let is_inside = Vector::load(&block.inside[0]).all_le(relative)
                    & relative.all_le(Vector::load(&block.inside[1]));
                let proven = (is_inside & age.le(S::F32x8::load(&block.until))).bits() as u8;
                let special =
                    (!(least.all_le(end) & end.all_le(most)).bits() as u8 | guided) & alive;
                let mut near = 0;
                if has_targets {
                    near = grid.sift(start.min(end) - radius, start.max(end) + radius, &mut longest)
                        as u8
                        & alive;
                }
                let unproven = !proven & !special & alive;
                (stepped.block, stepped.unproven, stepped.near, stepped.special) =
                    (index, unproven, near, special);
                count += usize::from(unproven | near | special != 0);
                rounds += (unproven | near | special).count_ones() as usize;
            }
        }
        Progress { next, busy: count, longest: longest.to_array().into_iter().fold(0.0, f32::max) }
    }
}
