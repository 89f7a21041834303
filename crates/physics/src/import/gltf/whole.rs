//! glTF's integers, which it allows to be written as `3.0` or `3e2`.

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

pub(super) struct Whole(usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_f64(Self(0))
    }
}

impl Visitor<'_> for Whole {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a whole number from 0 to {}", u32::MAX)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        let whole = u32::try_from(number).map(|whole| Self(whole as usize));
        whole.map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self, E> {
        let whole = (f64::from(number as u32) == number).then_some(Self(number as usize));
        whole.ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }
}

/// A field that holds integers.
pub(super) trait Wholes {
    type Written: for<'de> Deserialize<'de>;

    fn from_written(written: Self::Written) -> Self;
}

impl Wholes for usize {
    type Written = Whole;

    fn from_written(written: Whole) -> Self {
        written.0
    }
}

impl Wholes for Option<usize> {
    type Written = Option<Whole>;

    fn from_written(written: Option<Whole>) -> Self {
        written.map(usize::from_written)
    }
}

impl Wholes for Vec<usize> {
    type Written = Vec<Whole>;

    fn from_written(written: Vec<Whole>) -> Self {
        written.into_iter().map(usize::from_written).collect()
    }
}

pub(super) fn whole<'de, De: Deserializer<'de>, W: Wholes>(
    deserializer: De,
) -> Result<W, De::Error> {
    W::Written::deserialize(deserializer).map(W::from_written)
}
