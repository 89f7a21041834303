//! A tree over a list of boxes that changes every tick.
//!
//! It is built by halving: each group is cut across the middle of whichever coordinate of its boxes' corners varies
//! most. Taking both corners, not the centre, sets a huge box apart at the first cut, as it does a far one.

use super::{Boxes, LEAF, MAX_DEPTH, MovingBox, Node, Search, Slab, Tree, WIDTH, exposure};
use crate::world::Cast;
use arrayvec::ArrayVec;
use core::ops::Range;
use springald_math::Aabb;
use springald_math::internal::lanes::{
    Baseline, Kernel, Lanes, Mask, Packed, SetBits, Simd, Vector, dispatch,
};

/// Below this depth groups are cut into equal halves, which keeps to [`MAX_DEPTH`].
const UNEVEN_DEPTH: usize = 24;

/// What doubling an `f32` adds to its bits.
const DOUBLING: u64 = 1 << 23;

/// A tree over boxes, which are known by their places in a list. It allocates only as the list grows.
#[derive(Debug, Default)]
pub struct BoxTree<const D: usize> {
    /// A leaf is one box, and its code is that box's place.
    tree: Tree<D>,
    len: usize,
    /// The least [cost](Fit::cost) since it was built.
    best_cost: u64,
    /// Working memory for a build.
    items: Vec<Item>,
}

/// A box's least corner, then its greatest, then zeros.
#[derive(Clone, Copy, Debug)]
struct Item {
    corners: [f32; WIDTH],
    place: u32,
}

/// What refitting a node found.
struct Fit<const D: usize> {
    bounds: Aabb<f32, D>,
    leaves: u64,
    /// The logarithm of each node's exposure, summed over the path to each leaf. A plain sum of exposures would
    /// see nothing but the largest box.
    cost: u64,
}

impl<const D: usize> BoxTree<D> {
    /// Makes it the tree over `boxes`, none of which is empty. The old shape is kept while it serves.
    pub fn update(&mut self, boxes: &[Aabb<f32, D>]) {
        if boxes.len() == self.len && self.len > 0 {
            let cost = self.refit(0, boxes).cost;
            self.best_cost = self.best_cost.min(cost);
            if cost - self.best_cost <= DOUBLING * self.len as u64 {
                return;
            }
        }
        self.tree.nodes.clear();
        self.reserve(boxes.len());
        self.len = boxes.len();
        if self.len > 0 {
            self.items
                .extend(boxes.iter().zip(0..).map(|(bounds, place)| Item::new(bounds, place)));
            self.build(0..self.len, 0);
            self.items.clear();
            self.best_cost = self.refit(0, boxes).cost;
        }
    }

    /// Makes room for so many `boxes` in all. Only a contrived list of them needs more.
    pub fn reserve(&mut self, boxes: usize) {
        self.tree.nodes.reserve(boxes.div_ceil(2).saturating_sub(self.tree.nodes.len()));
        self.items.reserve(boxes);
    }

    /// Adds the node over a `group` of the items, and all beneath it, with no boxes yet.
    fn build(&mut self, group: Range<usize>, depth: usize) -> u32 {
        debug_assert!(depth < MAX_DEPTH, "a walk's stack has room for the depth");
        let index = self.tree.nodes.len();
        self.tree.nodes.push(Node::EMPTY);
        let mut parts = ArrayVec::<Range<usize>, WIDTH>::new();
        if group.len() <= WIDTH {
            parts.extend(group.map(|item| item..item + 1));
        } else {
            parts.push(group);
        }
        while !parts.is_full()
            && let Some(part) = parts.iter_mut().max_by_key(|part| part.len())
            && part.len() > WIDTH
        {
            let middle = part.start + split(&mut self.items[part.clone()], depth < UNEVEN_DEPTH);
            let end = core::mem::replace(&mut part.end, middle);
            parts.push(middle..end);
        }
        for (lane, part) in parts.into_iter().enumerate() {
            self.tree.nodes[index].children[lane] = match part.len() {
                1 => LEAF | self.items[part.start].place,
                _ => self.build(part, depth + 1),
            };
        }
        index as u32
    }

    /// Gives node `index`, and all beneath it, their boxes.
    fn refit(&mut self, index: usize, boxes: &[Aabb<f32, D>]) -> Fit<D> {
        let mut fit = Fit { bounds: Aabb::empty(), leaves: 0, cost: 0 };
        for (lane, child) in self.tree.nodes[index].children.into_iter().enumerate() {
            let beneath = match child {
                0 => break,
                LEAF.. => Fit { bounds: boxes[(child & !LEAF) as usize], leaves: 1, cost: 0 },
                _ => self.refit(child as usize, boxes),
            };
            self.tree.nodes[index].set_bounds(lane, &beneath.bounds);
            fit.bounds = fit.bounds.union(&beneath.bounds);
            fit.leaves += beneath.leaves;
            fit.cost += beneath.cost;
        }
        fit.cost += fit.leaves * u64::from(exposure(&fit.bounds).to_bits());
        fit
    }

    /// Offers `accept` each box that touches `bounds`, in no order, until it accepts one. Returns whether it did.
    pub fn any_touching(
        &self,
        bounds: &Aabb<f32, D>,
        accept: &mut dyn FnMut(usize) -> bool,
    ) -> bool {
        self.len > 0 && dispatch(Touching { nodes: &self.tree.nodes, start: 0, bounds, accept })
    }

    /// Of eight boxes, from their least corners to their greatest, those `lanes` that touch a box here and are accepted.
    /// `accept` is given a box and lanes that touch it, and returns those that it accepts.
    #[inline(always)]
    pub fn sift<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        [min, max]: [Vector<L, D>; 2],
        lanes: u32,
        mut accept: impl FnMut(usize, u32) -> u32,
    ) -> u32 {
        let nodes = &self.tree.nodes;
        let Some(root) = nodes.first() else { return 0 };
        let mut accepted = 0;
        for branch in (0..WIDTH).take_while(|&branch| root.children[branch] != 0) {
            let bounds = lane_of(&root.boxes, branch);
            let touching = touching([min, max], &bounds) & lanes & !accepted;
            let start = root.children[branch];
            if touching == 0 {
                continue;
            } else if start & LEAF != 0 {
                accepted |= accept((start & !LEAF) as usize, touching);
                continue;
            }
            // The eight may be far apart, so below the root each goes its own way.
            let boxes = [min.to_arrays(), max.to_arrays()];
            for lane in SetBits(touching) {
                let bounds = &lane_of(&boxes, lane);
                let accept = &mut |place| accept(place, 1 << lane) != 0;
                accepted |=
                    u32::from(Touching { nodes, start, bounds, accept }.search::<L>()) << lane;
            }
        }
        accepted
    }

    /// Calls `visit` with each box that a valid `cast` may touch by the fraction `limit`, roughly nearest first.
    /// `visit` returns the limit from then on. This returns how many nodes it tested, which is how tests hold its cost.
    pub fn visit_along(
        &self,
        cast: &Cast<D>,
        limit: f32,
        visit: &mut dyn FnMut(usize) -> f32,
    ) -> usize {
        dispatch(Along { tree: &self.tree, cast, limit, visit, nodes: 0 })
    }
}

impl<const D: usize> Clone for BoxTree<D> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.reserve(source.len);
        self.tree.clone_from(&source.tree);
        self.len = source.len;
        self.best_cost = source.best_cost;
    }
}

impl Item {
    fn new<const D: usize>(bounds: &Aabb<f32, D>, place: u32) -> Self {
        let mut corners = [0.0; WIDTH];
        corners[..D].copy_from_slice(bounds.min.as_slice());
        corners[D..2 * D].copy_from_slice(bounds.max.as_slice());
        Self { corners, place }
    }
}

/// Parts `items` in two, and gives the length of the first part. Neither is empty.
fn split(items: &mut [Item], may_be_uneven: bool) -> usize {
    type Corners = <Baseline as Simd>::F32x8;
    let mut least = Corners::splat(f32::MAX);
    let mut most = Corners::splat(f32::MIN);
    for item in &*items {
        least = least.min(Corners::load(&item.corners));
        most = most.max(Corners::load(&item.corners));
    }
    let spreads = (most - least).to_array();
    let widest =
        (1..WIDTH).fold(0, |best, other| if spreads[other] > spreads[best] { other } else { best });
    let middle = least.to_array()[widest] + 0.5 * spreads[widest];

    // Always swapping leaves no branch to foresee.
    let mut below = 0;
    for place in 0..items.len() {
        let is_below = items[place].corners[widest] < middle;
        items.swap(below, place);
        below += usize::from(is_below);
    }
    if may_be_uneven && (1..items.len()).contains(&below) { below } else { items.len() / 2 }
}

#[inline(always)]
fn lane_of<const D: usize>(boxes: &Boxes<D>, lane: usize) -> Aabb<f32, D> {
    let mut bounds = Aabb::empty();
    for axis in 0..D {
        bounds.min[axis] = boxes[0][axis][lane % WIDTH];
        bounds.max[axis] = boxes[1][axis][lane % WIDTH];
    }
    bounds
}

/// Those of eight boxes that touch `bounds`.
#[inline(always)]
fn touching<L: Lanes<Scalar = f32>, const D: usize>(
    [min, max]: [Vector<L, D>; 2],
    bounds: &Aabb<f32, D>,
) -> u32 {
    (min.all_le(Vector::splat(&bounds.max)) & Vector::splat(&bounds.min).all_le(max)).bits()
}

/// A search under node `start` for a box that touches `bounds` and is accepted.
struct Touching<'a, A: ?Sized, const D: usize> {
    nodes: &'a [Node<D>],
    start: u32,
    bounds: &'a Aabb<f32, D>,
    accept: &'a mut A,
}

impl<A: FnMut(usize) -> bool + ?Sized, const D: usize> Touching<'_, A, D> {
    #[inline(always)]
    fn search<L: Packed<WIDTH, Scalar = f32>>(self) -> bool {
        let mut waiting = ArrayVec::<u32, { (WIDTH - 1) * MAX_DEPTH + 1 }>::new();
        let mut next = self.start;
        loop {
            if let Some(node) = self.nodes.get(next as usize) {
                let boxes = [Vector::<L, D>::load(&node.boxes[0]), Vector::load(&node.boxes[1])];
                let mut lanes = SetBits(touching(boxes, self.bounds));
                // An endless box touches even a spare lane, which would lead back to the root.
                let mut children = (&mut lanes).map(|lane| node.children[lane % WIDTH]);
                if let Some(first @ 1..) = children.next() {
                    next = first;
                    children.filter(|&child| child != 0).for_each(|child| waiting.push(child));
                    continue;
                }
            } else if (self.accept)((next & !LEAF) as usize) {
                return true;
            }
            let Some(other) = waiting.pop() else { return false };
            next = other;
        }
    }
}

impl<A: FnMut(usize) -> bool + ?Sized, const D: usize> Kernel for Touching<'_, A, D> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        self.search::<S::F32x8>()
    }
}

/// A walk along a cast.
struct Along<'a, const D: usize> {
    tree: &'a Tree<D>,
    cast: &'a Cast<D>,
    limit: f32,
    visit: &'a mut dyn FnMut(usize) -> f32,
    nodes: usize,
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D> for Along<'_, D> {
    type Sieve = Slab<D>;

    #[inline(always)]
    fn sieve(&self) -> Slab<D> {
        Slab::of_cast::<L>(self.cast)
    }

    #[inline(always)]
    fn enter(&mut self, slab: &Slab<D>, boxes: &Boxes<D>) -> (L, u32) {
        self.nodes += 1;
        let window = slab.window::<L>(boxes, self.limit);
        (window.first, window.open())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

impl<const D: usize> Kernel for Along<'_, D> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(mut self) -> usize {
        self.tree.walk::<S::F32x8, _>(
            &mut self,
            |_| {},
            |along, place| along.limit = (along.visit)(place as usize),
        );
        self.nodes
    }
}
