//! A flight from launch to impact, with its trail.

use super::{Ground, Shell, Terrain, TerrainImpact, TerrainStepper, Trail};
use springald_math::internal::check;
use springald_math::{Checksum, Digest, InvalidValue, Real, Vector3};
use springald_physics::dynamics::{Body, ForceModel, Motion, Pipeline, Projectile};
use springald_physics::world::World;

/// Where a [`TrajectoryRunner`] is in a flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Nothing has been launched.
    Ready,
    /// A shell is on its way.
    InFlight,
    /// The shell has an [impact](TrajectoryRunner::impact).
    Impacted,
}

/// An aiming arc.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainPreview<T: Real> {
    /// Points that the real shell passes through, from the launch to the impact or the end of the time.
    pub points: Vec<Vector3<T>>,
    /// The real shell's impact, if that comes within the time.
    pub impact: Option<TerrainImpact<T>>,
}

/// Flies one shell at a time, in as many instalments as you like, and keeps its trail.
///
/// A flight allocates only while its trail is longer than any before it.
#[derive(Debug, PartialEq)]
pub struct TrajectoryRunner<T: Real, B = Projectile<T, 3>> {
    pub(super) stepper: TerrainStepper<T>,
    pub(super) trail: Trail,
    pub(super) shell: Option<Shell<T, B>>,
    pub(super) points: Vec<Vector3<T>>,
}

impl<T: Real, B: Body<State: Motion<T, 3>>> Default for TrajectoryRunner<T, B> {
    fn default() -> Self {
        Self::new(TerrainStepper::default())
    }
}

impl<T: Real, B: Body<State: Motion<T, 3>>> TrajectoryRunner<T, B> {
    /// A ready runner that keeps its whole trail.
    pub fn new(stepper: TerrainStepper<T>) -> Self {
        Self { stepper, trail: Trail::Full, shell: None, points: Vec::new() }
    }

    /// The same runner, [reset](Self::reset), keeping this much of each trail.
    pub fn with_trail(mut self, trail: Trail) -> Result<Self, InvalidValue> {
        self.trail = trail.validate()?;
        self.reset();
        Ok(self)
    }

    /// Starts afresh from where `shell` is, whatever the phase.
    pub fn launch(&mut self, shell: impl Into<Shell<T, B>>) -> Result<(), InvalidValue> {
        let shell = Shell { flown: T::ZERO, ticks: 0, impact: None, ..shell.into() };
        shell.validate()?;
        self.points.clear();
        self.trail.record(&mut self.points, 0, shell.position());
        self.shell = Some(shell);
        Ok(())
    }

    /// Takes up to `budget` steps, if a shell is in flight, and returns the phase after them.
    ///
    /// # Errors
    ///
    /// The forces are not finite. The flight then stands at the last good step, and can go on from there.
    pub fn advance(
        &mut self,
        pipeline: &Pipeline<impl ForceModel<B>>,
        terrain: &Terrain<T, impl Ground<T>, impl World<3>>,
        budget: u32,
    ) -> Result<Phase, InvalidValue> {
        for _ in 0..budget {
            let Some(shell) = self.shell.as_mut().filter(|shell| shell.impact.is_none()) else {
                break;
            };
            self.stepper.step(shell, pipeline, terrain)?;
            self.trail.record(&mut self.points, shell.ticks, shell.position());
        }
        Ok(self.phase())
    }

    /// Forgets the shell, its trail and its impact.
    pub fn reset(&mut self) {
        self.shell = None;
        self.points.clear();
    }

    /// The flight that launching `shell` would give, bit for bit, over the whole steps in `duration` seconds
    /// and thinned to `max_points` (2 or more).
    pub fn preview(
        &self,
        shell: impl Into<Shell<T, B>>,
        pipeline: &Pipeline<impl ForceModel<B>>,
        terrain: &Terrain<T, impl Ground<T>, impl World<3>>,
        duration: T,
        max_points: usize,
    ) -> Result<TerrainPreview<T>, InvalidValue> {
        let steps = check::non_negative("duration", duration)?.as_f64() / self.stepper.dt.as_f64();
        let mut trial = Self::new(self.stepper).with_trail(Trail::Capped(max_points))?;
        trial.launch(shell)?;
        // A duration that is a whole number of steps but for rounding takes them all.
        trial.advance(pipeline, terrain, (steps * (1.0 + 2.0 * T::EPSILON.as_f64())) as u32)?;
        Ok(TerrainPreview { impact: trial.impact(), points: trial.points })
    }

    /// Whether it is ready, in flight or done.
    pub fn phase(&self) -> Phase {
        match &self.shell {
            None => Phase::Ready,
            Some(Shell { impact: None, .. }) => Phase::InFlight,
            Some(_) => Phase::Impacted,
        }
    }

    /// The shell, once launched.
    pub fn shell(&self) -> Option<&Shell<T, B>> {
        self.shell.as_ref()
    }

    /// How the flight ended, if it has.
    pub fn impact(&self) -> Option<TerrainImpact<T>> {
        self.shell.as_ref()?.impact
    }

    /// The path so far, from the launch to the newest point.
    pub fn trail(&self) -> &[Vector3<T>] {
        &self.points
    }

    /// Its step and collision settings.
    pub fn stepper(&self) -> &TerrainStepper<T> {
        &self.stepper
    }
}

impl<T: Real, B: Clone> Clone for TrajectoryRunner<T, B> {
    springald_math::clone_fields!(stepper, trail, shell, points);
}

impl<T: Real, B: Digest> Digest for TrajectoryRunner<T, B> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.stepper).add(&self.trail).add(&self.shell).add(&self.points);
    }
}
