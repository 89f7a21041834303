//! What every walk relies on, asserted in debug builds.

use super::edit::Editor;
use super::{LEAF, MAX_DEPTH, Tree};

impl<const D: usize> Tree<D> {
    /// Checks every node, that no node has two parents, and that a walk's stack has room for the depth.
    pub(super) fn validate(&self) {
        if !cfg!(debug_assertions) || self.nodes.is_empty() {
            return;
        }
        let mut is_reached = vec![false; self.nodes.len()];
        let mut pending = vec![(0, 1)];
        while let Some((index, depth)) = pending.pop() {
            assert!(depth <= MAX_DEPTH, "node {index} is too deep");
            assert!(!core::mem::replace(&mut is_reached[index], true), "node {index} is shared");
            self.validate_node(index);
            let children = self.nodes[index].entries().filter(|entry| entry.child & LEAF == 0);
            pending.extend(children.map(|entry| (entry.child as usize, depth + 1)));
        }
    }

    /// Checks that a node's spare lanes come last, and that each other lane's box is just that round its child.
    fn validate_node(&self, index: usize) {
        if !cfg!(debug_assertions) {
            return;
        }
        let node = &self.nodes[index];
        assert!(node.children.is_sorted_by_key(|&child| child == 0), "node {index} has a hole");
        for entry in node.entries() {
            assert!(!entry.bounds.is_empty(), "node {index} has an empty child");
            if entry.child & LEAF == 0 {
                let beneath = self.nodes[entry.child as usize].bounds();
                assert_eq!(entry.bounds, beneath, "node {index} has a stale box");
            }
        }
    }
}

impl<const D: usize> Editor<'_, D> {
    /// Checks node `index` and each one above it, and that a walk's stack has room for the depth.
    pub(super) fn validate_path(&self, index: u32) {
        if cfg!(debug_assertions) {
            self.links.path(index).for_each(|index| self.validate_node(index));
            assert!(self.links.nodes[0].height as usize <= MAX_DEPTH, "the tree is too deep");
        }
    }

    /// Checks a node, and that its link agrees with those of its children.
    pub(super) fn validate_node(&self, index: u32) {
        if !cfg!(debug_assertions) {
            return;
        }
        self.tree.validate_node(index as usize);
        let node = &self.tree.nodes[index as usize];
        let link = self.links.get(index);
        let below = || node.entries().map(|entry| self.links.get(entry.child));
        assert!(index == 0 || node.len() >= 2, "node {index} does not fork");
        assert!(below().all(|child| child.parent == index), "node {index} has another's child");
        assert_eq!(
            link.leaves,
            below().map(|child| child.leaves).sum::<u32>(),
            "leaves of node {index}"
        );
        assert_eq!(link.height, self.links.height(node), "height of node {index}");
    }
}
