//! Saving a swarm: its rounds, and the state of its ids. Layout and proofs are rebuilt.

use super::{RoundId, Swarm};
use crate::round::Round;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::internal::{Version, bounded};

const MAX_ROUNDS: usize = Swarm::<2>::MAX_ROUNDS;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Swarm", bound(deserialize = "U: Deserialize<'de>"))]
struct Saved<const D: usize, U> {
    version: Version<1>,
    /// Each slot's generation and round.
    #[serde(deserialize_with = "bounded::<_, _, MAX_ROUNDS>")]
    slots: Vec<(u32, Option<Round<f32, D, U>>)>,
    /// The empty slots; the last is used first.
    #[serde(deserialize_with = "bounded::<_, _, MAX_ROUNDS>")]
    free: Vec<u32>,
}

impl<const D: usize, U: Serialize> Serialize for Swarm<D, U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ids = self
            .slots
            .iter()
            .zip(0..)
            .map(|(slot, index)| RoundId { index, generation: slot.generation });
        let slots = ids.map(|id| (id.generation, self.round(id))).collect();
        Saved { version: Version, slots, free: self.free.clone() }.serialize(serializer)
    }
}

impl<'de, const D: usize, U: Deserialize<'de>> Deserialize<'de> for Swarm<D, U> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let Saved { slots, free, .. } = Saved::<D, U>::deserialize(deserializer)?;
        let empty =
            slots.iter().zip(0..).filter(|((_, round), _)| round.is_none()).map(|(_, index)| index);
        let mut listed = free.clone();
        listed.sort_unstable();
        if !empty.eq(listed) {
            return Err(De::Error::custom("a swarm's free list must name each empty slot once"));
        }
        let mut swarm = Self::with_capacity(slots.len());
        for (generation, round) in slots {
            let index = swarm.add_slot(generation).map_err(De::Error::custom)?;
            if let Some(round) = round {
                swarm.fill(index, round);
            }
        }
        swarm.free.extend(free);
        Ok(swarm)
    }
}
