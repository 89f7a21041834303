//! How rounds leave a weapon, and the rules that it gives them.
//!
//! | To | Use |
//! |---|---|
//! | Scatter pellets from a seed | [`spread`] in 2D, [`spread_cone`] in 3D |
//! | Fire rings, fans and spirals | [`Emitter`] |
//! | Add the shooter's own motion | [`Inheritance`] |
//! | Say what a homing round does when its target dies | [`OnTargetDeath`] |
//!
//! ```
//! use springald_ballistics::math::Rng;
//! use springald_ballistics::weapon::{Inheritance, spread};
//!
//! let mut rng = Rng::new(7);
//! let twin_stick = Inheritance::new(0.25)?;
//! for _pellet in 0..8 {
//!     let barrel = spread([1.0, 0.0], 0.1, &mut rng);
//!     let velocity = twin_stick.launch_velocity([0.0, 4.0], 60.0, barrel);
//!     assert!(velocity.x > 59.0);
//! }
//! # Ok::<(), springald_ballistics::math::InvalidValue>(())
//! ```

mod emitter;
mod inheritance;
mod spread;
mod target_death;

pub use emitter::Emitter;
pub use inheritance::Inheritance;
pub use spread::{spread, spread_cone};
pub use target_death::OnTargetDeath;
