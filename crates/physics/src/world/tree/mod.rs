//! An 8-wide bounding volume hierarchy whose nodes are structure-of-arrays, so one SIMD test covers a node.

// Without a static world, only what `BoxTree` needs is used.
#![cfg_attr(not(any(feature = "world-2d", feature = "world-3d")), allow(dead_code))]

#[cfg(feature = "world-3d")]
mod batch;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod binary;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod binned;
mod box_tree;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod build;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod edit;
#[cfg(feature = "world-3d")]
mod grid;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod growth;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod links;
#[cfg_attr(not(feature = "world-3d"), allow(dead_code))]
mod paged;
#[cfg(feature = "world-3d")]
mod refit;
mod slab;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod treelet;
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
mod validate;

pub use box_tree::BoxTree;
pub(crate) use slab::MovingBox;
pub use slab::Slab;
#[cfg(feature = "world-3d")]
pub(crate) use {
    batch::{BatchLeaves, BatchTraversal, Leaves, MOST_WALKERS, Walker},
    paged::Paged,
    refit::SharedTree,
    slab::Window,
};
#[cfg(any(feature = "world-2d", feature = "world-3d"))]
pub(crate) use {binary::BinaryTree, links::Links, slab::Drift};

use arrayvec::ArrayVec;
use paged::Pages;
use springald_math::Aabb;
use springald_math::internal::lanes::{Packed, SetBits};
use springald_math::internal::prefetch;

/// Children in a node, and items in a leaf.
pub(crate) const WIDTH: usize = 8;

/// No path from the root is longer: the build balances what would be, and edits go elsewhere.
const MAX_DEPTH: usize = 56;

/// The nodes that an edit of a shared tree copies together.
const NODE_PAGE: usize = 32;

/// Marks a child that is a leaf; the other bits are the owner's to use.
const LEAF: u32 = 1 << 31;

/// Neither a node nor a leaf.
const NOTHING: u32 = LEAF - 1;

/// Eight boxes: the least corners, then the greatest, an array for each axis. A spare lane is an empty box.
pub(crate) type Boxes<const D: usize> = [[[f32; WIDTH]; D]; 2];

#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
struct Node<const D: usize> {
    boxes: Boxes<D>,
    /// A node's index, or a leaf's code with [`LEAF`] set. 0, the root's index, marks a spare lane.
    children: [u32; WIDTH],
}

/// A lane of a node.
#[derive(Clone, Copy, Debug)]
struct Entry<const D: usize> {
    bounds: Aabb<f32, D>,
    child: u32,
}

impl<const D: usize> Node<D> {
    const EMPTY: Self =
        Self { boxes: [[[f32::MAX; WIDTH]; D], [[f32::MIN; WIDTH]; D]], children: [0; WIDTH] };

    fn of(entries: &[Entry<D>]) -> Self {
        let mut node = Self::EMPTY;
        for (lane, entry) in entries.iter().enumerate() {
            node.children[lane] = entry.child;
            node.set_bounds(lane, &entry.bounds);
        }
        node
    }

    #[inline(always)]
    fn set_bounds(&mut self, lane: usize, bounds: &Aabb<f32, D>) {
        for axis in 0..D {
            self.boxes[0][axis][lane] = bounds.min[axis];
            self.boxes[1][axis][lane] = bounds.max[axis];
        }
    }

    fn entries(&self) -> impl Iterator<Item = Entry<D>> {
        (0..WIDTH).filter(|&lane| self.children[lane] != 0).map(|lane| {
            let [min, max] =
                self.boxes.each_ref().map(|corner| corner.each_ref().map(|axis| axis[lane]));
            Entry { bounds: Aabb::new(min, max), child: self.children[lane] }
        })
    }

    fn bounds(&self) -> Aabb<f32, D> {
        self.entries().fold(Aabb::empty(), |all, entry| all.union(&entry.bounds))
    }
}

/// Half the surface area, or half the perimeter in 2D: how likely a query is to meet the box.
pub(crate) fn exposure<const D: usize>(bounds: &Aabb<f32, D>) -> f32 {
    let size = bounds.size();
    if D == 2 { size.sum() } else { (0..D).map(|axis| size[axis] * size[(axis + 1) % D]).sum() }
}

/// Takes the lane with the least bound out of `lanes`, unless that is past `limit`.
#[inline(always)]
pub(crate) fn take_nearest(lanes: &mut u32, bounds: &[f32; WIDTH], limit: f32) -> Option<usize> {
    let mut rest = SetBits(*lanes);
    let mut nearest = rest.next()? % WIDTH;
    for lane in rest {
        nearest = if bounds[lane % WIDTH] < bounds[nearest] { lane % WIDTH } else { nearest };
    }
    *lanes &= !(1 << nearest);
    (bounds[nearest] <= limit).then_some(nearest)
}

/// A query that wants what is nearest, by some measure: a fraction of a cast, or a distance.
pub(crate) trait Search<L: Packed<WIDTH, Scalar = f32>, const D: usize> {
    /// What [`Search::enter`] needs that never changes. A walk keeps its own copy, in registers.
    type Sieve;

    fn sieve(&self) -> Self::Sieve;

    /// For each box, a lower bound on the measure of anything in it; and the boxes whose bound is within the limit.
    fn enter(&mut self, sieve: &Self::Sieve, boxes: &Boxes<D>) -> (L, u32);

    /// Nothing beyond this measure matters any more.
    fn limit(&self) -> f32;
}

#[derive(Debug, Default)]
pub(crate) struct Tree<const D: usize> {
    /// The root is first. None if there are no leaves.
    nodes: Vec<Node<D>>,
    /// Where a walk starts: the root, or its child if it has only one, as in a world that is one mesh.
    start: u32,
}

/// What a walk reads of a tree.
#[derive(Clone, Copy)]
pub(crate) struct TreeView<'a, const D: usize> {
    nodes: Pages<'a, Node<D>, NODE_PAGE>,
    start: u32,
}

impl<const D: usize> Clone for Tree<D> {
    springald_math::clone_fields!(nodes, start);
}

impl<const D: usize> Tree<D> {
    fn find_start(&mut self) {
        self.start = match self.nodes.first().map(|root| root.children) {
            Some([only, 0, ..]) => only,
            _ => 0,
        };
    }

    /// The box round every leaf.
    pub(crate) fn bounds(&self) -> Aabb<f32, D> {
        self.nodes.first().map_or_else(Aabb::empty, Node::bounds)
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> TreeView<'_, D> {
        TreeView { nodes: self.nodes.as_slice().into(), start: self.start }
    }

    /// Short for [`TreeView::walk`].
    #[inline(always)]
    pub(crate) fn walk<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &self,
        search: &mut Q,
        expect: impl Fn(u32),
        visit: impl FnMut(&mut Q, u32),
    ) {
        self.view().walk(search, expect, visit);
    }
}

impl<const D: usize> TreeView<'_, D> {
    /// Calls `visit` with the code of each leaf that `search` still cares for, roughly nearest first.
    /// `expect` is told of leaves that may be visited soon.
    #[inline(always)]
    pub(crate) fn walk<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &self,
        search: &mut Q,
        expect: impl Fn(u32),
        mut visit: impl FnMut(&mut Q, u32),
    ) {
        // A bound is never negative, so its bits sort as it does. It goes above the child, in one word.
        let entry = |bound: f32, child: u32| {
            (u64::from(bound.to_bits() & !(1 << 31)) << 32) | u64::from(child)
        };
        let mut waiting = ArrayVec::<u64, { (WIDTH - 1) * MAX_DEPTH + 1 }>::new();
        let nodes = self.nodes;
        let sieve = search.sieve();
        let mut next = self.start;
        loop {
            // A leaf's code is never a valid index.
            while let Some(node) = nodes.get(next as usize) {
                prefetch(&node.children[0]);
                let (bounds, entered) = search.enter(&sieve, &node.boxes);
                let bounds = bounds.to_array();
                let mut lanes = SetBits(entered);
                macro_rules! take {
                    ($lane:expr) => {{
                        let lane = $lane % WIDTH;
                        let child = node.children[lane];
                        match nodes.get(child as usize) {
                            Some(node) => prefetch(node),
                            None => expect(child & !LEAF),
                        }
                        entry(bounds[lane], child)
                    }};
                }
                let Some(first) = lanes.next() else {
                    next = NOTHING;
                    break;
                };
                next = node.children[first % WIDTH];
                let Some(second) = lanes.next() else { continue };
                let a = take!(first);
                let b = take!(second);
                let mut near = a.min(b);
                let far = a.max(b);
                if lanes.0 == 0 {
                    waiting.push(far);
                } else {
                    // Sorting without a branch: each newcomer is passed down the ones that wait.
                    let floor = waiting.len();
                    waiting.push(far);
                    for lane in lanes {
                        let mut carried = take!(lane);
                        for other in &mut waiting[floor..] {
                            (*other, carried) = (carried.max(*other), carried.min(*other));
                        }
                        waiting.push(carried.max(near));
                        near = carried.min(near);
                    }
                }
                next = near as u32;
            }
            if next & LEAF != 0 {
                visit(search, next & !LEAF);
            }
            next = loop {
                match waiting.pop() {
                    Some(entry) if f32::from_bits((entry >> 32) as u32) <= search.limit() => {
                        break entry as u32;
                    }
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}
