//! The three ways in which a pipeline steps a few blocks of rounds. All give the bits of a round flown alone.

use super::integrators::Integrate;
use super::storage::{Block, Motion, Vectors, WIDTH, write};
use springald_math::internal::lanes::{Kernel, Lanes, Packed, SetBits, Simd, Vector, dispatch};
use springald_physics::dynamics::{
    BATCH, ForceBatch, ForceModel, Integrator, Pipeline, Projectile, SimdForces, flight_step,
};

/// Blocks that go through the first stage of a step before any goes through the second.
pub(super) const GROUP: usize = BATCH / WIDTH;

/// A batch costs as much however few of its rounds are alive, so it is not used for fewer than this.
const FEW: u32 = 10;

/// What the first stage of a step hands to the second.
pub(super) type Staged<L, const D: usize> = [Vector<L, D>; 2];

/// A way to take a step, in two stages. Other lanes than those given may come out as anything.
pub(super) trait Stepper<const D: usize> {
    /// For some `lanes` of each of up to a [`GROUP`] of blocks.
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        blocks: &[Block<D>],
        lanes: [u8; GROUP],
        dt: f32,
        staged: &mut [Staged<L, D>; GROUP],
    );

    /// One block's next positions and velocities.
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        now: [Vector<L, D>; 2],
        dt: f32,
        staged: Staged<L, D>,
    ) -> [Vector<L, D>; 2];
}

/// A pipeline, as a swarm applies it.
#[derive(Clone, Copy)]
pub(super) enum BlockForces<'a, const D: usize> {
    /// Gravity and plain drag, in one formula.
    Simd(SimdForces<f32, D>),
    Any(AnyForces<'a, D>),
}

impl<'a, const D: usize> BlockForces<'a, D> {
    #[inline(always)]
    pub(super) fn new(
        pipeline: &'a Pipeline<impl ForceModel<Projectile<f32, D>>>,
        time: f32,
    ) -> Self {
        let integrator = pipeline.integrator();
        pipeline
            .simd_forces()
            .map_or(Self::Any(AnyForces { pipeline, time, integrator }), Self::Simd)
    }
}

impl<const D: usize> Stepper<D> for &SimdForces<f32, D> {
    /// The accelerations, and nothing.
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        blocks: &[Block<D>],
        lanes: [u8; GROUP],
        dt: f32,
        staged: &mut [Staged<L, D>; GROUP],
    ) {
        for number in 0..blocks.len().min(GROUP) {
            if lanes[number] != 0 {
                let block = &blocks[number];
                let velocity = Vector::load(&block.motion.velocity);
                let mass = L::load(&block.mass);
                staged[number][0] =
                    self.acceleration(velocity, mass, L::load(&block.drag_scale), L::splat(dt));
            }
        }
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

/// Any pipeline.
#[derive(Clone, Copy)]
pub(super) struct AnyForces<'a, const D: usize> {
    pipeline: &'a dyn Apply<D>,
    time: f32,
    integrator: Integrator,
}

/// A group of blocks that takes a step under any forces.
pub(super) struct Group<'a, const D: usize> {
    forces: AnyForces<'a, D>,
    pub(super) blocks: &'a [Block<D>],
    /// A bit for each lane that takes it; not none.
    pub(super) alive: u32,
    pub(super) dt: f32,
}

/// An acceleration for each of a group's lanes.
pub(super) type Accelerations<const D: usize> = [Vectors<D>; GROUP];

impl<const D: usize> Group<'_, D> {
    /// How each block is as the step starts. A short group's last stands for those that it lacks.
    #[inline(always)]
    pub(super) fn starts(&self) -> [&Motion<D>; GROUP] {
        core::array::from_fn(|number| &self.blocks[number.min(self.blocks.len() - 1)].motion)
    }

    /// Samples the forces on some `lanes`, were they in these `motions` so many seconds `ahead`. Returns those that planets pull on.
    #[inline(always)]
    pub(super) fn sample(
        &self,
        (motions, lanes): ([&Motion<D>; GROUP], u32),
        ahead: Option<f32>,
        accelerations: &mut Accelerations<D>,
    ) -> u32 {
        let Self { forces: AnyForces { pipeline, time, .. }, blocks, dt, .. } = *self;
        let time = ahead.map_or(time, |ahead| time + ahead);
        pipeline.accelerate(Accelerate { blocks, motions, alive: lanes, time, dt, accelerations })
            & lanes
    }
}

/// The only part of a step that is compiled for each pipeline.
trait Apply<const D: usize> {
    /// Returns a bit for each lane that planets pull on.
    fn accelerate(&self, group: Accelerate<'_, D>) -> u32;

    /// The next positions and velocities of the lanes that are `alive`, a round at a time.
    fn step_each(&self, block: &Block<D>, alive: u8, time: f32, dt: f32) -> [Vectors<D>; 2];
}

/// Finds the accelerations of a group of blocks, as one batch.
struct Accelerate<'a, const D: usize> {
    blocks: &'a [Block<D>],
    motions: [&'a Motion<D>; GROUP],
    /// A bit for each of their lanes; not none.
    alive: u32,
    time: f32,
    dt: f32,
    accelerations: &'a mut Accelerations<D>,
}

struct AccelerateBy<'a, F, const D: usize>(Accelerate<'a, D>, &'a F);

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> Kernel for AccelerateBy<'_, F, D> {
    type Output = u32;

    #[inline(always)]
    fn run<S: Simd>(self) -> u32 {
        let Self(Accelerate { blocks, motions, alive, time, dt, accelerations }, forces) = self;
        // Empty slots get a copy of a round, so that a game's model is asked only about states that rounds are in.
        let first = alive.trailing_zeros() as usize;
        let filler = blocks[first / WIDTH].body(motions[first / WIDTH], first);
        // Made here, it is known not to overlap what the models read, without which few loops are vectorised.
        let mut batch = ForceBatch::default();
        for number in 0..GROUP {
            let (block, motion) = (&blocks[number.min(blocks.len() - 1)], motions[number]);
            let is_alive = S::F32x8::mask(alive >> (number * WIDTH));
            macro_rules! copy {
                ($column:expr, $lanes:expr, $filler:expr) => {
                    $column.as_chunks_mut().0[number] =
                        S::F32x8::select(is_alive, Packed::load(&$lanes), Lanes::splat($filler))
                            .to_array()
                };
            }
            for axis in 0..D {
                copy!(batch.position[axis], motion.position[axis], filler.position[axis]);
                copy!(batch.velocity[axis], motion.velocity[axis], filler.velocity[axis]);
            }
            copy!(batch.time, motion.age, filler.time);
            copy!(batch.mass, block.mass, filler.mass);
            copy!(batch.drag_scale, block.drag_scale, filler.drag_scale);
        }
        forces.add_wrenches(&mut batch, &filler, time);
        for number in 0..GROUP {
            accelerations[number] = batch.acceleration::<S::F32x8, WIDTH>(number, dt).to_arrays();
        }
        batch.gravity_varies()
    }
}

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> Apply<D> for Pipeline<F> {
    fn accelerate(&self, group: Accelerate<'_, D>) -> u32 {
        dispatch(AccelerateBy(group, self.forces()))
    }

    fn step_each(&self, block: &Block<D>, alive: u8, time: f32, dt: f32) -> [Vectors<D>; 2] {
        let mut next = [block.motion.position, block.motion.velocity];
        for lane in SetBits(alive.into()) {
            let mut body = block.body(&block.motion, lane);
            self.step_unchecked(&mut body, time, dt);
            write(&mut next[0], lane, body.position);
            write(&mut next[1], lane, body.velocity);
        }
        next
    }
}

/// In batches where it can, and otherwise a round at a time.
impl<const D: usize> Stepper<D> for AnyForces<'_, D> {
    /// The answers themselves.
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        blocks: &[Block<D>],
        lanes: [u8; GROUP],
        dt: f32,
        staged: &mut [Staged<L, D>; GROUP],
    ) {
        let Self { pipeline, time, integrator } = *self;
        let alive = u32::from_le_bytes(lanes);
        if integrator == Integrator::Custom || alive.count_ones() < FEW {
            for (number, (block, lanes)) in blocks.iter().zip(lanes).enumerate() {
                if lanes != 0 {
                    let next = pipeline.step_each(block, lanes, time, dt);
                    staged[number] = [Vector::load(&next[0]), Vector::load(&next[1])];
                }
            }
            return;
        }
        let group = &Group { forces: *self, blocks, alive, dt };
        let first = &mut [[[0.0; WIDTH]; D]; GROUP];
        let attracted = group.sample((group.starts(), alive), None, first);
        if integrator == Integrator::Flight && attracted == 0 {
            for (number, block) in blocks.iter().enumerate().take(GROUP) {
                let [position, velocity] = block.motion.lanes();
                let acceleration = Vector::load(&first[number]);
                staged[number] = flight_step(position, velocity, acceleration, L::splat(dt)).into();
            }
        } else {
            let ends = dispatch(Integrate { integrator, group, first, attracted });
            for number in 0..GROUP {
                staged[number] = ends[number].lanes();
            }
        }
    }

    /// Only positions are checked, so a bad velocity is made to show in one.
    #[inline(always)]
    fn finish<L: Packed<WIDTH, Scalar = f32>>(
        _: [Vector<L, D>; 2],
        _: f32,
        [mut position, velocity]: Staged<L, D>,
    ) -> [Vector<L, D>; 2] {
        let is_finite = velocity.abs().all_le(Vector([L::splat(f32::MAX); D]));
        position.0[0] = L::select(is_finite, position.0[0], L::splat(f32::NAN));
        [position, velocity]
    }
}
