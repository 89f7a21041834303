//! Pieces that every saved state is built from.

/// The first field of a saved state, named `version`. It takes no memory, is written as `N`, and reads only `N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version<const N: u32>;

/// Under `serde`, saves a struct as a version and then its fields: their names and order here are the format.
/// A check, if one follows, must pass both before saving and after loading.
#[doc(hidden)]
#[macro_export]
macro_rules! versioned {
    ($name:ident<const $d:ident> $($rest:tt)*) => {
        $crate::versioned!(@impl $name [] [$d] $($rest)*);
    };
    ($name:ident<$t:ident $(, const $d:ident)?> $($rest:tt)*) => {
        $crate::versioned!(@impl $name [$t] [$($d)?] $($rest)*);
    };
    ($name:ident $($rest:tt)*) => {
        $crate::versioned!(@impl $name [] [] $($rest)*);
    };
    // Within each function, `$name` is the saved form, which has a type parameter for each field.
    (@impl $name:ident [$($t:ident)?] [$($d:ident)?] { $($field:ident),* $(,)? } $(, $check:expr)?) => {
        #[cfg(feature = "serde")]
        #[allow(non_camel_case_types)]
        impl<$($t: $crate::Real + serde::Serialize,)? $(const $d: usize)?> serde::Serialize
            for $name<$($t,)? $($d)?>
        {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                #[derive(serde::Serialize)]
                struct $name<$($field),*> {
                    version: $crate::internal::Version<1>,
                    $($field: $field),*
                }
                $($check(self).map_err(serde::ser::Error::custom)?;)?
                let Self { $($field),* } = self;
                let saved = $name { version: $crate::internal::Version, $($field),* };
                serde::Serialize::serialize(&saved, serializer)
            }
        }

        #[cfg(feature = "serde")]
        #[allow(non_camel_case_types)]
        impl<'de, $($t: $crate::Real + serde::Deserialize<'de>,)? $(const $d: usize)?>
            serde::Deserialize<'de> for $name<$($t,)? $($d)?>
        {
            fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                #[derive(serde::Deserialize)]
                struct $name<$($field),*> {
                    version: $crate::internal::Version<1>,
                    $($field: $field),*
                }
                let $name { version: $crate::internal::Version, $($field),* } =
                    serde::Deserialize::deserialize(deserializer)?;
                let loaded = Self { $($field),* };
                $($check(&loaded).map_err(serde::de::Error::custom)?;)?
                Ok(loaded)
            }
        }
    };
}

#[cfg(feature = "serde")]
pub use with_serde::{Streamed, bounded, each_of};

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
        // The declared length is not trusted with an allocation: the list grows as items arrive.
        let mut list = Vec::new();
        each_of(deserializer, MAX, |item| list.push(item))?;
        Ok(list)
    }

    /// As [`bounded`], but hands each item to `take`, so that a long list is never held twice.
    pub fn each_of<'de, De: Deserializer<'de>, V: Deserialize<'de>>(
        deserializer: De,
        max: usize,
        take: impl FnMut(V),
    ) -> Result<(), De::Error> {
        deserializer.deserialize_seq(List { max, take, item: PhantomData })
    }

    struct List<V, F> {
        max: usize,
        take: F,
        item: PhantomData<V>,
    }

    impl<'de, V: Deserialize<'de>, F: FnMut(V)> Visitor<'de> for List<V, F> {
        type Value = ();

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(out, "a list of at most {} items", self.max)
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            if let Some(declared) = items.size_hint().filter(|&declared| declared > self.max) {
                return Err(A::Error::invalid_length(declared, &self));
            }
            let mut length = 0;
            while let Some(item) = items.next_element()? {
                length += 1;
                if length > self.max {
                    return Err(A::Error::invalid_length(length, &self));
                }
                (self.take)(item);
            }
            Ok(())
        }
    }

    /// Saves an iterator as a list, without collecting it.
    #[derive(Debug)]
    pub struct Streamed<I>(pub I);

    impl<I: ExactSizeIterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.clone())
        }
    }
}
