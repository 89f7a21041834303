//! Room for a tree's nodes. It moves to a larger buffer a few nodes at a time, since copying them all would stall a tick.

use super::edit::Editor;
use super::{Links, Tree};

/// A tree starts to move when it has this many leaves for each node that it has room for. It then uses about half of
/// that room, so a tree whose leaves only come and go does not allocate.
const LEAVES_PER_NODE: usize = 2;

/// Nodes that each insertion moves.
const STRIDE: usize = 2;

impl<const D: usize> Editor<'_, D> {
    /// Called before each insertion.
    pub(super) fn make_room(&mut self) {
        let leaves = self.links.len();
        let nodes = &mut self.tree.nodes;
        let moved = &mut self.links.moved;
        if moved.is_empty() {
            if leaves < LEAVES_PER_NODE * nodes.capacity() {
                return;
            }
            moved.reserve(leaves + 1);
        }
        moved.extend(nodes[moved.len()..].iter().take(STRIDE));
        if moved.len() == nodes.len() {
            *nodes = core::mem::take(moved);
            self.reserve_links();
        }
    }

    /// Called when node `index` has changed.
    pub(super) fn mirror(&mut self, index: u32) {
        if let Some(copy) = self.links.moved.get_mut(index as usize) {
            *copy = self.tree.nodes[index as usize];
        }
    }

    pub(super) fn reserve_links(&mut self) {
        let capacity = self.tree.nodes.capacity();
        reserve(&mut self.links.nodes, capacity);
        reserve(&mut self.links.free, capacity);
    }

    /// Becomes a copy of another tree, with as much room to spare.
    pub(crate) fn copy(&mut self, tree: &Tree<D>, links: &Links<D>) {
        reserve(&mut self.tree.nodes, tree.nodes.capacity().max(links.moved.capacity()));
        self.reserve_links();
        self.tree.clone_from(tree);
        self.links.nodes.clone_from(&links.nodes);
        self.links.holders.clone_from(&links.holders);
        self.links.free.clone_from(&links.free);
        self.links.edits = links.edits;
        self.links.moved.clear();
    }
}

fn reserve<T>(items: &mut Vec<T>, capacity: usize) {
    items.reserve_exact(capacity.saturating_sub(items.len()));
}
