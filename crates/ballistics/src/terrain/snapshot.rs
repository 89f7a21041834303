//! Saved steppers, shells and runners.

use super::stepper::MAX_STEPS;
use super::{Shell, TerrainImpact, TerrainStepper, Trail, TrajectoryRunner};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::internal::{Bounded, check};
use springald_math::{Real, Vector3};
use springald_physics::dynamics::{Body, Motion};

springald_math::versioned!(TerrainStepper<T: Real> { dt, radius, max_sweep, max_steps }, |saved: &Self| {
    let stepper = Self::default().with_dt(saved.dt)?.with_radius(saved.radius)?;
    stepper.with_max_sweep(saved.max_sweep)?.with_max_steps(saved.max_steps)
});

struct SavedShell<T: Real, B> {
    body: B,
    origin: Vector3<T>,
    start_time: T,
    flown: T,
    ticks: u32,
    impact: Option<TerrainImpact<T>>,
}

springald_math::versioned!(SavedShell<T: Real, B> as "Shell" { body, origin, start_time, flown, ticks, impact });

impl<T: Real + Serialize, B: Body<State: Motion<T, 3>> + Serialize> Serialize for Shell<T, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.validate().map_err(serde::ser::Error::custom)?;
        let Self { ref body, origin, start_time, flown, ticks, impact } = *self;
        SavedShell { body, origin, start_time, flown, ticks, impact }.serialize(serializer)
    }
}

impl<'de, T: Real + Deserialize<'de>, B> Deserialize<'de> for Shell<T, B>
where
    B: Body<State: Motion<T, 3>> + Deserialize<'de>,
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let SavedShell { body, origin, start_time, flown, ticks, impact } =
            SavedShell::deserialize(deserializer)?;
        let shell = Self { body, origin, start_time, flown, ticks, impact };
        let ticks_allowed = if impact.is_some() { 1..=MAX_STEPS } else { 0..=MAX_STEPS - 1 };
        check::count("ticks", ticks as usize, ticks_allowed).map_err(De::Error::custom)?;
        shell.validate().map_err(De::Error::custom)?;
        Ok(shell)
    }
}

struct SavedRunner<T: Real, S, Points> {
    stepper: TerrainStepper<T>,
    trail: Trail,
    shell: Option<S>,
    points: Points,
}

springald_math::versioned!(SavedRunner<T: Real, S, Points> as "TrajectoryRunner" { stepper, trail, shell, points });

type LoadedRunner<T, B> = SavedRunner<T, Shell<T, B>, Bounded<Vector3<T>, { Trail::MAX_POINTS }>>;

impl<T: Real + Serialize, B: Body<State: Motion<T, 3>> + Serialize> Serialize
    for TrajectoryRunner<T, B>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { stepper, trail, ref shell, ref points } = *self;
        SavedRunner { stepper, trail, shell: shell.as_ref(), points }.serialize(serializer)
    }
}

impl<'de, T: Real + Deserialize<'de>, B> Deserialize<'de> for TrajectoryRunner<T, B>
where
    B: Body<State: Motion<T, 3>> + Deserialize<'de>,
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let SavedRunner { stepper, trail, shell, points: Bounded(points) } =
            LoadedRunner::<T, B>::deserialize(deserializer)?;
        let trail = trail.validate().map_err(De::Error::custom)?;
        for point in &points {
            check::vector("points", point).map_err(De::Error::custom)?;
        }
        let agrees = shell.as_ref().map_or(points.is_empty(), |shell| {
            points.len() == trail.len(shell.ticks)
                && points.last().is_none_or(|newest| *newest == shell.position())
                && shell.ticks + u32::from(shell.impact.is_none()) <= stepper.max_steps
        });
        if !agrees {
            return Err(De::Error::custom("the shell disagrees with its trail or its step limit"));
        }
        Ok(Self { stepper, trail, shell, points })
    }
}
