//! Bodies that move under forces.
//!
//! Put [force models](ForceModel) in a [`Pipeline`] and step a [`Projectile`], a [`RigidBody2`], a
//! [`RigidBody3`] or [your own type](Body) with it.
//!
//! ```
//! use springald_physics::dynamics::{Pipeline, Projectile, QuadraticDrag, UniformGravity};
//!
//! let pipeline = Pipeline::new()
//!     .with(UniformGravity::earth())
//!     .with(QuadraticDrag::new(0.47, 0.01)?.with_wind([0.0, 0.0, 12.0])?);
//!
//! let mut shell = Projectile::new([0.0, 0.0, 0.0], [120.0, 35.0, 0.0], 10.0)?;
//! let dt = 1.0 / 60.0;
//! for tick in 0..120 {
//!     pipeline.step(&mut shell, f64::from(tick) * dt, dt)?;
//! }
//! assert!(shell.position.z > 0.5);
//! # Ok::<(), springald_physics::math::InvalidValue>(())
//! ```

mod air;
mod body;
mod curve;
mod drag;
mod drag_law;
mod drag_tables;
mod force;
mod gravity;
mod integrator;
mod pipeline;
mod plain;
mod projectile;
mod rigid2;
mod rigid3;
mod wind;
mod wrench;

pub use air::{Air, Atmosphere};
pub use body::{Body, Motion, State};
pub use drag::{LinearDrag, QuadraticDrag};
pub use drag_law::DragLaw;
pub use force::{BoxedForce, ForceModel};
pub use gravity::{STANDARD_GRAVITY, UniformGravity};
pub use integrator::Integrator;
pub use pipeline::Pipeline;
#[doc(hidden)]
pub use plain::{Plain, flight_step};
pub use projectile::Projectile;
pub use rigid2::RigidBody2;
pub use rigid3::RigidBody3;
pub use wind::Wind;
pub use wrench::{IntoTorque, Wrench};
