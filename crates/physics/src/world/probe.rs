//! The question "what does this touch where it stands?", and its answer.

use super::{Cast, Filter, Surface};
use springald_math::{Checksum, Digest, IntoVector, SVector};

/// A sphere or capsule at rest. One with a negative radius, a moment outside the tick, or a number beyond
/// [`MAX_COORDINATE`](super::MAX_COORDINATE), touches nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "OverlapSphere", alias = "OverlapCapsule")]
pub struct Probe<const D: usize> {
    /// Its centre.
    pub center: SVector<f32, D>,
    /// Its radius. With 0 it finds the solids that hold a point.
    pub radius: f32,
    /// A capsule's axis runs from centre − `half_axis` to centre + `half_axis`; zero for a sphere.
    pub half_axis: SVector<f32, D>,
    /// Which objects it sees.
    pub filter: Filter,
    /// The fraction of the tick at which it looks at a world that moves; 0 by default.
    pub moment: f32,
}

impl<const D: usize> Probe<D> {
    /// A sphere; in 2D, a circle.
    #[inline]
    pub fn sphere(center: impl IntoVector<f32, D>, radius: f32) -> Self {
        Self::capsule(center, radius, SVector::zeros())
    }

    /// A capsule.
    #[inline]
    pub fn capsule(
        center: impl IntoVector<f32, D>,
        radius: f32,
        half_axis: impl IntoVector<f32, D>,
    ) -> Self {
        let center = center.into_vector();
        let half_axis = half_axis.into_vector();
        Self { center, radius, half_axis, filter: Filter::default(), moment: 0.0 }
    }

    /// The same probe, seeing only what `filter` admits.
    #[inline]
    #[must_use]
    pub fn with_filter(mut self, filter: impl Into<Filter>) -> Self {
        self.filter = filter.into();
        self
    }

    /// The same probe, at this fraction of the tick.
    #[inline]
    #[must_use]
    pub fn at_moment(self, moment: f32) -> Self {
        Self { moment, ..self }
    }

    /// The cast of this shape that goes nowhere. Not public API.
    #[doc(hidden)]
    #[inline]
    pub fn at_rest(&self) -> Cast<D> {
        Cast::capsule(self.center, self.center, self.radius, self.half_axis)
            .with_filter(self.filter)
            .during(self.moment, self.moment)
    }
}

/// The nearest point to a [`Probe`] on one piece of an object.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<const D: usize> {
    /// The point on the surface.
    pub point: SVector<f32, D>,
    /// The unit direction in which the probe gets clear.
    pub normal: SVector<f32, D>,
    /// From the surface to the probe's centre or axis; negative when that is inside a solid.
    /// The overlap is the probe's radius less this.
    pub distance: f32,
    /// What was touched.
    pub surface: Surface,
    /// As [`Hit::surface_velocity`](super::Hit::surface_velocity).
    pub surface_velocity: SVector<f32, D>,
}

impl<const D: usize> Digest for Contact<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.point, self.normal, self.surface_velocity])
            .add(&self.distance)
            .add(&self.surface);
    }
}

impl<const D: usize> Contact<D> {
    /// A contact, for a [`World`](super::World) of your own.
    #[inline]
    pub fn new(
        point: impl IntoVector<f32, D>,
        distance: f32,
        normal: impl IntoVector<f32, D>,
        surface: Surface,
    ) -> Self {
        let point = point.into_vector();
        let normal = normal.into_vector();
        Self { point, normal, distance, surface, surface_velocity: SVector::zeros() }
    }
}
