//! Area damage.

mod falloff;
mod points;

pub use falloff::{inverse_square, linear};
pub use points::splash;
