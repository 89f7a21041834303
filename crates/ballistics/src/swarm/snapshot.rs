//! Saving a swarm: its rounds, and the state of its ids. Layout and free boxes are rebuilt.

use super::pool::Swarm;
use super::storage::MAX_ROUNDS;
use crate::round::Round;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::internal::{Bounded, Streamed, each_of};

struct Saved<Slots> {
    /// Each slot's generation and round.
    slots: Slots,
    /// The empty slots; the last is used first.
    free: Vec<u32>,
}

springald_math::versioned!(Saved<Slots> as "Swarm" { slots, free as Bounded<_, MAX_ROUNDS> });

impl<const D: usize, U: Serialize> Serialize for Swarm<D, U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ids = (0..self.slots.len()).map(|index| self.id_at(index));
        let slots = Streamed(ids.map(|id| (id.generation, self.round(id))));
        Saved { slots, free: self.free.clone() }.serialize(serializer)
    }
}

/// A swarm whose free list is still to be read.
struct Filled<const D: usize, U>(Swarm<D, U>);

impl<'de, const D: usize, U: Deserialize<'de>> Deserialize<'de> for Filled<D, U> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let mut swarm = Swarm::new();
        each_of(
            deserializer,
            MAX_ROUNDS,
            |(generation, round): (u32, Option<Round<f32, D, U>>)| {
                // The list's own limit leaves room for every slot.
                if let (Ok(index), Some(round)) = (swarm.add_slot(generation), round) {
                    swarm.fill(index, round.into_parts());
                }
            },
        )?;
        Ok(Self(swarm))
    }
}

impl<'de, const D: usize, U: Deserialize<'de>> Deserialize<'de> for Swarm<D, U> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let Saved { slots: Filled(mut swarm), free } = Saved::deserialize(deserializer)?;
        let empty = (0..swarm.slots.len()).filter(|&index| !swarm.contains(swarm.id_at(index)));
        let mut listed = free.clone();
        listed.sort_unstable();
        if !empty.map(|index| index as u32).eq(listed) {
            return Err(De::Error::custom("a swarm's free list must name each empty slot once"));
        }
        swarm.free.extend(free);
        Ok(swarm)
    }
}
