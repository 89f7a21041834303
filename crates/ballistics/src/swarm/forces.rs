//! The three ways in which a pipeline steps a few blocks of rounds. All give the bits of a round flown alone.

use super::storage::{Block, Flags, WIDTH, write};
use springald_math::internal::lanes::{Kernel, Packed, SetBits, Simd, Vector, dispatch};
use springald_physics::dynamics::{
    BATCH, ForceBatch, ForceModel, Integrator, Pipeline, Projectile, SimdForces, flight_step,
};

/// Blocks that go through the first stage of a step before any goes through the second.
pub(super) const GROUP: usize = BATCH / WIDTH;

/// A batch costs as much however few of its rounds are alive, so it is not used for fewer than this.
const FEW: u32 = 10;

/// What the first stage of a step hands to the second.
pub(super) type Staged<L, const D: usize> = [Vector<L, D>; 2];

/// A way to take a step, in two stages. Lanes that are not alive may come out as anything.
pub(super) trait Stepper<const D: usize> {
    /// For up to a [`GROUP`] of blocks.
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &mut self,
        group: (&[Block<D>], &[Flags]),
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
        let can_batch = pipeline.integrator() == Integrator::Flight;
        pipeline.simd_forces().map_or(Self::Any(AnyForces { pipeline, time, can_batch }), Self::Simd)
    }
}

impl<const D: usize> Stepper<D> for &SimdForces<f32, D> {
    /// The accelerations, and nothing.
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &mut self,
        (blocks, flags): (&[Block<D>], &[Flags]),
        dt: f32,
        staged: &mut [Staged<L, D>; GROUP],
    ) {
        for ((block, flags), [acceleration, _]) in blocks.iter().zip(flags).zip(staged) {
            if flags.alive != 0 {
                let velocity = Vector::load(&block.motion.velocity);
                let mass = L::load(&block.mass);
                *acceleration =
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
    /// Whether its step takes one sample of the forces.
    can_batch: bool,
}

/// The only part of a step that is compiled for each pipeline.
trait Apply<const D: usize> {
    fn add_wrenches(&self, batch: &mut ForceBatch<f32, D>, time: f32);

    /// The next positions and velocities of the lanes that are `alive`, a round at a time.
    fn step_each(&self, block: &Block<D>, alive: u8, time: f32, dt: f32) -> [[[f32; WIDTH]; D]; 2];
}

struct AddWrenches<'a, F, const D: usize> {
    forces: &'a F,
    batch: &'a mut ForceBatch<f32, D>,
    time: f32,
}

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> Kernel for AddWrenches<'_, F, D> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        // As parameters, the two are known not to overlap, without which no loop is vectorised.
        #[inline(always)]
        fn add<const D: usize>(
            forces: &impl ForceModel<Projectile<f32, D>>,
            batch: &mut ForceBatch<f32, D>,
            time: f32,
        ) {
            batch.clear();
            forces.add_wrenches(batch, &batch.body(0), time);
        }
        add(self.forces, self.batch, self.time);
    }
}

impl<F: ForceModel<Projectile<f32, D>>, const D: usize> Apply<D> for Pipeline<F> {
    fn add_wrenches(&self, batch: &mut ForceBatch<f32, D>, time: f32) {
        dispatch(AddWrenches { forces: self.forces(), batch, time });
    }

    fn step_each(&self, block: &Block<D>, alive: u8, time: f32, dt: f32) -> [[[f32; WIDTH]; D]; 2] {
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

/// Steps any pipeline: in batches where it can, and otherwise a round at a time.
pub(super) struct Batched<'a, const D: usize> {
    pub(super) forces: AnyForces<'a, D>,
    pub(super) batch: &'a mut ForceBatch<f32, D>,
}

impl<const D: usize> Batched<'_, D> {
    /// Empty slots get a copy of `filler`, so that a game's model is asked only about states that rounds are in.
    #[inline(always)]
    fn load<L: Packed<WIDTH, Scalar = f32>>(
        &mut self,
        number: usize,
        (block, alive): (&Block<D>, u8),
        filler: &Projectile<f32, D>,
    ) {
        let is_alive = L::mask(alive.into());
        macro_rules! copy {
            ($column:expr, $lanes:expr, $filler:expr) => {
                $column.as_chunks_mut().0[number] =
                    L::select(is_alive, L::load(&$lanes), L::splat($filler)).to_array()
            };
        }
        let batch = &mut *self.batch;
        for axis in 0..D {
            copy!(batch.position[axis], block.motion.position[axis], filler.position[axis]);
            copy!(batch.velocity[axis], block.motion.velocity[axis], filler.velocity[axis]);
        }
        copy!(batch.time, block.motion.age, filler.time);
        copy!(batch.mass, block.mass, filler.mass);
        copy!(batch.drag_scale, block.drag_scale, filler.drag_scale);
    }

    /// Sums the forces on a group, unless that would not pay or would not do.
    #[inline(always)]
    fn try_batch<L: Packed<WIDTH, Scalar = f32>>(
        &mut self,
        (blocks, flags): (&[Block<D>], &[Flags]),
    ) -> bool {
        let alive = flags.iter().rev().fold(0, |all, it| all << WIDTH | u32::from(it.alive));
        if !self.forces.can_batch || alive.count_ones() < FEW {
            return false;
        }
        let first = alive.trailing_zeros() as usize;
        let filler = &blocks[first / WIDTH];
        for number in 0..GROUP {
            let block = (blocks.get(number).unwrap_or(filler), (alive >> (number * WIDTH)) as u8);
            self.load::<L>(number, block, &filler.body(&filler.motion, first));
        }
        self.forces.pipeline.add_wrenches(self.batch, self.forces.time);
        self.forces.can_batch = !self.batch.gravity_varies();
        self.forces.can_batch
    }
}

impl<const D: usize> Stepper<D> for Batched<'_, D> {
    /// The answers themselves.
    #[inline(always)]
    fn prepare<L: Packed<WIDTH, Scalar = f32>>(
        &mut self,
        (blocks, flags): (&[Block<D>], &[Flags]),
        dt: f32,
        staged: &mut [Staged<L, D>; GROUP],
    ) {
        let is_batched = self.try_batch::<L>((blocks, flags));
        for (number, (block, flags)) in blocks.iter().zip(flags).enumerate().take(GROUP) {
            if is_batched {
                let position = Vector::load(&block.motion.position);
                let velocity = Vector::load(&block.motion.velocity);
                let acceleration = self.batch.acceleration(number, dt);
                staged[number] = flight_step(position, velocity, acceleration, L::splat(dt)).into();
            } else if flags.alive != 0 {
                let next = self.forces.pipeline.step_each(block, flags.alive, self.forces.time, dt);
                staged[number] = [Vector::load(&next[0]), Vector::load(&next[1])];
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
