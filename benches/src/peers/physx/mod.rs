//! PhysX 5.1, through `shim.cpp`.

#![expect(unsafe_code, reason = "the shim is a C library")]

mod install;

pub(super) use install::install;

use super::shim::{Source, shim};
use core::ffi::c_void;
use springald::math::Vector3;
use springald::physics::world::Mesh;
use std::error::Error;

const SOURCE: Source = Source { peer: "physx", text: include_str!("shim.cpp") };

shim! {
    SOURCE:
    fn start();
    fn mesh(*const Vector3<f32>, usize, *const [u32; 3], usize) -> *mut c_void;
    fn mesh_free(*mut c_void);
    fn sweep(*mut c_void, &Mover, &Vector3<f32>, &Vector3<f32>) -> bool;
}

/// An upright capsule; a sphere if it has no height.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Mover {
    pub(crate) radius: f32,
    pub(crate) half_height: f32,
    /// Spares PhysX its test for an overlap at the start.
    pub(crate) starts_clear: bool,
}

/// A BVH34 mesh.
pub(crate) struct PhysxMesh {
    shim: &'static Shim,
    handle: *mut c_void,
}

impl PhysxMesh {
    /// `None` if PhysX is not installed.
    pub(crate) fn new(mesh: &Mesh) -> Result<Option<Self>, Box<dyn Error>> {
        let Some(shim) = Shim::get()? else { return Ok(None) };
        let vertices = mesh.vertices();
        let triangles = mesh.triangles();
        // SAFETY: each pointer comes with its slice's length, and a mesh's indices are in range.
        let handle = unsafe {
            (shim.mesh)(vertices.as_ptr(), vertices.len(), triangles.as_ptr(), triangles.len())
        };
        if handle.is_null() {
            return Err("PhysX refuses the mesh".into());
        }
        Ok(Some(Self { shim, handle }))
    }

    /// Whether `mover` hits either side of the mesh.
    pub(crate) fn sweep(&self, mover: &Mover, [start, end]: [&Vector3<f32>; 2]) -> bool {
        // SAFETY: the handle is live, and `Mover` is laid out as the shim's is.
        unsafe { (self.shim.sweep)(self.handle, mover, start, end) }
    }
}

impl Drop for PhysxMesh {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (self.shim.mesh_free)(self.handle) }
    }
}
