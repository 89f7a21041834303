//! An 8-wide bounding volume hierarchy whose nodes are structure-of-arrays, so one SIMD test covers a node.

mod build;
mod edit;
mod plan;
mod slab;

pub(crate) use plan::Plan;
pub(crate) use slab::{Drift, Slab};

use arrayvec::ArrayVec;
use springald_math::Aabb;
use springald_math::internal::lanes::{Packed, SetBits};

/// Children in a node, and items in a leaf.
pub(crate) const WIDTH: usize = 8;

/// No path from the root is longer: the build balances what would be, and edits rebuild before it is.
const MAX_DEPTH: usize = 56;

/// Marks a child that is a leaf; the other bits are the owner's to use.
const LEAF: u32 = 1 << 31;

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
            for axis in 0..D {
                node.boxes[0][axis][lane] = entry.bounds.min[axis];
                node.boxes[1][axis][lane] = entry.bounds.max[axis];
            }
        }
        node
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
fn exposure<const D: usize>(bounds: &Aabb<f32, D>) -> f32 {
    let size = bounds.size();
    if D == 2 { size.sum() } else { (0..D).map(|axis| size[axis] * size[(axis + 1) % D]).sum() }
}

/// A query that wants what is nearest, by some measure: a fraction of a cast, or a distance.
pub(crate) trait Search<L: Packed<WIDTH, Scalar = f32>, const D: usize> {
    /// For each box, a lower bound on the measure of anything in it; and the boxes whose bound is within the limit.
    fn enter(&self, boxes: &Boxes<D>) -> (L, u32);

    /// Nothing beyond this measure matters any more.
    fn limit(&self) -> f32;
}

#[derive(Debug, Default)]
pub(crate) struct Tree<const D: usize> {
    /// The root is first. None if there are no leaves.
    nodes: Vec<Node<D>>,
}

impl<const D: usize> Clone for Tree<D> {
    springald_math::clone_fields!(nodes);
}

impl<const D: usize> Tree<D> {
    /// The box round every leaf.
    pub(crate) fn bounds(&self) -> Aabb<f32, D> {
        self.nodes.first().map_or_else(Aabb::empty, Node::bounds)
    }

    /// Calls `visit` with the code of each leaf that `search` still cares for, roughly nearest first.
    #[inline(always)]
    pub(crate) fn walk<L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &self,
        search: &mut Q,
        mut visit: impl FnMut(&mut Q, u32),
    ) {
        let mut waiting = ArrayVec::<(f32, u32), { (WIDTH - 1) * MAX_DEPTH + 1 }>::new();
        let mut next = 0;
        loop {
            // A leaf's code is never a valid index.
            if let Some(node) = self.nodes.get(next as usize) {
                let (bounds, entered) = search.enter(&node.boxes);
                if entered != 0 {
                    let mut lane = entered.trailing_zeros() as usize % WIDTH;
                    let others = entered & (entered - 1);
                    if others != 0 {
                        let (bounds, floor) = (bounds.to_array(), waiting.len());
                        for other in SetBits(others) {
                            let other = other % WIDTH;
                            let is_nearer = bounds[other] < bounds[lane];
                            let further = if is_nearer { lane } else { other };
                            lane = if is_nearer { other } else { lane };
                            let entry = (bounds[further], node.children[further]);
                            let mut place = waiting.len();
                            waiting.push(entry);
                            while place > floor && waiting[place - 1].0 < entry.0 {
                                waiting.swap(place - 1, place);
                                place -= 1;
                            }
                        }
                    }
                    next = node.children[lane];
                    continue;
                }
            } else if next & LEAF != 0 {
                visit(search, next & !LEAF);
            }
            next = loop {
                match waiting.pop() {
                    Some((bound, child)) if bound <= search.limit() => break child,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}
