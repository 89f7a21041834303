//! From forces to motion.

use super::body::Advance;
use super::simd_forces::{flight_step, lanes};
use super::{Body, ForceModel, Motion};
use springald_math::internal::lanes::One;
use springald_math::nalgebra::Vector4;
use springald_math::{Checksum, Digest, Real, SVector, Vector3};

/// How a [`Pipeline`](super::Pipeline) turns forces into motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("SymplecticEuler", "VelocityVerlet", "RungeKutta"))]
pub enum Integrator {
    /// `p += v·dt + a·dt²/2; v += a·dt`. One sample of the forces, and exactly on the parabola under uniform
    /// gravity.
    ///
    /// Where [`PointMasses`](super::PointMasses) or a [`PatchedConic`](super::PatchedConic) pull, it goes on to
    /// [`Verlet`](Self::Verlet)'s second sample, so that orbits last. It feeds energy into a spring or an
    /// attraction that you write yourself: choose `Verlet` for those.
    #[default]
    Flight,
    /// `v += a·dt; p += v·dt`, as most rigid-body engines step. One sample; first order.
    SemiImplicitEuler,
    /// Velocity Verlet. Two samples; second order, and the energy of springs and orbits does not drift.
    Verlet,
    /// The classic Runge–Kutta method. Four samples; fourth order.
    Rk4,
    /// The one given to [`Pipeline::with_custom_integrator`](super::Pipeline::with_custom_integrator). A pipeline
    /// that was given none takes the default step.
    Custom,
}

impl Digest for Integrator {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}

/// What the forces do at one instant.
struct Sample<T: Real, const D: usize> {
    acceleration: SVector<T, D>,
    torque: Vector3<T>,
    gravity_varies: bool,
}

#[inline(always)]
fn sample<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
    forces: &impl ForceModel<B>,
    body: &B,
    time: T,
    dt: T,
) -> Sample<T, D> {
    let wrench = forces.wrench(body, time);
    Sample {
        acceleration: wrench.acceleration(body.state().mass(), dt),
        torque: wrench.torque(),
        gravity_varies: wrench.gravity_varies(),
    }
}

impl Integrator {
    /// The state of `body` after a step.
    #[inline(always)]
    pub(super) fn step<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
        self,
        forces: &impl ForceModel<B>,
        body: &B,
        time: T,
        dt: T,
    ) -> B::State {
        let first = sample(forces, body, time, dt);
        match self {
            Self::Flight | Self::Custom if !first.gravity_varies => {
                flight(body.state(), &first, dt)
            }
            Self::SemiImplicitEuler => semi_implicit_euler(body.state(), &first, dt),
            Self::Flight | Self::Custom | Self::Verlet => verlet(forces, body, &first, time, dt),
            Self::Rk4 => rk4(forces, body, &first, time, dt),
        }
    }
}

#[inline(always)]
fn flight<T: Real, const D: usize, S: Motion<T, D>>(mut state: S, at: &Sample<T, D>, dt: T) -> S {
    let position = lanes(state.position());
    let velocity = lanes(state.velocity());
    let (position, velocity) = flight_step(position, velocity, lanes(at.acceleration), One(dt));
    state.translate(position.get(), velocity.get(), dt);
    turn_under(&mut state, at.torque, dt);
    state
}

/// Turns for `dt` under a steady torque, to second order.
#[inline(always)]
fn turn_under<T: Real, const D: usize>(state: &mut impl Advance<T, D>, torque: Vector3<T>, dt: T) {
    let half = torque * (dt * T::HALF);
    state.kick(half);
    state.turn(dt);
    state.kick(half);
}

#[inline(always)]
fn semi_implicit_euler<T: Real, const D: usize, S: Motion<T, D>>(
    mut state: S,
    at: &Sample<T, D>,
    dt: T,
) -> S {
    let velocity = state.velocity() + at.acceleration * dt;
    state.translate(state.position() + velocity * dt, velocity, dt);
    state.kick(at.torque * dt);
    state.turn(dt);
    state
}

/// The flight step predicts the end, where a second sample corrects the velocity.
#[inline]
fn verlet<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
    forces: &impl ForceModel<B>,
    body: &B,
    first: &Sample<T, D>,
    time: T,
    dt: T,
) -> B::State {
    let start = body.state();
    let half = dt * T::HALF;
    let mut end = flight(start, first, dt);
    let mut trial = body.clone();
    trial.set_state(end);
    let second = sample(forces, &trial, time + dt, dt);
    let velocity = start.velocity() + (first.acceleration + second.acceleration) * half;
    end.translate(end.position(), velocity, T::ZERO);
    end.kick((second.torque - first.torque) * half);
    end
}

/// The time derivative of a state.
#[derive(Clone, Copy)]
struct Slope<T: Real, const D: usize> {
    velocity: SVector<T, D>,
    acceleration: SVector<T, D>,
    turn_rate: Vector4<T>,
    torque: Vector3<T>,
}

impl<T: Real, const D: usize> Slope<T, D> {
    #[inline(always)]
    fn new(state: &impl Motion<T, D>, at: &Sample<T, D>) -> Self {
        let Sample { acceleration, torque, .. } = *at;
        Self { velocity: state.velocity(), acceleration, turn_rate: state.turn_rate(), torque }
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, weight: T) {
        self.velocity += other.velocity * weight;
        self.acceleration += other.acceleration * weight;
        self.turn_rate += other.turn_rate * weight;
        self.torque += other.torque * weight;
    }

    /// `state` after `dt` along `weight` times this slope.
    #[inline(always)]
    fn follow<S: Motion<T, D>>(&self, mut state: S, weight: T, dt: T, fast: bool) -> S {
        let span = dt * weight;
        let velocity = state.velocity() + self.acceleration * span;
        state.translate(state.position() + self.velocity * span, velocity, dt);
        if fast {
            turn_under(&mut state, self.torque * weight, dt);
        } else {
            state.kick(self.torque * span);
            state.turn_by(self.turn_rate * span);
        }
        state
    }
}

#[inline]
fn rk4<T: Real, const D: usize, B: Body<State: Motion<T, D>>>(
    forces: &impl ForceModel<B>,
    body: &B,
    first: &Sample<T, D>,
    time: T,
    dt: T,
) -> B::State {
    let start = body.state();
    let half = dt * T::HALF;
    let fast = start.turns_fast(dt);
    let mut trial = body.clone();
    let mut slope = Slope::new(&start, first);
    let mut sum = slope;
    for (ahead, weight) in [(half, T::TWO), (half, T::TWO), (dt, T::ONE)] {
        let stage = slope.follow(start, T::ONE, ahead, fast);
        trial.set_state(stage);
        slope = Slope::new(&stage, &sample(forces, &trial, time + ahead, dt));
        sum.add(&slope, weight);
    }
    sum.follow(start, T::of(1.0 / 6.0), dt, fast)
}
