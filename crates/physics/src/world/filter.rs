//! How objects are named, and which of them a query sees.

use core::ops::{BitAnd, BitOr, Not};
use springald_math::{Checksum, Digest};

/// Names an object in a world. Once the object is removed, the id never names another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "ColliderHandle")]
pub struct ObjectId {
    index: u32,
    generation: u32,
}

impl ObjectId {
    /// An id for a world of your own, from its handle's slot and generation.
    pub const fn new(index: u32, generation: u32) -> Self {
        Self { index, generation }
    }

    /// The slot: small and dense, so it suits a side table. Reused after a removal.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Tells apart the objects that have held one slot.
    pub const fn generation(self) -> u32 {
        self.generation
    }
}

/// What a surface is made of: a number whose meaning is the game's. The default is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Material(pub u32);

/// A set of 32 layers. A query sees an object when the two share a layer. The default is [`Layers::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "LayerMask", alias = "CollisionLayers", alias = "CollisionGroups")]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer.
    pub const NONE: Self = Self(0);

    /// Layer `index` alone; no layer when `index` is 32 or more.
    pub const fn only(index: u32) -> Self {
        Self(if index < 32 { 1 << index } else { 0 })
    }

    /// Whether the two share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

impl BitOr for Layers {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Narrows a query by object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objects {
    /// Every object.
    #[default]
    All,
    /// This object alone.
    Only(ObjectId),
    /// Every object but this one.
    Except(ObjectId),
}

/// Which objects a query sees. The default sees all; [`Layers`] and [`Objects`] each convert into one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "QueryFilter", alias = "SpatialQueryFilter")]
pub struct Filter {
    /// An object must be on one of these layers.
    pub layers: Layers,
    /// An object must be among these.
    pub objects: Objects,
}

impl Filter {
    /// Sees those of `objects` that are on one of `layers`.
    pub const fn new(layers: Layers, objects: Objects) -> Self {
        Self { layers, objects }
    }

    /// Whether a query sees `object`, which is on `layers`.
    #[inline]
    pub fn admits(&self, object: ObjectId, layers: Layers) -> bool {
        self.layers.intersects(layers)
            && match self.objects {
                Objects::All => true,
                Objects::Only(only) => object == only,
                Objects::Except(except) => object != except,
            }
    }
}

impl From<Layers> for Filter {
    fn from(layers: Layers) -> Self {
        Self::new(layers, Objects::All)
    }
}

impl From<Objects> for Filter {
    fn from(objects: Objects) -> Self {
        Self::new(Layers::ALL, objects)
    }
}

impl Digest for ObjectId {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.index).add(&self.generation);
    }
}

impl Digest for Material {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

impl Digest for Layers {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

impl Digest for Objects {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&match *self {
            Self::All => (0_u8, None),
            Self::Only(object) => (1, Some(object)),
            Self::Except(object) => (2, Some(object)),
        });
    }
}

impl Digest for Filter {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.layers).add(&self.objects);
    }
}
