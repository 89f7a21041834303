//! One source of inverse-square gravity.

use core::fmt;
use springald_math::internal::check;
use springald_math::{IntoVector, InvalidValue, Real, SVector};
use std::sync::Arc;

/// A source nearer than this, in metres, has no direction to pull in.
const TOO_NEAR: f64 = 1e-6;

/// The most sources in one model. Every step visits them all.
pub(super) const MAX_ATTRACTORS: usize = 65_536;

/// A star, planet or moon: a point mass that pulls bodies and is not pulled back.
#[derive(Clone)]
#[doc(alias("GravitySource", "GravityWell", "Planet"))]
pub struct Attractor<T: Real, const D: usize> {
    gm: T,
    softening: T,
    place: Place<T, D>,
}

#[derive(Clone)]
enum Place<T: Real, const D: usize> {
    Fixed(SVector<T, D>),
    Moving(Arc<dyn Fn(T) -> SVector<T, D> + Send + Sync>),
}

impl<T: Real, const D: usize> Attractor<T, D> {
    /// A source that stays at `position`. `gm` is its mass times the gravitational constant, in m³/s²; not negative.
    pub fn new(gm: T, position: impl IntoVector<T, D>) -> Result<Self, InvalidValue> {
        Self::placed(gm, Place::Fixed(check::vector("position", position)?))
    }

    /// A source whose position in the world is a function of the pipeline's time.
    pub fn moving<V: IntoVector<T, D>>(
        gm: T,
        position: impl Fn(T) -> V + Send + Sync + 'static,
    ) -> Result<Self, InvalidValue> {
        Self::placed(gm, Place::Moving(Arc::new(move |time| position(time).into_vector())))
    }

    fn placed(gm: T, place: Place<T, D>) -> Result<Self, InvalidValue> {
        Ok(Self { gm: check::non_negative("gm", gm)?, softening: T::ZERO, place })
    }

    /// The same source, with distance r counted as √(r² + `softening`²), so that close passes stay gentle.
    pub fn with_softening(mut self, softening: T) -> Result<Self, InvalidValue> {
        self.softening = check::non_negative("softening", softening)?;
        Ok(self)
    }

    /// Where it is at `time`.
    #[inline]
    pub fn position(&self, time: T) -> SVector<T, D> {
        match &self.place {
            Place::Fixed(position) => *position,
            Place::Moving(position) => position(time),
        }
    }

    /// The softened distance at an `offset`, and whether it pulls there: not if it is too near, or too far to square.
    #[inline(always)]
    fn distance(&self, offset: SVector<T, D>) -> (T, bool) {
        let distance = (offset.norm_squared() + self.softening * self.softening).sqrt();
        // NaN from a moving source passes, for the step to report.
        (distance, !(distance < T::of(TOO_NEAR)) & (distance != T::INFINITY))
    }

    /// The acceleration of what has the source at `offset` from it.
    #[inline(always)]
    pub(super) fn pull(&self, offset: SVector<T, D>) -> SVector<T, D> {
        let (distance, pulls) = self.distance(offset);
        let pull = offset / distance * (self.gm / distance / distance);
        if pulls { pull } else { SVector::zeros() }
    }

    #[inline]
    pub(super) fn acceleration(&self, position: SVector<T, D>, time: T) -> SVector<T, D> {
        self.pull(self.position(time) - position)
    }

    /// Energy per kilogram.
    pub(super) fn potential(&self, position: SVector<T, D>, time: T) -> T {
        let (distance, pulls) = self.distance(self.position(time) - position);
        if pulls { -self.gm / distance } else { T::ZERO }
    }
}

impl<T: Real, const D: usize> fmt::Debug for Attractor<T, D> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Attractor");
        fields.field("gm", &self.gm).field("softening", &self.softening);
        match &self.place {
            Place::Fixed(position) => fields.field("position", position).finish(),
            Place::Moving(_) => fields.finish_non_exhaustive(),
        }
    }
}
