//! One step of flight, then the sweep of the path that it produced.

use super::sweep::Event;
use super::{Ground, ImpactReason, Shell, Terrain, TerrainImpact};
use springald_math::internal::{check, convert};
use springald_math::{Checksum, Digest, InvalidValue, Real, Vector3, hypot};
use springald_physics::dynamics::{Body, ForceModel, Motion, Pipeline};
use springald_physics::world::World;

pub(super) const MAX_STEPS: usize = 1 << 24;
/// The longest step and the largest radius: far beyond use, and small enough that times and casts stay valid.
const LARGEST: f64 = 1e6;

/// The step and the collision settings of a flight. Only `dt` affects the path.
///
/// By default `dt` is 1/120 s, the radius 0.08 m, the longest sweep 1.5 m and the limit 120,000 steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainStepper<T: Real> {
    pub(super) dt: T,
    pub(super) radius: T,
    pub(super) max_sweep: T,
    pub(super) max_steps: u32,
}

impl<T: Real> Default for TerrainStepper<T> {
    fn default() -> Self {
        Self {
            dt: T::of(1.0 / 120.0),
            radius: T::of(0.08),
            max_sweep: T::of(1.5),
            max_steps: 120_000,
        }
    }
}

impl<T: Real> TerrainStepper<T> {
    /// Sets the step, in seconds: above zero, and at most 10⁶.
    pub fn with_dt(self, dt: T) -> Result<Self, InvalidValue> {
        Ok(Self { dt: check::within("dt", check::positive("dt", dt)?, 0.0..=LARGEST)?, ..self })
    }

    /// Sets the round's radius, from 0 to 10⁶ m.
    pub fn with_radius(self, radius: T) -> Result<Self, InvalidValue> {
        Ok(Self { radius: check::within("radius", radius, 0.0..=LARGEST)?, ..self })
    }

    /// Sets the longest piece in which a step is cast, for worlds whose long casts are inexact. A step has at most 256.
    pub fn with_max_sweep(self, max_sweep: T) -> Result<Self, InvalidValue> {
        Ok(Self { max_sweep: check::positive("max_sweep", max_sweep)?, ..self })
    }

    /// Sets the steps, from 1 to 2²⁴, after which a flight ends in [`ImpactReason::StepLimit`].
    pub fn with_max_steps(self, max_steps: u32) -> Result<Self, InvalidValue> {
        check::count("max_steps", max_steps as usize, 1..=MAX_STEPS)?;
        Ok(Self { max_steps, ..self })
    }

    /// The step, in seconds.
    pub fn dt(&self) -> T {
        self.dt
    }

    /// The round's radius.
    pub fn radius(&self) -> T {
        self.radius
    }

    /// Flies `shell` for one step, and returns its impact if it has one. A shell that has ended stays as it is.
    ///
    /// # Errors
    ///
    /// As [`Pipeline::step`]: the body is invalid, or the forces are not finite. The shell is left as it was.
    pub fn step<B: Body<State: Motion<T, 3>>>(
        &self,
        shell: &mut Shell<T, B>,
        pipeline: &Pipeline<impl ForceModel<B>>,
        terrain: &Terrain<T, impl Ground<T>, impl World<3>>,
    ) -> Result<Option<TerrainImpact<T>>, InvalidValue> {
        if shell.impact.is_some() {
            return Ok(shell.impact);
        }
        let before = shell.body.state();
        let whole_steps = f64::from(shell.ticks);
        pipeline.step(&mut shell.body, shell.start_time + shell.flown, self.dt)?;
        shell.ticks += 1;
        shell.flown += self.dt;
        let after = shell.body.state();

        let event =
            match terrain.sweep(before.position(), after.position(), self.radius, self.max_sweep) {
                Some(event) => event,
                None if shell.ticks < self.max_steps => return Ok(None),
                None => Event {
                    reason: ImpactReason::StepLimit,
                    fraction: 1.0,
                    position: convert(after.position()),
                    normal: Vector3::zeros(),
                    surface: None,
                },
            };
        let Event { reason, fraction, position, normal, surface } = event;
        let velocity = before.velocity().zip_map(&after.velocity(), |from, to| {
            saturated::<T>(from.as_f64() * (1.0 - fraction) + to.as_f64() * fraction)
        });
        let from_origin = position - convert::<T, f64, 3>(shell.origin);
        let impact = TerrainImpact {
            reason,
            position: convert(position),
            velocity,
            speed: saturated(convert::<T, f64, 3>(velocity).fold(0.0, hypot)),
            time: T::of((whole_steps + fraction) * self.dt.as_f64()),
            distance: saturated(hypot(from_origin.x, from_origin.z)),
            normal: convert(normal),
            surface,
        };
        shell.body.set_state(taken_back(after, &impact, T::of(1.0 - fraction) * self.dt));
        shell.impact = Some(impact);
        Ok(shell.impact)
    }
}

/// The state at the end of a step, put back to an impact `overrun` seconds earlier. Its orientation stays.
fn taken_back<T: Real, S: Motion<T, 3>>(mut state: S, impact: &TerrainImpact<T>, overrun: T) -> S {
    state.translate(impact.position, impact.velocity, -overrun);
    state
}

/// The nearest finite value.
fn saturated<T: Real>(value: f64) -> T {
    T::of(value).clamp(-T::MAX, T::MAX)
}

impl<T: Real> Digest for TerrainStepper<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.dt, self.radius, self.max_sweep]).add(&self.max_steps);
    }
}
