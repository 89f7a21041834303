//! Pieces that every saved state is built from.

/// The first field of a saved state, named `version`. It takes no memory, is written as `N`, and reads only `N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version<const N: u32>;

#[cfg(feature = "serde")]
pub use with_serde::bounded;

#[cfg(feature = "serde")]
mod with_serde {
    use super::Version;
    use alloc::vec::Vec;
    use core::{fmt, marker::PhantomData};
    use serde::de::{Error, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    impl<const N: u32> Serialize for Version<N> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_u32(N)
        }
    }

    impl<'de, const N: u32> Deserialize<'de> for Version<N> {
        fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
            match u32::deserialize(deserializer)? {
                found if found == N => Ok(Self),
                found if found > N => Err(De::Error::custom(format_args!(
                    "snapshot format {found} is newer than this release, which reads up to {N}"
                ))),
                found => Err(De::Error::custom(format_args!("unknown snapshot format {found}"))),
            }
        }
    }

    /// Reads a list, and stops as soon as it proves longer than `MAX`:
    /// `#[serde(deserialize_with = "bounded::<_, _, MAX>")]`.
    pub fn bounded<'de, De: Deserializer<'de>, V: Deserialize<'de>, const MAX: usize>(
        deserializer: De,
    ) -> Result<Vec<V>, De::Error> {
        deserializer.deserialize_seq(List::<V, MAX>(PhantomData))
    }

    struct List<V, const MAX: usize>(PhantomData<V>);

    impl<'de, V: Deserialize<'de>, const MAX: usize> Visitor<'de> for List<V, MAX> {
        type Value = Vec<V>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(out, "a list of at most {MAX} items")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<V>, A::Error> {
            if let Some(declared) = items.size_hint().filter(|&declared| declared > MAX) {
                return Err(A::Error::invalid_length(declared, &self));
            }
            // The declared length is not trusted with an allocation: the list grows as items arrive.
            let mut list = Vec::new();
            while let Some(item) = items.next_element()? {
                if list.len() == MAX {
                    return Err(A::Error::invalid_length(MAX + 1, &self));
                }
                list.push(item);
            }
            Ok(list)
        }
    }
}
