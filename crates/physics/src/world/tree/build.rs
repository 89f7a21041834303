//! Packs a binary tree eight wide, choosing which forks to keep so that queries meet the least area of
//! nodes (Ylitie, Karras and Laine, *Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs*, 2017).

use super::{BinaryTree, Entry, LEAF, Node, Tree, WIDTH, exposure};
use arrayvec::ArrayVec;
use core::ops::Range;
use springald_math::Aabb;

/// Below this depth forks split evenly, whatever the binary tree says. With at most 2²⁴ items, that keeps to `MAX_DEPTH`.
const GIVEN_DEPTH: usize = 30;

struct Branch<const D: usize> {
    bounds: Aabb<f32, D>,
    items: Range<usize>,
    /// `None` for a leaf.
    fork: Option<[usize; 2]>,
    /// `cost[n]`: the least area of nodes beneath, when this branch may spread over `n + 1` lanes.
    cost: [f32; WIDTH],
    /// `left_lanes[n]`: how many of those `n + 1` lanes then go to the left.
    left_lanes: [u8; WIDTH],
}

struct Builder<'a, const D: usize> {
    binary: &'a BinaryTree,
    boxes: &'a [Aabb<f32, D>],
    leaf_size: usize,
    branches: Vec<Branch<D>>,
}

impl<const D: usize> Tree<D> {
    /// The tree over `boxes`. `leaf` is given each group of up to `leaf_size` of them, and returns its code.
    pub(crate) fn build(
        binary: &BinaryTree,
        boxes: &[Aabb<f32, D>],
        leaf_size: usize,
        mut leaf: impl FnMut(&[u32]) -> u32,
    ) -> Self {
        let mut nodes = Vec::new();
        if !boxes.is_empty() {
            let mut builder = Builder { binary, boxes, leaf_size, branches: Vec::new() };
            let root = builder.grow(0..boxes.len(), 0, 0);
            nodes.push(Node::EMPTY);
            builder.pack(root, 0, &mut nodes, &mut leaf);
            springald_math::internal::rehouse(&mut nodes, 0);
        }
        let mut tree = Self { nodes, start: 0 };
        tree.find_start();
        tree.validate();
        tree
    }
}

impl<const D: usize> Builder<'_, D> {
    /// Adds the branch over `items`, whose fork is number `fork` of the binary tree.
    fn grow(&mut self, items: Range<usize>, fork: usize, depth: usize) -> usize {
        let mut branch = Branch {
            bounds: Aabb::empty(),
            items: items.clone(),
            fork: None,
            cost: [0.0; WIDTH],
            left_lanes: [1; WIDTH],
        };
        if items.len() <= self.leaf_size {
            for &item in &self.binary.order[items] {
                branch.bounds = branch.bounds.union(&self.boxes[item as usize]);
            }
        } else {
            let count = if depth < GIVEN_DEPTH {
                self.binary.splits[fork] as usize
            } else {
                items.len() / 2
            };
            let middle = items.start + count;
            let sides = [
                self.grow(items.start..middle, fork + 1, depth + 1),
                self.grow(middle..items.end, fork + count, depth + 1),
            ];
            let [left, right] = sides.map(|side| &self.branches[side]);
            branch.fork = Some(sides);
            branch.bounds = left.bounds.union(&right.bounds);
            for spare in 1..WIDTH {
                let shared = |lanes: usize| left.cost[lanes - 1] + right.cost[spare - lanes];
                let lanes = (1..=spare)
                    .fold(1, |best, lanes| if shared(lanes) < shared(best) { lanes } else { best });
                (branch.cost[spare], branch.left_lanes[spare]) = (shared(lanes), lanes as u8);
            }
            branch.cost[0] = exposure(&branch.bounds) + branch.cost[WIDTH - 1];
        }
        self.branches.push(branch);
        self.branches.len() - 1
    }

    /// Collects the branches that stand for `branch` when it has `lanes` to spread over.
    fn spread(&self, branch: usize, lanes: usize, chosen: &mut ArrayVec<usize, WIDTH>) {
        let Branch { fork, cost, left_lanes, .. } = &self.branches[branch];
        match *fork {
            Some([left, right]) if lanes == WIDTH || (lanes > 1 && cost[lanes - 1] <= cost[0]) => {
                let left_lanes = usize::from(left_lanes[lanes - 1]);
                self.spread(left, left_lanes, chosen);
                self.spread(right, lanes - left_lanes, chosen);
            }
            _ => chosen.push(branch),
        }
    }

    /// Fills node `index` from `branch`. Siblings lie side by side in memory.
    fn pack(
        &self,
        branch: usize,
        index: usize,
        nodes: &mut Vec<Node<D>>,
        leaf: &mut impl FnMut(&[u32]) -> u32,
    ) {
        let mut chosen = ArrayVec::new();
        self.spread(branch, WIDTH, &mut chosen);
        let entries: ArrayVec<_, WIDTH> = (chosen.iter().map(|&branch| &self.branches[branch]))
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
