//! Small files, written by the rules of their formats.

use serde_json::{Value, json};

pub(crate) const SQUARE: [[f32; 3]; 4] =
    [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];

pub(crate) struct Gltf {
    pub(crate) json: Value,
    pub(crate) buffer: Vec<u8>,
}

pub(crate) fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl Gltf {
    /// One node, whose mesh is [`SQUARE`]: accessor 0 holds its positions and accessor 1 its indices.
    pub(crate) fn square() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.accessor(&floats(SQUARE.as_flattened()), 5126, "VEC3", 4);
        file.accessor(&[0, 1, 2, 0, 2, 3], 5121, "SCALAR", 6);
        file
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        self.append("bufferViews", view)
    }

    pub(crate) fn accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        shape: &str,
        count: usize,
    ) -> usize {
        let view = self.view(bytes);
        self.append("accessors", json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }))
    }

    fn append(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    /// Sets the value at a path such as `nodes/0/mesh`.
    pub(crate) fn with(mut self, path: &str, value: Value) -> Self {
        *path.split('/').fold(&mut self.json, |json, step| match step.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[step],
        }) = value;
        self
    }

    /// Moves corner 2 of the square to (5, 6, 7) through a sparse accessor.
    pub(crate) fn with_sparse_corner(mut self) -> Self {
        let indices = self.view(&[2, 0]);
        let values = self.view(&floats(&[5.0, 6.0, 7.0]));
        let indices = json!({ "bufferView": indices, "componentType": 5123 });
        self.with(
            "accessors/0/sparse",
            json!({ "count": 1, "indices": indices, "values": { "bufferView": values } }),
        )
    }

    /// Shows the mesh twice: as it is, and twice the size at z = 9.
    pub(crate) fn with_instances(mut self) -> Self {
        let translation = self.accessor(&floats(&[0.0, 0.0, 0.0, 0.0, 0.0, 9.0]), 5126, "VEC3", 2);
        let scale = self.accessor(&floats(&[1.0, 1.0, 1.0, 2.0, 2.0, 2.0]), 5126, "VEC3", 2);
        let lists = json!({ "TRANSLATION": translation, "SCALE": scale });
        self.with("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", lists)
    }

    /// Adds a morph target that lifts the square by 4 along z, at a weight of a half.
    pub(crate) fn with_morph(mut self) -> Self {
        let lift = self.accessor(&floats([[0.0, 0.0, 4.0]; 4].as_flattened()), 5126, "VEC3", 4);
        self.with("meshes/0/primitives/0/targets", json!([{ "POSITION": lift }]))
            .with("meshes/0/weights", json!([0.5]))
    }

    /// Skins the square: its bottom corners to node 1, and its top ones a quarter to that and the rest to node 2.
    /// Node 2 was bound at y = 1.
    pub(crate) fn with_skin(mut self) -> Self {
        let joints = self.accessor(&[0, 1, 0, 0].repeat(4), 5121, "VEC4", 4);
        let weights =
            [[1.0, 0.0, 0.0, 0.0], [0.25, 0.75, 0.0, 0.0]].map(|own| floats(&own).repeat(2));
        let weights = self.accessor(&weights.concat(), 5126, "VEC4", 4);
        let bind = |y: f32| {
            floats(&[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, y, 0.0, 1.0])
        };
        let binds = self.accessor(&[bind(0.0), bind(-1.0)].concat(), 5126, "MAT4", 2);
        let nodes =
            json!([{ "mesh": 0, "skin": 0 }, { "children": [2] }, { "translation": [0, 1, 0] }]);
        self.with("nodes", nodes)
            .with("skins", json!([{ "joints": [1, 2], "inverseBindMatrices": binds }]))
            .with("meshes/0/primitives/0/attributes/JOINTS_0", json!(joints))
            .with("meshes/0/primitives/0/attributes/WEIGHTS_0", json!(weights))
    }

    /// Puts these nodes in the scene, but for those that are children.
    pub(crate) fn with_nodes(self, nodes: Value) -> Self {
        let list = nodes.as_array().unwrap();
        let is_child = |at: &usize| {
            list.iter()
                .any(|node| node["children"].as_array().is_some_and(|own| own.contains(&json!(at))))
        };
        let roots: Vec<_> = (0..list.len()).filter(|at| !is_child(at)).collect();
        self.with("scenes/0/nodes", json!(roots)).with("nodes", nodes)
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = word(28 + json.len() + self.buffer.len());
        let binary = &self.buffer;
        [
            b"glTF",
            &word(2)[..],
            &length,
            &word(json.len()),
            b"JSON",
            &json,
            &word(binary.len()),
            b"BIN\0",
            binary,
        ]
        .concat()
    }

    pub(crate) fn text(self, uri: &str) -> String {
        format!("{:#}", self.with("buffers/0/uri", json!(uri)).json)
    }

    pub(crate) fn embedded(self) -> String {
        use base64::prelude::{BASE64_STANDARD, Engine};
        let uri = format!(
            "data:application/octet-stream;base64,{}",
            BASE64_STANDARD.encode(&self.buffer)
        );
        self.text(&uri)
    }
}

/// A PNG image. Its palette, if it needs one, is the greys 30, 20, 10 and 0.
pub(crate) fn png(
    size: [u32; 2],
    color: png::ColorType,
    depth: png::BitDepth,
    data: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette([[30; 3], [20; 3], [10; 3], [0; 3]].concat());
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// Makes the checksum of each whole chunk right again, after an edit.
pub(crate) fn repair_png(file: &mut [u8]) {
    let mut at = 8;
    while let Some(&length) = file.get(at..).and_then(<[u8]>::first_chunk) {
        let end = at + 8 + u32::from_be_bytes(length) as usize;
        if end + 4 > file.len() {
            return;
        }
        let crc = file[at + 4..end].iter().fold(u32::MAX, |crc, &byte| {
            (0..8).fold(crc ^ u32::from(byte), |crc, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320))
        });
        file[end..end + 4].copy_from_slice(&(!crc).to_be_bytes());
        at = end + 4;
    }
}
