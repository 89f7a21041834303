//! A character controller that never sticks, in 2D and 3D, on any [`World`](physics::world::World).
//!
//! ```
//! use springald_character::physics::prelude::*;
//! use springald_character::{Character, CharacterOptions};
//!
//! let mut world = StaticWorld::new();
//! world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0]))?;
//! world.insert(Shape::cuboid([4.0, 0.0, 0.0], [2.0, 0.3, 2.0]))?;
//!
//! let mut hero = Character::new([0.0, 0.0, 0.0], CharacterOptions::default())?;
//! for _ in 0..60 {
//!     hero.walk([4.0, 0.0, 0.0]);
//!     hero.step(&world, 1.0 / 60.0)?;
//! }
//! assert!(hero.is_on_ground());
//! assert!((hero.feet() - Vector3::new(4.0, 0.3, 0.0)).norm() < 1e-3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Walk, jump, crouch, fly | [`Character`] |
//! | Choose its size, steps and slopes, or work in pixels | [`CharacterOptions`] |
//! | Learn what it stands on, or ran into | [`CharacterContact`] |
//! | Have characters block each other | [`Crowd`] |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod body;
mod character;
mod contact;
mod crowd;
mod figure;
mod neighbours;
mod options;
mod step;

pub use character::Character;
pub use contact::CharacterContact;
pub use crowd::Crowd;
pub use options::{CharacterOptions, CharacterShape};
pub use springald_physics::{self as physics, math, nalgebra};

/// Positions are worked out in `f64`, so that a creep is not rounded away 5 km out.
type Exact<const D: usize> = math::SVector<f64, D>;
