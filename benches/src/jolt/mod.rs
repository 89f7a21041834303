//! Jolt 5.5, through `shim.cpp`, loaded at run time so that the benchmarks build without it.

#![expect(unsafe_code, reason = "the shim is a C library")]

mod install;

pub use install::install_jolt;

use core::ffi::c_void;
use libloading::Library;
use springald::math::Vector3;
use springald::physics::world::Mesh;
use std::error::Error;
use std::rc::Rc;
use std::sync::OnceLock;

type Handle = *mut c_void;

/// Declares the shim's functions, each without its `jolt_`.
macro_rules! shim {
    ($(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        struct Shim {
            $($name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl Shim {
            fn load() -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of `shim.cpp`, and the library is never unloaded.
                unsafe {
                    let library: &Library = Box::leak(Box::new(Library::new(install::library())?));
                    let shim = Self {
                        $($name: *library.get(concat!("jolt_", stringify!($name)).as_bytes())?,)*
                    };
                    (shim.start)();
                    Ok(shim)
                }
            }
        }
    };
}

shim! {
    fn start();
    fn level(*const Vector3<f32>, usize, *const [u32; 3], usize) -> Handle;
    fn level_free(Handle);
    fn walker(Handle, &Build, &Vector3<f32>) -> Handle;
    fn walker_free(Handle);
    fn walker_step(Handle, &Vector3<f32>, f32);
    fn walker_feet(Handle, &mut Vector3<f32>) -> bool;
}

/// A physics system that holds one fixed mesh.
pub(crate) struct Level {
    shim: &'static Shim,
    handle: Handle,
}

impl Level {
    /// `None` if Jolt is not [installed](install_jolt).
    pub(crate) fn new(mesh: &Mesh) -> Result<Option<Rc<Self>>, Box<dyn Error>> {
        static SHIM: OnceLock<Result<Shim, libloading::Error>> = OnceLock::new();
        if !install::library().exists() {
            return Ok(None);
        }
        let shim = SHIM.get_or_init(Shim::load).as_ref()?;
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
