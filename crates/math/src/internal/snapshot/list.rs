//! Saved lists, which are bounded when they are read.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list that is read by [`bounded`].
#[derive(Debug)]
pub struct Bounded<V, const MAX: usize>(pub Vec<V>);

impl<'de, V: Deserialize<'de>, const MAX: usize> Deserialize<'de> for Bounded<V, MAX> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        bounded::<De, V, MAX>(deserializer).map(Self)
    }
}

impl<V, const MAX: usize> From<Bounded<V, MAX>> for Vec<V> {
    fn from(list: Bounded<V, MAX>) -> Self {
        list.0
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
