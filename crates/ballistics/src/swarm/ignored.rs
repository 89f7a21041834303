//! The hitboxes that a round passes through unnoticed: its shooter's, those on other layers, and those that it has met.
//!
//! Every round may be inside a large one, such as a trigger round the map, and looking that up would cost more than
//! the step. So each block notes the answers for the first few.

use super::pool::Swarm;
use super::shard::Shared;
use super::storage::Slot;
use crate::hitbox::{Hitbox, Hits};
use springald_physics::world::Layers;

/// The large hitboxes whose answers are noted.
const NOTED: usize = 8;

/// All of a hitbox that [`Shared::ignores`] may depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Identity {
    entity: u64,
    tag: u32,
    layers: Layers,
    is_trigger: bool,
    hits: Hits,
}

/// Which hitboxes a swarm's notes are about.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LargeHitboxes([Option<Identity>; NOTED]);

/// For each of the first large hitboxes, the lanes of a block that are known to ignore it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ignored([u8; NOTED]);

impl Ignored {
    /// Those `lanes` that do not ignore a large hitbox. `ask` is given the lanes that are not known to, and returns those that do.
    #[inline(always)]
    pub(super) fn sift(&mut self, large: usize, lanes: u32, ask: impl FnOnce(u32) -> u32) -> u32 {
        let mut unnoted = 0;
        let known = self.0.get_mut(large).unwrap_or(&mut unnoted);
        let unknown = lanes & !u32::from(*known);
        if unknown != 0 {
            *known |= ask(unknown) as u8;
        }
        lanes & !u32::from(*known)
    }

    /// For when a lane's round, or its memory, has changed.
    #[inline(always)]
    pub(super) fn forget(&mut self, lane: usize) {
        self.0.iter_mut().for_each(|lanes| *lanes &= !(1 << lane));
    }
}

impl<const D: usize> Shared<'_, D> {
    /// Whether the round in `slot`, which is the swarm's `place`th, passes through `hitbox` unnoticed.
    #[inline(always)]
    pub(super) fn ignores<U>(&self, slot: &Slot<U>, place: usize, hitbox: &Hitbox<D>) -> bool {
        !hitbox.layers.intersects(slot.layers)
            || Some(hitbox.entity) == slot.shooter()
            || slot.has_memory && self.memories.has_met(place, hitbox)
    }
}

impl<const D: usize, U> Swarm<D, U> {
    /// Takes in which of this tick's `hitboxes` are `large`, and drops the notes about those that they replace.
    pub(super) fn note_large(&mut self, hitboxes: &[Hitbox<D>], large: &[u32]) {
        for (number, (noted, &index)) in self.large.0.iter_mut().zip(large).enumerate() {
            let Hitbox { entity, tag, layers, is_trigger, hits, .. } = hitboxes[index as usize];
            let identity = Identity { entity, tag, layers, is_trigger, hits };
            if noted.replace(identity) != Some(identity) {
                self.flags.iter_mut().for_each(|flags| flags.ignored.0[number] = 0);
            }
        }
    }
}
