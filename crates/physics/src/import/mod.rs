//! Levels from files.
//!
//! | To read | As | Call |
//! |---|---|---|
//! | OBJ, glTF or GLB | Named nodes, with their colliders | [`load_layout`] |
//! | The same | One mesh | [`load_mesh`], or [`load_model`] for its materials' names too |
//! | PNG or RAW heights | A heightfield | [`load_heightmap`] |
//! | A Tiled map or an LDtk project | Named tile maps and shapes | `load_tiled` or `load_ldtk`, under features of those names |
//!
//! The `_from_bytes` forms read from memory. A bad file gets an [`ImportError`] that names the file and the cause.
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

mod colliders;
mod error;
mod extras;
mod file;
mod gltf;
mod heightmap;
mod json;
mod layout;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod map;
mod model;
mod obj;
mod polygon;
mod soup;
mod source;

pub use error::{ImportError, ImportErrorKind};
pub use extras::Extras;
pub use heightmap::{Channel, HeightmapOptions, RawFormat, heightmap_from_bytes, load_heightmap};
pub use layout::{Layout, LayoutOptions, Node, ObjectGroup, PlacedLayout, Unmarked, UpAxis};
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use map::TileKind;
#[cfg(feature = "ldtk")]
pub use map::{ldtk_from_bytes, load_ldtk};
#[cfg(feature = "tiled")]
pub use map::{load_tiled, tiled_from_bytes};
pub use model::{
    Model, layout_from_bytes, load_layout, load_mesh, load_model, mesh_from_bytes, model_from_bytes,
};

/// How an engine's scene gets the colliders that its file would. Not part of the API.
#[doc(hidden)]
pub mod internal {
    pub use super::colliders::{
        Authored, Choice, Collider, Draft, Fit, Form, Forms, Geometry, Primitive, choose,
    };
    pub use super::gltf::physics::{Extensions, MeshRef};
    pub use super::soup::Soup;
    pub use serde_json::Value as Json;

    /// The error for something at `place` that cannot be read.
    pub fn malformed(place: &str, reason: impl ToString) -> super::ImportErrorKind {
        super::ImportErrorKind::malformed(place, reason)
    }
}

use crate::world::internal::Affine;
use soup::Soup;

/// The most bytes in a file, and in all that it names or unpacks to.
const MAX_BYTES: usize = 1 << 30;
/// The most triangles, and vertices, in a model, counting every instance.
const MAX_TRIANGLES: usize = crate::world::Mesh::MAX_TRIANGLES;
