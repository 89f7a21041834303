//! Saved steppers, shells and runners.

use super::stepper::MAX_STEPS;
use super::{Shell, TerrainImpact, TerrainStepper, Trail, TrajectoryRunner};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::internal::{Version, bounded, check};
use springald_math::{Real, Vector3};
use springald_physics::dynamics::{Body, Motion};

springald_math::versioned!(TerrainStepper<T: Real> { dt, radius, max_sweep, max_steps }, |saved: &Self| {
    let stepper = Self::default().with_dt(saved.dt)?.with_radius(saved.radius)?;
    stepper.with_max_sweep(saved.max_sweep)?.with_max_steps(saved.max_steps)
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shell")]
struct SavedShell<T: Real, B> {
    version: Version<1>,
    body: B,
    origin: Vector3<T>,
    start_time: T,
    flown: T,
    ticks: u32,
    impact: Option<TerrainImpact<T>>,
}

impl<T: Real + Serialize, B: Body<State: Motion<T, 3>> + Serialize> Serialize for Shell<T, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.validate().map_err(serde::ser::Error::custom)?;
        let Self { ref body, origin, start_time, flown, ticks, impact } = *self;
        SavedShell { version: Version, body, origin, start_time, flown, ticks, impact }
            .serialize(serializer)
    }
}

impl<'de, T: Real + Deserialize<'de>, B> Deserialize<'de> for Shell<T, B>
where
    B: Body<State: Motion<T, 3>> + Deserialize<'de>,
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let SavedShell { body, origin, start_time, flown, ticks, impact, .. } =
            SavedShell::deserialize(deserializer)?;
        let shell = Self { body, origin, start_time, flown, ticks, impact };
        let ticks_allowed = if impact.is_some() { 1..=MAX_STEPS } else { 0..=MAX_STEPS - 1 };
        check::count("ticks", ticks as usize, ticks_allowed).map_err(De::Error::custom)?;
        shell.validate().map_err(De::Error::custom)?;
        Ok(shell)
    }
}

#[derive(Serialize)]
#[serde(rename = "TrajectoryRunner")]
struct RunnerView<'a, T: Real, S> {
    version: Version<1>,
    stepper: &'a TerrainStepper<T>,
    trail: Trail,
    shell: &'a Option<S>,
    points: &'a [Vector3<T>],
}

#[derive(Deserialize)]
#[serde(rename = "TrajectoryRunner", bound = "T: Deserialize<'de>, S: Deserialize<'de>")]
struct SavedRunner<T: Real, S> {
    #[serde(rename = "version")]
    _version: Version<1>,
    stepper: TerrainStepper<T>,
    trail: Trail,
    shell: Option<S>,
    #[serde(deserialize_with = "bounded::<_, _, { Trail::MAX_POINTS }>")]
    points: Vec<Vector3<T>>,
}

impl<T: Real + Serialize, B: Body<State: Motion<T, 3>> + Serialize> Serialize
    for TrajectoryRunner<T, B>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { stepper, trail, shell, points } = self;
        RunnerView { version: Version, stepper, trail: *trail, shell, points }.serialize(serializer)
    }
}

impl<'de, T: Real + Deserialize<'de>, B> Deserialize<'de> for TrajectoryRunner<T, B>
where
    B: Body<State: Motion<T, 3>> + Deserialize<'de>,
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let SavedRunner::<T, Shell<T, B>> { stepper, trail, shell, points, .. } =
            SavedRunner::deserialize(deserializer)?;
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
