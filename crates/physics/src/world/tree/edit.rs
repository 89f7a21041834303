//! Adding and removing one leaf. A full node splits and passes the split upward, as in an R-tree
//! (Guttman, 1984), so the tree deepens only at its root, whatever order the leaves come in.

use super::{Entry, LEAF, Node, Tree, WIDTH, exposure};
use arrayvec::ArrayVec;
use springald_math::Aabb;

type Entries<const D: usize> = ArrayVec<Entry<D>, { WIDTH + 1 }>;

impl<const D: usize> Tree<D> {
    pub(crate) fn insert(&mut self, code: u32, bounds: Aabb<f32, D>) {
        if self.nodes.is_empty() {
            self.nodes.push(Node::EMPTY);
        }
        if let Some(sibling) = self.insert_under(0, Entry { bounds, child: LEAF | code }) {
            let old_root = self.add_node(self.nodes[0]);
            self.nodes[0] = Node::of(&[old_root, sibling]);
            self.validate();
        }
        self.find_start();
    }

    /// Removes the leaf that was inserted with this code and these bounds.
    pub(crate) fn remove(&mut self, code: u32, bounds: &Aabb<f32, D>) {
        let was_found = !self.nodes.is_empty() && self.remove_under(0, LEAF | code, bounds);
        debug_assert!(was_found, "leaf {code} is not under the boxes that hold its bounds");
        self.find_start();
    }

    fn add_node(&mut self, node: Node<D>) -> Entry<D> {
        self.nodes.push(node);
        Entry { bounds: node.bounds(), child: self.nodes.len() as u32 - 1 }
    }

    /// Returns the node's new sibling, if it had to split.
    fn insert_under(&mut self, index: usize, leaf: Entry<D>) -> Option<Entry<D>> {
        let mut entries: Entries<D> = self.nodes[index].entries().collect();
        let growth = |entry: &Entry<D>| {
            exposure(&entry.bounds.union(&leaf.bounds)) - exposure(&entry.bounds)
        };
        let nearest = (entries.iter_mut().filter(|entry| entry.child & LEAF == 0))
            .min_by(|a, b| growth(a).total_cmp(&growth(b)));
        let added = match nearest {
            Some(entry) => {
                let sibling = self.insert_under(entry.child as usize, leaf);
                entry.bounds = self.nodes[entry.child as usize].bounds();
                sibling
            }
            None => Some(leaf),
        };
        entries.extend(added);

        let sibling = entries.is_full().then(|| {
            let axis =
                Aabb::from_points(entries.iter().map(|entry| entry.bounds.center())).size().imax();
            entries.sort_unstable_by(|a, b| {
                a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis])
            });
            let sibling = self.add_node(Node::of(&entries[WIDTH / 2..]));
            entries.truncate(WIDTH / 2);
            sibling
        });
        self.nodes[index] = Node::of(&entries);
        self.validate_node(index);
        sibling
    }

    /// Returns whether the leaf was found.
    fn remove_under(&mut self, index: usize, leaf: u32, bounds: &Aabb<f32, D>) -> bool {
        let mut entries: Entries<D> = self.nodes[index].entries().collect();
        let Some(lane) = entries.iter().position(|entry| {
            let may_hold = entry.child & LEAF == 0 && entry.bounds.union(bounds) == entry.bounds;
            entry.child == leaf
                || (may_hold && self.remove_under(entry.child as usize, leaf, bounds))
        }) else {
            return false;
        };
        match self.nodes.get(entries[lane].child as usize).map(Node::bounds) {
            Some(bounds) if !bounds.is_empty() => entries[lane].bounds = bounds,
            _ => drop(entries.remove(lane)),
        }
        self.nodes[index] = Node::of(&entries);
        self.validate_node(index);
        true
    }
}
