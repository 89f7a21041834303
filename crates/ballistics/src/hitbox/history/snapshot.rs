//! A saved history: its hitboxes and moves, and no trees.

use super::{History, Hitbox};
use crate::hitbox::MAX_HITBOXES;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use springald_math::internal::{Bounded, bounded};
use springald_physics::world::internal::Move;

const MAX_TICKS: usize = History::<2>::MAX_TICKS;

/// As many as a world has objects.
const MAX_MOVES: usize = 1 << 20;

struct Saved<const D: usize> {
    capacity: u32,
    teleport_distance: f32,
    first_tick: u64,
    frames: Vec<SavedFrame<D>>,
    /// Those that lead up to `first_tick`, for a rollback.
    earlier_frames: Vec<SavedFrame<D>>,
    /// For each of those and then each of `frames`; or none at all.
    moves: Vec<SavedMoves<D>>,
}

springald_math::versioned!(Saved<const D> as "History" {
    capacity,
    teleport_distance,
    first_tick,
    frames as Bounded<_, MAX_TICKS>,
    #[added(2)] earlier_frames as Bounded<_, MAX_TICKS> = Vec::new(),
    #[added(2)] moves as Bounded<_, { 2 * MAX_TICKS }> = Vec::new(),
});

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct SavedFrame<const D: usize>(
    #[serde(deserialize_with = "bounded::<_, _, MAX_HITBOXES>")] Vec<Hitbox<D>>,
);

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct SavedMoves<const D: usize>(
    #[serde(deserialize_with = "bounded::<_, _, MAX_MOVES>")] Vec<Move<D>>,
);

impl<const D: usize> Serialize for History<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let save = |tick| SavedFrame(self.kept_frame(tick).hitboxes().to_vec());
        let moves = |tick| self.kept_frame(tick).moves.list();
        let first_tick = self.ticks().start;
        Saved {
            capacity: self.capacity as u32,
            teleport_distance: self.teleport_distance,
            first_tick,
            frames: self.ticks().map(save).collect(),
            earlier_frames: (self.kept.start..first_tick).map(save).collect(),
            moves: if self.kept.clone().all(|tick| moves(tick).is_empty()) {
                Vec::new()
            } else {
                self.kept.clone().map(|tick| SavedMoves(moves(tick).to_vec())).collect()
            },
        }
        .serialize(serializer)
    }
}

impl<'de, const D: usize> Deserialize<'de> for History<D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let saved = Saved::<D>::deserialize(deserializer)?;
        let empty = Self::new(saved.capacity as usize);
        let mut history = empty
            .and_then(|history| history.with_teleport_distance(saved.teleport_distance))
            .map_err(De::Error::custom)?;
        let earlier = saved.earlier_frames.len();
        if saved.frames.len().max(earlier) > history.capacity {
            return Err(De::Error::custom("the history holds more ticks than its capacity"));
        }
        let earliest = (saved.first_tick.checked_sub(earlier as u64))
            .filter(|_| earlier == 0 || saved.frames.len() == history.capacity)
            .ok_or_else(|| De::Error::custom("the history cannot have had its earlier ticks"))?;
        if ![0, earlier + saved.frames.len()].contains(&saved.moves.len()) {
            return Err(De::Error::custom("the history must list moves for every tick or none"));
        }
        for (elapsed, frame) in saved.earlier_frames.iter().chain(&saved.frames).enumerate() {
            let list = saved.moves.get(elapsed).map_or(&[][..], |moves| &moves.0);
            history
                .push(earliest.saturating_add(elapsed as u64), &frame.0, &|moves, previous| {
                    moves.restore(list, previous)
                })
                .map_err(De::Error::custom)?;
        }
        Ok(history)
    }
}
