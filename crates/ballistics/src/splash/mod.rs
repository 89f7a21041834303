//! Area damage, in 2D and 3D.
//!
//! | Targets | Use |
//! |---|---|
//! | Many points in a [`Grid`], with no cover | [`splash`] |
//! | [Hitboxes](crate::hitbox), measured to their surfaces, with cover and knockback | [`Blast`] |
//!
//! Both take a falloff from distance, as a share of the radius, to a damage multiplier: [`linear`],
//! [`inverse_square`] or any closure.
//!
//! ```
//! use springald_ballistics::splash::{Grid, linear, splash};
//!
//! let creeps = Grid::from_points(4.0, [([0.0, 2.0], "near"), ([9.0, 0.0], "far"), ([4.0, 0.0], "rim")]);
//! let damage: Vec<_> = splash([0.0, 0.0], 4.0, linear(0.5), &creeps).collect();
//! assert_eq!(damage, [(&"near", 0.75), (&"rim", 0.5)]);
//! ```

mod blast;
mod cover;
mod falloff;
mod points;

pub use blast::{Blast, Victim};
pub use falloff::{inverse_square, linear};
pub use points::splash;
pub use springald_math::geometry::Grid;
