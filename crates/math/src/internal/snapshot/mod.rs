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

/// The first field of a derived saved form that has one version. [`versioned!`](crate::versioned) writes the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version<const N: u32>;

#[cfg(feature = "serde")]
impl<const N: u32> serde::Serialize for Version<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(N)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Version<1> {
    fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        const FORMAT: Format = Format::new("this type", &["version"], &[(1, None)]);
        FORMAT.readable(u32::deserialize(deserializer)?).map(|_| Self)
    }
}
