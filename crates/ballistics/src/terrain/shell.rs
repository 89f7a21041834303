//! A body in flight, with what its impact will be measured from.

use super::TerrainImpact;
use springald_math::internal::check;
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, Real, Vector3};
use springald_physics::dynamics::{Body, BodyState, Motion, Projectile};

/// One flight. A bare [`Projectile`], or any other [`Body`] in 3D, converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shell<T: Real, B = Projectile<T, 3>> {
    pub(super) body: B,
    pub(super) origin: Vector3<T>,
    pub(super) start_time: T,
    /// Summed a step at a time, as the aim solver sums it, so that forces see the same clock in both.
    pub(super) flown: T,
    pub(super) ticks: u32,
    pub(super) impact: Option<TerrainImpact<T>>,
}

impl<T: Real, B: Body<State: Motion<T, 3>>> Shell<T, B> {
    /// The flight of `body` from where it is, starting at time 0.
    pub fn new(body: B) -> Self {
        Self {
            origin: body.state().position(),
            body,
            start_time: T::ZERO,
            flown: T::ZERO,
            ticks: 0,
            impact: None,
        }
    }

    /// The same shell, with the impact's distance measured from `origin` and not from the launch.
    pub fn with_origin(self, origin: impl IntoVector<T, 3>) -> Result<Self, InvalidValue> {
        Ok(Self { origin: check::vector("origin", origin)?, ..self })
    }

    /// The same shell, launched at this time on the clock that forces such as gusts read.
    pub fn with_start_time(self, start_time: T) -> Result<Self, InvalidValue> {
        Ok(Self { start_time: check::finite("start_time", start_time)?, ..self })
    }

    /// The body now. After an impact it has the impact's position and velocity.
    pub fn body(&self) -> &B {
        &self.body
    }

    /// The steps taken, the last one included though an impact cut it short.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How the flight ended, if it has.
    pub fn impact(&self) -> Option<TerrainImpact<T>> {
        self.impact
    }

    pub(super) fn position(&self) -> Vector3<T> {
        self.body.state().position()
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        self.body.state().validate()?;
        check::vector("origin", self.origin)?;
        check::non_negative("flown", self.flown)?;
        check::finite("start_time", self.start_time).map(drop)
    }
}

impl<T: Real, B: Body<State: Motion<T, 3>>> From<B> for Shell<T, B> {
    fn from(body: B) -> Self {
        Self::new(body)
    }
}

impl<T: Real, B: Digest> Digest for Shell<T, B> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.body)
            .add(&self.origin)
            .add(&[self.start_time, self.flown])
            .add(&self.ticks)
            .add(&self.impact);
    }
}
