//! What a swarm's rounds remember. Most remember nothing, so it is kept apart from their slots.

use super::lists::Lists;
use crate::hitbox::{Hitbox, Hits};
use crate::round::{Memory, Met, Part, Wall, part};
use springald_math::{Checksum, Digest};

#[derive(Debug)]
pub(super) struct Memories {
    pub(super) victims: Lists<(u64, Met)>,
    parts: Lists<Part>,
    walls: Lists<Wall>,
}

impl Memories {
    pub(super) fn new() -> Self {
        Self { victims: Lists::new(), parts: Lists::new(), walls: Lists::new() }
    }

    /// Replaces `memory` with a slot's.
    pub(super) fn recall(&self, slot: usize, memory: &mut Memory) {
        memory.clear();
        memory.victims.extend(self.victims.get(slot).map(|(entity, _)| entity));
        memory.met.extend(self.victims.get(slot).map(|(_, met)| met));
        memory.parts.extend(self.parts.get(slot));
        memory.walls.extend(self.walls.get(slot));
    }

    /// As [`Memory::has_met`] for a slot.
    #[inline(always)]
    pub(super) fn has_met<const D: usize>(&self, slot: usize, hitbox: &Hitbox<D>) -> bool {
        if hitbox.hits == Hits::OncePerTag {
            return self.parts.get(slot).any(|met| met == part(hitbox));
        }
        self.victims.get(slot).any(|(entity, met)| entity == hitbox.entity && met.covers(hitbox))
    }

    pub(super) fn holds(&self, slot: usize) -> bool {
        self.victims.get(slot).len() + self.walls.get(slot).len() > 0
    }

    pub(super) fn digest(&self, slot: usize, sum: &mut Checksum) {
        sum.add(&self.victims.get(slot).len()).add(&self.walls.get(slot).len());
        self.victims.get(slot).for_each(|victim| victim.digest(sum));
        self.parts.get(slot).for_each(|part| part.digest(sum));
        self.walls.get(slot).for_each(|wall| wall.digest(sum));
    }

    /// Replaces the memory of one of so many `slots`.
    pub(super) fn store(&mut self, slot: usize, slots: usize, memory: Memory) {
        self.victims.set(slot, slots, victims_of(&memory));
        self.parts.set(slot, slots, memory.parts.into_iter());
        self.walls.set(slot, slots, memory.walls.into_iter());
    }

    pub(super) fn forget(&mut self, slot: usize) {
        self.victims.remove(slot);
        self.parts.remove(slot);
        self.walls.remove(slot);
    }

    pub(super) fn clear(&mut self) {
        self.victims.clear();
        self.parts.clear();
        self.walls.clear();
    }

    pub(super) fn apply(&mut self, changes: &MemoryChanges, slots: usize) {
        let mut victims = changes.victims.iter().copied();
        let mut parts = changes.parts.iter().copied();
        let mut walls = changes.walls.iter().copied();
        for change in &changes.changes {
            let slot = change.slot as usize;
            self.victims.set(slot, slots, victims.by_ref().take(change.victims as usize));
            self.parts.set(slot, slots, parts.by_ref().take(change.parts as usize));
            self.walls.set(slot, slots, walls.by_ref().take(change.walls as usize));
        }
    }
}

impl Clone for Memories {
    springald_math::clone_fields!(victims, parts, walls);
}

/// The memories that a shard's rounds end a step with, where those have changed.
#[derive(Debug, Default)]
pub(super) struct MemoryChanges {
    changes: Vec<Change>,
    victims: Vec<(u64, Met)>,
    parts: Vec<Part>,
    walls: Vec<Wall>,
}

/// A slot, and how many of the victims, parts and walls are its own.
#[derive(Debug)]
struct Change {
    slot: u32,
    victims: u32,
    parts: u32,
    walls: u32,
}

impl MemoryChanges {
    pub(super) fn record(&mut self, slot: u32, memory: &Memory) {
        let victims = memory.victims.len() as u32;
        let parts = memory.parts.len() as u32;
        self.changes.push(Change { slot, victims, parts, walls: memory.walls.len() as u32 });
        self.victims.extend(victims_of(memory));
        self.parts.extend(&memory.parts);
        self.walls.extend(&memory.walls);
    }

    pub(super) fn clear(&mut self) {
        self.changes.clear();
        self.victims.clear();
        self.parts.clear();
        self.walls.clear();
    }
}

fn victims_of(memory: &Memory) -> impl ExactSizeIterator<Item = (u64, Met)> {
    memory.victims.iter().copied().zip(memory.met.iter().copied())
}

#[cfg(test)]
mod tests {
    use crate::hitbox::Hitbox;
    use crate::round::{Round, Scene};
    use crate::swarm::{Events, Swarm};
    use springald_physics::dynamics::Pipeline;
    use springald_physics::world::EmptyWorld;

    #[test]
    fn changing_or_removing_a_round_costs_by_its_own_victims_alone() {
        const ZONES: usize = 3;
        const PASSES: usize = 5;
        let zones = [0_u8, 1, 2].map(|zone| {
            Hitbox::sphere(zone.into(), [f32::from(zone) + 0.5, 0.0], 0.1).into_trigger()
        });
        let forces = Pipeline::new();
        let scene = Scene::new(&forces, &EmptyWorld).with_hitboxes(&zones);
        for rounds in [100, 40_000] {
            let mut swarm = Swarm::new();
            let mut events = Events::new();
            let round = Round::new([0.0; 2], [1.0, 0.0]);
            let ids: Vec<_> = (0..rounds).map(|_| swarm.spawn(round.clone()).unwrap()).collect();
            (0..ZONES).for_each(|_| swarm.step(&scene, 0.0, 1.0, &mut events).unwrap());
            for _ in 0..PASSES {
                for &id in &ids {
                    swarm.update(id, |round| assert_eq!(round.victims(), [0, 1, 2])).unwrap();
                }
            }
            for &id in ids.iter().step_by(2) {
                assert_eq!(swarm.remove(id).unwrap().victims(), [0, 1, 2]);
            }
            swarm.retain(|_| false);
            // Each victim that is written pays for passing over two more.
            let written = rounds * (1 + 2 + 3 + PASSES * ZONES);
            assert!((written..=3 * written).contains(&swarm.memories.victims.work));
        }
    }
}
