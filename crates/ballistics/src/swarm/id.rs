//! The handle of a round in a swarm.

use springald_math::{Checksum, Digest};

/// Names a round in a [`Swarm`](super::Swarm). Once its flight ends the id names nothing, until its slot has been used 2³² times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RoundId {
    pub(super) index: u32,
    pub(super) generation: u32,
}

impl RoundId {
    /// The id with this [`index`](Self::index) and [`generation`](Self::generation), as when those have crossed a network.
    pub const fn new(index: u32, generation: u32) -> Self {
        Self { index, generation }
    }

    /// The slot: below the most rounds that the swarm has held at once, so it suits a side table.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Tells apart the rounds that have held one slot.
    pub const fn generation(self) -> u32 {
        self.generation
    }
}

impl Digest for RoundId {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.index).add(&self.generation);
    }
}
