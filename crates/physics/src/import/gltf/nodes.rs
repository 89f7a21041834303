//! glTF's tree of nodes.

use super::document::{Document, Node};
use super::lookup;
use crate::import::{Affine, ImportErrorKind};

/// The nodes of one scene, and where every node of the file is.
pub(super) struct Hierarchy {
    /// The scene's nodes, depth first.
    pub(super) order: Vec<usize>,
    pub(super) parents: Vec<Option<usize>>,
    /// Each node's way to the world. Joints and colliders' meshes need not be in the scene; those on a cycle have none.
    transforms: Vec<Option<Affine>>,
}

impl Hierarchy {
    /// Of `scene`, or else the default one. A file without scenes shows all its nodes.
    pub(super) fn new(
        document: &Document,
        scene: Option<usize>,
        root: Affine,
    ) -> Result<Self, ImportErrorKind> {
        let nodes = &document.nodes;
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                lookup(nodes, "node", child, format_args!("node {parent}"))?;
                if parents[child].replace(parent).is_some() {
                    return Err(ImportErrorKind::NodeCycle { node: child });
                }
            }
        }
        let orphans: Vec<_> = (0..nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let mut hierarchy =
            Self { order: Vec::new(), parents, transforms: vec![None; nodes.len()] };
        hierarchy.order = hierarchy.place(document, &orphans, root)?;
        if document.scenes.is_empty() {
            // With every root followed, whatever is left hangs from a cycle.
            if let Some(node) = hierarchy.transforms.iter().position(Option::is_none) {
                return Err(ImportErrorKind::NodeCycle { node });
            }
        } else {
            let index = scene.or(document.scene).unwrap_or(0);
            let roots = &lookup(&document.scenes, "scene", index, "the default scene")?.nodes;
            hierarchy.order = hierarchy.place(document, roots, root)?;
            roots.iter().for_each(|&node| hierarchy.parents[node] = None);
        }
        for &index in &hierarchy.order {
            if let Some(mesh) = nodes[index].mesh {
                lookup(&document.meshes, "mesh", mesh, format_args!("node {index}"))?;
            }
        }
        Ok(hierarchy)
    }

    /// Works out the transforms of `roots` and all beneath them, and lists those depth first.
    fn place(
        &mut self,
        document: &Document,
        roots: &[usize],
        root: Affine,
    ) -> Result<Vec<usize>, ImportErrorKind> {
        let mut order = Vec::new();
        let mut is_reached = vec![false; document.nodes.len()];
        let mut pending: Vec<_> = roots.iter().rev().map(|&index| (index, root)).collect();
        while let Some((index, parent)) = pending.pop() {
            let node = lookup(&document.nodes, "node", index, "the scene")?;
            if std::mem::replace(&mut is_reached[index], true) {
                return Err(ImportErrorKind::NodeCycle { node: index });
            }
            let transform = parent.after(&local_transform(node));
            self.transforms[index] = Some(transform);
            order.push(index);
            pending.extend(node.children.iter().rev().map(|&child| (child, transform)));
        }
        Ok(order)
    }

    /// The way to the world of the node that `place` refers to.
    pub(super) fn transform(
        &self,
        node: usize,
        place: impl ToString,
    ) -> Result<Affine, ImportErrorKind> {
        lookup(&self.transforms, "node", node, place)?.ok_or(ImportErrorKind::NodeCycle { node })
    }
}

fn local_transform(node: &Node) -> Affine {
    match &node.matrix {
        Some(matrix) => Affine::from_columns(matrix),
        None => from_parts(node.translation, node.rotation, node.scale),
    }
}

pub(super) fn from_parts(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> Affine {
    Affine::new(
        translation.unwrap_or_default(),
        rotation.unwrap_or_default(),
        scale.unwrap_or([1.0; 3]),
    )
}
