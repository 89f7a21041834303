//! One shell's flight over ground, to its first impact.
//!
//! | To | Use |
//! |---|---|
//! | Describe the ground, what stands on it and the edge of the range | [`Terrain`] |
//! | Fly a shell with its trail, or preview one | [`TrajectoryRunner`] |
//! | Step shells that you store yourself | [`TerrainStepper`] and [`Shell`] |
//!
//! ```
//! use springald_ballistics::physics::dynamics::{Pipeline, Projectile, UniformGravity};
//! use springald_ballistics::terrain::{ImpactReason, Phase, Terrain, TrajectoryRunner};
//!
//! let pipeline = Pipeline::new().with(UniformGravity::earth());
//! let hillside = Terrain::new(|x: f64, _z: f64| 0.1 * x).with_range([-500.0, -500.0], [500.0, 500.0])?;
//! let shell = Projectile::new([0.0, 1.0, 0.0], [40.0, 30.0, 0.0], 10.0)?;
//!
//! let mut runner = TrajectoryRunner::default();
//! let arc = runner.preview(shell, &pipeline, &hillside, 10.0, 64)?;
//!
//! runner.launch(shell)?;
//! while runner.advance(&pipeline, &hillside, 2)? == Phase::InFlight {
//!     // Draw `runner.trail()`.
//! }
//! assert_eq!(runner.impact().unwrap().reason, ImpactReason::Ground);
//! assert_eq!(runner.impact(), arc.impact);
//! # Ok::<(), springald_ballistics::math::InvalidValue>(())
//! ```

mod ground;
#[cfg(feature = "world-3d")]
mod heightfield;
mod impact;
mod runner;
mod shell;
#[cfg(feature = "serde")]
mod snapshot;
mod stepper;
mod sweep;
mod trail;

pub use ground::{Ground, NoGround};
pub use impact::{ImpactReason, TerrainImpact};
pub use runner::{Phase, TerrainPreview, TrajectoryRunner};
pub use shell::Shell;
pub use stepper::TerrainStepper;
pub use sweep::Terrain;
pub use trail::Trail;
