//! A tree whose leaves change their boxes but keep their places, and whose clones share its nodes.

use super::{LEAF, NODE_PAGE, Node, Paged, Tree, TreeView, WIDTH};
use springald_math::Aabb;

#[derive(Clone, Debug)]
pub(crate) struct SharedTree<const D: usize> {
    nodes: Paged<Node<D>, NODE_PAGE>,
    start: u32,
}

impl<const D: usize> SharedTree<D> {
    /// `tree` must have a leaf.
    pub(crate) fn new(Tree { nodes, start }: Tree<D>) -> Self {
        Self { nodes: Paged::new(nodes), start }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> TreeView<'_, D> {
        TreeView { nodes: self.nodes.view(), start: self.start }
    }

    /// Gives each leaf that touches `region` the box that `bounds` has for its code. Returns the box round all leaves.
    pub(crate) fn refit(
        &mut self,
        region: &Aabb<f32, D>,
        bounds: &impl Fn(u32) -> Aabb<f32, D>,
    ) -> Aabb<f32, D> {
        self.refit_node(0, region, bounds)
    }

    fn refit_node(
        &mut self,
        index: usize,
        region: &Aabb<f32, D>,
        bounds: &impl Fn(u32) -> Aabb<f32, D>,
    ) -> Aabb<f32, D> {
        let old = self.nodes.view()[index];
        let mut node = old;
        for (lane, entry) in (0..WIDTH).zip(old.entries()) {
            if entry.bounds.touches(region) {
                let fitted = match entry.child & LEAF {
                    0 => self.refit_node(entry.child as usize, region, bounds),
                    _ => bounds(entry.child & !LEAF),
                };
                node.set_bounds(lane, &fitted);
            }
        }
        if node.boxes != old.boxes {
            self.nodes.set(index, node);
        }
        node.bounds()
    }
}
