//! The shape of a binary tree, before it is packed eight wide.

/// A binary tree over numbered items.
#[derive(Debug, Default)]
pub(crate) struct BinaryTree {
    /// The items, from the leftmost to the rightmost.
    pub(super) order: Vec<u32>,
    /// For each fork in pre-order, how many items go left; 0 for those within a leaf.
    pub(super) splits: Vec<u32>,
}
