//! Sharing a tick between rayon's threads.

use super::{LANES, Particles, Settings, Solver, Tick};
use crate::Pusher;
use rayon::prelude::*;
use springald_physics::world::World;

/// Shares for each thread, so that one that is slow does not keep the others waiting.
const SHARES_A_THREAD: usize = 4;

/// The fewest particles whose surroundings are worth a thread.
const LEAST_TO_GATHER: usize = 16 * LANES;

/// Divides `items` into shares that are whole multiples of `unit`, and has `work` do each with a worker of its own.
/// Returns those workers, in order.
pub(crate) fn share<'a, W: Default + Send, I: Sync>(
    workers: &'a mut Vec<W>,
    (items, unit): (&[I], usize),
    work: impl Fn(&mut W, &[I]) + Sync,
) -> &'a [W] {
    let most = SHARES_A_THREAD * rayon::current_num_threads();
    let length = items.len().div_ceil(most * unit).max(1) * unit;
    let count = items.len().div_ceil(length);
    workers.resize_with(count.max(workers.len()), W::default);
    (workers.par_iter_mut().zip(items.par_chunks(length)))
        .for_each(|(worker, items)| work(worker, items));
    &workers[..count]
}

/// A [`Tick`] that threads can share.
#[derive(Clone, Copy)]
pub(crate) struct SharedTick<'a> {
    world: &'a (dyn World<3> + Sync),
    pushers: &'a [Pusher],
    settings: Settings,
    dt: f32,
}

impl<'a> SharedTick<'a> {
    /// `world` is the one that `tick` has.
    pub(crate) fn new(tick: &Tick<'a>, world: &'a (dyn World<3> + Sync)) -> Self {
        Self { world, pushers: tick.pushers, settings: tick.settings, dt: tick.dt }
    }

    pub(crate) fn get(self) -> Tick<'a> {
        let Self { world, pushers, settings, dt } = self;
        Tick { world, pushers, settings, dt, position_only: false, until: 1.0 }
    }
}

impl Solver {
    /// As [`Solver::load_all`]: each of `workers` gathers for some blocks, which are then joined.
    pub(crate) fn par_load_all(
        &mut self,
        particles: &Particles,
        (indices, radius): (&[usize], f32),
        tick: SharedTick<'_>,
        workers: &mut Vec<Self>,
    ) {
        let workers = share(workers, (indices, LEAST_TO_GATHER), |worker, indices| {
            worker.load_all(particles, indices.iter().copied(), radius, &tick.get());
        });
        self.reset(indices.len());
        let mut first = 0;
        for worker in workers {
            let blocks = first..first + worker.bodies.origin.len();
            self.members[blocks.start * LANES..blocks.end * LANES].copy_from_slice(&worker.members);
            self.bodies.origin[blocks.clone()].copy_from_slice(&worker.bodies.origin);
            self.bodies.inverse_mass[blocks.clone()].copy_from_slice(&worker.bodies.inverse_mass);
            self.planes.take(&worker.planes, first);
            first = blocks.end;
        }
    }
}
