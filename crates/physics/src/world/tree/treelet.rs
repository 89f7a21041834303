//! Rebuilding the top of a subtree, over a fixed number of its largest parts (after Karras and Aila, *Fast Parallel
//! Construction of High-Quality Bounding Volume Hierarchies*, 2013). It works on the stack.

use super::build::Branch;
use super::edit::Editor;
use super::{Entry, LEAF, MAX_DEPTH, WIDTH, exposure};
use arrayvec::ArrayVec;
use core::ops::Range;
use springald_math::Aabb;

/// The most parts in a treelet: a bit each in a `u64`.
const PARTS: usize = 64;

/// A new treelet is taken if it has at most this many times the area of the old. One that is no smaller is still
/// better balanced, and lets the next one find more.
const TOLERANCE: f32 = 1.02;

/// Some parts together.
#[derive(Clone, Copy)]
struct Group {
    /// Padded to four axes, which fill a register.
    bounds: Aabb<f32, 4>,
    leaves: f32,
}

impl Group {
    fn empty() -> Self {
        Self { bounds: Aabb::empty(), leaves: 0.0 }
    }

    fn new<const D: usize>(bounds: &Aabb<f32, D>, leaves: u32) -> Self {
        let bounds = Aabb { min: bounds.min.fixed_resize(0.0), max: bounds.max.fixed_resize(0.0) };
        Self { bounds, leaves: leaves as f32 }
    }

    /// Takes in `other`, and gives the cost by the surface area heuristic.
    #[inline(always)]
    fn add<const D: usize>(&mut self, other: &Self) -> f32 {
        self.bounds = self.bounds.union(&other.bounds);
        self.leaves += other.leaves;
        let [x, y, z, _] = self.bounds.size().into();
        self.leaves * if D == 2 { x + y } else { x * y + (x + y) * z }
    }
}

/// A binary tree over some leaves and subtrees.
struct Treelet<'a, const D: usize> {
    parts: &'a [Entry<D>],
    /// Each part alone.
    groups: [Group; PARTS],
    /// The parts in order along each axis. A branch's parts are the same range of each order.
    orders: [[u8; PARTS]; D],
    /// `costs[n][axis]`: the cost of the first `n + 1` parts of a branch, and that of the last `n + 1`.
    costs: [[[f32; 2]; D]; PARTS],
    branches: ArrayVec<Branch<D>, { 2 * PARTS }>,
}

impl<const D: usize> Editor<'_, D> {
    /// Rebuilds the treelet under node `root`, unless it would be worse, or too deep.
    pub(super) fn rebuild_treelet(&mut self, root: u32) {
        let mut parts = ArrayVec::new();
        let (opened, old_cost) = self.open(root, &mut parts);
        if opened.len() == 1 {
            return;
        }

        let mut treelet = Treelet {
            parts: &parts,
            groups: [Group::empty(); PARTS],
            orders: core::array::from_fn(|axis| order_along(&parts, axis)),
            costs: [[[0.0; 2]; D]; PARTS],
            branches: ArrayVec::new(),
        };
        for (group, part) in treelet.groups.iter_mut().zip(&parts) {
            *group = Group::new(&part.bounds, self.links.get(part.child).leaves);
        }
        let top = treelet.grow(0..parts.len());
        let top = &treelet.branches[top];
        let above = self.links.path(root).count() - 1;
        if top.cost[0] <= TOLERANCE * old_cost && above + self.height(&treelet, top) <= MAX_DEPTH {
            self.links.free.extend(&opened[1..]);
            self.pack(&treelet, top, root);
        }
    }

    /// Opens `root`, and then the largest node among the `parts` while they have room. Gives those nodes, and their area.
    fn open(
        &self,
        root: u32,
        parts: &mut ArrayVec<Entry<D>, PARTS>,
    ) -> (ArrayVec<u32, PARTS>, f32) {
        let nodes = &self.tree.nodes;
        let mut opened = ArrayVec::new();
        let mut area = 0.0;
        // For each part, the bits of its area, which sort as it does; negative for a leaf.
        let mut keys = [-1; PARTS];
        let mut next = Entry { bounds: nodes[root as usize].bounds(), child: root };
        loop {
            opened.push(next.child);
            area += exposure(&next.bounds);
            let node = &nodes[next.child as usize];
            for part in (0..node.len()).map(|lane| node.get(lane)) {
                let bits = exposure(&part.bounds).abs().to_bits() | (part.child & LEAF);
                keys[parts.len()] = bits as i32;
                parts.push(part);
            }
            let largest = (0..PARTS)
                .map(|place| keys[place] & -(PARTS as i32) | place as i32)
                .fold(-1, i32::max);
            let Ok(place) = usize::try_from(largest).map(|key| key % PARTS) else { break };
            if parts.len() - 1 + nodes[parts[place].child as usize].len() > PARTS {
                break;
            }
            next = parts.swap_remove(place);
            keys[place] = keys[parts.len()];
        }
        (opened, area)
    }

    /// The height that `branch` would have when packed.
    fn height(&self, treelet: &Treelet<'_, D>, branch: &Branch<D>) -> usize {
        if let Some(part) = treelet.part(branch) {
            return self.links.get(part.child).height as usize;
        }
        let lanes = branch.lanes(&treelet.branches);
        1 + lanes.iter().map(|lane| self.height(treelet, lane)).max().unwrap_or(0)
    }

    /// Fills node `index` from `branch`.
    fn pack(&mut self, treelet: &Treelet<'_, D>, branch: &Branch<D>, index: u32) {
        let entries: ArrayVec<_, WIDTH> = (branch.lanes(&treelet.branches).iter())
            .map(|lane| {
                treelet.part(lane).unwrap_or_else(|| {
                    let child = self.allocate();
                    self.pack(treelet, lane, child);
                    Entry { bounds: lane.bounds, child }
                })
            })
            .collect();
        self.fill(index, &entries);
    }
}

impl<const D: usize> Treelet<'_, D> {
    /// The part that `branch` is, unless it forks.
    fn part(&self, branch: &Branch<D>) -> Option<Entry<D>> {
        branch.fork.is_none().then(|| self.parts[usize::from(self.orders[0][branch.items.start])])
    }

    /// Adds the branch over `items` of each order.
    fn grow(&mut self, items: Range<usize>) -> usize {
        let branch = if items.len() == 1 {
            Branch::leaf(self.parts[usize::from(self.orders[0][items.start])].bounds, items)
        } else {
            let middle = items.start + if items.len() == 2 { 1 } else { self.split(items.clone()) };
            let sides = [self.grow(items.start..middle), self.grow(middle..items.end)];
            Branch::fork(&self.branches, sides)
        };
        self.branches.push(branch);
        self.branches.len() - 1
    }

    /// Divides `items` by the surface area heuristic, and returns how many come first.
    fn split(&mut self, items: Range<usize>) -> usize {
        let total = items.len();
        let mut ends = [[Group::empty(); 2]; D];
        for step in 0..total - 1 {
            for axis in 0..D {
                let places = [items.start + step, items.end - 1 - step];
                for (end, place) in places.into_iter().enumerate() {
                    let part = &self.groups[usize::from(self.orders[axis][place]) % PARTS];
                    self.costs[step][axis][end] = ends[axis][end].add::<D>(part);
                }
            }
        }

        let mut best = u64::MAX;
        for count in 1..total {
            for axis in 0..D {
                let cost = self.costs[count - 1][axis][0] + self.costs[total - count - 1][axis][1];
                // Of equal costs, the most even split wins.
                let choice = (2 * count).abs_diff(total) << 16 | axis << 8 | count;
                best = best.min(u64::from(cost.to_bits()) << 32 | choice as u64);
            }
        }
        let [count, axis, ..] = best.to_le_bytes().map(usize::from);
        self.partition(items, axis, count);
        count
    }

    /// Moves the first `count` of `items` along `axis` to the front in every order, keeping each side sorted.
    fn partition(&mut self, items: Range<usize>, axis: usize, count: usize) {
        let orders = self.orders;
        let first =
            orders[axis][items.start..][..count].iter().fold(0_u64, |set, part| set | 1 << part);
        let mut places = [[items.start + count, items.start]; D];
        for item in items {
            for axis in 0..D {
                let part = orders[axis][item];
                let place = &mut places[axis][(first >> part & 1) as usize];
                self.orders[axis][*place] = part;
                *place += 1;
            }
        }
    }
}

/// The numbers of `parts`, in order of their centres.
fn order_along<const D: usize>(parts: &[Entry<D>], axis: usize) -> [u8; PARTS] {
    let mut keys = ArrayVec::<i64, PARTS>::new();
    for (part, number) in parts.iter().zip(0..) {
        // As `f32::total_cmp` orders them.
        let bits = part.bounds.center()[axis].to_bits() as i32;
        keys.push(i64::from(bits ^ (bits >> 31 & i32::MAX)) << 8 | number);
    }
    keys.sort_unstable();
    let mut order = [0; PARTS];
    order.iter_mut().zip(keys).for_each(|(number, key)| *number = key as u8);
    order
}
