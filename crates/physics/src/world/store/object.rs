//! A shape with its layers and material.

use crate::world::{Layers, Material, Shape};
use springald_math::{Checksum, Digest};

/// What a [`StaticWorld`](super::StaticWorld) holds. A bare shape converts into one on every layer, of material 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias = "Collider")]
pub struct Object<const D: usize> {
    /// Its geometry.
    pub shape: Shape<D>,
    /// The layers that it is on.
    pub layers: Layers,
    /// What it is made of, unless it is a mesh with materials of its own.
    pub material: Material,
}

springald_math::versioned!(Object<const D> { shape, layers, material });

impl<const D: usize> Object<D> {
    /// An object on every layer, of material 0.
    pub fn new(shape: impl Into<Shape<D>>) -> Self {
        Self { shape: shape.into(), layers: Layers::ALL, material: Material::default() }
    }

    /// The same object on `layers` alone.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same object made of `material`.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }
}

impl<S: Into<Shape<D>>, const D: usize> From<S> for Object<D> {
    fn from(shape: S) -> Self {
        Self::new(shape)
    }
}

impl<const D: usize> Digest for Object<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.shape).add(&self.layers).add(&self.material);
    }
}
