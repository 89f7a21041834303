//! Mesh files of any format.

use super::error::at_most;
use super::{ImportError, ImportErrorKind, MAX_BYTES, MAX_TRIANGLES, file, gltf, obj};
use crate::world::{MAX_COORDINATE, Material, Mesh};
use std::path::Path;

/// How files in other formats begin, so that the error can name them.
const OTHER_FORMATS: [(&[u8], &str); 11] = [
    (b"Kaydara FBX", "FBX"),
    (b"; FBX", "FBX"),
    (b"ply", "PLY"),
    (b"solid", "STL"),
    (b"BLENDER", "a Blender project"),
    (b"#usda", "USD"),
    (b"PXR-USDC", "USD"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1f\x8b", "gzip compression"),
    (b"\x89PNG", "a PNG image as a mesh"),
    (b"<", "XML or HTML"),
];

/// A mesh, with the names that its file gave to its materials.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// Every triangle of the file, in the file's order.
    pub mesh: Mesh,
    /// The name of `Material(i)` is at index `i`. It is empty for a material without one, and for
    /// the material of faces that were given none.
    pub material_names: Vec<String>,
}

impl Model {
    /// The first material called `name`.
    pub fn material(&self, name: &str) -> Option<Material> {
        self.material_names.iter().position(|own| own == name).map(|index| Material(index as u32))
    }
}

/// Reads an OBJ, glTF or GLB file as one mesh. Its content tells which it is.
///
/// glTF materials keep their indices; OBJ materials are numbered from 0 in order of first use.
pub fn load_mesh(path: impl AsRef<Path>) -> Result<Mesh, ImportError> {
    load_model(path).map(|model| model.mesh)
}

/// As [`load_mesh`], with the names of the materials.
pub fn load_model(path: impl AsRef<Path>) -> Result<Model, ImportError> {
    let path = path.as_ref();
    ImportError::naming(path, |bytes| parse(bytes, Some(path)))
}

/// As [`load_mesh`], from memory. glTF must hold its own buffers, as GLB or data URIs.
pub fn mesh_from_bytes(bytes: &[u8]) -> Result<Mesh, ImportError> {
    model_from_bytes(bytes).map(|model| model.mesh)
}

/// As [`mesh_from_bytes`], with the names of the materials.
pub fn model_from_bytes(bytes: &[u8]) -> Result<Model, ImportError> {
    parse(bytes, None).map_err(ImportError::unnamed)
}

fn parse(bytes: &[u8], path: Option<&Path>) -> Result<Model, ImportErrorKind> {
    at_most(bytes.len(), MAX_BYTES, "bytes")?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(ImportErrorKind::unsupported(
            "a Git LFS pointer",
            "fetch the file with `git lfs pull`",
        ));
    }
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ImportErrorKind::unsupported(format, "meshes are read from OBJ, glTF and GLB"));
    }
    let named =
        |ending| path.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let folder = path.and_then(Path::parent);
    if bytes.starts_with(gltf::MAGIC) {
        return gltf::read_binary(bytes, folder)?.into_model();
    }
    let text = file::text(bytes);
    let soup = if text.trim_ascii_start().starts_with(b"{") || named("gltf") {
        gltf::read(&text, None, folder)
    } else if named("glb") {
        gltf::read_binary(bytes, folder)
    } else {
        obj::read(&text)
    };
    soup?.into_model()
}

/// What a reader gathers.
#[derive(Default)]
pub(super) struct Soup {
    pub(super) vertices: Vec<[f32; 3]>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// One for each triangle.
    pub(super) materials: Vec<Material>,
    pub(super) material_names: Vec<String>,
}

impl Soup {
    pub(super) fn push_vertex(
        &mut self,
        position: [f32; 3],
        place: impl ToString,
    ) -> Result<(), ImportErrorKind> {
        if !position.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE) {
            return Err(ImportErrorKind::BadVertex { place: place.to_string(), position });
        }
        at_most(self.vertices.len() + 1, MAX_TRIANGLES, "vertices")?;
        self.vertices.push(position);
        Ok(())
    }

    fn into_model(self) -> Result<Model, ImportErrorKind> {
        if self.triangles.is_empty() {
            return Err(ImportErrorKind::NoTriangles);
        }
        let mut mesh = Mesh::new(self.vertices, self.triangles)?;
        // A file without materials leaves the choice to the object.
        if self.material_names != [""] {
            mesh = mesh.with_materials(self.materials)?;
        }
        Ok(Model { mesh, material_names: self.material_names })
    }
}
