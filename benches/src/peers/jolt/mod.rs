//! Jolt 5.5, through `shim.cpp`.

#![expect(unsafe_code, reason = "the shim is a C library")]

mod bodies;
mod install;

pub(crate) use bodies::{Bone, Fabric, Limb, Link, Scene};
pub(super) use install::install;

use super::shim::{Source, shim};
use core::ffi::c_void;
use springald::math::Vector3;
use springald::physics::world::Mesh;
use std::error::Error;
use std::rc::Rc;

type Handle = *mut c_void;

const SOURCE: Source = Source { peer: "jolt", text: include_str!("shim.cpp") };

shim! {
    SOURCE:
    fn start();
    fn level(*const Vector3<f32>, usize, *const [u32; 3], usize) -> Handle;
    fn ball(f32) -> Handle;
    fn floor(&Vector3<f32>, &Vector3<f32>) -> Handle;
    fn level_step(Handle, f32);
    fn level_free(Handle);
    fn walker(Handle, &Build, &Vector3<f32>) -> Handle;
    fn walker_free(Handle);
    fn walker_step(Handle, &Vector3<f32>, f32);
    fn walker_feet(Handle, &mut Vector3<f32>) -> bool;
    fn add_cloth(Handle, &Fabric, *const Vector3<f32>, usize, *const Link, usize);
    fn add_bone(Handle, &Bone);
    fn add_ragdoll(Handle, *const Limb, usize);
    fn position(Handle, usize, usize, &mut Vector3<f32>);
}

/// A physics system that holds one fixed shape.
pub(crate) struct Level {
    shim: &'static Shim,
    handle: Handle,
}

impl Level {
    /// `None` if Jolt is not installed.
    pub(crate) fn new(mesh: &Mesh) -> Result<Option<Rc<Self>>, Box<dyn Error>> {
        let Some(shim) = Shim::get()? else { return Ok(None) };
        let vertices = mesh.vertices();
        let triangles = mesh.triangles();
        // SAFETY: each pointer comes with its slice's length, and a mesh's indices are in range.
        let handle = unsafe {
            (shim.level)(vertices.as_ptr(), vertices.len(), triangles.as_ptr(), triangles.len())
        };
        if handle.is_null() {
            return Err("Jolt refuses the mesh".into());
        }
        Ok(Some(Rc::new(Self { shim, handle })))
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        // SAFETY: whatever uses the level holds an `Rc` of it, and so is gone.
        unsafe { (self.shim.level_free)(self.handle) }
    }
}

/// A capsule's size, and the ground that it can take, in metres and radians.
#[repr(C)]
pub(crate) struct Build {
    pub(crate) radius: f32,
    pub(crate) half_axis: f32,
    pub(crate) step_height: f32,
    pub(crate) snap: f32,
    pub(crate) max_slope: f32,
    pub(crate) gravity: f32,
}

/// A `CharacterVirtual`.
pub(crate) struct Walker {
    level: Rc<Level>,
    handle: Handle,
}

impl Walker {
    pub(crate) fn new(level: &Rc<Level>, build: &Build, feet: &Vector3<f32>) -> Self {
        // SAFETY: `Build` is laid out as the shim's is, and the level outlives the walker.
        let handle = unsafe { (level.shim.walker)(level.handle, build, feet) };
        Self { level: level.clone(), handle }
    }

    /// One `ExtendedUpdate` at a level `velocity`.
    pub(crate) fn step(&mut self, velocity: &Vector3<f32>, dt: f32) {
        // SAFETY: the handle is live.
        unsafe { (self.level.shim.walker_step)(self.handle, velocity, dt) }
    }

    /// Its feet, and whether they are on the ground.
    pub(crate) fn feet(&self) -> (Vector3<f32>, bool) {
        let mut feet = Vector3::zeros();
        // SAFETY: the handle is live.
        let is_on_ground = unsafe { (self.level.shim.walker_feet)(self.handle, &mut feet) };
        (feet, is_on_ground)
    }
}

impl Drop for Walker {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (self.level.shim.walker_free)(self.handle) }
    }
}
