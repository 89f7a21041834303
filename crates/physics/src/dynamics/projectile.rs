//! The point mass.

use super::body::{Advance, built_in_state};
use super::{BodyState, ForceBatch, Motion, SimdForces, Wrench};
use springald_math::internal::check;
use springald_math::{IntoVector, InvalidValue, Real, SVector};

/// A point mass in flight, in 2D or 3D. Torque has no effect on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("Particle", "ProjectileState"))]
pub struct Projectile<T: Real, const D: usize> {
    /// In metres.
    pub position: SVector<T, D>,
    /// In metres a second.
    pub velocity: SVector<T, D>,
    /// In kilograms; above zero.
    pub mass: T,
    /// Seconds flown. Every step adds its `dt`.
    pub time: T,
    /// Multiplies aerodynamic forces, so that one pipeline flies mixed ammunition. Not negative; 1 by default.
    pub drag_scale: T,
}

built_in_state!(Projectile<T, const D> { position, velocity, mass, time, drag_scale });

impl<T: Real, const D: usize> Projectile<T, D> {
    /// A projectile at its launch. The vectors must be finite and `mass` above zero.
    #[inline]
    pub fn new(
        position: impl IntoVector<T, D>,
        velocity: impl IntoVector<T, D>,
        mass: T,
    ) -> Result<Self, InvalidValue> {
        let launched = Self::new_unchecked(position.into_vector(), velocity.into_vector(), mass);
        launched.validate().map(|()| launched)
    }

    /// [`Projectile::new`] for values already checked.
    #[doc(hidden)]
    #[inline(always)]
    pub fn new_unchecked(position: SVector<T, D>, velocity: SVector<T, D>, mass: T) -> Self {
        Self { position, velocity, mass, time: T::ZERO, drag_scale: T::ONE }
    }

    /// The same projectile with aerodynamic forces multiplied by `drag_scale`, which must not be negative.
    #[inline]
    pub fn with_drag_scale(mut self, drag_scale: T) -> Result<Self, InvalidValue> {
        self.drag_scale = check::non_negative("drag_scale", drag_scale)?;
        Ok(self)
    }

    /// The field of that name. [`Motion`] and the verbs' body traits each have this method, and a call that found
    /// only those would be ambiguous.
    #[inline(always)]
    pub fn position(&self) -> SVector<T, D> {
        self.position
    }

    /// ½m|v|², in joules.
    pub fn kinetic_energy(&self) -> T {
        T::HALF * self.mass * self.velocity.norm_squared()
    }
}

impl<T: Real, const D: usize> BodyState for Projectile<T, D> {
    type Scalar = T;
    type Wrench = Wrench<T, D>;
    type SimdForces = SimdForces<T, D>;
    type Batch = ForceBatch<T, D>;

    #[inline]
    fn validate(&self) -> Result<(), InvalidValue> {
        check::vector("position", self.position)?;
        check::vector("velocity", self.velocity)?;
        check::positive("mass", self.mass)?;
        check::finite("time", self.time)?;
        check::non_negative("drag_scale", self.drag_scale)?;
        Ok(())
    }
}

impl<T: Real, const D: usize> Motion<T, D> for Projectile<T, D> {
    #[inline(always)]
    fn position(&self) -> SVector<T, D> {
        self.position
    }
    #[inline(always)]
    fn velocity(&self) -> SVector<T, D> {
        self.velocity
    }
    #[inline(always)]
    fn mass(&self) -> T {
        self.mass
    }
    #[inline(always)]
    fn drag_scale(&self) -> T {
        self.drag_scale
    }
}

impl<T: Real, const D: usize> Advance<T, D> for Projectile<T, D> {
    #[inline(always)]
    fn translate(&mut self, position: SVector<T, D>, velocity: SVector<T, D>, dt: T) {
        self.position = position;
        self.velocity = velocity;
        self.time += dt;
    }

    #[inline(always)]
    fn placed_as(self, point: Self) -> Self {
        point
    }

    /// A swarm stores no more of a step than this, and a round must fly alike in and out of one.
    #[inline(always)]
    fn moved_as(mut self, end: Self, dt: T) -> Self {
        self.translate(end.position, end.velocity, dt);
        self
    }
}
