//! The shape of a binary tree, before it is packed eight wide.

/// A binary tree over numbered items.
#[derive(Debug, Default)]
pub(crate) struct BinaryTree {
    /// The items, from the leftmost to the rightmost.
    pub(super) order: Vec<u32>,
    /// For each fork in pre-order, how many items go left; 0 for those within a leaf.
    pub(super) splits: Vec<u32>,
}

#[cfg(feature = "world-3d")]
impl BinaryTree {
    /// Halves a grid of items, numbered row by row, across its longer side again and again.
    pub(crate) fn by_grid(columns: u32, rows: u32) -> Self {
        let mut tree = Self::default();
        let mut pending = vec![([0, 0], [columns, rows])];
        while let Some((corner, size)) = pending.pop() {
            if size == [1, 1] {
                tree.order.push(corner[1] * columns + corner[0]);
                continue;
            }
            // Cutting at a power of two leaves full nodes at the bottom.
            let axis = usize::from(size[1] > size[0]);
            let mut first = size;
            let mut second = size;
            let mut second_corner = corner;
            first[axis] = size[axis].next_power_of_two() / 2;
            second[axis] -= first[axis];
            second_corner[axis] += first[axis];
            tree.splits.push(first[0] * first[1]);
            pending.extend([(second_corner, second), (corner, first)]);
        }
        tree
    }
}
