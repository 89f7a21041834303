//! Saved batches and orbits.

use crate::kepler::Conic;
use crate::{Anomaly, Orbit, OrbitBatch, OrbitState};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::internal::{Bounded, Streamed};

/// A near miss of the centre can fling a body far past the limit on arguments, but not past these. No run of
/// steps from within them leads out: at such a distance, the furthest step is lost in rounding.
const LARGEST_SAVED_POSITION: f64 = 1e200;
const LARGEST_SAVED_VELOCITY: f64 = 1e130;

struct SavedBatch<Bodies> {
    gm: f64,
    bodies: Bodies,
}

springald_math::versioned!(SavedBatch<Bodies> as "OrbitBatch" { gm, bodies });

type Bodies = Bounded<OrbitState, { OrbitBatch::MAX_BODIES }>;

impl Serialize for OrbitBatch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedBatch { gm: self.gm(), bodies: Streamed(self.states()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for OrbitBatch {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let SavedBatch { gm, bodies: Bounded(bodies) } =
            SavedBatch::<Bodies>::deserialize(deserializer)?;
        let mut batch = Self::new(gm, []).map_err(De::Error::custom)?;
        for (index, state) in bodies.into_iter().enumerate() {
            if !(state.position.iter().all(|x| x.abs() <= LARGEST_SAVED_POSITION)
                && state.velocity.iter().all(|x| x.abs() <= LARGEST_SAVED_VELOCITY))
            {
                return Err(De::Error::custom(format_args!(
                    "body {index} must have a position within ±1e200, and a velocity within ±1e130"
                )));
            }
            batch.append(state);
        }
        Ok(batch)
    }
}

struct SavedOrbit {
    gm: f64,
    periapsis: f64,
    /// Unlike the axis itself, this is finite for a parabola.
    inverse_semi_major_axis: f64,
    inclination: f64,
    ascending_node: f64,
    argument_of_periapsis: f64,
    time_since_periapsis: f64,
}

springald_math::versioned!(SavedOrbit as "Orbit" {
    gm,
    periapsis,
    inverse_semi_major_axis,
    inclination,
    ascending_node,
    argument_of_periapsis,
    time_since_periapsis,
});

impl Serialize for Orbit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedOrbit {
            gm: self.gm,
            periapsis: self.conic.periapsis,
            inverse_semi_major_axis: self.conic.alpha,
            inclination: self.plane.inclination,
            ascending_node: self.plane.ascending_node,
            argument_of_periapsis: self.argument_of_periapsis,
            time_since_periapsis: self.time,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Orbit {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let saved = SavedOrbit::deserialize(deserializer)?;
        let conic = Conic { periapsis: saved.periapsis, alpha: saved.inverse_semi_major_axis };
        let angles = [saved.inclination, saved.ascending_node, saved.argument_of_periapsis];
        Self::checked(saved.gm, conic, angles, Anomaly::Time(saved.time_since_periapsis))
            .map_err(De::Error::custom)
    }
}
