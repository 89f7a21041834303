//! Levels from files: OBJ, glTF and GLB meshes, and PNG heightmaps.
//!
//! Reach for [`load_mesh`] or [`load_heightmap`]. [`load_model`] also gives the names of the
//! materials, and the `_from_bytes` forms read from memory. A bad file gets an [`ImportError`] that
//! names the file and the cause.
//!
//! ```
//! use springald_physics::import;
//! use springald_physics::world::{StaticWorld, World};
//!
//! let file = b"v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nusemtl ice\nf 1 2 3 4\n";
//! let model = import::model_from_bytes(file)?;
//! let ice = model.material("ice");
//!
//! let mut world = StaticWorld::new();
//! world.insert(model.mesh)?;
//! let hit = world.raycast([1.0, 5.0, 2.0], [1.0, -5.0, 2.0]);
//! assert_eq!(hit.map(|hit| hit.surface.material), ice);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod gltf;
mod heightmap;
mod model;
mod obj;
mod polygon;

pub use error::{ImportError, ImportErrorKind};
pub use heightmap::{HeightmapOptions, heightmap_from_bytes, load_heightmap};
pub use model::{Model, load_mesh, load_model, mesh_from_bytes, model_from_bytes};

/// The most bytes in a file, and in the buffers of a glTF file together.
const MAX_BYTES: usize = 1 << 30;
/// The most triangles, and vertices, in a model, counting every instance.
const MAX_TRIANGLES: usize = crate::world::Mesh::MAX_TRIANGLES;
