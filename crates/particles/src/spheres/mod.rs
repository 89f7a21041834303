//! Spheres that bounce: one, exactly, or thousands in a pile.
//!
//! Reach for [`BouncingSphere`] for a ball or a grenade whose every bounce matters, and for [`SpherePile`]
//! when spheres must also hit each other, stack and sleep.
//!
//! ```
//! use springald_particles::spheres::{PileOptions, SpherePile};
//! use springald_physics::world::{Shape, StaticWorld};
//!
//! let mut world = StaticWorld::new();
//! world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0]))?;
//!
//! let mut pile = SpherePile::new(PileOptions::default())?;
//! for k in 0..20 {
//!     pile.push([0.1 * k as f32, 1.0 + 0.5 * k as f32, 0.0], [0.0; 3])?;
//! }
//! while pile.step(&world, 1.0 / 60.0)?.awake > 0 {}
//! assert!(pile.positions().iter().all(|position| position.y > 0.21));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bouncing;
mod flight;
mod footing;
mod pile;
mod rolling;
mod sleep;

pub use bouncing::{BouncingSphere, SphereOptions};
pub use pile::{PileOptions, PileStats, SpherePile};
