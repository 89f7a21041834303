//! Bodies that move under forces.
//!
//! Put [force models](ForceModel) in a [`Pipeline`] and step a [`Projectile`], a [`RigidBody2`], a
//! [`RigidBody3`] or [your own type](Body) with it.
//!
//! | For | Use |
//! |---|---|
//! | Falling | [`UniformGravity`] |
//! | Planets and moons | [`PointMasses`], [`PatchedConic`] |
//! | Balls, shells and bullets | [`QuadraticDrag`], [`Magnus`], [`Coriolis`] |
//! | Dust, or plain damping | [`LinearDrag`] |
//! | Gliders and arrows | [`LiftDrag`] |
//! | Thinner air aloft | [`StandardAtmosphere`], [`ExponentialAtmosphere`] |
//! | Anything else | a closure that returns a [`Wrench`] |
//! | A step of your own | [`Integrate`] |
//! | Uneven frame times | [`FixedStep`] |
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
mod atmosphere;
mod attractor;
mod batch;
mod body;
mod coriolis;
mod curve;
mod custom_integrator;
mod drag;
mod drag_law;
mod drag_tables;
mod exponential;
mod fixed_step;
mod force;
mod gravity;
mod integrator;
mod lift;
mod lift_curve;
mod magnus;
mod patched_conic;
mod pipeline;
mod point_masses;
mod projectile;
mod rigid2;
mod rigid3;
mod simd_forces;
mod wind;
mod wrench;

#[doc(hidden)]
pub use air::AirBatch;
pub use air::{Air, Atmosphere};
pub use atmosphere::{ExponentialAtmosphere, StandardAtmosphere};
pub use attractor::Attractor;
#[doc(hidden)]
pub use batch::{BATCH, ForceBatch};
pub use body::{Body, BodyState, Motion};
pub use coriolis::Coriolis;
pub use custom_integrator::{Integrate, WithIntegrator};
pub use drag::{LinearDrag, QuadraticDrag};
pub use drag_law::DragLaw;
pub use fixed_step::{FixedStep, Frame};
pub use force::{BoxedForce, ForceModel};
pub use gravity::{STANDARD_GRAVITY, UniformGravity};
pub use integrator::Integrator;
pub use lift::LiftDrag;
pub use lift_curve::LiftCurve;
pub use magnus::Magnus;
pub use patched_conic::PatchedConic;
pub use pipeline::Pipeline;
pub use point_masses::PointMasses;
pub use projectile::Projectile;
pub use rigid2::RigidBody2;
pub use rigid3::RigidBody3;
#[cfg(feature = "serde")]
pub(crate) use rigid3::UNIT_LENGTH;
#[doc(hidden)]
pub use simd_forces::{SimdForces, SimdForces as Plain, flight_step};
pub use wind::Wind;
pub use wrench::{IntoAngular, Wrench};
