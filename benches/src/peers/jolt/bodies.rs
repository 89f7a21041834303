//! Jolt's cloth and ragdolls.

use super::{Level, Shim};
use springald::math::Vector3;
use std::error::Error;

/// As in `shim.cpp`.
const MOST_BODIES: usize = 4096;

/// What a soft body is made of, in SI units.
#[repr(C)]
pub(crate) struct Fabric {
    /// Of each vertex.
    pub(crate) inverse_mass: f32,
    pub(crate) radius: f32,
    pub(crate) friction: f32,
    pub(crate) damping: f32,
    /// For each [`Link::kind`].
    pub(crate) compliances: [f32; 3],
    pub(crate) iterations: u32,
}

#[repr(C)]
pub(crate) struct Link {
    pub(crate) ends: [u32; 2],
    pub(crate) kind: u32,
}

/// A capsule, and its joint.
#[repr(C)]
pub(crate) struct Bone {
    pub(crate) ends: [Vector3<f32>; 2],
    pub(crate) joint: Vector3<f32>,
    pub(crate) velocity: Vector3<f32>,
    /// A hinge's unit axis; zero for a cone.
    pub(crate) axis: Vector3<f32>,
    pub(crate) radius: f32,
    pub(crate) mass: f32,
    /// The least and the greatest angle.
    pub(crate) limits: [f32; 2],
    /// Among all the bodies; negative for none.
    pub(crate) parent: i32,
}

/// One capsule of a ragdoll, and its joint.
#[repr(C)]
pub(crate) struct Limb {
    pub(crate) ends: [Vector3<f32>; 2],
    pub(crate) joint: Vector3<f32>,
    /// The joint's axes of twisting and bending, as the parent has them and as the limb does.
    pub(crate) axes: [[Vector3<f32>; 2]; 2],
    pub(crate) radius: f32,
    pub(crate) mass: f32,
    /// Each way: bend, sideways and twist.
    pub(crate) limits: [f32; 3],
    /// An earlier limb of its ragdoll; negative for none.
    pub(crate) parent: i32,
}

/// A fixed shape, and bodies that collide with it. Only ragdolls collide with each other.
pub(crate) struct Scene {
    level: Level,
    /// How many positions each body has.
    bodies: Vec<usize>,
}

impl Scene {
    /// A ball at the origin; `None` if Jolt is not installed.
    pub(crate) fn ball(radius: f32) -> Result<Option<Self>, Box<dyn Error>> {
        let Some(shim) = Shim::get()? else { return Ok(None) };
        // SAFETY: any radius is safe.
        let handle = unsafe { (shim.ball)(radius) };
        Ok(Some(Self::of(Level { shim, handle })))
    }

    /// A box; `None` if Jolt is not installed.
    pub(crate) fn floor(
        [center, half_extents]: [&Vector3<f32>; 2],
    ) -> Result<Option<Self>, Box<dyn Error>> {
        let Some(shim) = Shim::get()? else { return Ok(None) };
        // SAFETY: any box is safe.
        let handle = unsafe { (shim.floor)(center, half_extents) };
        Ok(Some(Self::of(Level { shim, handle })))
    }

    fn of(level: Level) -> Self {
        Self { level, bodies: Vec::new() }
    }

    pub(crate) fn add_cloth(&mut self, fabric: &Fabric, vertices: &[Vector3<f32>], links: &[Link]) {
        let is_valid = |link: &Link| {
            link.kind < 3 && link.ends.iter().all(|&end| (end as usize) < vertices.len())
        };
        assert!(links.iter().all(is_valid));
        let Level { shim, handle } = self.level;
        // SAFETY: each pointer comes with its slice's length, and the links' indices are in range.
        unsafe {
            (shim.add_cloth)(
                handle,
                fabric,
                vertices.as_ptr(),
                vertices.len(),
                links.as_ptr(),
                links.len(),
            )
        };
        self.bodies.push(vertices.len());
    }

    pub(crate) fn add_bone(&mut self, bone: &Bone) {
        assert!(bone.parent < self.bodies.len() as i32 && self.bodies.len() + 1 < MOST_BODIES);
        // SAFETY: the parent exists, and there is room.
        unsafe { (self.level.shim.add_bone)(self.level.handle, bone) };
        self.bodies.push(1);
    }

    pub(crate) fn add_ragdoll(&mut self, limbs: &[Limb]) {
        assert!(limbs.iter().zip(0..).all(|(limb, index)| limb.parent < index));
        assert!(self.bodies.len() + limbs.len() < MOST_BODIES);
        // SAFETY: the pointer comes with its slice's length, each parent exists, and there is room.
        unsafe { (self.level.shim.add_ragdoll)(self.level.handle, limbs.as_ptr(), limbs.len()) };
        self.bodies.extend(limbs.iter().map(|_| 1));
    }

    pub(crate) fn step(&mut self, dt: f32) {
        // SAFETY: the handle is live.
        unsafe { (self.level.shim.level_step)(self.level.handle, dt) }
    }

    /// A vertex of a cloth; with `vertex` 0, the first end of a bone.
    pub(crate) fn position(&self, body: usize, vertex: usize) -> Vector3<f32> {
        assert!(vertex < self.bodies[body]);
        let mut position = Vector3::zeros();
        // SAFETY: the body and the vertex exist.
        unsafe { (self.level.shim.position)(self.level.handle, body, vertex, &mut position) };
        position
    }
}
