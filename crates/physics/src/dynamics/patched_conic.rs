//! Gravity from one source at a time.

use super::attractor::MAX_ATTRACTORS;
use super::{Attractor, Body, ForceModel, Motion, Wrench};
use springald_math::internal::{check, finite_or_zero};
use springald_math::{IntoVector, InvalidValue, Real, SVector};

/// Spheres of influence, within each of which one [`Attractor`] alone pulls, so that every orbit is a conic.
///
/// Spheres may nest, as a moon's does in its planet's: the smallest that holds the body governs, boundary included.
///
/// ```
/// use springald_physics::dynamics::{Attractor, PatchedConic};
///
/// let system = PatchedConic::new(Attractor::new(4e14, [0.0, 0.0])?)
///     .with(Attractor::moving(5e12, |time: f64| [3.8e8, 1e3 * time])?, 6.6e7)?;
/// assert_eq!(system.governing([3.7e8, 0.0], 0.0), 1);
/// assert_eq!(system.governing([3.7e8, 0.0], 1e5), 0);
/// # Ok::<(), springald_physics::math::InvalidValue>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("SphereOfInfluence"))]
pub struct PatchedConic<T: Real, const D: usize> {
    /// Each source with its radius of influence. The first one's is infinite.
    spheres: Vec<(Attractor<T, D>, T)>,
    carried: bool,
}

impl<T: Real, const D: usize> PatchedConic<T, D> {
    /// Source 0, which governs outside every sphere.
    pub fn new(outermost: Attractor<T, D>) -> Self {
        Self { spheres: vec![(outermost, T::INFINITY)], carried: false }
    }

    /// Adds the next source, up to 65,536, which governs within `radius`. That must be above zero.
    pub fn with(mut self, source: Attractor<T, D>, radius: T) -> Result<Self, InvalidValue> {
        check::count("sources", self.spheres.len() + 1, 1..=MAX_ATTRACTORS)?;
        self.spheres.push((source, check::positive("radius", radius)?));
        Ok(self)
    }

    /// For sources that themselves move on orbits: a body also gets the acceleration that its governing source
    /// has from the spheres round it. Without that, a circling planet curves away from its satellites.
    #[must_use]
    pub fn with_orbiting_sources(self) -> Self {
        Self { carried: true, ..self }
    }

    /// The number of the source that governs at `position`: the lowest of equal spheres, and 0 for NaN.
    pub fn governing(&self, position: impl IntoVector<T, D>, time: T) -> usize {
        self.smallest_round(position.into_vector(), time, T::ZERO)
    }

    /// The acceleration at `position`; zero if that is not finite.
    pub fn acceleration(&self, position: impl IntoVector<T, D>, time: T) -> SVector<T, D> {
        finite_or_zero(self.pull(position.into_vector(), time))
    }

    /// The smallest sphere with a radius above `larger_than` that holds `position`.
    fn smallest_round(&self, position: SVector<T, D>, time: T, larger_than: T) -> usize {
        let mut smallest = 0;
        for (index, (source, radius)) in self.spheres.iter().enumerate().skip(1) {
            let closer = larger_than < *radius && *radius < self.spheres[smallest].1;
            if closer && (source.position(time) - position).norm() <= *radius {
                smallest = index;
            }
        }
        smallest
    }

    fn pull(&self, mut position: SVector<T, D>, time: T) -> SVector<T, D> {
        let mut pull = SVector::zeros();
        let mut passed = T::ZERO;
        loop {
            let index = self.smallest_round(position, time, passed);
            let (source, radius) = &self.spheres[index];
            pull += source.acceleration(position, time);
            if index == 0 || !self.carried {
                return pull;
            }
            position = source.position(time);
            passed = *radius;
        }
    }
}

impl<T: Real, const D: usize, B: Body<State: Motion<T, D>>> ForceModel<B> for PatchedConic<T, D> {
    #[inline]
    fn wrench(&self, body: &B, time: T) -> Wrench<T, D> {
        let state = body.state();
        Wrench::from_attraction(self.pull(state.position(), time), state.mass())
    }
}
