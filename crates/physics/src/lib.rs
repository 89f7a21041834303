//! A force-first pipeline and a watertight BVH world for games.
//!
//! Step a body under [forces](dynamics), and ask a [world] what it meets on the way:
//!
//! ```
//! use springald_physics::prelude::*;
//!
//! let forces = Pipeline::new().with(UniformGravity::earth());
//! let mut world = StaticWorld::new();
//! world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0]))?;
//!
//! let mut ball = Projectile::new([0.0, 2.0, 0.0], [5.0, 5.0, 0.0], 0.4)?;
//! let landing = loop {
//!     let before = ball.position;
//!     forces.step(&mut ball, 0.0, 1.0 / 60.0)?;
//!     if let Some(hit) = world.sweep_sphere(before, ball.position, 0.11) {
//!         break hit.point;
//!     }
//! };
//! assert!((landing.x - 6.56).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(docsrs, feature(doc_cfg))]

mod body;
pub mod body2d;
pub mod body3d;
pub mod dynamics;
#[cfg(feature = "import")]
pub mod import;
#[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
pub mod rapier;
pub mod rig;
pub mod world;

pub use springald_math::{self as math, nalgebra};

/// What most games use of the forces and the world, and [`math`] for its portable functions.
pub mod prelude {
    pub use crate::dynamics::{
        DragLaw, FixedStep, ForceModel, Integrator, LiftCurve, LiftDrag, LinearDrag, Magnus,
        Pipeline, Projectile, QuadraticDrag, RigidBody2, RigidBody3, STANDARD_GRAVITY,
        StandardAtmosphere, UniformGravity, Wrench,
    };
    pub use crate::math::{self, Checksum, Digest, Rng, Vector2, Vector3};
    pub use crate::world::{Cast, EmptyWorld, Layers, Material, Probe, World};
    #[cfg(feature = "world-3d")]
    pub use crate::world::{Heightfield, Mesh};
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    pub use crate::world::{Object, Shape, StaticWorld};
}

/// The types that everyday calls return, for a game's own fields and signatures.
///
/// They are apart from the [`prelude`], since a game is likely to have a `Hit` or a `Frame` of its own.
pub mod answers {
    pub use crate::dynamics::Frame;
    pub use crate::math::geometry::SegmentHit;
    pub use crate::math::{Aabb, InvalidValue};
    #[cfg(any(feature = "world-2d", feature = "world-3d"))]
    pub use crate::world::WorldError;
    pub use crate::world::{Contact, Hit, ObjectId, Surface};
}
