//! A glTF scene as named nodes.

use super::buffer::Buffers;
use super::document::Document;
use super::lookup;
use super::nodes::Hierarchy;
use super::physics::{Extensions, MeshRef};
use super::primitive::{Assembly, Deformation};
use crate::import::colliders::{self, Draft, Forms};
use crate::import::error::at_most;
use crate::import::layout::{MAX_NODES, MAX_SHARED_NAME};
use crate::import::{Affine, Extras, ImportErrorKind, Layout, LayoutOptions, Soup};
use crate::world::Material;
use serde::Deserialize;
use serde_json::Value;

/// What only a layout reads, so that a fault in it does not stop the file from loading as one mesh.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Annotations {
    scenes: Vec<Named>,
    nodes: Vec<NodeAnnotations>,
    meshes: Vec<Named>,
    extensions: Value,
}

impl Annotations {
    /// A file without nodes is given some, which have none.
    fn node(&self, index: Option<usize>) -> &NodeAnnotations {
        static NONE: NodeAnnotations =
            NodeAnnotations { name: None, extras: Value::Null, extensions: Value::Null };
        index.and_then(|index| self.nodes.get(index)).unwrap_or(&NONE)
    }
}

#[derive(Deserialize)]
struct Named {
    name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeAnnotations {
    name: Option<String>,
    extras: Value,
    extensions: Value,
}

/// Triangles that can be read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Shared(MeshRef),
    /// A node's mesh under morph weights of the node's own.
    Morphed(usize),
    /// A node's mesh as its joints hold it, in the world's coordinates less the node's position.
    Skinned(usize),
}

pub(super) fn read(
    buffers: &Buffers<'_>,
    annotations: &Annotations,
    options: &LayoutOptions<'_, 3>,
) -> Result<Layout<3>, ImportErrorKind> {
    let names: Vec<_> =
        annotations.scenes.iter().map(|scene| scene.name.as_deref().unwrap_or_default()).collect();
    let hierarchy = Hierarchy::new(buffers.document, options.scene.among(&names)?, options.root())?;
    let copies = hierarchy.order.iter().map(|&node| buffers.document.copies_of(node));
    at_most(copies.fold(0, usize::saturating_add), MAX_NODES, "nodes")?;

    let mut assembly = Assembly::new(buffers, &hierarchy);
    let mut places = vec![0; hierarchy.parents.len()];
    let mut drafts = Vec::<Draft<Key>>::new();
    for &node in &hierarchy.order {
        places[node] = drafts.len();
        let parent = hierarchy.parents[node].map(|parent| places[parent]);
        let draft = Draft { parent, ..draft(&mut assembly, annotations, node)? };
        match parent
            .filter(|_| is_carrier(buffers.document, annotations, (node, hierarchy.parents[node])))
        {
            Some(parent) => drafts[parent].meshes.extend(draft.meshes),
            None => drafts.push(draft),
        }
    }
    let choice = colliders::choose(&drafts, options, &mut Forms::new(), |&key| {
        triangles(&mut assembly, key)
    })?;
    // An authored solid has no material, so it gets the number that a primitive without one does.
    let plain = buffers.document.materials.len();
    let mut material_names = assembly.material_names;
    if choice.colliders.iter().any(|collider| collider.form.is_primitive()) {
        material_names.resize(plain + 1, String::new());
    }
    choice.into_layout(material_names, Material(plain as u32))
}

/// Whether a node only holds its parent's mesh. Tools that quantise a mesh move it to such a child, which undoes the scale.
fn is_carrier(
    document: &Document,
    annotations: &Annotations,
    (node, parent): (usize, Option<usize>),
) -> bool {
    let is_bare = |own: &NodeAnnotations| {
        own.name.is_none() && own.extras.is_null() && own.extensions.is_null()
    };
    let is_named_and_empty = |parent: usize| {
        document.nodes[parent].mesh.is_none() && annotations.node(Some(parent)).name.is_some()
    };
    let own = &document.nodes[node];
    own.mesh.is_some()
        && own.children.is_empty()
        && parent.is_some_and(is_named_and_empty)
        && is_bare(annotations.node(Some(node)))
}

fn draft(
    assembly: &mut Assembly<'_>,
    annotations: &Annotations,
    index: usize,
) -> Result<Draft<Key>, ImportErrorKind> {
    let own = annotations.node(Some(index));
    let parent = &annotations.node(assembly.hierarchy.parents[index]).extensions;
    let extensions = Extensions { file: &annotations.extensions, parent, node: &own.extensions };

    let node = &assembly.document().nodes[index];
    let transform = assembly.hierarchy.transform(index, "the scene")?;
    let meshes = match node.mesh {
        None => Vec::new(),
        Some(_) if node.skin.is_some() => vec![(Key::Skinned(index), shift(&transform, 1.0))],
        Some(mesh) => {
            let key = if node.weights.is_some() {
                Key::Morphed(index)
            } else {
                Key::Shared(MeshRef::Mesh(mesh))
            };
            assembly.instances(index)?.map(|copy| (key, transform.after(&copy))).collect()
        }
    };
    let shared = |mesh| Ok::<_, ImportErrorKind>(Key::Shared(mesh));
    let mesh_name = || {
        annotations
            .meshes
            .get(node.mesh?)?
            .name
            .as_ref()
            .filter(|name| name.len() <= MAX_SHARED_NAME)
    };
    Ok(Draft {
        name: own.name.as_ref().or_else(mesh_name).cloned().unwrap_or_default(),
        extras: own.extras.as_object().cloned().map(Extras::new).unwrap_or_default(),
        is_visible: extensions.is_visible(),
        parent: None,
        transform,
        meshes,
        authored: extensions.collider(index)?.map(|own| own.try_map(shared)).transpose()?,
    })
}

/// The translation of `transform` alone, times `sign`.
fn shift(transform: &Affine, sign: f64) -> Affine {
    Affine { origin: transform.origin * sign, ..Affine::IDENTITY }
}

fn triangles(assembly: &mut Assembly<'_>, key: Key) -> Result<Soup, ImportErrorKind> {
    const PLACE: &str = "a collider";
    let document = assembly.document();
    let mut soup = Soup::default();
    match key {
        Key::Shared(MeshRef::Mesh(mesh)) => {
            assembly.add_mesh(&mut soup, mesh, &Deformation::default(), &Affine::IDENTITY)?;
        }
        Key::Morphed(node) => {
            let node = &document.nodes[node];
            let deformation = Deformation { weights: node.weights.as_deref(), skin: None };
            assembly.add_mesh(
                &mut soup,
                node.mesh.unwrap_or_default(),
                &deformation,
                &Affine::IDENTITY,
            )?;
        }
        Key::Skinned(node) => {
            let outer = shift(&assembly.hierarchy.transform(node, PLACE)?, -1.0);
            assembly.add_node(&mut soup, node, &outer)?;
        }
        Key::Shared(MeshRef::Subtree(root)) => {
            // One that has been flattened to nothing has no coordinates of its own.
            let Some(outer) = assembly.hierarchy.transform(root, PLACE)?.inverse() else {
                return Ok(soup);
            };
            let mut pending = vec![root];
            while let Some(node) = pending.pop() {
                assembly.charge(1)?;
                assembly.add_node(&mut soup, node, &outer)?;
                pending.extend(lookup(&document.nodes, "node", node, PLACE)?.children.iter().rev());
            }
        }
    }
    Ok(soup)
}
