//! The shape of a binary tree, before it is packed eight wide.

use springald_math::Aabb;

/// A binary tree over numbered items.
#[derive(Debug, Default)]
pub(crate) struct BinaryTree {
    /// The items, from the leftmost to the rightmost.
    pub(super) order: Vec<u32>,
    /// For each fork in pre-order, how many items go left.
    pub(super) splits: Vec<u32>,
}

/// A step in reading parry's tree from left to right.
enum Task<Index> {
    Leaf(u32),
    Fork(Option<Index>),
    CountLeft { fork: usize, first: usize },
}

/// Reads the tree that parry builds over `boxes`.
macro_rules! from_parry {
    ($parry:ident, $boxes:expr) => {{
        use $parry::partitioning::{Bvh, BvhBuildStrategy, BvhNodeIndex, TraversalAction};
        let corner = $parry::math::Vector::from_slice;
        let leaves = $boxes.map(|bounds| {
            $parry::bounding_volume::Aabb::new(corner(bounds.min.as_slice()), corner(bounds.max.as_slice()))
        });
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate());
        let mut tree = BinaryTree::default();
        let mut pending = vec![Task::Fork(None::<BvhNodeIndex>)];
        while let Some(task) = pending.pop() {
            match task {
                Task::Leaf(item) => tree.order.push(item),
                Task::CountLeft { fork, first } => tree.splits[fork] = (tree.order.len() - first) as u32,
                Task::Fork(fork) => {
                    // The callback sees the fork itself, unless it is the root, and then its two children.
                    let waiting = pending.len();
                    bvh.traverse_indexed(fork, |node, index| {
                        if Some(index) == fork {
                            return TraversalAction::Continue;
                        }
                        pending.insert(waiting, node.leaf_data().map_or(Task::Fork(Some(index)), Task::Leaf));
                        TraversalAction::Prune
                    });
                    pending.insert(waiting + 1, Task::CountLeft { fork: tree.splits.len(), first: tree.order.len() });
                    tree.splits.push(0);
                }
            }
        }
        tree
    }};
}

impl BinaryTree {
    /// Groups boxes that lie close together.
    pub(crate) fn by_bounds<const D: usize>(boxes: &[Aabb<f32, D>]) -> Self {
        if boxes.len() <= 2 {
            return Self { order: (0..boxes.len() as u32).collect(), splits: vec![1] };
        }
        // parry minimises volume, which is zero for any split of a flat floor. The volume of slightly
        // padded boxes follows their area too.
        let typical = boxes.iter().map(|bounds| f64::from(bounds.size().amax())).sum::<f64>()
            / boxes.len() as f64;
        let padded = boxes.iter().map(|bounds| bounds.grow([0.02 * typical as f32; D]));
        match D {
            #[cfg(feature = "world-2d")]
            2 => from_parry!(parry2d, padded),
            #[cfg(feature = "world-3d")]
            3 => from_parry!(parry3d, padded),
            _ => unreachable!("worlds can be made only in the dimensions that are switched on"),
        }
    }

    /// Halves a grid of items, numbered row by row, across its longer side again and again.
    #[cfg(feature = "world-3d")]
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
