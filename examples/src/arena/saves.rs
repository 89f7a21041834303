//! The states that a peer may have to go back to.

use super::Arena;
use springald::math::Digest;

/// A copy of the match for each of the last few ticks. Each copy is written over, so a warm one allocates nothing.
#[derive(Debug)]
pub struct Saves(Vec<Arena>);

impl Saves {
    /// Enough copies of `arena` to go back by so many `ticks`.
    pub fn new(arena: &Arena, ticks: usize) -> Self {
        Self(vec![arena.clone(); ticks + 1])
    }

    /// Keeps `arena` under its tick, and returns its checksum.
    pub fn save(&mut self, arena: &Arena) -> u64 {
        let slot = self.slot(arena.tick);
        self.0[slot].clone_from(arena);
        arena.checksum()
    }

    /// Puts `arena` back as it was saved at `tick`.
    ///
    /// # Panics
    ///
    /// If that tick is not kept.
    pub fn restore(&self, tick: u32, arena: &mut Arena) {
        let saved = &self.0[self.slot(tick)];
        assert_eq!(saved.tick, tick, "that tick is not kept");
        arena.clone_from(saved);
    }

    fn slot(&self, tick: u32) -> usize {
        tick as usize % self.0.len()
    }
}
