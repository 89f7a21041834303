//! Mesh files of any format.

use super::gltf::{self, Gltf};
use super::obj::Obj;
use super::source::Source;
use super::{ImportError, ImportErrorKind, Layout, LayoutOptions, file};
use crate::world::{Material, Mesh};
use springald_math::internal::check;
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
    /// The first material called `name`. glTF lets several have one name: [`materials`](Self::materials) finds them all.
    pub fn material(&self, name: &str) -> Option<Material> {
        self.materials(name).next()
    }

    /// Every material called `name`.
    pub fn materials(&self, name: &str) -> impl Iterator<Item = Material> {
        materials_called(&self.material_names, name)
    }
}

pub(super) fn materials_called(names: &[String], name: &str) -> impl Iterator<Item = Material> {
    names.iter().zip(0..).filter(move |(own, _)| *own == name).map(|(_, index)| Material(index))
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
    ImportError::naming(path, |bytes| read_model(bytes, Some(path)))
}

/// As [`load_mesh`], from memory. glTF must hold its own buffers, as GLB or data URIs.
pub fn mesh_from_bytes(bytes: &[u8]) -> Result<Mesh, ImportError> {
    model_from_bytes(bytes).map(|model| model.mesh)
}

/// As [`mesh_from_bytes`], with the names of the materials.
pub fn model_from_bytes(bytes: &[u8]) -> Result<Model, ImportError> {
    read_model(bytes, None).map_err(ImportError::unnamed)
}

/// Reads an OBJ, glTF or GLB file as named nodes, with their colliders. Its content tells which it is.
///
/// ```
/// use springald_physics::import::{LayoutOptions, layout_from_bytes};
///
/// let file = b"v 0 0 0\nv 0 0 4\nv 4 0 0\no Floor-col\nf 1 2 3\no Sky\nf 3 2 1\n";
/// let layout = layout_from_bytes(file, &LayoutOptions::default())?;
/// let solid: Vec<_> = layout.nodes().map(|node| (node.name(), node.objects().len())).collect();
/// assert_eq!(solid, [("Floor", 1), ("Sky", 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "load_scene", alias = "load_level")]
pub fn load_layout(
    path: impl AsRef<Path>,
    options: &LayoutOptions<'_, 3>,
) -> Result<Layout<3>, ImportError> {
    let path = path.as_ref();
    ImportError::naming(path, |bytes| read_layout(bytes, Some(path), options))
}

/// As [`load_layout`], from memory. glTF must hold its own buffers, unless there is a [resolver](LayoutOptions::with_resolver).
pub fn layout_from_bytes(
    bytes: &[u8],
    options: &LayoutOptions<'_, 3>,
) -> Result<Layout<3>, ImportError> {
    read_layout(bytes, None, options).map_err(ImportError::unnamed)
}

fn read_model(bytes: &[u8], path: Option<&Path>) -> Result<Model, ImportErrorKind> {
    let source = Source::new(path, None);
    let (mut soup, material_names) = match Content::new(bytes, &source)? {
        Content::Gltf(file) => file.flatten(&source)?,
        Content::Obj(file) => file.flatten(),
    };
    if soup.triangles.is_empty() {
        return Err(ImportErrorKind::NoTriangles);
    }
    // A file without materials leaves the choice to the object.
    if material_names == [""] {
        soup.materials.clear();
    }
    Ok(Model { mesh: soup.into_mesh()?, material_names })
}

fn read_layout(
    bytes: &[u8],
    path: Option<&Path>,
    options: &LayoutOptions<'_, 3>,
) -> Result<Layout<3>, ImportErrorKind> {
    check::positive("scale", options.scale)?;
    let source = Source::new(path, options.resolver.as_deref());
    match Content::new(bytes, &source)? {
        Content::Gltf(file) => file.lay_out(&source, options),
        Content::Obj(file) => file.lay_out(options),
    }
}

enum Content<'a> {
    Gltf(Gltf<'a>),
    Obj(Obj),
}

impl<'a> Content<'a> {
    fn new(bytes: &'a [u8], source: &Source<'_>) -> Result<Self, ImportErrorKind> {
        file::check(bytes)?;
        if let Some((_, format)) = OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start))
        {
            return Err(ImportErrorKind::unsupported(
                format,
                "meshes are read from OBJ, glTF and GLB",
            ));
        }
        let is_binary = bytes.starts_with(gltf::MAGIC);
        if !is_binary && (file::is_json(bytes) || source.has_extension("gltf")) {
            Gltf::new(bytes, None).map(Self::Gltf)
        } else if is_binary || source.has_extension("glb") {
            let (json, binary) = gltf::chunks(bytes)?;
            Gltf::new(json, binary).map(Self::Gltf)
        } else {
            Obj::new(bytes).map(Self::Obj)
        }
    }
}
