//! glTF's tree of nodes, flattened into one mesh.

use super::buffer::Buffers;
use super::document::{Document, InstanceAttributes, Mesh, Node};
use super::lookup;
use super::primitive::{Assembly, triangle_count};
use crate::import::error::at_most;
use crate::import::model::Soup;
use crate::import::{ImportErrorKind, MAX_TRIANGLES};
use springald_math::Vector3;

/// An affine map, in `f64` so that a vertex is rounded once however deep its node is.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    axes: [Vector3<f64>; 3],
    origin: Vector3<f64>,
}

impl Transform {
    fn new(
        translation: Option<[f64; 3]>,
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
    ) -> Self {
        let [x, y, z, w] = rotation.unwrap_or_default();
        let scale = scale.unwrap_or([1.0; 3]);
        // Dividing by the squared length forgives a quaternion that was saved to a few digits.
        let vector = Vector3::new(x, y, z);
        let length = x * x + y * y + z * z + w * w;
        let twice = if length == 0.0 { 0.0 } else { 2.0 / length };
        let axes = std::array::from_fn(|axis| {
            let unit = Vector3::ith(axis, 1.0);
            (unit + vector.cross(&(vector.cross(&unit) + unit * w)) * twice) * scale[axis]
        });
        Self { axes, origin: translation.unwrap_or_default().into() }
    }

    fn identity() -> Self {
        Self::new(None, None, None)
    }

    fn of(node: &Node) -> Self {
        let Some(matrix) = &node.matrix else {
            return Self::new(node.translation, node.rotation, node.scale);
        };
        let column = |index: usize| Vector3::from_column_slice(&matrix[4 * index..][..3]);
        Self { axes: [0, 1, 2].map(column), origin: column(3) }
    }

    fn turn(&self, vector: &Vector3<f64>) -> Vector3<f64> {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    pub(super) fn apply(&self, point: &Vector3<f64>) -> Vector3<f64> {
        self.turn(point) + self.origin
    }

    fn after(&self, inner: &Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.turn(&axis)), origin: self.apply(&inner.origin) }
    }

    /// Whether it turns anticlockwise corners clockwise.
    pub(super) fn is_mirrored(&self) -> bool {
        self.axes[0].cross(&self.axes[1]).dot(&self.axes[2]) < 0.0
    }
}

/// A mesh where a node puts it.
struct Placed<'a> {
    mesh: usize,
    transform: Transform,
    weights: Option<&'a [f64]>,
    instances: Option<&'a InstanceAttributes>,
}

pub(super) fn flatten(document: &Document, buffers: &Buffers<'_>) -> Result<Soup, ImportErrorKind> {
    let placed = place_meshes(document)?;

    // Instances multiply, so count before building anything. Bad indices are reported later.
    let length = |accessor: usize| document.accessors.get(accessor).map(|accessor| accessor.count);
    let size = |mesh: &Mesh| {
        let sizes = mesh.primitives.iter().filter_map(|primitive| {
            let corners = primitive.indices.or(primitive.attributes.position).and_then(length);
            Some(triangle_count(primitive, corners?))
        });
        sizes.fold(0, usize::saturating_add)
    };
    let copies = |placed: &Placed<'_>| {
        let first =
            placed.instances.and_then(|lists| lists.translation.or(lists.rotation).or(lists.scale));
        first.and_then(length).unwrap_or(1)
    };
    let sizes: Vec<_> = document.meshes.iter().map(size).collect();
    let totals = placed.iter().map(|placed| sizes[placed.mesh].saturating_mul(copies(placed)));
    at_most(totals.fold(0, usize::saturating_add), MAX_TRIANGLES, "triangles")?;

    let mut assembly = Assembly::new(buffers);
    for placed in placed.iter().filter(|placed| !document.meshes[placed.mesh].primitives.is_empty())
    {
        add_copies(&mut assembly, &document.meshes[placed.mesh], placed, copies(placed))?;
    }
    Ok(assembly.soup)
}

fn add_copies(
    assembly: &mut Assembly<'_>,
    mesh: &Mesh,
    placed: &Placed<'_>,
    copies: usize,
) -> Result<(), ImportErrorKind> {
    let index = placed.mesh;
    let lists = placed.instances;
    let place = format_args!("the instances of mesh {index}");
    let translations = lists
        .and_then(|lists| lists.translation)
        .map(|list| assembly.open(list, place))
        .transpose()?;
    let rotations = lists
        .and_then(|lists| lists.rotation)
        .map(|list| assembly.open(list, place))
        .transpose()?;
    let scales =
        lists.and_then(|lists| lists.scale).map(|list| assembly.open(list, place)).transpose()?;
    if rotations.as_ref().is_some_and(|list| list.count != copies)
        || scales.as_ref().is_some_and(|list| list.count != copies)
    {
        return Err(ImportErrorKind::malformed(place, "their lists differ in length"));
    }
    assembly.charge(copies.saturating_mul(8))?;
    for copy in 0..copies {
        let transform = placed.transform.after(&Transform::new(
            translations.as_ref().map(|list| list.get(copy)),
            rotations.as_ref().map(|list| list.get(copy)),
            scales.as_ref().map(|list| list.get(copy)),
        ));
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            let place = format_args!("mesh {index}, primitive {number}");
            assembly.add(primitive, placed.weights.unwrap_or(&mesh.weights), &transform, place)?;
        }
    }
    Ok(())
}

/// The meshes of the default scene, depth first. A file without scenes shows all its nodes, and one
/// without nodes all its meshes.
fn place_meshes(document: &Document) -> Result<Vec<Placed<'_>>, ImportErrorKind> {
    let nodes = &document.nodes;
    let identity = Transform::identity();
    let mut has_parent = vec![false; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            lookup(nodes, "node", child, format_args!("node {parent}"))?;
            if std::mem::replace(&mut has_parent[child], true) {
                return Err(ImportErrorKind::NodeCycle { node: child });
            }
        }
    }
    let roots: Vec<_> = if !document.scenes.is_empty() {
        let scene =
            lookup(&document.scenes, "scene", document.scene.unwrap_or(0), "the default scene")?;
        scene.nodes.clone()
    } else if nodes.is_empty() {
        let unmoved = |mesh| Placed { mesh, transform: identity, weights: None, instances: None };
        return Ok((0..document.meshes.len()).map(unmoved).collect());
    } else {
        (0..nodes.len()).filter(|&node| !has_parent[node]).collect()
    };

    let mut placed = Vec::new();
    let mut reached = vec![false; nodes.len()];
    let mut pending = Vec::new();
    for root in roots {
        pending.push((root, identity));
        while let Some((index, parent)) = pending.pop() {
            let node = lookup(nodes, "node", index, "the scene")?;
            if std::mem::replace(&mut reached[index], true) {
                return Err(ImportErrorKind::NodeCycle { node: index });
            }
            let transform = parent.after(&Transform::of(node));
            pending.extend(node.children.iter().rev().map(|&child| (child, transform)));
            let Some(mesh) = node.mesh else { continue };
            lookup(&document.meshes, "mesh", mesh, format_args!("node {index}"))?;
            let instancing = node.extensions.as_ref().and_then(|known| known.instancing.as_ref());
            placed.push(Placed {
                mesh,
                // glTF places a skinned mesh by its joints, not by its node: it stays in its bind pose.
                transform: if node.skin.is_some() { identity } else { transform },
                weights: node.weights.as_deref(),
                instances: instancing.map(|instancing| &instancing.attributes),
            });
        }
    }
    // With every root followed, whatever is left hangs from a cycle.
    match reached.iter().position(|reached| !reached) {
        Some(node) if document.scenes.is_empty() => Err(ImportErrorKind::NodeCycle { node }),
        _ => Ok(placed),
    }
}
