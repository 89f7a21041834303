//! A shape with its pose, layers and material.

use crate::world::{Layers, MAX_COORDINATE, Material, RigidMotion, Shape, ShapePose, coordinates};
use springald_math::{Aabb, Checksum, Digest, IntoVector, InvalidValue, SVector};

/// What a [`StaticWorld`](super::StaticWorld) holds. A bare shape converts into one that stands where the shape
/// does, on every layer, of material 0.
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
    /// Where its shape is put.
    pub pose: ShapePose<D>,
    /// The velocity of its surface, in its own axes and in metres a second. Each face has the part that runs along it.
    #[doc(alias = "surface_velocity", alias = "treadmill")]
    pub conveyor: SVector<f32, D>,
}

impl<const D: usize> Object<D> {
    /// An object on every layer, of material 0.
    pub fn new(shape: impl Into<Shape<D>>) -> Self {
        let (layers, material, pose) = Default::default();
        Self { shape: shape.into(), layers, material, pose, conveyor: SVector::zeros() }
    }

    /// The same object at `pose`. Any number of objects can share one mesh, each at a pose of its own.
    #[must_use]
    #[doc(alias = "instance")]
    pub fn with_pose(self, pose: ShapePose<D>) -> Self {
        Self { pose, ..self }
    }

    /// The same object as a [`conveyor`](Self::conveyor), which carries things without moving.
    #[must_use]
    pub fn with_conveyor(self, velocity: impl IntoVector<f32, D>) -> Self {
        Self { conveyor: velocity.into_vector(), ..self }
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

    /// A box round it, at its pose.
    pub fn bounds(&self) -> Aabb<f32, D> {
        self.place(self.shape.bounds(), self.shape.radius())
    }

    /// A box round what, in its own frame, is within `bounds` and within `radius` of their middle.
    pub(super) fn place(&self, bounds: Aabb<f32, D>, radius: f64) -> Aabb<f32, D> {
        if self.pose == ShapePose::default() {
            bounds
        } else {
            within_reach(self.pose.bounds(&bounds, radius))
        }
    }

    /// A box round everywhere that it goes in making `motion`, which ends at `end`.
    pub(super) fn swept_bounds(&self, motion: &RigidMotion<D>, end: &ShapePose<D>) -> Aabb<f32, D> {
        let bounds = self.shape.bounds();
        if bounds.is_empty() {
            return bounds;
        }
        let radius = self.shape.radius();
        let (first, last) = (self.pose.bounds(&bounds, radius), end.bounds(&bounds, radius));
        within_reach(motion.swept_between(&first, &last))
    }

    pub(super) fn is_plain(&self) -> bool {
        self.pose == ShapePose::default() && self.conveyor == SVector::<f32, D>::zeros()
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        self.pose.validate().and(coordinates("conveyor", &self.conveyor))
    }
}

/// `bounds`, less what no query can reach.
fn within_reach<const D: usize>(bounds: Aabb<f32, D>) -> Aabb<f32, D> {
    let clamp = |coordinate: f32| coordinate.clamp(-4.0 * MAX_COORDINATE, 4.0 * MAX_COORDINATE);
    if bounds.is_empty() { bounds } else { Aabb::new(bounds.min.map(clamp), bounds.max.map(clamp)) }
}

impl<S: Into<Shape<D>>, const D: usize> From<S> for Object<D> {
    fn from(shape: S) -> Self {
        Self::new(shape)
    }
}

impl<const D: usize> Digest for Object<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.shape).add(&self.layers).add(&self.material);
        if !self.is_plain() {
            sum.add(&self.pose).add(&self.conveyor);
        }
    }
}
