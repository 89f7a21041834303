//! Pieces that every saved state is built from. Start at [`versioned!`](crate::versioned).

#[cfg(feature = "serde")]
mod format;
#[cfg(feature = "serde")]
mod list;
#[cfg(feature = "serde")]
mod read;
mod versioned;

#[cfg(feature = "serde")]
pub use {
    format::Format,
    list::{Bounded, Streamed, bounded, each_of},
    read::{Fields, Load, load, required},
};
