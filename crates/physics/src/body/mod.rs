//! What 2D and 3D bodies share.

mod ops;
#[cfg(any(feature = "rapier2d-036", feature = "rapier3d-036"))]
pub(crate) mod rapier;
#[cfg(feature = "serde")]
pub(crate) mod saved;
mod with_up;

pub(crate) use ops::velocity_ops;
pub use with_up::WithUp;
