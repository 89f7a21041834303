//! Packs a binary tree eight wide, choosing which forks to keep so that queries meet the least area of
//! nodes (Ylitie, Karras and Laine, *Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs*, 2017).

use super::{BinaryTree, Entry, LEAF, Node, Tree, WIDTH, exposure};
use arrayvec::ArrayVec;
use core::ops::Range;
use springald_math::Aabb;

/// A part of a binary tree, with the best ways to pack it.
pub(super) struct Branch<const D: usize> {
    pub(super) bounds: Aabb<f32, D>,
    pub(super) items: Range<usize>,
    /// `None` for a leaf.
    pub(super) fork: Option<[usize; 2]>,
    /// `cost[n]`: the least area of nodes beneath, when this branch may spread over `n + 1` lanes.
    pub(super) cost: [f32; WIDTH],
}

impl<const D: usize> Branch<D> {
    pub(super) fn leaf(bounds: Aabb<f32, D>, items: Range<usize>) -> Self {
        Self { bounds, items, fork: None, cost: [0.0; WIDTH] }
    }

    /// The fork into two of `branches`.
    pub(super) fn fork(branches: &[Self], sides: [usize; 2]) -> Self {
        let [left, right] = sides.map(|side| &branches[side]);
        let bounds = left.bounds.union(&right.bounds);
        let mut cost = [f32::INFINITY; WIDTH];
        for lanes in 1..WIDTH {
            for spare in lanes..WIDTH {
                let shared = left.cost[lanes - 1] + right.cost[spare - lanes];
                cost[spare] = if shared < cost[spare] { shared } else { cost[spare] };
            }
        }
        cost[0] = exposure(&bounds) + cost[WIDTH - 1];
        Self { bounds, items: left.items.start..right.items.end, fork: Some(sides), cost }
    }

    /// The branches that fill the lanes of the node that this one becomes.
    pub(super) fn lanes<'a>(&'a self, branches: &'a [Self]) -> ArrayVec<&'a Self, WIDTH> {
        let mut chosen = ArrayVec::new();
        self.spread(branches, WIDTH, &mut chosen);
        chosen
    }

    /// Collects the branches that stand for this one when it has `lanes` to spread over.
    fn spread<'a>(
        &'a self,
        branches: &'a [Self],
        lanes: usize,
        chosen: &mut ArrayVec<&'a Self, WIDTH>,
    ) {
        match self.fork {
            Some(sides)
                if lanes == WIDTH || (lanes > 1 && self.cost[lanes - 1] <= self.cost[0]) =>
            {
                let [left, right] = sides.map(|side| &branches[side]);
                let shared = |count: usize| left.cost[count - 1] + right.cost[lanes - count - 1];
                let count =
                    (1..lanes).find(|&count| shared(count) == self.cost[lanes - 1]).unwrap_or(1);
                left.spread(branches, count, chosen);
                right.spread(branches, lanes - count, chosen);
            }
            _ => chosen.push(self),
        }
    }
}

struct Builder<'a, const D: usize> {
    binary: &'a BinaryTree,
    boxes: &'a [Aabb<f32, D>],
    branches: Vec<Branch<D>>,
}

impl<const D: usize> Tree<D> {
    /// The tree with a leaf for each of `boxes`, whose code is `code` of its index.
    #[cfg(any(feature = "world-2d", feature = "parry3d-031", feature = "serde"))]
    pub(crate) fn over(boxes: &[Aabb<f32, D>], code: impl Fn(u32) -> u32) -> Self {
        let binary = BinaryTree::by_bounds(boxes, 1, crate::world::threads::Threads::One);
        Self::build(&binary, boxes, |item| code(item[0]))
    }

    /// The tree over `boxes`. `leaf` is given each group of them that `binary` does not split, and returns its code.
    pub(crate) fn build<'a>(
        binary: &'a BinaryTree,
        boxes: &'a [Aabb<f32, D>],
        mut leaf: impl FnMut(&'a [u32]) -> u32,
    ) -> Self {
        let mut nodes = Vec::new();
        if !boxes.is_empty() {
            let mut builder = Builder { binary, boxes, branches: Vec::new() };
            let root = builder.grow(0..boxes.len(), 0);
            nodes.push(Node::EMPTY);
            builder.pack(&builder.branches[root], 0, &mut nodes, &mut leaf);
            springald_math::internal::rehouse(&mut nodes, 0);
        }
        let mut tree = Self { nodes, start: 0 };
        tree.find_start();
        tree.validate();
        tree
    }
}

impl<'a, const D: usize> Builder<'a, D> {
    /// Adds the branch over `items`, whose fork is number `fork` of the binary tree.
    fn grow(&mut self, items: Range<usize>, fork: usize) -> usize {
        let count = if items.len() > 1 { self.binary.splits[fork] as usize } else { 0 };
        let branch = if count == 0 {
            let boxes =
                self.binary.order[items.clone()].iter().map(|&item| &self.boxes[item as usize]);
            Branch::leaf(boxes.fold(Aabb::empty(), Aabb::union), items)
        } else {
            let middle = items.start + count;
            let sides = [
                self.grow(items.start..middle, fork + 1),
                self.grow(middle..items.end, fork + count),
            ];
            Branch::fork(&self.branches, sides)
        };
        self.branches.push(branch);
        self.branches.len() - 1
    }

    /// Fills node `index` from `branch`. Siblings lie side by side in memory.
    fn pack(
        &self,
        branch: &Branch<D>,
        index: usize,
        nodes: &mut Vec<Node<D>>,
        leaf: &mut impl FnMut(&'a [u32]) -> u32,
    ) {
        let chosen = branch.lanes(&self.branches);
        let entries: ArrayVec<_, WIDTH> = (chosen.iter())
            .map(|branch| {
                let child = if branch.fork.is_some() {
                    nodes.push(Node::EMPTY);
                    nodes.len() as u32 - 1
                } else {
                    LEAF | leaf(&self.binary.order[branch.items.clone()])
                };
                Entry { bounds: branch.bounds, child }
            })
            .collect();
        nodes[index] = Node::of(&entries);
        for (branch, entry) in chosen.into_iter().zip(entries) {
            if entry.child & LEAF == 0 {
                self.pack(branch, entry.child as usize, nodes, leaf);
            }
        }
    }
}
