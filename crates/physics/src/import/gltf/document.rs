//! The parts of glTF's JSON that bear on geometry. Whatever else is there, right or wrong, is skipped.

use super::primitive::triangle_count;
use super::whole::{Whole, Wholes, whole};
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Preamble {
    pub(super) asset: Asset,
    #[serde(default)]
    pub(super) extensions_required: Vec<String>,
    #[serde(default)]
    pub(super) extensions_used: serde_json::Value,
}

#[derive(Deserialize)]
pub(super) struct Asset {
    pub(super) version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    #[serde(default, deserialize_with = "whole")]
    pub(super) scene: Option<usize>,
    pub(super) scenes: Vec<Scene>,
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) skins: Vec<Skin>,
    pub(super) materials: Vec<Material>,
    pub(super) accessors: Vec<Accessor>,
    pub(super) buffer_views: Vec<BufferView>,
    pub(super) buffers: Vec<Buffer>,
}

impl Document {
    /// A file with no nodes or scenes shows all its meshes, so each gets a node.
    pub(super) fn with_nodes(mut self) -> Self {
        if self.nodes.is_empty() && self.scenes.is_empty() {
            let node = |mesh| Node { mesh: Some(mesh), ..Node::default() };
            self.nodes.extend((0..self.meshes.len()).map(node));
        }
        self
    }

    /// What the accessors promise. Bad indices are reported when they are opened.
    pub(super) fn triangles_in(&self, mesh: &Mesh) -> usize {
        let sizes = mesh.primitives.iter().filter_map(|primitive| {
            let corners =
                self.accessors.get(primitive.indices.or(primitive.attributes.position)?)?;
            Some(triangle_count(primitive, corners.count))
        });
        sizes.fold(0, usize::saturating_add)
    }

    /// How many times a node shows its mesh.
    pub(super) fn copies_of(&self, node: usize) -> usize {
        let first = self.nodes[node]
            .instances()
            .and_then(|lists| lists.translation.or(lists.rotation).or(lists.scale));
        first.and_then(|list| self.accessors.get(list)).map_or(1, |list| list.count)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    #[serde(default, deserialize_with = "whole")]
    pub(super) nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    #[serde(default, deserialize_with = "whole")]
    pub(super) children: Vec<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) mesh: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) skin: Option<usize>,
    /// Column by column.
    pub(super) matrix: Option<Box<[f64; 16]>>,
    pub(super) translation: Option<[f64; 3]>,
    /// x, y, z, w.
    pub(super) rotation: Option<[f64; 4]>,
    pub(super) scale: Option<[f64; 3]>,
    pub(super) weights: Option<Vec<f64>>,
    pub(super) extensions: Option<Box<NodeExtensions>>,
}

impl Node {
    pub(super) fn instances(&self) -> Option<&InstanceAttributes> {
        Some(&self.extensions.as_ref()?.instancing.as_ref()?.attributes)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Skin {
    #[serde(default, deserialize_with = "whole")]
    pub(super) joints: Vec<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) inverse_bind_matrices: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    pub(super) attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct InstanceAttributes {
    #[serde(default, deserialize_with = "whole")]
    pub(super) translation: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) rotation: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) scale: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub(super) primitives: Vec<Primitive>,
    pub(super) weights: Vec<f64>,
}

#[derive(Deserialize)]
pub(super) struct Primitive {
    pub(super) attributes: Attributes,
    #[serde(default, deserialize_with = "whole")]
    pub(super) indices: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) material: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) mode: Option<usize>,
    #[serde(default)]
    pub(super) targets: Vec<Attributes>,
    pub(super) extensions: Option<PrimitiveExtensions>,
}

#[derive(Deserialize)]
pub(super) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub(super) draco: Option<IgnoredAny>,
}

#[derive(Default)]
pub(super) struct Attributes {
    pub(super) position: Option<usize>,
    /// `JOINTS_n` and `WEIGHTS_n`, by `n`.
    pub(super) influences: BTreeMap<u8, [Option<usize>; 2]>,
}

impl<'de> Deserialize<'de> for Attributes {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Attributes {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the attributes of a primitive")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            let numbered =
                key.split_once('_').and_then(|(kind, set)| Some((kind, set.parse().ok()?)));
            let accessor = match numbered {
                Some(("JOINTS", set)) => &mut self.influences.entry(set).or_default()[0],
                Some(("WEIGHTS", set)) => &mut self.influences.entry(set).or_default()[1],
                None if key == "POSITION" => &mut self.position,
                _ => {
                    members.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            *accessor = Wholes::from_written(members.next_value::<Option<Whole>>()?);
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
pub(super) struct Material {
    pub(super) name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    #[serde(default, deserialize_with = "whole")]
    pub(super) buffer_view: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) byte_offset: usize,
    #[serde(deserialize_with = "whole")]
    pub(super) component_type: usize,
    #[serde(default)]
    pub(super) normalized: bool,
    #[serde(deserialize_with = "whole")]
    pub(super) count: usize,
    #[serde(rename = "type")]
    pub(super) shape: String,
    pub(super) sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    #[serde(deserialize_with = "whole")]
    pub(super) count: usize,
    pub(super) indices: SparseList,
    pub(super) values: SparseList,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseList {
    #[serde(deserialize_with = "whole")]
    pub(super) buffer_view: usize,
    #[serde(default, deserialize_with = "whole")]
    pub(super) byte_offset: usize,
    /// Of the indices; the values have their accessor's.
    #[serde(default, deserialize_with = "whole")]
    pub(super) component_type: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    #[serde(deserialize_with = "whole")]
    pub(super) buffer: usize,
    #[serde(default, deserialize_with = "whole")]
    pub(super) byte_offset: usize,
    #[serde(deserialize_with = "whole")]
    pub(super) byte_length: usize,
    /// 0 for tightly packed.
    #[serde(default, deserialize_with = "whole")]
    pub(super) byte_stride: usize,
    pub(super) extensions: Option<Box<ViewExtensions>>,
}

#[derive(Deserialize)]
pub(super) struct ViewExtensions {
    #[serde(rename = "KHR_meshopt_compression", alias = "EXT_meshopt_compression")]
    pub(super) meshopt: Option<Meshopt>,
}

/// Where a view's compressed bytes are, and what they unpack to.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meshopt {
    #[serde(deserialize_with = "whole")]
    pub(super) buffer: usize,
    #[serde(default, deserialize_with = "whole")]
    pub(super) byte_offset: usize,
    #[serde(deserialize_with = "whole")]
    pub(super) byte_length: usize,
    #[serde(deserialize_with = "whole")]
    pub(super) byte_stride: usize,
    #[serde(deserialize_with = "whole")]
    pub(super) count: usize,
    pub(super) mode: String,
    pub(super) filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer {
    pub(super) uri: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub(super) byte_length: usize,
}
