//! Embree 3, from the system's library.

#![expect(unsafe_code, reason = "Embree is a C library")]

use core::ffi::{c_char, c_void};
use core::ptr::null;
use libloading::Library;
use springald::math::Vector3;
use springald::physics::world::Mesh;
use std::time::{Duration, Instant};

type Handle = *mut c_void;

// From `rtcore_*.h`.
const SCENE_FLAG_ROBUST: u32 = 4;
const GEOMETRY_TYPE_TRIANGLE: u32 = 0;
const BUFFER_TYPE_INDEX: u32 = 0;
const BUFFER_TYPE_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_FLOAT3: u32 = 0x9003;
const INVALID_ID: u32 = u32::MAX;

/// `RTCIntersectContext`.
#[repr(C)]
struct Context {
    flags: u32,
    filter: *const c_void,
    instance: u32,
}

/// `RTCRayHit`.
#[repr(C, align(16))]
#[derive(Default)]
struct RayHit {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask_id_and_flags: [u32; 3],
    normal_and_uv: [f32; 5],
    primitive: u32,
    geometry: u32,
    instance: u32,
}

/// How hard Embree works on its tree: `RTCBuildQuality`.
#[derive(Clone, Copy)]
pub(crate) enum Quality {
    /// Its default: binned surface areas.
    Medium = 1,
    /// Splits triangles too.
    High = 2,
}

/// A mesh in robust mode.
pub(crate) struct Embree {
    /// How long it took to copy the mesh and build the tree.
    pub(crate) build_time: Duration,
    scene: Handle,
    release: unsafe extern "C" fn(Handle),
    intersect: unsafe extern "C" fn(Handle, *mut Context, *mut RayHit),
}

impl Embree {
    /// `None` if Embree is not installed.
    pub(crate) fn new(mesh: &Mesh, quality: Quality) -> Option<Self> {
        // SAFETY: the signatures are those of Embree 3's headers; the library is never unloaded; and each
        // buffer is asked for with the count and stride of the slice that is then copied into it.
        unsafe {
            let name = if cfg!(target_os = "linux") {
                "libembree3.so.3".into()
            } else {
                libloading::library_filename("embree3")
            };
            let library: &Library = Box::leak(Box::new(Library::new(name).ok()?));
            macro_rules! call {
                ($name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {
                    library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name).as_bytes()).ok()?($($argument),*)
                };
            }
            let device = call!(rtcNewDevice(c"threads=1".as_ptr() => *const c_char) -> Handle);
            if device.is_null() {
                return None;
            }
            let start = Instant::now();
            let scene = call!(rtcNewScene(device => Handle) -> Handle);
            call!(rtcSetSceneFlags(scene => Handle, SCENE_FLAG_ROBUST => u32));
            call!(rtcSetSceneBuildQuality(scene => Handle, quality as u32 => u32));
            let geometry =
                call!(rtcNewGeometry(device => Handle, GEOMETRY_TYPE_TRIANGLE => u32) -> Handle);
            for (kind, format, data, count) in [
                (
                    BUFFER_TYPE_VERTEX,
                    FORMAT_FLOAT3,
                    mesh.vertices().as_ptr().cast::<[u8; 12]>(),
                    mesh.vertices().len(),
                ),
                (
                    BUFFER_TYPE_INDEX,
                    FORMAT_UINT3,
                    mesh.triangles().as_ptr().cast(),
                    mesh.triangles().len(),
                ),
            ] {
                let buffer = call!(rtcSetNewGeometryBuffer(
                    geometry => Handle, kind => u32, 0 => u32, format => u32, 12 => usize, count => usize
                ) -> *mut [u8; 12]);
                core::ptr::NonNull::new(buffer)?.as_ptr().copy_from_nonoverlapping(data, count);
            }
            call!(rtcCommitGeometry(geometry => Handle));
            call!(rtcAttachGeometry(scene => Handle, geometry => Handle) -> u32);
            call!(rtcCommitScene(scene => Handle));
            let build_time = start.elapsed();
            // The scene keeps both alive.
            call!(rtcReleaseGeometry(geometry => Handle));
            call!(rtcReleaseDevice(device => Handle));
            let release = *library.get(b"rtcReleaseScene").ok()?;
            Some(Self {
                build_time,
                scene,
                release,
                intersect: *library.get(b"rtcIntersect1").ok()?,
            })
        }
    }

    /// The fraction of the segment at which it first hits.
    pub(crate) fn cast(&self, start: &Vector3<f32>, end: &Vector3<f32>) -> Option<f32> {
        let mut context = Context { flags: 0, filter: null(), instance: INVALID_ID };
        let mut query = RayHit {
            origin: (*start).into(),
            direction: (end - start).into(),
            far: 1.0,
            mask_id_and_flags: [u32::MAX, 0, 0],
            geometry: INVALID_ID,
            instance: INVALID_ID,
            ..RayHit::default()
        };
        // SAFETY: the scene is committed, and both structs are laid out and aligned as Embree's are.
        unsafe { (self.intersect)(self.scene, &mut context, &mut query) };
        (query.geometry != INVALID_ID).then_some(query.far)
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        // SAFETY: the scene is live, and is not used again.
        unsafe { (self.release)(self.scene) }
    }
}
