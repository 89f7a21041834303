//! Adding, moving and removing one leaf, with work that is bounded by the tree's depth.
//!
//! An edit is greedy. What keeps the tree good is that every so many edits rebuild a treelet above the last one.

use super::links::{Link, Links};
use super::{Entry, LEAF, MAX_DEPTH, NOTHING, Node, Tree, WIDTH, exposure};
use springald_math::Aabb;

/// One edit in this many rebuilds a treelet.
const EDITS_PER_TREELET: u32 = 24;

/// Half the treelets are rooted at the first node with this many leaves, a quarter at four times as many, and so on.
/// So a node's turn comes sooner the more queries it serves.
const LEAST_TREELET: u64 = 40;

/// A leaf goes down into a node whose area it would multiply by no more than this. Otherwise it stays beside it.
const MOST_GROWTH: f32 = 1.3;

impl<const D: usize> Node<D> {
    /// How many lanes are in use.
    pub(super) fn len(&self) -> usize {
        self.children.iter().filter(|&&child| child != 0).count()
    }

    fn is_full(&self) -> bool {
        self.children[WIDTH - 1] != 0
    }

    fn lane_of(&self, child: u32) -> usize {
        (0..WIDTH).map(|lane| if self.children[lane] == child { lane } else { 0 }).sum()
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Entry<D> {
        let corner =
            |side: usize| core::array::from_fn::<_, D, _>(|axis| self.boxes[side][axis][lane]);
        Entry { bounds: Aabb::new(corner(0), corner(1)), child: self.children[lane] }
    }

    fn set(&mut self, lane: usize, entry: &Entry<D>) {
        self.children[lane] = entry.child;
        for axis in 0..D {
            self.boxes[0][axis][lane] = entry.bounds.min[axis];
            self.boxes[1][axis][lane] = entry.bounds.max[axis];
        }
    }

    /// The lane that adds the least area by taking in `bounds`. Among equals, `turn` chooses.
    fn cheapest_lane(&self, bounds: &Aabb<f32, D>, turn: u32) -> usize {
        let own = exposure(bounds);
        let mut least = i32::MAX;
        for lane in 0..WIDTH {
            let Entry { bounds: held, child } = self.get(lane);
            // A node has only to grow, where a leaf needs a new node round the two.
            let paid = exposure(&held) - own;
            let paid = if (child & LEAF == 0) & (paid > 0.0) { paid } else { 0.0 };
            let cost = exposure(&held.union(bounds)) - paid;
            // The bits of a cost sort as it does, and the lane goes in the lowest.
            let key = (cost.to_bits() & 0x7FFF_FFF8) | ((lane as u32 ^ turn) & 7);
            least = least.min(if child == 0 { i32::MAX } else { key as i32 });
        }
        (least as u32 ^ turn) as usize % WIDTH
    }

    /// As [`Node::bounds`], without a branch: a spare lane's box is empty.
    fn around(&self) -> Aabb<f32, D> {
        let mut bounds = Aabb::empty();
        for axis in 0..D {
            bounds.min[axis] = fold(&self.boxes[0][axis], |a, b| if a < b { a } else { b });
            bounds.max[axis] = fold(&self.boxes[1][axis], |a, b| if a > b { a } else { b });
        }
        bounds
    }
}

/// Joins the lanes in pairs.
#[inline(always)]
fn fold(lanes: &[f32; WIDTH], join: impl Fn(f32, f32) -> f32) -> f32 {
    let half: [f32; 4] = core::array::from_fn(|lane| join(lanes[lane], lanes[lane + 4]));
    join(join(half[0], half[2]), join(half[1], half[3]))
}

/// A tree with its links. Every node but the root has two children or more.
pub(crate) struct Editor<'a, const D: usize> {
    pub(super) tree: &'a mut Tree<D>,
    pub(super) links: &'a mut Links<D>,
}

impl<const D: usize> Editor<'_, D> {
    /// Gives the leaf with this code these bounds, adding it if it is new. Empty bounds remove it.
    pub(crate) fn set(&mut self, code: u32, bounds: Aabb<f32, D>) {
        let leaf = Entry { bounds, child: LEAF | code };
        let holder = self.links.holders.get(code as usize).copied().unwrap_or(NOTHING);
        if let Some(node) = self.tree.nodes.get_mut(holder as usize) {
            let lane = node.lane_of(leaf.child);
            let around = node.around();
            // A leaf that stays among its siblings keeps its lane.
            if !bounds.is_empty() && around.union(&bounds) == around {
                node.set(lane, &leaf);
                return self.finish(holder, 0);
            }
            self.remove(holder, lane);
        }
        if !bounds.is_empty() {
            let codes = self.links.holders.len().max(code as usize + 1);
            self.links.holders.resize(codes, NOTHING);
            self.insert(&leaf);
        }
    }

    fn insert(&mut self, leaf: &Entry<D>) {
        self.make_room();
        if self.tree.nodes.is_empty() {
            self.allocate();
        }
        let (index, lane) =
            self.cheapest_place(&leaf.bounds).unwrap_or_else(|| self.shallow_place());
        let held = self.tree.nodes[index as usize].get(lane);
        let entry = if held.child == 0 {
            *leaf
        } else {
            let child = self.allocate();
            self.fill(child, &[held, *leaf]);
            Entry { bounds: held.bounds.union(&leaf.bounds), child }
        };
        self.put(index, lane, &entry);
        self.finish(index, 1);
    }

    /// A node, and a lane of it that is spare or is to be shared. `None` if that would make the tree too deep.
    fn cheapest_place(&self, bounds: &Aabb<f32, D>) -> Option<(u32, usize)> {
        let nodes = &self.tree.nodes;
        let mut index = 0;
        let mut turn = self.links.edits;
        for depth in 1..=MAX_DEPTH {
            let node = &nodes[index as usize];
            let lane = node.cheapest_lane(bounds, turn);
            let entry = node.get(lane);
            let is_near =
                exposure(&entry.bounds.union(bounds)) <= MOST_GROWTH * exposure(&entry.bounds);
            match nodes.get(entry.child as usize).filter(|_| entry.child != 0) {
                Some(child) if is_near || (node.is_full() && !child.is_full()) => {
                    index = entry.child
                }
                _ if !node.is_full() => return Some((index, node.len())),
                _ => {
                    let height = self.links.get(entry.child).height as usize;
                    return (depth + height < MAX_DEPTH).then_some((index, lane));
                }
            }
            turn = turn.rotate_right(3);
        }
        None
    }

    /// Each step down leaves at most an eighth of the leaves, so this place is within eleven of the root.
    #[cold]
    fn shallow_place(&self) -> (u32, usize) {
        let mut index = 0;
        loop {
            let node = &self.tree.nodes[index as usize];
            if !node.is_full() {
                return (index, node.len());
            }
            let lightest =
                (0..WIDTH).min_by_key(|&lane| self.links.get(node.children[lane]).leaves);
            match lightest.unwrap_or(0) {
                lane if node.children[lane] & LEAF != 0 => return (index, lane),
                lane => index = node.children[lane],
            }
        }
    }

    fn remove(&mut self, index: u32, lane: usize) {
        let node = &mut self.tree.nodes[index as usize];
        self.links.set_parent(node.children[lane], NOTHING);
        let last = node.len() - 1;
        node.set(lane, &node.get(last));
        node.set(last, &Node::EMPTY.get(0));
        if index == 0 || last > 1 {
            return self.finish(index, -1);
        }
        let only = node.get(0);
        let parent = self.links.nodes[index as usize].parent;
        self.put(parent, self.tree.nodes[parent as usize].lane_of(index), &only);
        self.links.free.push(index);
        self.finish(parent, -1);
    }

    fn put(&mut self, index: u32, lane: usize, entry: &Entry<D>) {
        self.tree.nodes[index as usize].set(lane, entry);
        self.links.set_parent(entry.child, index);
    }

    pub(super) fn allocate(&mut self) -> u32 {
        self.links.free.pop().unwrap_or_else(|| {
            self.tree.nodes.push(Node::EMPTY);
            self.links.nodes.push(Link::EMPTY);
            self.tree.nodes.len() as u32 - 1
        })
    }

    pub(super) fn fill(&mut self, index: u32, entries: &[Entry<D>]) {
        let node = &mut self.tree.nodes[index as usize];
        *node = Node::of(entries);
        self.links.adopt(index, node);
        self.mirror(index);
        self.validate_node(index);
    }

    /// Ends an edit of node `index`, which has `gained` so many leaves.
    fn finish(&mut self, index: u32, gained: i32) {
        let mut above = index;
        while let Some(link) = self.links.nodes.get_mut(above as usize) {
            link.leaves = link.leaves.wrapping_add_signed(gained);
            above = link.parent;
        }
        self.refit(index);
        self.links.edits = self.links.edits.wrapping_add(1);
        if self.links.edits.is_multiple_of(EDITS_PER_TREELET) {
            let turn = self.links.edits / EDITS_PER_TREELET;
            let leaves = LEAST_TREELET << (2 * turn.trailing_zeros().min(16));
            let is_large = |&node: &u32| u64::from(self.links.get(node).leaves) >= leaves;
            let root = self.links.path(index).find(is_large).unwrap_or(0);
            self.rebuild_treelet(root);
            self.refit(root);
        }
        self.tree.find_start();
    }

    /// Brings the boxes and heights above node `index` up to date.
    fn refit(&mut self, edited: u32) {
        let mut index = edited;
        let mut height_may_differ = true;
        loop {
            self.mirror(index);
            let node = &self.tree.nodes[index as usize];
            if height_may_differ {
                let height = self.links.height(node);
                let old = core::mem::replace(&mut self.links.nodes[index as usize].height, height);
                // A treelet's root has its new height already.
                height_may_differ = old != height || index == edited;
            }
            let entry = Entry { bounds: node.around(), child: index };
            let parent = self.links.nodes[index as usize].parent;
            let Some(node) = self.tree.nodes.get_mut(parent as usize) else { break };
            let lane = node.lane_of(index);
            if !height_may_differ && node.get(lane).bounds == entry.bounds {
                break;
            }
            node.set(lane, &entry);
            index = parent;
        }
        self.validate_path(edited);
    }
}
