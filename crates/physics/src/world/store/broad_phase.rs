//! Where each object may be: a tree of what stands still, and a tree of the room that is reserved for what moves.

use crate::world::tree::{BinaryTree, Tree};
use springald_math::{Aabb, SVector};

/// A tree is rebuilt after this many edits, or half as many as there are objects if that is more.
const LEAST_EDITS_TO_REBUILD: usize = 8;

/// A mover reserves room for this many more ticks of its shift.
const TICKS_AHEAD: f32 = 16.0;

/// Each leaf is a slot of the world.
#[derive(Debug, Default)]
pub(super) struct BroadPhase<const D: usize> {
    /// The still objects, and then the movers.
    trees: [Tree<D>; 2],
    /// By slot: its box, and whether that is among the movers.
    leaves: Vec<(Aabb<f32, D>, bool)>,
    edits_since_build: usize,
}

impl<const D: usize> BroadPhase<D> {
    /// Of still objects, one for each slot. An empty box is nowhere.
    pub(super) fn new(boxes: impl Iterator<Item = Aabb<f32, D>>) -> Self {
        let leaves = boxes.map(|bounds| (bounds, false)).collect();
        let mut built = Self { leaves, ..Self::default() };
        built.rebuild();
        built
    }

    /// Walk them all.
    #[inline(always)]
    pub(super) fn trees(&self) -> &[Tree<D>] {
        &self.trees
    }

    /// The box round the still objects.
    pub(super) fn still_bounds(&self) -> Aabb<f32, D> {
        self.trees[0].bounds()
    }

    /// The room that a mover has reserved; `None` for a still object.
    #[inline(always)]
    pub(super) fn reserved(&self, slot: u32) -> Option<&Aabb<f32, D>> {
        let (bounds, is_mover) = self.leaves.get(slot as usize)?;
        is_mover.then_some(bounds)
    }

    /// Files `slot` as standing still within `bounds`; nowhere, if they are empty.
    pub(super) fn place(&mut self, slot: u32, bounds: Aabb<f32, D>) {
        self.file(slot, bounds, false);
    }

    /// Files `slot` as a mover that stays within `swept` for a tick, and shifts by `shift`. Gives the room that it
    /// now reserves, or an empty box if the room that it had will do.
    pub(super) fn reserve(
        &mut self,
        slot: u32,
        swept: &Aabb<f32, D>,
        shift: SVector<f32, D>,
    ) -> Aabb<f32, D> {
        if swept.is_empty() || self.reserved(slot).is_some_and(|room| room.union(swept) == *room) {
            return Aabb::empty();
        }
        let ahead = shift * TICKS_AHEAD;
        let room = swept.union(&Aabb::new(swept.min + ahead, swept.max + ahead));
        self.file(slot, room, true);
        room
    }

    fn file(&mut self, slot: u32, bounds: Aabb<f32, D>, is_mover: bool) {
        if self.leaves.len() <= slot as usize {
            self.leaves.resize(slot as usize + 1, (Aabb::empty(), false));
        }
        let (old, was_mover) =
            core::mem::replace(&mut self.leaves[slot as usize], (bounds, is_mover));
        self.edits_since_build += 1;
        if self.edits_since_build >= LEAST_EDITS_TO_REBUILD.max(self.leaves.len() / 2) {
            return self.rebuild();
        }
        if !old.is_empty() {
            self.trees[usize::from(was_mover)].remove(slot, &old);
        }
        if !bounds.is_empty() {
            self.trees[usize::from(is_mover)].insert(slot, bounds);
        }
    }

    fn rebuild(&mut self) {
        self.trees = [false, true].map(|are_movers| {
            let (slots, boxes): (Vec<u32>, Vec<_>) = (self.leaves.iter().zip(0..))
                .filter(|((bounds, is_mover), _)| *is_mover == are_movers && !bounds.is_empty())
                .map(|((bounds, _), slot)| (slot, *bounds))
                .unzip();
            Tree::build(&BinaryTree::by_bounds(&boxes), &boxes, 1, |item| slots[item[0] as usize])
        });
        self.edits_since_build = 0;
    }
}

impl<const D: usize> Clone for BroadPhase<D> {
    springald_math::clone_fields!(trees, leaves, edits_since_build);
}
