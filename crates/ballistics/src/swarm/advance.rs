//! The loop that every round passes through: step eight, and note the few that need the narrow phase.
//!
//! It runs in two stages over a few blocks at a time. In one loop, drag's square root and division make a chain
//! so long that the processor cannot start on the next block, and a step takes half as long again.

use super::occupancy::{Occupancy, StepSizes};
use super::storage::{Block, Flags, Motion, WIDTH, write};
use springald_math::Aabb;
use springald_math::internal::lanes::{
    Kernel, Lanes, Mask, Packed, SetBits, Simd, Vector, dispatch,
};
use springald_math::internal::{is_finite, prefetch};
use springald_physics::dynamics::{ForceModel, Pipeline, Projectile, SimdForces, flight_step};

/// Blocks that go through the first stage before any goes through the second.
const GROUP: usize = 4;

/// The most blocks that wait for the narrow phase.
pub(super) const MOST_BUSY: usize = 64;

/// Once this many rounds wait they go through it: enough to fill streams, and few enough to stay in the cache.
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
type Staged<L, const D: usize> = [Vector<L, D>; 2];

/// A way to take a block's step, in two stages. Lanes that are not `alive` may come out as anything.
trait Stepper<const D: usize> {
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u8,
        dt: f32,
    ) -> Staged<L, D>;

    /// The next positions and velocities.
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        now: [Vector<L, D>; 2],
        dt: f32,
        staged: Staged<L, D>,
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
    ) -> Staged<L, D> {
        let mass = L::load(&block.mass);
        let drag_scale = L::load(&block.drag_scale);
        [
            self.acceleration(Vector::load(&block.motion.velocity), mass, drag_scale, L::splat(dt)),
            Vector::zero(),
        ]
    }

    #[inline(always)]
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        [position, velocity]: [Vector<L, D>; 2],
        dt: f32,
        [acceleration, _]: Staged<L, D>,
    ) -> [Vector<L, D>; 2] {
        flight_step(position, velocity, acceleration, L::splat(dt)).into()
    }
}

/// A pipeline, as the loop applies it to a block.
pub(super) enum BlockForces<'a, const D: usize> {
    Simd(SimdForces<f32, D>),
    Scalar(ScalarForces<'a, D>),
}

impl<'a, const D: usize> BlockForces<'a, D> {
    pub(super) fn new(
        pipeline: &'a Pipeline<impl ForceModel<Projectile<f32, D>>>,
        time: f32,
    ) -> Self {
        pipeline.simd_forces().map_or(Self::Scalar(ScalarForces { pipeline, time }), Self::Simd)
    }
}

/// Any pipeline, a round at a time.
pub(super) struct ScalarForces<'a, const D: usize> {
    pipeline: &'a dyn StepLanes<D>,
    time: f32,
}

/// The only part of a step that is compiled for each pipeline.
trait StepLanes<const D: usize> {
    /// `block`'s motion, with the positions and velocities of the lanes that are `alive` moved on.
    fn step_lanes(&self, block: &Block<D>, alive: u8, time: f32, dt: f32) -> Motion<D>;
}

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> StepLanes<D> for Pipeline<F> {
    fn step_lanes(&self, block: &Block<D>, alive: u8, time: f32, dt: f32) -> Motion<D> {
        let mut next = block.motion;
        for lane in SetBits(alive.into()) {
            let mut body = block.body(&block.motion, lane);
            self.step_unchecked(&mut body, time, dt);
            // Only positions are checked, so a bad velocity is made to show in one.
            let position =
                if is_finite(&body.velocity) { body.position } else { [f32::NAN; D].into() };
            write(&mut next.position, lane, position);
            write(&mut next.velocity, lane, body.velocity);
        }
        next
    }
}

impl<const D: usize> Stepper<D> for ScalarForces<'_, D> {
    /// The answer itself.
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        block: &Block<D>,
        alive: u8,
        dt: f32,
    ) -> [Vector<L, D>; 2] {
        let next = self.pipeline.step_lanes(block, alive, self.time, dt);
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
pub(super) struct Advance<'a, const D: usize> {
    pub(super) dt: f32,
    pub(super) first: usize,
    pub(super) flags: &'a mut [Flags],
    /// May go on past `flags`.
    pub(super) blocks: &'a mut [Block<D>],
    pub(super) occupancy: &'a Occupancy<D>,
    /// Given a block, a large hitbox and some lanes: those whose rounds pass through it unnoticed.
    pub(super) ignoring: &'a dyn Fn(usize, usize, u32) -> u32,
    pub(super) bounds: Aabb<f32, D>,
    pub(super) largest_radius: f32,
    /// Takes the blocks that need the narrow phase.
    pub(super) busy: &'a mut [Stepped<D>; MOST_BUSY],
}

/// How far an [`Advance`] got.
pub(super) struct Progress {
    /// The first block that is still to step.
    pub(super) next: usize,
    /// How many need the narrow phase.
    pub(super) busy: usize,
    pub(super) step_sizes: StepSizes,
}

impl<const D: usize> Advance<'_, D> {
    pub(super) fn run(self, forces: &BlockForces<'_, D>) -> Progress {
        match forces {
            BlockForces::Simd(stepper) => dispatch(AdvanceWith { advance: self, stepper }),
            BlockForces::Scalar(stepper) => dispatch(AdvanceWith { advance: self, stepper }),
        }
    }
}

struct AdvanceWith<'a, M, const D: usize> {
    advance: Advance<'a, D>,
    stepper: &'a M,
}

impl<M: Stepper<D>, const D: usize> Kernel for AdvanceWith<'_, M, D> {
    type Output = Progress;

    #[inline(always)]
    fn run<S: Simd>(self) -> Progress {
        let Self { advance, stepper } = self;
        let Advance { dt, first, flags, blocks, occupancy, ignoring, bounds, largest_radius, busy } =
            advance;
        let least = Vector::splat(&bounds.min);
        let most = Vector::splat(&bounds.max);
        let has_targets = !occupancy.is_empty();
        let radius = Vector([S::F32x8::splat(largest_radius); D]);
        let mut count = 0;
        let mut rounds = 0;
        let mut sizes = StepSizes::<S::F32x8>::none();
        let mut next = first;
        let mut staged = [[Vector::<S::F32x8, D>::zero(); 2]; GROUP];
        while next < flags.len() && count + GROUP <= MOST_BUSY && rounds < ENOUGH_BUSY {
            let group = next..flags.len().min(next + GROUP);
            next = group.end;
            for (index, staged) in group.clone().zip(&mut staged) {
                if flags[index].alive != 0 {
                    *staged = stepper.prepare(&blocks[index], flags[index].alive, dt);
                }
            }
            for (index, &staged) in group.zip(&staged) {
                if flags[index].alive == 0 {
                    continue;
                }
                blocks.get(index + AHEAD).into_iter().for_each(prefetch);
                let block = &mut blocks[index];
                let Flags { alive, guided, .. } = flags[index];
                // Every block is written down, and the quiet ones are overwritten: no branch could foresee which.
                let stepped = &mut busy[count % MOST_BUSY];
                let start = Vector::load(&block.motion.position);
                let velocity = Vector::load(&block.motion.velocity);
                let age = S::F32x8::load(&block.motion.age);
                stepped.before = Motion::of([start, velocity], age);
                let [end, velocity] = M::finish([start, velocity], dt, staged);
                let age = age + S::F32x8::splat(dt);
                block.motion = Motion::of([end, velocity], age);

                let relative = end - Vector::load(&block.drift) * age;
                let is_inside = Vector::load(&block.inside[0]).all_le(relative)
                    & relative.all_le(Vector::load(&block.inside[1]));
                let proven = (is_inside & age.le(S::F32x8::load(&block.until))).bits() as u8;
                let special =
                    (!(least.all_le(end) & end.all_le(most)).bits() as u8 | guided) & alive;
                let mut near = 0;
                if has_targets {
                    let steps = [start.min(end) - radius, start.max(end) + radius];
                    near = occupancy.sift(steps, &mut sizes) as u8 & alive;
                    let ignored = &mut flags[index].ignored;
                    near |= occupancy.large_tree().sift(
                        steps,
                        (alive & !near).into(),
                        |large, lanes| {
                            ignored.sift(large, lanes, |lanes| ignoring(index, large, lanes))
                        },
                    ) as u8;
                }
                let unproven = !proven & !special & alive;
                stepped.block = index;
                stepped.unproven = unproven;
                stepped.near = near;
                stepped.special = special;
                count += usize::from(unproven | near | special != 0);
                rounds += (unproven | near | special).count_ones() as usize;
            }
        }
        Progress { next, busy: count, step_sizes: sizes.total() }
    }
}
