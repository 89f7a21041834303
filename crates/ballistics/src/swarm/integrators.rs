//! The integrators, for a group of blocks. Each does what it does to one projectile, operation for operation.

use super::forces::{Accelerations, GROUP, Group};
use super::storage::{Block, Motion, WIDTH};
use springald_math::internal::lanes::{Kernel, Packed, Simd, Vector};
use springald_physics::dynamics::{Integrator, flight_step};

/// Takes the step of a group whose forces have been sampled once.
pub(super) struct Integrate<'a, const D: usize> {
    pub(super) integrator: Integrator,
    pub(super) group: &'a Group<'a, D>,
    pub(super) first: &'a Accelerations<D>,
    /// A bit for each lane that planets pull on.
    pub(super) attracted: u32,
}

impl<const D: usize> Kernel for Integrate<'_, D> {
    type Output = [Motion<D>; GROUP];

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let mut ends = [Block::EMPTY.motion; GROUP];
        match self.integrator {
            Integrator::SemiImplicitEuler => self.semi_implicit_euler::<S::F32x8>(&mut ends),
            Integrator::Rk4 => self.rk4::<S::F32x8>(&mut ends),
            Integrator::Verlet => self.verlet::<S::F32x8>(self.group.alive, &mut ends),
            _ => self.verlet::<S::F32x8>(self.attracted, &mut ends),
        }
        ends
    }
}

/// `start` after so many `seconds` at these rates of its position and velocity.
#[inline(always)]
fn follow<L: Packed<WIDTH, Scalar = f32>, const D: usize>(
    start: &Motion<D>,
    rates: [Vector<L, D>; 2],
    seconds: f32,
) -> Motion<D> {
    let ([position, velocity], seconds) = (start.lanes(), L::splat(seconds));
    let moved = [position + rates[0] * seconds, velocity + rates[1] * seconds];
    Motion::of(moved, L::load(&start.age) + seconds)
}

impl<const D: usize> Integrate<'_, D> {
    #[inline(always)]
    fn semi_implicit_euler<L: Packed<WIDTH, Scalar = f32>>(&self, ends: &mut [Motion<D>; GROUP]) {
        let dt = self.group.dt;
        for (number, start) in self.group.starts().into_iter().enumerate() {
            let acceleration = Vector::<L, D>::load(&self.first[number]);
            let velocity = Vector::load(&start.velocity) + acceleration * L::splat(dt);
            ends[number] = follow(start, [velocity, acceleration], dt);
        }
    }

    /// Only `lanes` take a second sample; the rest take the default step.
    #[inline(always)]
    fn verlet<L: Packed<WIDTH, Scalar = f32>>(&self, lanes: u32, ends: &mut [Motion<D>; GROUP]) {
        let Self { group, first, .. } = *self;
        let [dt, half] = [L::splat(group.dt), L::splat(group.dt * 0.5)];
        for (number, start) in group.starts().into_iter().enumerate() {
            let [position, velocity] = start.lanes();
            let end = flight_step(position, velocity, Vector::load(&first[number]), dt);
            ends[number] = Motion::of(end.into(), L::load(&start.age) + dt);
        }
        let second = &mut [[[0.0; WIDTH]; D]; GROUP];
        group.sample((ends.each_ref(), lanes), Some(group.dt), second);
        for (number, start) in group.starts().into_iter().enumerate() {
            let sum = Vector::<L, D>::load(&first[number]) + Vector::load(&second[number]);
            let mean = Vector::load(&start.velocity) + sum * half;
            let end = &mut ends[number].velocity;
            let is_resampled = L::mask(lanes >> (number * WIDTH));
            *end = Vector::select(is_resampled, mean, Vector::load(end)).to_arrays();
        }
    }

    #[inline(always)]
    fn rk4<L: Packed<WIDTH, Scalar = f32>>(&self, ends: &mut [Motion<D>; GROUP]) {
        let Group { alive, dt, .. } = *self.group;
        let starts = self.group.starts();
        let mut slopes = [[Vector::<L, D>::zero(); 2]; GROUP];
        for number in 0..GROUP {
            slopes[number] =
                [Vector::load(&starts[number].velocity), Vector::load(&self.first[number])];
        }
        let mut sums = slopes;
        let sampled = &mut [[[0.0; WIDTH]; D]; GROUP];
        for (ahead, weight) in [(dt * 0.5, 2.0), (dt * 0.5, 2.0), (dt, 1.0)] {
            for number in 0..GROUP {
                ends[number] = follow(starts[number], slopes[number], ahead);
            }
            self.group.sample((ends.each_ref(), alive), Some(ahead), sampled);
            for number in 0..GROUP {
                let slope = [Vector::load(&ends[number].velocity), Vector::load(&sampled[number])];
                let (sum, weight) = (sums[number], L::splat(weight));
                sums[number] = [sum[0] + slope[0] * weight, sum[1] + slope[1] * weight];
                slopes[number] = slope;
            }
        }
        for number in 0..GROUP {
            ends[number] = follow(starts[number], sums[number], dt * (1.0_f64 / 6.0) as f32);
        }
    }
}
