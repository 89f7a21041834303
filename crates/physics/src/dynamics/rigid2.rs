//! The rigid body in the plane.

use super::body::{Advance, built_in_state};
use super::{BodyState, ForceBatch, Motion, SimdForces, Wrench};
use springald_math::internal::check;
use springald_math::nalgebra::Vector4;
use springald_math::{IntoVector, InvalidValue, Real, Vector2, Vector3};

/// A body in the plane that moves and turns.
///
/// The fields are yours to set; a step checks them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("RigidBody2D"))]
pub struct RigidBody2<T: Real> {
    /// The centre of mass, in metres.
    pub position: Vector2<T>,
    /// Radians anticlockwise. It is never wrapped, so it counts whole turns.
    pub angle: T,
    /// In metres a second.
    pub velocity: Vector2<T>,
    /// Radians a second, anticlockwise.
    pub spin: T,
    /// In kilograms; above zero.
    pub mass: T,
    /// About the centre of mass, in kg·m²; above zero.
    pub inertia: T,
}

built_in_state!(RigidBody2<T> { position, angle, velocity, spin, mass, inertia });

impl<T: Real> RigidBody2<T> {
    /// A body at rest at the origin. `mass` and `inertia` must be above zero.
    pub fn new(mass: T, inertia: T) -> Result<Self, InvalidValue> {
        let zero = Vector2::zeros();
        let body =
            Self { position: zero, angle: T::ZERO, velocity: zero, spin: T::ZERO, mass, inertia };
        body.validate().map(|()| body)
    }

    /// The same body at `position`.
    #[must_use]
    pub fn with_position(self, position: impl IntoVector<T, 2>) -> Self {
        Self { position: position.into_vector(), ..self }
    }

    /// The same body turned to `angle`.
    #[must_use]
    pub fn with_angle(self, angle: T) -> Self {
        Self { angle, ..self }
    }

    /// The same body moving at `velocity`.
    #[must_use]
    pub fn with_velocity(self, velocity: impl IntoVector<T, 2>) -> Self {
        Self { velocity: velocity.into_vector(), ..self }
    }

    /// The same body turning at `spin`.
    #[must_use]
    pub fn with_spin(self, spin: T) -> Self {
        Self { spin, ..self }
    }

    /// ½m|v|² + ½Iω², in joules.
    pub fn kinetic_energy(&self) -> T {
        T::HALF * (self.mass * self.velocity.norm_squared() + self.inertia * self.spin * self.spin)
    }
}

impl<T: Real> BodyState for RigidBody2<T> {
    type Scalar = T;
    type Wrench = Wrench<T, 2>;
    type SimdForces = SimdForces<T, 2>;
    type Batch = ForceBatch<T, 2>;

    #[inline]
    fn validate(&self) -> Result<(), InvalidValue> {
        check::vector("position", self.position)?;
        check::finite("angle", self.angle)?;
        check::vector("velocity", self.velocity)?;
        check::finite("spin", self.spin)?;
        check::positive("mass", self.mass)?;
        check::positive("inertia", self.inertia)?;
        Ok(())
    }
}

impl<T: Real> Motion<T, 2> for RigidBody2<T> {
    #[inline(always)]
    fn position(&self) -> Vector2<T> {
        self.position
    }
    #[inline(always)]
    fn velocity(&self) -> Vector2<T> {
        self.velocity
    }
    #[inline(always)]
    fn mass(&self) -> T {
        self.mass
    }
    #[inline(always)]
    fn world_spin(&self) -> Vector3<T> {
        Vector3::new(T::ZERO, T::ZERO, self.spin)
    }
    #[inline]
    fn to_world(&self, vector: Vector2<T>) -> Vector2<T> {
        let (sin, cos) = springald_math::sin_cos(self.angle);
        Vector2::new(cos * vector.x - sin * vector.y, sin * vector.x + cos * vector.y)
    }
}

impl<T: Real> Advance<T, 2> for RigidBody2<T> {
    #[inline(always)]
    fn translate(&mut self, position: Vector2<T>, velocity: Vector2<T>, _dt: T) {
        self.position = position;
        self.velocity = velocity;
    }
    #[inline(always)]
    fn kick(&mut self, impulse: Vector3<T>) {
        self.spin += impulse.z / self.inertia;
    }
    #[inline(always)]
    fn turn(&mut self, dt: T) {
        self.angle += self.spin * dt;
    }
    #[inline(always)]
    fn turn_rate(&self) -> Vector4<T> {
        Vector4::new(self.spin, T::ZERO, T::ZERO, T::ZERO)
    }
    #[inline(always)]
    fn turn_by(&mut self, change: Vector4<T>) {
        self.angle += change.x;
    }
}
