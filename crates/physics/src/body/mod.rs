//! What 2D and 3D bodies share.

mod with_up;

pub use with_up::WithUp;
