//! What editing a tree needs and walking it does not: the way up from each leaf, and the nodes that are free.

use super::edit::Editor;
use super::{LEAF, NOTHING, Node, Tree};

/// A node's place in its tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// [`NOTHING`] for the root.
    pub(super) parent: u32,
    /// How many leaves are beneath it.
    pub(super) leaves: u32,
    /// The nodes on the longest path down from it, itself included.
    pub(super) height: u32,
}

impl Link {
    pub(super) const EMPTY: Self = Self { parent: NOTHING, leaves: 0, height: 1 };
}

/// Goes with one [`Tree`], whose leaves' codes are small and all differ.
#[derive(Debug, Default)]
pub(crate) struct Links<const D: usize> {
    /// By a node's index.
    pub(super) nodes: Vec<Link>,
    /// By a leaf's code: the node that holds it, or [`NOTHING`].
    pub(super) holders: Vec<u32>,
    pub(super) free: Vec<u32>,
    /// How many edits there have been. It wraps.
    pub(super) edits: u32,
    /// A copy of the first nodes, while the tree moves to a larger buffer.
    pub(super) moved: Vec<Node<D>>,
}

impl<const D: usize> Links<D> {
    /// For a tree just built, whose codes are less than `codes`.
    #[cfg(feature = "serde")]
    pub(crate) fn of(tree: &mut Tree<D>, codes: usize) -> Self {
        let nodes = vec![Link::EMPTY; tree.nodes.len()];
        let mut links = Self { nodes, holders: vec![NOTHING; codes], ..Self::default() };
        // A build puts each node before its children.
        for (index, node) in tree.nodes.iter().enumerate().rev() {
            links.adopt(index as u32, node);
        }
        springald_math::internal::rehouse(&mut tree.nodes, links.len());
        links.edit(tree).reserve_links();
        links
    }

    /// How many leaves the tree has.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.nodes.first().map_or(0, |root| root.leaves as usize)
    }

    pub(crate) fn edit<'a>(&'a mut self, tree: &'a mut Tree<D>) -> Editor<'a, D> {
        Editor { tree, links: self }
    }

    /// The link of a child, which may be a leaf.
    pub(super) fn get(&self, child: u32) -> Link {
        match self.nodes.get(child as usize) {
            Some(link) => *link,
            None => Link { parent: self.holders[(child & !LEAF) as usize], leaves: 1, height: 0 },
        }
    }

    pub(super) fn set_parent(&mut self, child: u32, parent: u32) {
        match self.nodes.get_mut(child as usize) {
            Some(link) => link.parent = parent,
            None => self.holders[(child & !LEAF) as usize] = parent,
        }
    }

    /// Makes `node`, at `index`, the parent of its children.
    pub(super) fn adopt(&mut self, index: u32, node: &Node<D>) {
        let mut leaves = 0;
        for &child in &node.children[..node.len()] {
            self.set_parent(child, index);
            leaves += self.get(child).leaves;
        }
        self.nodes[index as usize].leaves = leaves;
        self.nodes[index as usize].height = self.height(node);
    }

    /// The height of `node`, from those of its children.
    pub(super) fn height(&self, node: &Node<D>) -> u32 {
        let below =
            node.children[..node.len()].iter().filter_map(|&child| self.nodes.get(child as usize));
        1 + below.map(|link| link.height).max().unwrap_or(0)
    }

    /// Node `index`, and then each one above it.
    pub(super) fn path(&self, index: u32) -> impl Iterator<Item = u32> {
        let parent =
            |&index: &u32| Some(self.nodes[index as usize].parent).filter(|&up| up != NOTHING);
        core::iter::successors(Some(index), parent)
    }
}
