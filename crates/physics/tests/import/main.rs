//! Importing levels, from files as tools save them and from broken ones.

#![cfg(feature = "import")]

mod colliders;
mod files;
mod fuzz;
mod gltf;
mod heightmap;
mod layout;
mod ldtk;
mod obj;
mod samples;
mod skins;
mod tiled;

use springald_physics::import::{self, ImportError, Layout};
use springald_physics::math::Vector3;
use springald_physics::world::{Mesh, StaticWorld};
use std::path::PathBuf;

/// A file of `levels/`.
fn level(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/import/levels", name].iter().collect()
}

fn world_of<const D: usize>(layout: &Layout<D>) -> StaticWorld<D> {
    let mut world = StaticWorld::new();
    layout.insert_into(&mut world).unwrap();
    world
}

/// The name of the node of each object.
fn solid<const D: usize>(layout: &Layout<D>) -> Vec<&str> {
    layout.nodes().flat_map(|node| node.objects().iter().map(move |_| node.name())).collect()
}

#[track_caller]
fn assert_near<const N: usize>(found: impl Into<[f32; N]>, expected: [f32; N], tolerance: f32) {
    let found = found.into();
    let is_near =
        found.iter().zip(expected).all(|(own, expected)| (own - expected).abs() <= tolerance);
    assert!(is_near, "{found:?} is not {expected:?}");
}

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
