//! One projectile in free flight.
//!
//! [`Ballistics`] is the ready-made pipeline for shells and bullets, and [`plane_impact`] finds where one
//! meets flat ground. For hills and walls, see [`terrain`](crate::terrain).
//!
//! ```
//! use springald_ballistics::flight::{Ballistics, plane_impact};
//! use springald_ballistics::physics::dynamics::{Projectile, QuadraticDrag};
//!
//! let air = Ballistics::new().with_drag(QuadraticDrag::new(0.47, 0.0042)?);
//! let mut ball = Projectile::new([0.0, 0.0], [41.0, 28.7], 0.145)?;
//! let landed = loop {
//!     let before = ball;
//!     air.step(&mut ball, 1.0 / 120.0)?;
//!     if let Some(landed) = plane_impact(&before, &ball) {
//!         break landed;
//!     }
//! };
//! assert!((108.0..109.0).contains(&landed.position.x));
//! # Ok::<(), springald_ballistics::math::InvalidValue>(())
//! ```

mod ballistics;
mod forces;
mod plane_impact;

pub use ballistics::Ballistics;
pub use forces::FlightForces;
pub use plane_impact::{plane_impact, plane_impact_with_up};
