//! Swords and lasers: a capsule or segment that turns through hitboxes and the world.
//!
//! Each tick, describe the [`MeleeBlade`] and pass it to the attack's [`Swing`], which remembers what it has hit.
//!
//! ```
//! use springald_ballistics::hitbox::Hitbox;
//! use springald_ballistics::melee::{MeleeBlade, Swing};
//! use springald_ballistics::physics::world::{EmptyWorld, RigidMotion};
//!
//! let goblins = [Hitbox::sphere(1, [0.0, 1.0], 0.2), Hitbox::sphere(2, [0.7, 0.7], 0.2)];
//! let slash = RigidMotion::turn_by_angle([0.0, 0.0], 2.0);
//! let sword = MeleeBlade::new([0.3, 0.0], [1.2, 0.0], 0.02).moving_by(slash, 1.0 / 30.0);
//!
//! let mut impacts = Vec::new();
//! Swing::new().sweep(&sword, &EmptyWorld, &goblins, &mut impacts)?;
//! assert_eq!([impacts[0].entity(), impacts[1].entity()], [Some(2), Some(1)]);
//! # Ok::<(), springald_ballistics::math::InvalidValue>(())
//! ```

mod blade;
mod gap;
mod objects;
mod search;
mod swing;

pub use blade::MeleeBlade;
pub use swing::Swing;
