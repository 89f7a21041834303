//! Where to point so that the shot hits, in 2D and 3D.
//!
//! | The round | Use |
//! |---|---|
//! | flies straight | [`intercept`], or [`Walk::intercept`] for a target on a [`Path`] |
//! | feels gravity alone | [`Throw`], [`Lead`] for a moving target, and [`best_range`] |
//! | feels anything else, or has walls and limits to respect | [`Solver`], with a [`Gun`] and a [`Target`] |
//!
//! ```
//! use springald_ballistics::aim::{Gun, Solver, Target};
//! use springald_ballistics::flight::Ballistics;
//! use springald_ballistics::physics::dynamics::QuadraticDrag;
//!
//! let air = Ballistics::new().with_drag(QuadraticDrag::new(0.47, 0.01)?).with_wind([0.0, 0.0, 8.0])?;
//! let cannon = Gun::new([0.0, 2.0, 0.0], 120.0)?.with_mass(5.4);
//! let cart = Target::moving([400.0, 0.0, 50.0], [-3.0, 0.0, 0.0]);
//!
//! let shot = Solver::new(&air, 1.0 / 60.0)?.solve(&cannon, cart)?;
//! assert!(shot.miss <= 0.01);
//!
//! let mut ball = shot.body;
//! air.step(&mut ball, 1.0 / 60.0)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod gun;
mod intercept;
mod launch;
mod lead;
mod path;
mod range;
mod shot;
mod solver;
mod target;
mod throw;

pub use gun::Gun;
pub use intercept::{Intercept, intercept};
pub use launch::{Launch, Loft};
pub use lead::Lead;
pub use path::{Path, Walk};
pub use range::{BestRange, Landing, best_range};
pub use shot::{AimError, Shot};
pub use solver::Solver;
pub use target::Target;
pub use throw::Throw;
