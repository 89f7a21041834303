//! Importing levels, from files as tools save them and from broken ones.

#![cfg(feature = "import")]

mod files;
mod fuzz;
mod gltf;
mod heightmap;
mod obj;
mod samples;

use springald_physics::import::{self, ImportError};
use springald_physics::math::Vector3;
use springald_physics::world::Mesh;

/// The corners of each triangle.
fn corners(mesh: &Mesh) -> Vec<[[f32; 3]; 3]> {
    let position = |index: u32| mesh.vertices()[index as usize].into();
    mesh.triangles().iter().map(|triangle| triangle.map(position)).collect()
}

/// Each triangle's normal, as long as its area.
fn areas(mesh: &Mesh) -> Vec<Vector3<f32>> {
    let area = |[a, b, c]: [Vector3<f32>; 3]| (b - a).cross(&(c - a)) / 2.0;
    corners(mesh).iter().map(|triangle| area(triangle.map(Vector3::from))).collect()
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Mesh {
    import::mesh_from_bytes(bytes.as_ref()).unwrap()
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, ImportError>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "`{message}` does not say `{cause}`");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    assert_says(import::mesh_from_bytes(bytes.as_ref()), cause);
}
