//! A level as named nodes.

mod group;
mod node;
mod options;

pub use group::{ObjectGroup, PlacedLayout};
pub use node::Node;
pub(super) use node::{Entry, MAX_NODES, MAX_SHARED_NAME, Tree};
pub use options::{LayoutOptions, Unmarked, UpAxis};

use crate::world::{Material, Object, StaticWorld, WorldError};

/// A level as its designer laid it out: a tree of named [nodes](Node), and the objects that each collides as.
///
/// Copies of a mesh share it, and so do clones of the layout.
#[derive(Clone, Debug)]
#[doc(alias = "Scene", alias = "Level")]
pub struct Layout<const D: usize> {
    tree: Tree<D>,
    material_names: Vec<String>,
}

impl<const D: usize> Layout<D> {
    pub(super) fn new(tree: Tree<D>, material_names: Vec<String>) -> Self {
        Self { tree, material_names }
    }

    /// Every node, in the file's order, each before its children. Some have no objects, such as a spawn point.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_, D>> {
        self.tree.nodes()
    }

    /// The first node called `name`.
    pub fn node(&self, name: &str) -> Option<Node<'_, D>> {
        self.nodes().find(|node| node.name() == name)
    }

    /// The objects of each node that `choose` picks, to give them layers, a material or a conveyor.
    pub fn objects_mut(
        &mut self,
        choose: impl FnMut(Node<'_, D>) -> bool,
    ) -> impl Iterator<Item = &mut Object<D>> {
        let chosen: Vec<bool> = self.nodes().map(choose).collect();
        let entries = self.tree.entries.iter_mut().zip(chosen);
        entries.filter(|(_, is_chosen)| *is_chosen).flat_map(|(entry, _)| &mut entry.objects)
    }

    /// The name of `Material(i)` is at index `i`. It is empty for a material without one.
    pub fn material_names(&self) -> &[String] {
        &self.material_names
    }

    /// Every material called `name`.
    pub fn materials(&self, name: &str) -> impl Iterator<Item = Material> {
        super::model::materials_called(&self.material_names, name)
    }

    /// Adds every object to `world`, in order, so that peers who do the same get the same ids.
    ///
    /// # Errors
    ///
    /// An object that the world refuses, or too many. Then none is added.
    pub fn insert_into(&self, world: &mut StaticWorld<D>) -> Result<PlacedLayout<D>, WorldError> {
        let objects = self.tree.entries.iter().flat_map(|entry| &entry.objects);
        let ids = world.insert_all(objects)?;
        Ok(PlacedLayout::new(self.clone(), ids))
    }
}
