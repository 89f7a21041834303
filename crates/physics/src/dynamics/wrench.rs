//! Force and torque together.

use super::simd_forces::{acceleration, lanes};
use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Neg, Sub};
use springald_math::internal::lanes::One;
use springald_math::{IntoVector, Real, SVector, Vector3};

/// A force through the centre of mass and a torque, both in the world's axes. Wrenches add and scale.
///
/// A wrench belongs to the body that it was worked out for: it remembers which part is weight, so that all
/// masses fall alike to the last bit, and which is [drag](Wrench::from_drag).
#[derive(Clone, Copy, Debug)]
#[doc(alias("ForceTorque", "ExternalForce"))]
pub struct Wrench<T: Real, const D: usize> {
    torque: Vector3<T>,
    /// The force that is neither weight nor drag.
    pub(super) push: SVector<T, D>,
    weight: SVector<T, D>,
    /// `weight` per kilogram.
    pub(super) gravity: SVector<T, D>,
    pub(super) drag: SVector<T, D>,
    /// The size of `drag` per unit of air speed, in kg/s.
    damping: T,
    /// Whether `gravity` differs from place to place, so that one sample a step would feed energy into an orbit.
    gravity_varies: bool,
}

/// A torque or a spin: a number (anticlockwise) in 2D, a vector in 3D.
pub trait IntoAngular<T, const D: usize> {
    /// The same as a vector; along Z in 2D.
    fn into_angular(self) -> Vector3<T>;
}

impl<T: Real> IntoAngular<T, 2> for T {
    #[inline(always)]
    fn into_angular(self) -> Vector3<T> {
        Vector3::new(T::ZERO, T::ZERO, self)
    }
}

impl<T: Real, V: IntoVector<T, 3>> IntoAngular<T, 3> for V {
    #[inline(always)]
    fn into_angular(self) -> Vector3<T> {
        self.into_vector()
    }
}

/// −0 is the one number whose sum with any other has that other's bits. So a part that a model leaves
/// out costs nothing, and changes no result.
#[inline(always)]
pub(super) fn nothing<T: Real, const D: usize>() -> SVector<T, D> {
    [-T::ZERO; D].into()
}

/// A 2D vector in the XY plane of space; a 3D one as it is.
#[inline(always)]
pub(super) fn in_space<T: Real, const D: usize>(vector: SVector<T, D>) -> Vector3<T> {
    Vector3::from_fn(|axis, _| if axis < D { vector[axis] } else { T::ZERO })
}

/// The reverse of [`in_space`]: in 2D it drops Z.
#[inline(always)]
pub(super) fn from_space<T: Real, const D: usize>(vector: Vector3<T>) -> SVector<T, D> {
    SVector::from_fn(|axis, _| if axis < 3 { vector[axis] } else { T::ZERO })
}

impl<T: Real, const D: usize> Wrench<T, D> {
    /// No force and no torque.
    #[inline(always)]
    pub fn zero() -> Self {
        let none = nothing();
        Self {
            torque: nothing(),
            push: none,
            weight: none,
            gravity: none,
            drag: none,
            damping: -T::ZERO,
            gravity_varies: false,
        }
    }

    /// A force in newtons, through the centre of mass.
    #[inline(always)]
    pub fn from_force(force: impl IntoVector<T, D>) -> Self {
        Self { push: force.into_vector(), ..Self::zero() }
    }

    /// A torque in newton metres.
    #[inline(always)]
    pub fn from_torque(torque: impl IntoAngular<T, D>) -> Self {
        Self { torque: torque.into_angular(), ..Self::zero() }
    }

    /// The force −`damping`·`air_velocity`, for a body that moves at `air_velocity` through a fluid.
    ///
    /// A step limits the sum of such forces to what stops the body in the fluid, so they never throw it back.
    #[inline(always)]
    pub fn from_drag(air_velocity: impl IntoVector<T, D>, damping: T) -> Self {
        Self {
            drag: (lanes(air_velocity.into_vector()) * One(-damping)).get(),
            damping,
            ..Self::zero()
        }
    }

    #[inline(always)]
    pub(super) fn from_gravity(gravity: SVector<T, D>, mass: T) -> Self {
        Self { weight: gravity * mass, gravity, ..Self::zero() }
    }

    /// The weight of `mass` where planets pull at `gravity`.
    #[inline(always)]
    pub(super) fn from_attraction(gravity: SVector<T, D>, mass: T) -> Self {
        Self { gravity_varies: true, ..Self::from_gravity(gravity, mass) }
    }

    /// The same wrench with its force acting at `offset` from the centre of mass, in the world's axes.
    #[inline]
    #[must_use]
    pub fn acting_at(mut self, offset: impl IntoVector<T, D>) -> Self {
        self.torque += in_space(offset.into_vector()).cross(&in_space(self.force()));
        self
    }

    /// The whole force, in newtons.
    #[inline]
    pub fn force(&self) -> SVector<T, D> {
        self.push + self.weight + self.drag
    }

    /// The torque, in newton metres; along Z in 2D.
    #[inline(always)]
    pub fn torque(&self) -> Vector3<T> {
        self.torque
    }

    /// The size of the drag in it, per unit of air speed.
    #[doc(hidden)]
    #[inline(always)]
    pub fn damping(&self) -> T {
        self.damping
    }

    #[inline(always)]
    pub(super) fn gravity_varies(&self) -> bool {
        self.gravity_varies
    }

    /// The acceleration that it gives the body of `mass` that it was worked out for, over a step of `dt`.
    ///
    /// That is force over mass, except that drag is limited to what stops the body in the fluid within `dt`.
    #[inline(always)]
    pub fn acceleration(&self, mass: T, dt: T) -> SVector<T, D> {
        let parts = [lanes(self.gravity), lanes(self.push), lanes(self.drag)];
        acceleration(parts, One(self.damping), One(mass), One(dt)).get()
    }
}

impl<T: Real, const D: usize> Default for Wrench<T, D> {
    #[inline(always)]
    fn default() -> Self {
        Self::zero()
    }
}

/// Wrenches are equal if their forces and torques are.
impl<T: Real, const D: usize> PartialEq for Wrench<T, D> {
    fn eq(&self, other: &Self) -> bool {
        self.force() == other.force() && self.torque == other.torque
    }
}

impl<T: Real, const D: usize> Add for Wrench<T, D> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            torque: (lanes(self.torque) + lanes(other.torque)).get(),
            push: (lanes(self.push) + lanes(other.push)).get(),
            weight: (lanes(self.weight) + lanes(other.weight)).get(),
            gravity: (lanes(self.gravity) + lanes(other.gravity)).get(),
            drag: (lanes(self.drag) + lanes(other.drag)).get(),
            damping: self.damping + other.damping,
            gravity_varies: self.gravity_varies | other.gravity_varies,
        }
    }
}

impl<T: Real, const D: usize> Mul<T> for Wrench<T, D> {
    type Output = Self;

    #[inline]
    fn mul(self, factor: T) -> Self {
        Self {
            torque: self.torque * factor,
            push: self.push * factor,
            weight: self.weight * factor,
            gravity: self.gravity * factor,
            drag: self.drag * factor,
            damping: self.damping * factor,
            gravity_varies: self.gravity_varies,
        }
    }
}

impl<T: Real, const D: usize> Neg for Wrench<T, D> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -T::ONE
    }
}

impl<T: Real, const D: usize> Sub for Wrench<T, D> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<T: Real, const D: usize> AddAssign for Wrench<T, D> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Real, const D: usize> Sum for Wrench<T, D> {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(wrenches: I) -> Self {
        wrenches.fold(Self::zero(), Add::add)
    }
}
