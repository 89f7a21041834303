//! Reads any version of a saved struct, from formats that name their fields and from those that count them.

use super::Format;
use core::{fmt, marker::PhantomData};
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The number of the field that holds the version.
const VERSION: usize = 0;

/// A struct that [`load`] can read.
pub trait Load<'de>: Sized {
    /// Its fields.
    const FORMAT: &'static Format;

    /// Reads all of `fields`, and makes up those that their version lacks.
    fn from_fields<F: Fields<'de>>(fields: F) -> Result<Self, F::Error>;
}

/// The fields of one saved struct, as they arrive.
pub trait Fields<'de> {
    /// The deserializer's.
    type Error: Error;

    /// The number of the field whose value comes next. It is never the version's, and none comes twice.
    fn next_field(&mut self) -> Result<Option<usize>, Self::Error>;

    /// That value.
    fn value<V: Deserialize<'de>>(&mut self) -> Result<V, Self::Error>;

    /// The version, once every field has been read.
    fn finish(self) -> Result<u32, Self::Error>;
}

/// Reads a struct.
pub fn load<'de, S: Load<'de>, De: Deserializer<'de>>(deserializer: De) -> Result<S, De::Error> {
    // Formats that count take the number of keys as a limit, so the removed ones are among them.
    deserializer.deserialize_struct(S::FORMAT.name, S::FORMAT.keys, Struct(PhantomData))
}

/// The value of a field that its version has. Only an `Option` may be left out, since that is how TOML writes `None`.
pub fn required<'de, V: Deserialize<'de>, E: Error>(
    read: Option<V>,
    key: &'static str,
) -> Result<V, E> {
    match read {
        Some(value) => Ok(value),
        None => V::deserialize(Absent { key, error: PhantomData }),
    }
}

struct Struct<S>(PhantomData<S>);

impl<'de, S: Load<'de>> Visitor<'de> for Struct<S> {
    type Value = S;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "struct {}", S::FORMAT.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<S, A::Error> {
        S::from_fields(Counted::new(S::FORMAT, values)?)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<S, A::Error> {
        S::from_fields(Named { format: S::FORMAT, entries, version: None, seen: 0 })
    }
}

/// Fields in their declared order, after the version.
struct Counted<A> {
    format: &'static Format,
    values: A,
    version: u32,
    field: usize,
}

impl<'de, A: SeqAccess<'de>> Counted<A> {
    fn new(format: &'static Format, values: A) -> Result<Self, A::Error> {
        let mut fields = Self { format, values, version: 1, field: VERSION };
        fields.version = format.readable(fields.value()?)?;
        Ok(fields)
    }
}

impl<'de, A: SeqAccess<'de>> Fields<'de> for Counted<A> {
    type Error = A::Error;

    fn next_field(&mut self) -> Result<Option<usize>, A::Error> {
        let mut later = self.field + 1..self.format.keys.len();
        let next = later.find(|&field| self.format.has(self.version, field));
        Ok(next.inspect(|&field| self.field = field))
    }

    fn value<V: Deserialize<'de>>(&mut self) -> Result<V, A::Error> {
        match self.values.next_element()? {
            Some(value) => Ok(value),
            None => Err(Error::missing_field(self.format.keys[self.field])),
        }
    }

    fn finish(self) -> Result<u32, A::Error> {
        Ok(self.version)
    }
}

/// Fields in any order. The version may come last, which is why a key keeps its type for ever.
struct Named<A> {
    format: &'static Format,
    entries: A,
    version: Option<u32>,
    /// A bit for each field.
    seen: u64,
}

impl<'de, A: MapAccess<'de>> Fields<'de> for Named<A> {
    type Error = A::Error;

    fn next_field(&mut self) -> Result<Option<usize>, A::Error> {
        let format = self.format;
        while let Some(key) = self.entries.next_key_seed(Key { format, version: self.version })? {
            let Some(field) = key else {
                self.value::<IgnoredAny>()?;
                continue;
            };
            if self.seen & 1 << field != 0 {
                return Err(Error::duplicate_field(format.keys[field]));
            }
            self.seen |= 1 << field;
            if field != VERSION {
                return Ok(Some(field));
            }
            self.version = Some(format.readable(self.value()?)?);
        }
        Ok(None)
    }

    fn value<V: Deserialize<'de>>(&mut self) -> Result<V, A::Error> {
        self.entries.next_value()
    }

    fn finish(self) -> Result<u32, A::Error> {
        let Format { name, keys, .. } = *self.format;
        let version = self.version.ok_or_else(|| Error::missing_field(keys[VERSION]))?;
        let mut seen = (0..keys.len()).filter(|field| self.seen & 1 << field != 0);
        match seen.find(|&field| !self.format.has(version, field)) {
            Some(stray) => Err(Error::custom(format_args!(
                "snapshot format {version} of {name} has no field `{}`",
                keys[stray]
            ))),
            None => Ok(version),
        }
    }
}

/// Reads a key as its field's number, or as `None` if no version has it.
struct Key {
    format: &'static Format,
    version: Option<u32>,
}

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<usize>;

    fn deserialize<De: Deserializer<'de>>(self, key: De) -> Result<Self::Value, De::Error> {
        key.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Option<usize>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        self.visit_bytes(key.as_bytes())
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<Self::Value, E> {
        Ok(self.format.keys.iter().position(|known| known.as_bytes() == key))
    }

    /// Packed CBOR numbers the fields as they were written, and so has the version first.
    fn visit_u64<E: Error>(self, place: u64) -> Result<Self::Value, E> {
        let mut fields = self.format.fields(self.version.unwrap_or(1));
        Ok(usize::try_from(place).ok().and_then(|place| fields.nth(place)))
    }
}

/// Stands for a field that was left out.
struct Absent<E> {
    key: &'static str,
    error: PhantomData<E>,
}

impl<'de, E: Error> Deserializer<'de> for Absent<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, E> {
        Err(E::missing_field(self.key))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_none()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
