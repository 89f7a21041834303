//! Saving a round.

use super::homing::Homing;
use super::pierce::Passage;
use super::state::Round;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::Real;
use springald_math::internal::{Version, bounded};
use springald_physics::dynamics::Projectile;
use springald_physics::world::Layers;
use springald_physics::world::internal::length;

/// Far more than one round can meet.
const MAX_VICTIMS: usize = 1 << 24;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Round")]
struct Saved<Body, U> {
    version: Version<1>,
    body: Body,
    radius: f32,
    ticks_remaining: u32,
    layers: Layers,
    shooter: Option<u64>,
    homing: Option<Homing>,
    data: U,
    passage: Option<Passage>,
    #[serde(deserialize_with = "bounded::<_, _, MAX_VICTIMS>")]
    victims: Vec<u64>,
}

impl<T: Real + Serialize, const D: usize, U: Serialize> Serialize for Round<T, D, U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.validate().map_err(serde::ser::Error::custom)?;
        let Self { body, radius, ticks_remaining, layers, shooter, homing, passage, .. } = *self;
        Saved {
            version: Version,
            body,
            radius,
            ticks_remaining,
            layers,
            shooter,
            homing,
            data: &self.data,
            passage,
            victims: self.victims.clone(),
        }
        .serialize(serializer)
    }
}

impl<'de, T: Real + Deserialize<'de>, const D: usize, U: Deserialize<'de>> Deserialize<'de>
    for Round<T, D, U>
{
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let Saved {
            body,
            radius,
            ticks_remaining,
            layers,
            shooter,
            homing,
            data,
            passage,
            victims,
            ..
        } = Saved::<Projectile<T, D>, U>::deserialize(deserializer)?;
        let round =
            Self { body, radius, ticks_remaining, layers, shooter, homing, data, passage, victims };
        let remaining = passage.map_or(0.0, |passage| passage.remaining);
        round.validate().and(length("passage", remaining)).map_err(De::Error::custom)?;
        if !round.victims.is_sorted_by(|earlier, later| earlier < later) {
            return Err(De::Error::custom("a round's victims must be in rising order"));
        }
        Ok(round)
    }
}
