//! The rigid body in space.

use super::body::{Advance, built_in_state};
use super::{BodyState, ForceBatch, Motion, SimdForces, Wrench};
use springald_math::internal::{check, quaternion_length, unit_quaternion};
use springald_math::nalgebra::{Quaternion, Vector4};
use springald_math::{IntoVector, InvalidValue, Real, UnitQuaternion, Vector3, rotation_about};

/// Radians a step beyond which Runge–Kutta follows a turn worse than [`Advance::turn`] does.
const FAST_TURN: f64 = 0.5;

/// How far an orientation's length may stray from 1: room for one read from a file with few digits.
pub(crate) const UNIT_LENGTH: core::ops::RangeInclusive<f64> = 0.99..=1.01;

/// A body in space that moves and tumbles. Its own axes are its principal axes of inertia.
///
/// Left alone it keeps its world angular momentum, so it precesses, and flips about its middle axis.
/// The fields are yours to set; a step checks them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("RigidBody", "RigidBody3D"))]
pub struct RigidBody3<T: Real> {
    /// The centre of mass, in metres.
    pub position: Vector3<T>,
    /// Takes the body's axes to the world's.
    pub orientation: UnitQuaternion<T>,
    /// In metres a second, in the world.
    pub velocity: Vector3<T>,
    /// Radians a second about the *body's* axes.
    pub spin: Vector3<T>,
    /// In kilograms; above zero.
    pub mass: T,
    /// About each of the body's axes, in kg·m²; above zero.
    pub inertia: Vector3<T>,
}

built_in_state!(RigidBody3<T> { position, orientation, velocity, spin, mass, inertia });

impl<T: Real> RigidBody3<T> {
    /// A body at rest at the origin. `mass` and each moment of `inertia` must be above zero.
    pub fn new(mass: T, inertia: impl IntoVector<T, 3>) -> Result<Self, InvalidValue> {
        let body = Self {
            position: Vector3::zeros(),
            orientation: UnitQuaternion::identity(),
            velocity: Vector3::zeros(),
            spin: Vector3::zeros(),
            mass,
            inertia: inertia.into_vector(),
        };
        body.validate().map(|()| body)
    }

    /// The same body at `position`.
    #[must_use]
    pub fn with_position(self, position: impl IntoVector<T, 3>) -> Self {
        Self { position: position.into_vector(), ..self }
    }

    /// The same body turned to `orientation`.
    #[must_use]
    pub fn with_orientation(self, orientation: UnitQuaternion<T>) -> Self {
        Self { orientation, ..self }
    }

    /// The same body moving at `velocity`.
    #[must_use]
    pub fn with_velocity(self, velocity: impl IntoVector<T, 3>) -> Self {
        Self { velocity: velocity.into_vector(), ..self }
    }

    /// The same body turning at `spin`, about its own axes.
    #[must_use]
    pub fn with_spin(self, spin: impl IntoVector<T, 3>) -> Self {
        Self { spin: spin.into_vector(), ..self }
    }

    /// The field of that name, as on a [`Projectile`](super::Projectile::position).
    #[inline(always)]
    pub fn position(&self) -> Vector3<T> {
        self.position
    }

    /// About the centre of mass, in the world's axes.
    pub fn angular_momentum(&self) -> Vector3<T> {
        self.orientation * self.own_momentum()
    }

    /// ½m|v|² + ½ω·Iω, in joules.
    pub fn kinetic_energy(&self) -> T {
        T::HALF * (self.mass * self.velocity.norm_squared() + self.spin.dot(&self.own_momentum()))
    }

    fn own_momentum(&self) -> Vector3<T> {
        self.spin.component_mul(&self.inertia)
    }
}

impl<T: Real> BodyState for RigidBody3<T> {
    type Scalar = T;
    type Wrench = Wrench<T, 3>;
    type SimdForces = SimdForces<T, 3>;
    type Batch = ForceBatch<T, 3>;

    #[inline]
    fn validate(&self) -> Result<(), InvalidValue> {
        check::vector("position", self.position)?;
        check::vector("velocity", self.velocity)?;
        check::vector("spin", self.spin)?;
        check::within(
            "orientation's length",
            quaternion_length(self.orientation.coords),
            UNIT_LENGTH,
        )?;
        check::positive("mass", self.mass)?;
        for moment in self.inertia.iter() {
            check::positive("inertia", *moment)?;
        }
        Ok(())
    }
}

impl<T: Real> Motion<T, 3> for RigidBody3<T> {
    #[inline(always)]
    fn position(&self) -> Vector3<T> {
        self.position
    }
    #[inline(always)]
    fn velocity(&self) -> Vector3<T> {
        self.velocity
    }
    #[inline(always)]
    fn mass(&self) -> T {
        self.mass
    }
    #[inline(always)]
    fn world_spin(&self) -> Vector3<T> {
        self.orientation * self.spin
    }
    #[inline]
    fn to_world(&self, vector: Vector3<T>) -> Vector3<T> {
        self.orientation * vector
    }
}

impl<T: Real> Advance<T, 3> for RigidBody3<T> {
    #[inline(always)]
    fn translate(&mut self, position: Vector3<T>, velocity: Vector3<T>, _dt: T) {
        self.position = position;
        self.velocity = velocity;
    }

    #[inline]
    fn kick(&mut self, impulse: Vector3<T>) {
        self.spin += (self.orientation.inverse() * impulse).component_div(&self.inertia);
    }

    /// The energy splits into |L|²/2I for the middle moment I, and Lₖ²(1/Iₖ − 1/I)/2 for each other axis k.
    /// Each part alone is a steady turn, about L or about that axis, which keeps the world momentum. Their
    /// symmetric product is symplectic and second order, and exact at any spin if two moments are equal.
    fn turn(&mut self, dt: T) {
        let inertia = self.inertia;
        let least = inertia.imin();
        let next = (least + 1) % 3;
        let last = (least + 2) % 3;
        let (middle, most) =
            if inertia[next] <= inertia[last] { (next, last) } else { (last, next) };

        let mut momentum = self.own_momentum();
        let mut turned = rotation_about(momentum, momentum.norm() / inertia[middle] * dt);
        for (axis, dt) in [(most, dt * T::HALF), (least, dt), (most, dt * T::HALF)] {
            let rate = momentum[axis] / inertia[axis] - momentum[axis] / inertia[middle];
            if rate != T::ZERO {
                let part = rotation_about(Vector3::ith(axis, T::ONE), rate * dt);
                momentum = part.inverse() * momentum;
                turned *= part;
            }
        }
        self.orientation = unit_quaternion((self.orientation * turned).coords);
        self.spin = momentum.component_div(&inertia);
    }

    #[inline]
    fn turn_rate(&self) -> Vector4<T> {
        (self.orientation.quaternion() * Quaternion::from_imag(self.spin * T::HALF)).coords
    }

    #[inline]
    fn turn_by(&mut self, change: Vector4<T>) {
        let momentum = unit_quaternion(self.orientation.coords) * self.own_momentum();
        self.orientation = unit_quaternion(self.orientation.coords + change);
        self.spin = (self.orientation.inverse() * momentum).component_div(&self.inertia);
    }

    #[inline]
    fn turns_fast(&self, dt: T) -> bool {
        self.spin.norm() * dt > T::of(FAST_TURN)
    }
}
