//! Gameplay physics with the same bits on every machine.

pub use springald_ballistics as ballistics;
pub use springald_math::{self as math, nalgebra};
pub use springald_orbits as orbits;
pub use springald_particles as particles;
pub use springald_physics as physics;
pub use springald_verbs as verbs;
