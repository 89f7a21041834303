//! Declares how a struct is saved, and how it was in every earlier version.

/// Under `serde`, saves a struct as a version and then its fields: their names and order here are the format.
/// It writes the latest version that a field mentions, and reads that and every earlier one.
///
/// ```
/// # #[cfg(feature = "serde")] {
/// use springald_math::{Real, internal::Bounded, versioned};
///
/// struct Arrow<T, U> { speed: T, data: U, spin: T, walls: Vec<u32> }
///
/// versioned!(Arrow<T: Real, U> {
///     speed,
///     #[removed(2)] wall: Option<u32>,
///     data,
///     #[added(2)] spin = T::ZERO,
///     #[added(2)] walls as Bounded<_, 64> = wall.flatten().into_iter().collect(),
/// }, |saved: &Self| springald_math::internal::check::finite("speed", saved.speed));
///
/// let old = r#"{ "version": 1, "speed": 60.0, "wall": 7, "data": "ash" }"#;
/// let arrow: Arrow<f32, String> = serde_json::from_str(old).unwrap();
/// assert_eq!((arrow.spin, arrow.walls), (0.0, vec![7]));
/// # }
/// ```
///
/// | To | Write |
/// |---|---|
/// | Add a field | `#[added(2)] name = value`. Older data gets the value, which may use the fields above it |
/// | Remove one | `#[removed(2)] name: Type`, in its old place. To the values below, it is an `Option<Type>`: `None` in data that is too new to have it |
/// | Change one's type | Remove it, and add one of another name whose value converts it. Keys come in any order, so a name keeps its type for ever |
/// | Bound a list | `name as Bounded<_, MAX>`. Any type will do that reads the field's bytes and is `Into` the field |
/// | Validate | A function after the fields, which must pass both before saving and after loading |
///
/// All the changes between two releases share one number. A struct that is nested in a snapshot and has no version of
/// its own cannot grow: change the type of the field that holds it.
///
/// Every field of the struct must be listed. Where some are rebuilt instead, or laid out otherwise, declare a private
/// saved form, `versioned!(Saved<Slots> as "Swarm" { slots })`, and convert to and from it. With a type parameter for a
/// field, it can borrow when saving and own when loading. Parameters are written `'a`, `U`, `T: Real` and `const D`.
///
/// The fixtures in `crates/tests/tests/saved` must be told where a removed field's value went.
#[doc(hidden)]
#[macro_export]
macro_rules! versioned {
    ($name:ident < $($rest:tt)*) => {
        $crate::versioned!(@generics $name [] [] [] $($rest)*);
    };
    ($name:ident $($rest:tt)*) => {
        $crate::versioned!(@generics $name [] [] [] > $($rest)*);
    };

    // Gathers the parameters as they are declared, as they are passed, and those that are types.
    (@generics $name:ident $declared:tt $passed:tt $types:tt , $($rest:tt)*) => {
        $crate::versioned!(@generics $name $declared $passed $types $($rest)*);
    };
    (@generics $name:ident [$($declared:tt)*] [$($passed:tt)*] $types:tt $a:lifetime $($rest:tt)*) => {
        $crate::versioned!(@generics $name [$($declared)* $a,] [$($passed)* $a,] $types $($rest)*);
    };
    (@generics $name:ident [$($declared:tt)*] [$($passed:tt)*] $types:tt const $d:ident $($rest:tt)*) => {
        $crate::versioned!(@generics $name [$($declared)* const $d: usize,] [$($passed)* $d,] $types $($rest)*);
    };
    (@generics $name:ident [$($declared:tt)*] [$($passed:tt)*] [$($types:tt)*] $t:ident: Real $($rest:tt)*) => {
        $crate::versioned!(@generics $name [$($declared)* $t: $crate::Real,] [$($passed)* $t,] [$($types)* $t] $($rest)*);
    };
    (@generics $name:ident [$($declared:tt)*] [$($passed:tt)*] [$($types:tt)*] $t:ident $($rest:tt)*) => {
        $crate::versioned!(@generics $name [$($declared)* $t,] [$($passed)* $t,] [$($types)* $t] $($rest)*);
    };
    (@generics $name:ident $declared:tt $passed:tt $types:tt > $(as $saved_name:literal)? {
        $(
            $(#[added($added:literal)])? $(#[removed($removed:literal)])?
            $field:ident $(: $old:ty)? $(as $read:ty)? $(= $value:expr)?
        ),* $(,)?
    } $(, $check:expr)? $(,)?) => {
        $crate::versioned!(@kept [] [$($field [$($removed)?])*] {
            $name [$($saved_name)?] $declared $passed $types [$($check)?]
            $($field [$($added)?] [$($removed)?] [$($old)?] [$($read)?] [$($value)?])*
        });
    };

    // Gathers the fields that have not been removed.
    (@kept [$($kept:ident)*] [$field:ident [] $($rest:tt)*] $all:tt) => {
        $crate::versioned!(@kept [$($kept)* $field] [$($rest)*] $all);
    };
    (@kept $kept:tt [$field:ident [$removed:literal] $($rest:tt)*] $all:tt) => {
        $crate::versioned!(@kept $kept [$($rest)*] $all);
    };
    (@kept [$($kept:ident)*] [] {
        $name:ident [$($saved_name:literal)?] [$($declared:tt)*] [$($passed:tt)*] [$($t:ident)*] [$($check:expr)?]
        $($field:ident [$($added:literal)?] [$($removed:literal)?] [$($old:ty)?] $read:tt $value:tt)*
    }) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use $crate::internal::snapshot as saving;

            #[allow(non_camel_case_types, dead_code)]
            enum SavedField { version, $($field),* }

            const SAVED_FORMAT: &saving::Format = &saving::Format::new(
                [$($saved_name,)? stringify!($name)][0],
                &["version", $(stringify!($field)),*],
                &[(1, None), $(([$($added,)? 1][0], [$(Some($removed),)? None][0])),*],
            );

            impl<$($declared)*> serde::Serialize for $name<$($passed)*>
            where
                $($t: serde::Serialize,)*
            {
                fn serialize<Ser: serde::Serializer>(&self, serializer: Ser) -> Result<Ser::Ok, Ser::Error> {
                    use serde::ser::SerializeStruct;
                    $($check(self).map_err(serde::ser::Error::custom)?;)?
                    let Self { $($kept),* } = self;
                    let count = ["version", $(stringify!($kept)),*].len();
                    let mut saved = serializer.serialize_struct(SAVED_FORMAT.name(), count)?;
                    saved.serialize_field("version", &SAVED_FORMAT.latest())?;
                    $(saved.serialize_field(stringify!($kept), $kept)?;)*
                    saved.end()
                }
            }

            impl<'de, $($declared)*> saving::Load<'de> for $name<$($passed)*>
            where
                $($t: serde::Deserialize<'de>,)*
            {
                const FORMAT: &'static saving::Format = SAVED_FORMAT;

                #[allow(unused_variables, reason = "a removed field, or the version, may be of no use")]
                fn from_fields<De: saving::Fields<'de>>(mut fields: De) -> Result<Self, De::Error> {
                    $(let mut $field = None;)*
                    while let Some(next) = fields.next_field()? {
                        $(if next == SavedField::$field as usize {
                            $field = Some(fields.value()?);
                        })*
                    }
                    let version = fields.finish()?;
                    $(let $field $(: Option<$old>)? =
                        $crate::versioned!(@value version $field [$($removed)?] [$($added)?] $value $read);)*
                    Ok(Self { $($kept),* })
                }
            }

            impl<'de, $($declared)*> serde::Deserialize<'de> for $name<$($passed)*>
            where
                $($t: serde::Deserialize<'de>,)*
            {
                fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
                    let loaded: Self = saving::load(deserializer)?;
                    $($check(&loaded).map_err(serde::de::Error::custom)?;)?
                    Ok(loaded)
                }
            }
        };
    };

    // A field's value, given what was read for it.
    (@value $version:ident $field:ident [$removed:literal] $($rest:tt)*) => {
        if $version < $removed { Some($crate::versioned!(@value $version $field [] $($rest)*)) } else { None }
    };
    (@value $version:ident $field:ident [] [$added:literal] [$value:expr] $read:tt) => {
        if $version < $added { $value } else { $crate::versioned!(@value $version $field [] [] [] $read) }
    };
    (@value $version:ident $field:ident [] [] [] [$read:ty]) => {
        saving::required::<$read, De::Error>($field, stringify!($field))?.into()
    };
    (@value $version:ident $field:ident [] [] [] []) => {
        saving::required::<_, De::Error>($field, stringify!($field))?
    };
    (@value $version:ident $field:ident $($rest:tt)*) => {
        compile_error!(concat!("write `#[added(N)] ", stringify!($field), " = value`: each needs the other"))
    };
}
