//! The parts of glTF's JSON that bear on geometry. Whatever else is there, right or wrong, is skipped.

use super::whole::whole;
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Preamble {
    pub(super) asset: Asset,
    #[serde(default)]
    pub(super) extensions_required: Vec<String>,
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
    pub(super) materials: Vec<Material>,
    pub(super) accessors: Vec<Accessor>,
    pub(super) buffer_views: Vec<BufferView>,
    pub(super) buffers: Vec<Buffer>,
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
    pub(super) skin: Option<IgnoredAny>,
    /// Column by column.
    pub(super) matrix: Option<Box<[f64; 16]>>,
    pub(super) translation: Option<[f64; 3]>,
    /// x, y, z, w.
    pub(super) rotation: Option<[f64; 4]>,
    pub(super) scale: Option<[f64; 3]>,
    pub(super) weights: Option<Vec<f64>>,
    pub(super) extensions: Option<Box<NodeExtensions>>,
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

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct Attributes {
    #[serde(default, deserialize_with = "whole")]
    pub(super) position: Option<usize>,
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
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer {
    pub(super) uri: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub(super) byte_length: usize,
}
