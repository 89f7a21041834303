//! A 64-bit checksum of simulation state, for finding the tick at which two peers part.

use crate::Real;
use crate::rng::{GAMMA, mix};
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;
use core::marker::PhantomData;
use nalgebra::{Point, SVector, Unit, UnitQuaternion};

/// A running, order-sensitive checksum. The same on x86-64, ARM64 and WebAssembly; not cryptographic.
///
/// ```
/// use springald_math::Checksum;
///
/// let tick = 90_u32;
/// let health = [100.0_f32, 62.5];
/// let mut sum = Checksum::new();
/// sum.add(&tick).add(&health);
/// assert_ne!(sum.finish(), Checksum::new().finish());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias("StateHash", "desync"))]
pub struct Checksum(u64);

impl Checksum {
    /// The checksum of nothing.
    pub const fn new() -> Self {
        Self(0)
    }

    /// Folds a value in.
    #[inline]
    pub fn add<V: Digest + ?Sized>(&mut self, value: &V) -> &mut Self {
        value.digest(self);
        self
    }

    /// The checksum of everything added so far.
    pub const fn finish(&self) -> u64 {
        mix(self.0)
    }

    /// Each step is a bijection of the state, so changing any one word always changes the result.
    #[inline]
    fn word(&mut self, word: u64) {
        self.0 = mix((self.0 ^ word).wrapping_add(GAMMA));
    }
}

/// State that can be checksummed. Every simulation implements it, over its logical state only.
///
/// Floats count by their bits, so 0 and −0 differ; all NaNs count as one, since targets disagree on their payloads.
#[doc(alias("DeterministicHash"))]
pub trait Digest {
    /// Folds this value into `sum`.
    fn digest(&self, sum: &mut Checksum);

    /// The checksum of this value alone.
    fn checksum(&self) -> u64 {
        let mut sum = Checksum::new();
        self.digest(&mut sum);
        sum.finish()
    }
}

macro_rules! words {
    ($($type:ty),* => |$value:ident| $word:expr) => {$(
        impl Digest for $type {
            #[inline]
            fn digest(&self, sum: &mut Checksum) {
                let $value = *self;
                sum.word($word);
            }
        }
    )*};
}

words!(bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => |value| value as u64);
words!(f32 => |value| if value.is_nan() { u64::MAX } else { value.to_bits().into() });
words!(f64 => |value| if value.is_nan() { u64::MAX } else { value.to_bits() });

macro_rules! tuples {
    ($(($($index:tt $item:ident),*))*) => {$(
        impl<$($item: Digest),*> Digest for ($($item,)*) {
            #[inline]
            fn digest(&self, _sum: &mut Checksum) {
                $(self.$index.digest(_sum);)*
            }
        }
    )*};
}

tuples!(() (0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 E));

impl<V: Digest + ?Sized> Digest for &V {
    fn digest(&self, sum: &mut Checksum) {
        (**self).digest(sum);
    }
}

impl<V: Digest, const N: usize> Digest for [V; N] {
    #[inline]
    fn digest(&self, sum: &mut Checksum) {
        self.iter().for_each(|item| item.digest(sum));
    }
}

impl<V: Digest> Digest for [V] {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.len());
        self.iter().for_each(|item| item.digest(sum));
    }
}

impl<V: Digest> Digest for Vec<V> {
    fn digest(&self, sum: &mut Checksum) {
        self.as_slice().digest(sum);
    }
}

macro_rules! collections {
    ($($collection:ident<$($item:ident),*>),*) => {$(
        impl<$($item: Digest),*> Digest for $collection<$($item),*> {
            fn digest(&self, sum: &mut Checksum) {
                sum.add(&self.len());
                self.iter().for_each(|item| item.digest(sum));
            }
        }
    )*};
}

// Hash maps are left out, since their order differs between peers.
collections!(VecDeque<V>, BTreeSet<V>, BTreeMap<K, V>);

impl<V: ?Sized> Digest for PhantomData<V> {
    fn digest(&self, _sum: &mut Checksum) {}
}

impl Digest for str {
    fn digest(&self, sum: &mut Checksum) {
        self.as_bytes().digest(sum);
    }
}

impl Digest for alloc::string::String {
    fn digest(&self, sum: &mut Checksum) {
        self.as_str().digest(sum);
    }
}

impl<V: Digest> Digest for Option<V> {
    fn digest(&self, sum: &mut Checksum) {
        self.as_slice().digest(sum);
    }
}

impl<T: Real, const D: usize> Digest for SVector<T, D> {
    #[inline]
    fn digest(&self, sum: &mut Checksum) {
        self.data.0.digest(sum);
    }
}

impl<T: Real, const D: usize> Digest for Point<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        self.coords.digest(sum);
    }
}

impl<T: Real, const D: usize> Digest for Unit<SVector<T, D>> {
    fn digest(&self, sum: &mut Checksum) {
        self.as_ref().digest(sum);
    }
}

impl<T: Real> Digest for UnitQuaternion<T> {
    fn digest(&self, sum: &mut Checksum) {
        self.coords.digest(sum);
    }
}
