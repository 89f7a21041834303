//! Declares a struct of options, so that each one's default, range and builder method stand together.

/// A field is `name, with_name: kind(range) = default;`. One that older snapshots lack ends with the version
/// that added it and the value that they get: `= default, added(2) = value;`. A kind that is not listed here
/// is the name of a type, which needs no check.
#[doc(hidden)]
#[macro_export]
macro_rules! options {
    (
        $(#[$meta:meta])*
        $name:ident {$(
            $(#[$doc:meta])*
            $field:ident, $with:ident: $kind:ident($($range:expr)?) = $default:expr
                $(, added($version:literal) = $older:expr)?;
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[$doc])*
            pub $field: $crate::options!(@type $kind),
        )*}

        $crate::versioned!(
            $name { $($(#[added($version)])? $field $(= $older)?),* },
            Self::validate
        );

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $name {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $with(mut self, $field: $crate::options!(@argument $kind)) -> Self {
                    self.$field = $crate::options!(@convert $kind $field);
                    self
                }
            )*

            pub(crate) fn validate(&self) -> Result<(), $crate::InvalidValue> {
                $($crate::options!(@check $kind stringify!($field), self.$field $(, $range)?);)*
                Ok(())
            }
        }

        impl $crate::Digest for $name {
            fn digest(&self, sum: &mut $crate::Checksum) {
                $(sum.add(&self.$field);)*
            }
        }
    };

    (@type number) => { f32 };
    (@type optional) => { Option<f32> };
    (@type count) => { usize };
    (@type flag) => { bool };
    (@type vector) => { $crate::Vector3<f32> };
    (@type bounds) => { Option<$crate::Aabb<f32, 3>> };
    (@type $other:ident) => { $other };

    (@argument vector) => { impl $crate::IntoVector<f32, 3> };
    (@argument optional) => { impl Into<Option<f32>> };
    (@argument bounds) => { impl Into<Option<$crate::Aabb<f32, 3>>> };
    (@argument $kind:ident) => { $crate::options!(@type $kind) };

    (@convert vector $value:ident) => { $value.into_vector() };
    (@convert optional $value:ident) => { $value.into() };
    (@convert bounds $value:ident) => { $value.into() };
    (@convert $kind:ident $value:ident) => { $value };

    (@check number $name:expr, $value:expr, $range:expr) => {
        $crate::internal::check::within($name, $value, $range)?
    };
    (@check optional $name:expr, $value:expr, $range:expr) => {
        $value.map(|value| $crate::internal::check::within($name, value, $range)).transpose()?
    };
    (@check count $name:expr, $value:expr, $range:expr) => {
        $crate::internal::check::count($name, $value, $range)?
    };
    (@check vector $name:expr, $value:expr, $range:expr) => {
        $crate::internal::check::vector_within($name, $value, $range)?
    };
    (@check bounds $name:expr, $value:expr, $check:expr) => {
        $value.as_ref().map($check).transpose()?
    };
    (@check $kind:ident $name:expr, $value:expr) => {};
}
