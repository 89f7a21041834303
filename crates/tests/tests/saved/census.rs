//! A serializer that writes nothing, and notes the structs and variants that a value is saved as.

use serde::ser::{self, Serialize};
use serde_json::{Error, Value};
use std::collections::BTreeSet;

/// A struct, or a variant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form {
    /// As it is saved: `Round`, or `Shape::Mesh`.
    pub(super) name: String,
    /// Its named fields, which tell two structs of one name apart.
    pub(super) fields: BTreeSet<String>,
    pub(super) version: Option<u64>,
}

#[derive(Default)]
pub(super) struct Census {
    pub(super) forms: BTreeSet<Form>,
    /// The structs that have begun and not ended, the innermost last.
    open: Vec<Form>,
}

impl Form {
    fn named(name: String) -> Self {
        Self { name, fields: BTreeSet::new(), version: None }
    }
}

type Name = &'static str;

impl Census {
    fn variant(&mut self, name: Name, variant: Name) -> &mut Self {
        self.forms.insert(Form::named(format!("{name}::{variant}")));
        self
    }
}

macro_rules! pass_over {
    ($($method:ident($($argument:ty),*)),*) => {$(
        fn $method(self $(, _: $argument)*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

impl ser::Serializer for &mut Census {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = ser::Impossible<(), Error>;
    type SerializeTupleVariant = ser::Impossible<(), Error>;
    type SerializeMap = ser::Impossible<(), Error>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    pass_over! {
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_f32(f32),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64), serialize_f64(f64),
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
        serialize_none(), serialize_unit(), serialize_unit_struct(Name)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, name: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.variant(name, variant);
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<(), Error> {
        self.forms.insert(Form::named(name.into()));
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.variant(name, variant))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Self, Error> {
        self.open.push(Form::named(name.into()));
        Ok(self)
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Self, Error> {
        Ok(self.variant(name, variant))
    }

    fn serialize_tuple_struct(
        self,
        name: Name,
        _: usize,
    ) -> Result<Self::SerializeTupleStruct, Error> {
        Err(unknown(name))
    }

    fn serialize_tuple_variant(
        self,
        name: Name,
        _: u32,
        _: Name,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant, Error> {
        Err(unknown(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Error> {
        Err(unknown("a map"))
    }
}

fn unknown(what: &str) -> Error {
    ser::Error::custom(format!("the census must be taught to count {what}"))
}

macro_rules! look_inside {
    ($($compound:ident::$method:ident($($key:ty)?)),*) => {$(
        impl ser::$compound for &mut Census {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self)
            }

            pass_over!(end());
        }
    )*};
}

look_inside! {
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeStructVariant::serialize_field(Name)
}

impl ser::SerializeStruct for &mut Census {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: Name,
        value: &T,
    ) -> Result<(), Error> {
        let form = self.open.last_mut().expect("a field is in a struct");
        form.fields.insert(key.into());
        if key == "version" {
            form.version = serde_json::to_value(value).as_ref().ok().and_then(Value::as_u64);
        }
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<(), Error> {
        self.forms.extend(self.open.pop());
        Ok(())
    }
}
