//! The kick–drift–kick step, written once for a single body and for SIMD lanes of bodies.

use crate::{OrbitError, OrbitState, limits};
use springald_math::internal::lanes::{Lanes, One, Vector};

/// Within this distance of the centre a body feels no pull.
const CENTER_RADIUS: f64 = 1e-12;
/// The most steps in one call: seconds of work for a single body.
const MAX_STEPS: f64 = 1e8;
/// The most steps times bodies in one call: a minute or two of work.
const MAX_BODY_STEPS: f64 = 1e11;

/// Integrates one body for `duration` by leapfrog, in steps of `dt` and a shorter last one that ends on time.
///
/// A negative duration runs backwards. The bits are those of the same body in an [`OrbitBatch`](crate::OrbitBatch).
/// More than 10⁸ steps are refused; [`Orbit::after`](crate::Orbit::after) is exact, and takes none.
#[doc(alias("leapfrog"))]
pub fn propagate(
    gm: f64,
    state: OrbitState,
    duration: f64,
    dt: f64,
) -> Result<OrbitState, OrbitError> {
    let gm = limits::gm(gm)?;
    let schedule = Schedule::covering(duration, dt, 1)?;
    let mut body = Bodies::one(gm, limits::state(state)?);
    for (count, dt) in schedule.runs {
        for _ in 0..count {
            body.step(One(gm), One(dt));
        }
    }
    Ok(body.state())
}

/// A body in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<L> {
    pub(crate) position: Vector<L, 3>,
    pub(crate) velocity: Vector<L, 3>,
    /// The acceleration over the position, which one step's last kick shares with the next step's first.
    pub(crate) pull: L,
}

impl<L: Lanes> Bodies<L> {
    #[inline(always)]
    pub(crate) fn step(&mut self, gm: L, dt: L) {
        self.kick(dt);
        self.drift(dt);
        self.pull = pull(gm, self.position);
        self.kick(dt);
    }

    /// Half of a step's change in velocity.
    #[inline(always)]
    pub(crate) fn kick(&mut self, dt: L) {
        self.velocity = self.velocity + self.position * (self.pull * (dt * L::of(0.5)));
    }

    #[inline(always)]
    pub(crate) fn drift(&mut self, dt: L) {
        self.position = self.position + self.velocity * dt;
    }
}

#[inline(always)]
pub(crate) fn pull<L: Lanes>(gm: L, position: Vector<L, 3>) -> L {
    let squared = position.dot(position);
    let at_center = squared.le(L::of(CENTER_RADIUS * CENTER_RADIUS));
    L::select(at_center, L::of(0.0), -gm / (squared * squared.sqrt()))
}

impl Bodies<One<f64>> {
    pub(crate) fn one(gm: f64, state: OrbitState) -> Self {
        let position = Vector::splat(&state.position);
        Self { position, velocity: Vector::splat(&state.velocity), pull: pull(One(gm), position) }
    }

    pub(crate) fn state(&self) -> OrbitState {
        OrbitState { position: self.position.get(), velocity: self.velocity.get() }
    }
}

/// The steps of one call, as counts and lengths: the whole ones, then the remainder.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) runs: [(u32, f64); 2],
}

impl Schedule {
    pub(crate) fn once(dt: f64) -> Result<Self, OrbitError> {
        Ok(Self { runs: [(1, limits::dt(dt)?), (0, 0.0)] })
    }

    pub(crate) fn covering(duration: f64, dt: f64, bodies: usize) -> Result<Self, OrbitError> {
        let length = limits::moderate("duration", duration)?.abs();
        let dt = limits::dt(dt)?;
        let steps = length / dt;
        let limit = MAX_STEPS.min(MAX_BODY_STEPS / bodies as f64);
        if steps > limit {
            return Err(OrbitError::TooManySteps { steps, limit });
        }
        // A duration that is a whole number of steps but for rounding takes exactly those steps.
        let is_whole = (steps - steps.round()).abs() <= 2.0 * f64::EPSILON * steps;
        let whole = if is_whole { steps.round() } else { steps.floor() };
        let rest = (u32::from(!is_whole), (length - whole * dt).copysign(duration));
        Ok(Self { runs: [(whole as u32, dt.copysign(duration)), rest] })
    }
}
