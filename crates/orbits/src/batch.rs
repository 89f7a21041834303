//! Many bodies, stored and stepped four abreast.

use crate::leapfrog::{Bodies, Schedule, propagate, pull};
use crate::{OrbitError, OrbitState, limits};
use springald_math::internal::lanes::{self, One, Packed, Simd, Vector};
use springald_math::{Checksum, Digest};

const WIDTH: usize = 4;
/// Blocks that take all of a call's steps together: few enough to stay in the second-level cache.
const TILE: usize = 512;
/// Blocks between one stage of the SIMD step and the next: enough to cover a square root and a division.
const LAG: usize = 4;

/// How a batch does its arithmetic. Both give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// A body at a time.
    Scalar,
    /// Four bodies at a time, on the widest instructions that the processor has.
    #[default]
    Simd,
}

impl Kernel {
    fn run(self, steps: Steps<'_>) {
        match self {
            Self::Scalar => steps.take(step_scalar),
            Self::Simd => lanes::dispatch(steps),
        }
    }
}

/// Massless bodies round one centre, stepped together by leapfrog.
///
/// Leapfrog is second order, keeps angular momentum to rounding, and lets energy wobble but not drift.
/// Choose `dt` well under the time that the fastest body takes to round its periapsis. Within 1e-12 of the
/// centre there is no pull. Stepping never allocates.
///
/// ```
/// use springald_orbits::{OrbitBatch, OrbitState};
///
/// let mut moons = OrbitBatch::new(1.0, [OrbitState::new([1.0, 0.0, 0.0], [0.0, 1.0, 0.0])])?;
/// for _ in 0..600 {
///     moons.step(1.0 / 60.0)?;
/// }
/// assert!(moons.states().all(|moon| (moon.position.norm() - 1.0).abs() < 1e-3));
/// # Ok::<(), springald_orbits::OrbitError>(())
/// ```
#[derive(Debug)]
pub struct OrbitBatch {
    gm: f64,
    kernel: Kernel,
    len: usize,
    /// Spare lanes of the last block rest at the centre, where nothing moves them.
    blocks: Vec<Block>,
}

impl OrbitBatch {
    /// The most bodies that a batch holds.
    pub const MAX_BODIES: usize = 1 << 24;

    /// A batch of these bodies, indexed in order, round a centre whose `gm` is from 1e-30 to 1e40.
    pub fn new(gm: f64, states: impl IntoIterator<Item = OrbitState>) -> Result<Self, OrbitError> {
        let states = states.into_iter();
        if states.size_hint().0 > Self::MAX_BODIES {
            return Err(OrbitError::TooManyBodies);
        }
        let blocks = Vec::with_capacity(states.size_hint().0.div_ceil(WIDTH));
        let mut batch = Self { gm: limits::gm(gm)?, kernel: Kernel::default(), len: 0, blocks };
        for state in states {
            batch.push(state)?;
        }
        Ok(batch)
    }

    /// The same batch, stepped by `kernel`. The choice is no part of a snapshot or checksum.
    #[must_use]
    pub fn with_kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    /// The centre's gravitational parameter.
    pub fn gm(&self) -> f64 {
        self.gm
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every body's state, by index.
    pub fn states(&self) -> impl ExactSizeIterator<Item = OrbitState> + Clone + '_ {
        (0..self.len).map(|index| self.read(index))
    }

    /// One body's state, if there is such a body.
    pub fn get(&self, index: usize) -> Option<OrbitState> {
        (index < self.len).then(|| self.read(index))
    }

    /// Replaces one body's state, as after a burn.
    pub fn set(&mut self, index: usize, state: OrbitState) -> Result<(), OrbitError> {
        self.write(self.check(index)?, limits::state(state)?);
        Ok(())
    }

    /// Adds a body, and returns its index.
    pub fn push(&mut self, state: OrbitState) -> Result<usize, OrbitError> {
        if self.len == Self::MAX_BODIES {
            return Err(OrbitError::TooManyBodies);
        }
        self.append(limits::state(state)?);
        Ok(self.len - 1)
    }

    /// Removes a body and returns its state. The last body takes over its index.
    pub fn swap_remove(&mut self, index: usize) -> Result<OrbitState, OrbitError> {
        let removed = self.read(self.check(index)?);
        self.len -= 1;
        self.write(index, self.read(self.len));
        self.write(self.len, OrbitState::default());
        self.blocks.truncate(self.len.div_ceil(WIDTH));
        Ok(removed)
    }

    /// Removes every body, keeping the memory.
    pub fn clear(&mut self) {
        self.len = 0;
        self.blocks.clear();
    }

    /// Moves every body on by one step of `dt`.
    pub fn step(&mut self, dt: f64) -> Result<(), OrbitError> {
        self.run(Schedule::once(dt)?);
        Ok(())
    }

    /// Moves every body on by `duration`, in steps of `dt` and a shorter last one that ends on time.
    ///
    /// A negative duration runs backwards. More than 10⁸ steps, or 10¹¹ steps times bodies, are refused.
    pub fn advance(&mut self, duration: f64, dt: f64) -> Result<(), OrbitError> {
        self.run(Schedule::covering(duration, dt, self.len)?);
        Ok(())
    }

    /// As [`step`](Self::step), on rayon's threads, with the same bits. One step needs some 30,000 bodies to gain by them.
    #[cfg(feature = "parallel")]
    pub fn par_step(&mut self, dt: f64) -> Result<(), OrbitError> {
        self.par_run(Schedule::once(dt)?);
        Ok(())
    }

    /// As [`advance`](Self::advance), on rayon's threads, with the same bits.
    #[cfg(feature = "parallel")]
    pub fn par_advance(&mut self, duration: f64, dt: f64) -> Result<(), OrbitError> {
        self.par_run(Schedule::covering(duration, dt, self.len)?);
        Ok(())
    }

    /// Reuses one slot: [`propagate`]s `state`, stores the result at `index` and returns it. No other body moves.
    pub fn propagate(
        &mut self,
        index: usize,
        state: OrbitState,
        duration: f64,
        dt: f64,
    ) -> Result<OrbitState, OrbitError> {
        self.check(index)?;
        let arrived = propagate(self.gm, state, duration, dt)?;
        self.write(index, arrived);
        Ok(arrived)
    }

    fn run(&mut self, schedule: Schedule) {
        self.kernel.run(Steps { blocks: &mut self.blocks, gm: self.gm, schedule });
    }

    #[cfg(feature = "parallel")]
    fn par_run(&mut self, schedule: Schedule) {
        use rayon::prelude::*;
        /// The fewest steps of a block that are worth a thread, and the fewest blocks that keep one busy.
        const SHARE: usize = 4096;
        const LEAST_BLOCKS: usize = 16;

        let Self { gm, kernel, .. } = *self;
        let blocks = (SHARE / (schedule.runs[0].0 as usize).max(1)).max(LEAST_BLOCKS);
        let shares = self.blocks.par_chunks_mut(blocks);
        shares.for_each(|blocks| kernel.run(Steps { blocks, gm, schedule }));
    }

    fn check(&self, index: usize) -> Result<usize, OrbitError> {
        if index < self.len {
            Ok(index)
        } else {
            Err(OrbitError::NoSuchBody { index, len: self.len })
        }
    }

    pub(crate) fn append(&mut self, state: OrbitState) {
        self.len += 1;
        self.blocks.resize(self.len.div_ceil(WIDTH), Block::default());
        self.write(self.len - 1, state);
    }

    fn read(&self, index: usize) -> OrbitState {
        self.blocks[index / WIDTH].lane(index % WIDTH).state()
    }

    fn write(&mut self, index: usize, state: OrbitState) {
        self.blocks[index / WIDTH].set_lane(index % WIDTH, Bodies::one(self.gm, state));
    }
}

impl Clone for OrbitBatch {
    springald_math::clone_fields!(gm, kernel, len, blocks);
}

impl Digest for OrbitBatch {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.gm).add(&self.len);
        self.states().for_each(|state| state.digest(sum));
    }
}

/// Four bodies: an array for each coordinate.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Block {
    position: [[f64; WIDTH]; 3],
    velocity: [[f64; WIDTH]; 3],
    pull: [f64; WIDTH],
}

impl Block {
    #[inline(always)]
    fn lane(&self, lane: usize) -> Bodies<One<f64>> {
        let gather = |[x, y, z]: &[[f64; WIDTH]; 3]| Vector([x[lane], y[lane], z[lane]].map(One));
        Bodies {
            position: gather(&self.position),
            velocity: gather(&self.velocity),
            pull: One(self.pull[lane]),
        }
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, body: Bodies<One<f64>>) {
        for axis in 0..3 {
            self.position[axis][lane] = body.position.0[axis].0;
            self.velocity[axis][lane] = body.velocity.0[axis].0;
        }
        self.pull[lane] = body.pull.0;
    }

    #[inline(always)]
    fn load<L: Packed<WIDTH, Scalar = f64>>(&self) -> Bodies<L> {
        let position = Vector::load(&self.position);
        let velocity = Vector::load(&self.velocity);
        Bodies { position, velocity, pull: L::load(&self.pull) }
    }
}

fn step_scalar(blocks: &mut [Block], gm: f64, dt: f64) {
    for block in blocks {
        for lane in 0..WIDTH {
            let mut body = block.lane(lane);
            body.step(One(gm), One(dt));
            block.set_lane(lane, body);
        }
    }
}

/// [`Bodies::step`] as three stages, each some blocks behind the last. Done block by block, a step is one
/// long chain of dependent operations, which leaves the divider idle.
#[inline(always)]
fn step_simd<L: Packed<WIDTH, Scalar = f64>>(blocks: &mut [Block], gm: f64, dt: f64) {
    let gm = L::splat(gm);
    let dt = L::splat(dt);
    for index in 0..blocks.len() + 2 * LAG {
        if let Some(block) = blocks.get_mut(index) {
            let mut bodies = block.load();
            bodies.kick(dt);
            bodies.drift(dt);
            block.position = bodies.position.to_arrays();
            block.velocity = bodies.velocity.to_arrays();
        }
        if let Some(block) = blocks.get_mut(index.wrapping_sub(LAG)) {
            block.pull = pull(gm, Vector::load(&block.position)).to_array();
        }
        if let Some(block) = blocks.get_mut(index.wrapping_sub(2 * LAG)) {
            let mut bodies = block.load();
            bodies.kick(dt);
            block.velocity = bodies.velocity.to_arrays();
        }
    }
}

struct Steps<'a> {
    blocks: &'a mut [Block],
    gm: f64,
    schedule: Schedule,
}

impl Steps<'_> {
    #[inline(always)]
    fn take(self, step: impl Fn(&mut [Block], f64, f64)) {
        for tile in self.blocks.chunks_mut(TILE) {
            for (count, dt) in self.schedule.runs {
                for _ in 0..count {
                    step(tile, self.gm, dt);
                }
            }
        }
    }
}

impl lanes::Kernel for Steps<'_> {
    type Output = ();

    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "a bare function's call shim may not be inlined")]
    fn run<S: Simd>(self) {
        self.take(
            #[inline(always)]
            |tile, gm, dt| step_simd::<S::F64x4>(tile, gm, dt),
        );
    }
}
