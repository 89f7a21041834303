//! The tree of a layout's nodes.

use crate::import::error::{at_most, excerpt};
use crate::import::{Extras, ImportErrorKind};
use crate::world::{Object, ShapePose, StaticWorld, WorldError};
use std::fmt;

/// The most nodes in a layout, and the most objects.
pub(in crate::import) const MAX_NODES: usize = StaticWorld::<3>::MAX_OBJECTS;
/// The most bytes of a name that many nodes may take or be compared with: a glTF mesh's, or an OBJ object's.
pub(in crate::import) const MAX_SHARED_NAME: usize = 256;
/// The most ancestors that a node may have. It bounds what [`Node::is_within`] costs.
const MAX_ANCESTORS: usize = 1024;

/// What is kept of a node.
#[derive(Clone, Debug)]
pub(in crate::import) struct Entry<const D: usize> {
    name: String,
    extras: Extras,
    /// Its own switch, until the tree takes it.
    is_visible: bool,
    parent: Option<usize>,
    pose: ShapePose<D>,
    pub(super) objects: Vec<Object<D>>,
    ancestors: usize,
}

impl<const D: usize> Entry<D> {
    /// A visible node with no extras.
    pub(in crate::import) fn new(name: &str, parent: Option<usize>, pose: ShapePose<D>) -> Self {
        let (extras, objects, ancestors) = Default::default();
        Self { name: name.into(), extras, is_visible: true, parent, pose, objects, ancestors }
    }

    pub(in crate::import) fn with_extras(self, extras: Extras) -> Self {
        Self { extras, ..self }
    }

    pub(in crate::import) fn shown(self, is_visible: bool) -> Self {
        Self { is_visible, ..self }
    }
}

/// Nodes in depth-first order.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Tree<const D: usize> {
    pub(super) entries: Vec<Entry<D>>,
    object_count: usize,
}

impl<const D: usize> Tree<D> {
    /// Adds a node, whose parent is already here, and gives its index.
    pub(in crate::import) fn push(
        &mut self,
        mut entry: Entry<D>,
    ) -> Result<usize, ImportErrorKind> {
        if let Some(parent) = entry.parent.map(|parent| &self.entries[parent]) {
            entry.is_visible &= parent.is_visible;
            entry.ancestors = parent.ancestors + 1;
        }
        at_most(entry.ancestors, MAX_ANCESTORS, "ancestors of a node")?;
        at_most(self.entries.len() + 1, MAX_NODES, "nodes")?;
        self.entries.push(entry);
        Ok(self.entries.len() - 1)
    }

    /// Gives a node an object that a world would take.
    pub(in crate::import) fn give(
        &mut self,
        index: usize,
        object: Object<D>,
    ) -> Result<(), ImportErrorKind> {
        self.check_room(1)?;
        self.object_count += 1;
        let object = StaticWorld::admit(object).map_err(|error| self.blame(index, error))?;
        self.entries[index].objects.push(object);
        Ok(())
    }

    /// Refuses so many more objects, if they are too many.
    pub(in crate::import) fn check_room(&self, objects: usize) -> Result<(), ImportErrorKind> {
        at_most(self.object_count + objects, MAX_NODES, "objects")
    }

    /// Says which node it is whose shape a world refuses.
    pub(in crate::import) fn blame(&self, index: usize, error: WorldError) -> ImportErrorKind {
        let name = excerpt(self.entries[index].name.as_bytes());
        ImportErrorKind::malformed(format!("the collider of `{name}`"), error)
    }

    pub(in crate::import) fn node(&self, index: usize) -> Node<'_, D> {
        Node { entries: &self.entries, index }
    }

    pub(super) fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_, D>> {
        (0..self.entries.len()).map(|index| self.node(index))
    }

    /// The index after the last of a node's descendants.
    pub(super) fn end_of(&self, index: usize) -> usize {
        let is_beneath = |entry: &&Entry<D>| entry.ancestors > self.entries[index].ancestors;
        index + 1 + self.entries[index + 1..].iter().take_while(is_beneath).count()
    }
}

/// One thing in a [`Layout`](super::Layout): a glTF node, an OBJ object or group, or a map's level, layer, object or entity.
#[derive(Clone, Copy)]
pub struct Node<'a, const D: usize> {
    entries: &'a [Entry<D>],
    index: usize,
}

impl<'a, const D: usize> Node<'a, D> {
    fn entry(self) -> &'a Entry<D> {
        &self.entries[self.index]
    }

    /// Its place among the layout's nodes.
    pub fn index(self) -> usize {
        self.index
    }

    /// Its name, less any suffix such as `-col`. It may be empty, or another's too.
    pub fn name(self) -> &'a str {
        &self.entry().name
    }

    /// The properties that its designer gave it.
    pub fn extras(self) -> &'a Extras {
        &self.entry().extras
    }

    /// Whether it and all above it are shown. A hidden node collides like any other.
    pub fn is_visible(self) -> bool {
        self.entry().is_visible
    }

    /// The node that holds it.
    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| Self { index, ..self })
    }

    /// Whether it, or any node above it, is called `name`.
    pub fn is_within(self, name: &str) -> bool {
        std::iter::successors(Some(self), |node| node.parent()).any(|node| node.name() == name)
    }

    /// Where it is in the world. If its scale is uneven or mirrored, that is in its shapes, and this has a scale of 1.
    pub fn pose(self) -> ShapePose<D> {
        self.entry().pose
    }

    /// What it collides as, without its children. A filter sees none yet.
    pub fn objects(self) -> &'a [Object<D>] {
        &self.entry().objects
    }
}

impl<const D: usize> fmt::Debug for Node<'_, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Node")
            .field("index", &self.index)
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
