//! What sets a simulation's logical state apart from its working memory.

/// Working memory, on which no result depends. A copy starts empty, and `clone_from` keeps its own buffers.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<T> core::fmt::Debug for Scratch<T> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.write_str("..")
    }
}

/// Declares a struct of logical state: saved, checksummed and copied field by field.
/// A list is marked `as Bounded`. The fields' names and order are the format.
///
/// A simulation's own state is written `struct State as "Name"`, and is [`versioned`](springald_math::versioned):
/// it grows by `#[added(2)] name: Type = value`.
macro_rules! state {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident as $saved_name:literal {$(
            $(#[doc = $doc:literal])*
            $(#[added($added:literal)])?
            $access:vis $field:ident: $type:ty $(as $list:ident)? $(= $value:expr)?,
        )*}
    ) => {
        #[derive(Debug)]
        $(#[$meta])*
        $visibility struct $name {$(
            $(#[doc = $doc])*
            $access $field: $type,
        )*}

        springald_math::versioned!($name as $saved_name {
            $($(#[added($added)])? $field $(as crate::state::$list<_>)? $(= $value)?),*
        });
        crate::state::state!(@fields $name $($field)*);
    };
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[$attribute:meta])*
            $access:vis $field:ident: $type:ty $(as $list:ident)?,
        )*}
    ) => {
        #[derive(Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $(#[$meta])*
        $visibility struct $name {$(
            $(#[$attribute])*
            $(
                #[doc = stringify!($list)]
                #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::state::list"))]
            )?
            $access $field: $type,
        )*}

        crate::state::state!(@fields $name $($field)*);
    };
    (@fields $name:ident $($field:ident)*) => {
        impl Clone for $name {
            springald_math::clone_fields!($($field),*);
        }

        impl springald_math::Digest for $name {
            fn digest(&self, sum: &mut springald_math::Checksum) {
                $(sum.add(&self.$field);)*
            }
        }
    };
}
pub(crate) use state;

/// Makes a simulation's `state` field its snapshot and its checksum. Its `restore` validates one.
macro_rules! snapshot {
    ($simulation:ty) => {
        impl springald_math::Digest for $simulation {
            fn digest(&self, sum: &mut springald_math::Checksum) {
                sum.add(&self.state);
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $simulation {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.state.serialize(serializer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $simulation {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let state = serde::Deserialize::deserialize(deserializer)?;
                Self::restore(state).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use snapshot;

/// A list that is refused as soon as it proves longer than any simulation could have saved.
#[cfg(feature = "serde")]
pub(crate) type Bounded<V> = springald_math::internal::Bounded<V, MAX_ITEMS>;

#[cfg(feature = "serde")]
pub(crate) fn list<'de, D: serde::Deserializer<'de>, V: serde::Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<V>, D::Error> {
    serde::Deserialize::deserialize(deserializer).map(Bounded::into)
}

/// The longest list in a snapshot: a sheet has up to six links for each particle.
#[cfg(feature = "serde")]
const MAX_ITEMS: usize = 8 * crate::MAX_PARTICLES;
