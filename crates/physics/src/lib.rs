//! A force-first pipeline and a watertight BVH world for games.
//!
//! Step a body under [forces](dynamics), and ask a [world] what it meets on the way:
//!
//! ```
//! use springald_physics::dynamics::{Pipeline, Projectile, UniformGravity};
//! use springald_physics::world::{Shape, StaticWorld, World};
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

pub mod body2d;
pub mod dynamics;
#[cfg(feature = "import")]
pub mod import;
#[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
pub mod rapier;
pub mod world;

pub use springald_math::{self as math, nalgebra};
