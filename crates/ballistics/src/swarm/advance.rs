//! The loop that every round passes through: step eight, and note the few that need the narrow phase.
//!
//! It runs in two stages over a few blocks at a time. In one loop, drag's square root and division make a chain
//! so long that the processor cannot start on the next block, and a step takes half as long again.

use super::forces::{BlockForces, GROUP, Stepper};
use super::occupancy::{Occupancy, StepSizes};
use super::storage::{Block, Flags, Motion, WIDTH};
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Lanes, Mask, Packed, Simd, Vector, dispatch};
use springald_math::internal::prefetch;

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
    /// Not described by the free step: in contact, and awake.
    pub(super) special: u8,
    /// Its step ends out of bounds, or is not finite.
    pub(super) outside: u8,
}

impl<const D: usize> Stepped<D> {
    pub(super) const NONE: Self = Self {
        before: Block::EMPTY.motion,
        block: 0,
        unproven: 0,
        near: 0,
        special: 0,
        outside: 0,
    };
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
    pub(super) bounds: &'a Aabb<f32, D>,
    pub(super) largest_radius: f32,
    /// Whether there are no hitboxes, and no round sleeps.
    pub(super) is_plain: bool,
    /// Whether those that sleep are known to stay at rest, but for hitboxes.
    pub(super) is_undisturbed: bool,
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
    #[inline(always)]
    pub(super) fn run(&mut self, forces: &BlockForces<'_, D>) -> Progress {
        let advance = self;
        match *forces {
            BlockForces::Simd(ref stepper) if advance.is_plain => {
                dispatch(AdvanceWith::<_, D, true> { advance, stepper })
            }
            BlockForces::Simd(ref stepper) => {
                dispatch(AdvanceWith::<_, D, false> { advance, stepper })
            }
            BlockForces::Any(stepper) => dispatch(AdvanceWith::<_, D, false> { advance, stepper }),
        }
    }
}

/// The loop `IS_PLAIN` without the code for hitboxes and sleepers, whose registers it would miss.
struct AdvanceWith<'a, 'b, M, const D: usize, const IS_PLAIN: bool> {
    advance: &'a mut Advance<'b, D>,
    stepper: M,
}

impl<M: Stepper<D>, const D: usize, const IS_PLAIN: bool> Kernel
    for AdvanceWith<'_, '_, M, D, IS_PLAIN>
{
    type Output = Progress;

    #[inline(always)]
    fn run<S: Simd>(self) -> Progress {
        let Self { advance, stepper } = self;
        let Advance {
            dt, first, occupancy, ignoring, bounds, largest_radius, is_undisturbed, ..
        } = *advance;
        let Advance { flags, blocks, busy, .. } = advance;
        let least = Vector::splat(&bounds.min);
        let most = Vector::splat(&bounds.max);
        let has_targets = !IS_PLAIN && !occupancy.is_empty();
        let mut count = 0;
        let mut rounds = 0;
        let mut sizes = StepSizes::<S::F32x8>::none();
        let mut next = first;
        let mut staged = [[Vector::<S::F32x8, D>::zero(); 2]; GROUP];
        while next < flags.len() && count + GROUP <= MOST_BUSY && rounds < ENOUGH_BUSY {
            let group = next..flags.len().min(next + GROUP);
            next = group.end;
            let (blocks, later) = blocks[group.start..].split_at_mut(group.len());
            let flags = &mut flags[group.clone()];
            // The lanes that take the step. Where none does, only time passes.
            let mut stepping = [0; GROUP];
            for (lanes, flags) in stepping.iter_mut().zip(&*flags) {
                let is_idle = !IS_PLAIN && is_undisturbed && flags.asleep == flags.alive;
                *lanes = if is_idle { 0 } else { flags.alive };
            }
            stepper.prepare(blocks, stepping, dt, &mut staged);
            for number in 0..blocks.len().min(GROUP) {
                let (block, flags) = (&mut blocks[number], &mut flags[number]);
                let Flags { alive, in_contact, asleep, .. } = *flags;
                let is_idle = stepping[number] == 0;
                if is_idle && (alive == 0 || !has_targets) {
                    if alive != 0 {
                        block.motion.age =
                            (S::F32x8::load(&block.motion.age) + S::F32x8::splat(dt)).to_array();
                    }
                    continue;
                }
                // All of a group's at once would be more misses than the processor can wait for.
                later.get(number + AHEAD - GROUP).into_iter().for_each(prefetch);
                let index = group.start + number;
                // Every block is written down, and the quiet ones are overwritten: no branch could foresee which.
                let stepped = &mut busy[count % MOST_BUSY];
                let [start, before] = block.motion.lanes();
                let age = S::F32x8::load(&block.motion.age);
                stepped.before = Motion::of([start, before], age);
                let [mut end, mut velocity] = M::finish([start, before], dt, staged[number]);
                let age = age + S::F32x8::splat(dt);

                let mut in_bounds = (least.all_le(end) & end.all_le(most)).bits() as u8;
                let mut special = in_contact & alive;
                let mut resting = 0;
                let mut radius = S::F32x8::splat(largest_radius);
                if !IS_PLAIN && asleep != 0 {
                    resting = asleep;
                    if !is_undisturbed {
                        let starts_in_bounds = (least.all_le(start) & start.all_le(most)).bits();
                        resting &=
                            in_bounds & starts_in_bounds as u8 & block.stays_at_rest(end, velocity);
                    }
                    in_bounds |= resting;
                    let is_resting = S::F32x8::mask(resting.into());
                    end = Vector::select(is_resting, start, end);
                    velocity = Vector::select(is_resting, before, velocity);
                    radius = Lanes::select(is_resting, radius + block.reaches(), radius);
                    special = (special | asleep) & !resting;
                }
                block.motion = Motion::of([end, velocity], age);

                let relative = end - Vector::load(&block.drift) * age;
                let is_inside = Vector::load(&block.inside[0]).all_le(relative)
                    & relative.all_le(Vector::load(&block.inside[1]));
                let proven = (is_inside & age.le(S::F32x8::load(&block.until))).bits() as u8;
                let mut near = 0;
                if has_targets {
                    let radius = Vector([radius; D]);
                    let steps = [start.min(end) - radius, start.max(end) + radius];
                    near = occupancy.sift(steps, &mut sizes) as u8 & alive;
                    near |= occupancy.large_tree().sift(
                        steps,
                        (alive & !near).into(),
                        |large, lanes| {
                            flags.ignored.sift(large, lanes, |lanes| ignoring(index, large, lanes))
                        },
                    ) as u8;
                }
                let outside = !in_bounds & alive;
                let unproven = alive & !(proven | resting | special);
                stepped.block = index;
                stepped.unproven = unproven;
                stepped.near = near;
                stepped.special = special;
                stepped.outside = outside;
                let waiting = unproven | near | special | outside;
                count += usize::from(waiting != 0);
                rounds += waiting.count_ones() as usize;
            }
        }
        let step_sizes = if has_targets { sizes.total() } else { StepSizes::default() };
        Progress { next, busy: count, step_sizes }
    }
}
