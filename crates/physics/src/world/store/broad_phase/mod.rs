//! Where each object may be: a tree of what stands still, and a tree of the room that is reserved for what moves.

mod rooms;

use crate::world::tree::{Links, Tree};
use rooms::Rooms;
use springald_math::{Aabb, SVector};

const STILL: usize = 0;
const MOVERS: usize = 1;

/// Each leaf is a slot of the world.
#[derive(Debug, Default)]
pub(super) struct BroadPhase<const D: usize> {
    /// The still objects, and then the movers.
    trees: [Tree<D>; 2],
    links: [Links<D>; 2],
    rooms: Rooms<D>,
}

impl<const D: usize> BroadPhase<D> {
    /// Of still objects, one for each slot. An empty box is nowhere.
    #[cfg(feature = "serde")]
    pub(super) fn new(boxes: impl Iterator<Item = Aabb<f32, D>>) -> Self {
        let (boxes, slots): (Vec<_>, Vec<u32>) =
            boxes.zip(0..).filter(|(bounds, _)| !bounds.is_empty()).unzip();
        let mut built = Self::default();
        built.trees[STILL] = Tree::over(&boxes, |item| slots[item as usize]);
        let codes = slots.last().map_or(0, |&last| last as usize + 1);
        built.links[STILL] = Links::of(&mut built.trees[STILL], codes);
        built
    }

    /// Walk them all.
    #[inline(always)]
    pub(super) fn trees(&self) -> &[Tree<D>] {
        &self.trees[..1 + usize::from(self.links[MOVERS].len() > 0)]
    }

    /// The box round the still objects.
    pub(super) fn still_bounds(&self) -> Aabb<f32, D> {
        self.trees[STILL].bounds()
    }

    /// The room that a mover has reserved; `None` for a still object.
    #[inline(always)]
    pub(super) fn reserved(&self, slot: u32) -> Option<&Aabb<f32, D>> {
        self.rooms.get(slot)
    }

    /// Files `slot` as standing still within `bounds`; nowhere, if they are empty.
    pub(super) fn place(&mut self, slot: u32, bounds: Aabb<f32, D>) {
        if bounds.is_empty() {
            self.rooms.forget(slot);
        } else {
            self.rooms.vacate(slot);
        }
        self.file(MOVERS, slot, Aabb::empty());
        self.file(STILL, slot, bounds);
    }

    /// Files `slot` as a mover that stays within `swept` for a tick, and shifts by `shift`. Gives the room that it
    /// now reserves, or an empty box if the room that it had will do.
    pub(super) fn reserve(
        &mut self,
        slot: u32,
        swept: &Aabb<f32, D>,
        shift: SVector<f32, D>,
    ) -> Aabb<f32, D> {
        let Some(room) = self.rooms.reserve(slot, swept, shift) else { return Aabb::empty() };
        self.file(STILL, slot, Aabb::empty());
        self.file(MOVERS, slot, room);
        room
    }

    fn file(&mut self, tree: usize, slot: u32, bounds: Aabb<f32, D>) {
        self.links[tree].edit(&mut self.trees[tree]).set(slot, bounds);
    }
}

impl<const D: usize> Clone for BroadPhase<D> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        for tree in [STILL, MOVERS] {
            self.links[tree]
                .edit(&mut self.trees[tree])
                .copy(&source.trees[tree], &source.links[tree]);
        }
        self.rooms.clone_from(&source.rooms);
    }
}
