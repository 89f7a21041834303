//! The flight formulas, written once for one body and for SIMD lanes of them.

use super::wrench::nothing;
use springald_math::internal::lanes::{Lanes, One, Vector};
use springald_math::{Real, SVector};

/// Drag stops this much short of taking all the air speed, so that rounding cannot carry it past zero.
const DRAG_MARGIN: f64 = 1.0 + 1.0 / 65536.0;

#[inline(always)]
pub(super) fn lanes<T: Real, const D: usize>(vector: SVector<T, D>) -> Vector<One<T>, D> {
    Vector::splat(&vector)
}

/// Position and velocity after `dt` at a steady `acceleration`.
#[inline(always)]
pub fn flight_step<L: Lanes, const D: usize>(
    position: Vector<L, D>,
    velocity: Vector<L, D>,
    acceleration: Vector<L, D>,
    dt: L,
) -> (Vector<L, D>, Vector<L, D>) {
    (position + (velocity + acceleration * (dt * L::of(0.5))) * dt, velocity + acceleration * dt)
}

/// What the parts of a wrench do to `mass` in a step of `dt`.
#[inline(always)]
pub(super) fn acceleration<L: Lanes, const D: usize>(
    [gravity, push, drag]: [Vector<L, D>; 3],
    damping: L,
    mass: L,
    dt: L,
) -> Vector<L, D> {
    gravity + push / mass + drag_acceleration(drag, damping, mass, dt)
}

/// `drag / mass`, limited to what takes away the air speed in `dt`.
#[inline(always)]
fn drag_acceleration<L: Lanes, const D: usize>(
    drag: Vector<L, D>,
    damping: L,
    mass: L,
    dt: L,
) -> Vector<L, D> {
    let resisting = (damping * (dt * L::of(DRAG_MARGIN))).max(mass);
    // The floor keeps the reciprocal of a subnormal mass finite.
    drag * (L::of(1.0) / resisting.max(L::splat(L::Scalar::MIN_POSITIVE)))
}

/// Quadratic drag per unit of air speed.
#[inline(always)]
pub(super) fn quadratic_damping<L: Lanes>(factor: L, drag_scale: L, air_speed: L) -> L {
    factor * drag_scale * air_speed
}

/// A drag's constant factor, and the wind that it is measured against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Drag<T: Real, const D: usize> {
    pub(super) factor: T,
    pub(super) wind: SVector<T, D>,
}

/// A pipeline that is no more than uniform gravity, one quadratic drag and one linear drag, in uniform air
/// and steady wind, on the default flight step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SimdForces<T: Real, const D: usize> {
    pub(super) gravity: SVector<T, D>,
    pub(super) quadratic: Option<Drag<T, D>>,
    pub(super) linear: Option<Drag<T, D>>,
}

impl<T: Real, const D: usize> SimdForces<T, D> {
    /// Whether velocity never changes.
    #[inline]
    pub fn is_force_free(&self) -> bool {
        !self.has_drag() && self.gravity == SVector::<T, D>::zeros()
    }

    /// Whether a step reads `mass` and `drag_scale`.
    #[inline]
    pub fn has_drag(&self) -> bool {
        self.quadratic.is_some() || self.linear.is_some()
    }

    /// The acceleration of gravity.
    #[inline]
    pub fn gravity(&self) -> SVector<T, D> {
        self.gravity
    }

    /// The acceleration that a step of `dt` applies.
    #[inline(always)]
    pub fn acceleration<L: Lanes<Scalar = T>>(
        &self,
        velocity: Vector<L, D>,
        mass: L,
        drag_scale: L,
        dt: L,
    ) -> Vector<L, D> {
        let gravity = Vector::splat(&self.gravity);
        let (drag, damping) = match (&self.quadratic, &self.linear) {
            (Some(quadratic), None) => quadratic.quadratic(velocity, drag_scale),
            (None, None) => return gravity,
            (None, Some(linear)) => linear.linear(velocity, drag_scale),
            (Some(quadratic), Some(linear)) => {
                let first = quadratic.quadratic(velocity, drag_scale);
                let second = linear.linear(velocity, drag_scale);
                (first.0 + second.0, first.1 + second.1)
            }
        };
        gravity + drag_acceleration(drag, damping, mass, dt)
    }

    /// The next position and velocity, with the bits that the pipeline gives a projectile.
    #[inline(always)]
    pub fn step<L: Lanes<Scalar = T>>(
        &self,
        position: Vector<L, D>,
        velocity: Vector<L, D>,
        mass: L,
        drag_scale: L,
        dt: L,
    ) -> (Vector<L, D>, Vector<L, D>) {
        flight_step(position, velocity, self.acceleration(velocity, mass, drag_scale, dt), dt)
    }
}

impl<T: Real, const D: usize> Drag<T, D> {
    /// The force and its damping, as a quadratic drag.
    #[inline(always)]
    fn quadratic<L: Lanes<Scalar = T>>(
        &self,
        velocity: Vector<L, D>,
        scale: L,
    ) -> (Vector<L, D>, L) {
        let air_velocity = velocity - Vector::splat(&self.wind);
        let damping = quadratic_damping(L::splat(self.factor), scale, air_velocity.length());
        (air_velocity * -damping, damping)
    }

    /// The force and its damping, as a linear drag.
    #[inline(always)]
    fn linear<L: Lanes<Scalar = T>>(&self, velocity: Vector<L, D>, scale: L) -> (Vector<L, D>, L) {
        let damping = L::splat(self.factor) * scale;
        ((velocity - Vector::splat(&self.wind)) * -damping, damping)
    }
}

/// Adding up descriptions without knowing their dimension.
#[allow(unreachable_pub, reason = "it bounds a public associated type, which Rust 1.94 overlooks")]
pub trait Merge: Sized {
    /// No forces.
    fn empty() -> Self;
    /// Both at once, if SIMD code can still apply them.
    fn merge(self, other: Self) -> Option<Self>;
}

impl<T: Real, const D: usize> Merge for SimdForces<T, D> {
    #[inline]
    fn empty() -> Self {
        Self { gravity: nothing(), quadratic: None, linear: None }
    }

    #[inline]
    fn merge(self, other: Self) -> Option<Self> {
        // Two drags of a kind would have to be summed a round at a time to keep the pipeline's bits.
        let doubled = self.quadratic.and(other.quadratic).or(self.linear.and(other.linear));
        doubled.is_none().then(|| Self {
            gravity: self.gravity + other.gravity,
            quadratic: self.quadratic.or(other.quadratic),
            linear: self.linear.or(other.linear),
        })
    }
}
