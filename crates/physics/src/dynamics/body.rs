//! What a pipeline can move.

use super::{ForceBatch, Projectile, SimdForces, Wrench};
use core::fmt::Debug;
use core::ops::Add;
use springald_math::nalgebra::Vector4;
use springald_math::{InvalidValue, Real, SVector, Vector3};

/// Something that a [`Pipeline`](super::Pipeline) can move.
///
/// Your own type names the built-in state that it moves as. Every built-in force then works on it, and
/// your own forces see all of its fields.
///
/// ```
/// use springald_physics::dynamics::{Body, Pipeline, Projectile, UniformGravity, Wrench};
///
/// #[derive(Clone)]
/// struct Rocket {
///     flight: Projectile<f32, 2>,
///     thrust: f32,
/// }
///
/// impl Body for Rocket {
///     type State = Projectile<f32, 2>;
///
///     fn state(&self) -> Self::State {
///         self.flight
///     }
///
///     fn set_state(&mut self, state: Self::State) {
///         self.flight = state;
///     }
/// }
///
/// let pipeline = Pipeline::new()
///     .with(UniformGravity::earth())
///     .with(|rocket: &Rocket, _time| Wrench::from_force([0.0, rocket.thrust]));
/// let mut rocket = Rocket { flight: Projectile::new([0.0, 0.0], [0.0, 0.0], 2.0)?, thrust: 50.0 };
/// pipeline.step(&mut rocket, 0.0, 0.1)?;
/// assert!(rocket.flight.velocity.y > 0.0);
/// # Ok::<(), springald_physics::math::InvalidValue>(())
/// ```
///
/// An integrator that samples forces more than once clones the body once a step.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a body that a pipeline can move",
    note = "use a `Projectile`, a `RigidBody2` or a `RigidBody3`, or implement `Body` and name one of them as its `State`",
    note = "a `Round` keeps its projectile in its field `body`"
)]
pub trait Body: Clone {
    /// [`Projectile`], [`RigidBody2`](super::RigidBody2) or [`RigidBody3`](super::RigidBody3).
    type State: BodyState;

    /// How the body is placed and moving now.
    fn state(&self) -> Self::State;

    /// Takes over the state that a step has reached.
    fn set_state(&mut self, state: Self::State);
}

/// One of the three built-in states. Sealed.
pub trait BodyState: Copy + Debug + Sealed {
    /// `f32` or `f64`.
    type Scalar: Real;
    /// The [`Wrench`] of this precision and dimension.
    type Wrench: Copy + Default + Add<Output = Self::Wrench>;
    #[doc(hidden)]
    type SimdForces: super::simd_forces::Merge;
    #[doc(hidden)]
    type Batch: super::batch::AddWrenches<Self>;

    /// Checks that every field is finite and that mass and inertia are above zero, as a step does.
    fn validate(&self) -> Result<(), InvalidValue>;
}

/// What every [`BodyState`] has, for code that serves them all: bound it by `B::State: Motion<T, D>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not move in `{T}` and {D} dimensions",
    note = "give the forces, the body and the time step one precision, and all vectors the same number of coordinates"
)]
pub trait Motion<T: Real, const D: usize>:
    BodyState<
        Scalar = T,
        Wrench = Wrench<T, D>,
        SimdForces = SimdForces<T, D>,
        Batch = ForceBatch<T, D>,
    > + Advance<T, D>
{
    /// Where the centre of mass is.
    fn position(&self) -> SVector<T, D>;

    /// How fast the centre of mass moves.
    fn velocity(&self) -> SVector<T, D>;

    /// In kilograms.
    fn mass(&self) -> T;

    /// The factor on aerodynamic forces; 1 for a rigid body.
    #[inline(always)]
    fn drag_scale(&self) -> T {
        T::ONE
    }

    /// Radians a second about the world's axes: along Z in 2D, and zero for a projectile.
    #[inline(always)]
    fn world_spin(&self) -> Vector3<T> {
        Vector3::zeros()
    }

    /// A vector in the body's axes, turned into the world's. A projectile's axes are the world's.
    #[inline(always)]
    fn to_world(&self, vector: SVector<T, D>) -> SVector<T, D> {
        vector
    }
}

mod sealed {
    use super::{Projectile, Real, SVector, Vector3, Vector4};

    pub trait Sealed {}

    /// The moves from which integrators are built. A point mass ignores those that turn.
    pub trait Advance<T: Real, const D: usize> {
        /// Puts the centre of mass where it is `dt` later.
        fn translate(&mut self, position: SVector<T, D>, velocity: SVector<T, D>, dt: T);

        /// What is kept of the `end` that a custom integrator reached after `dt`.
        #[inline(always)]
        fn moved_as(self, end: Self, _dt: T) -> Self
        where
            Self: Sized,
        {
            end
        }

        /// The same state, with what it can take over of `point`'s.
        #[inline(always)]
        fn placed_as(mut self, point: Projectile<T, D>) -> Self
        where
            Self: Sized,
        {
            self.translate(point.position, point.velocity, T::ZERO);
            self
        }

        /// Adds to the world angular momentum.
        #[inline(always)]
        fn kick(&mut self, _impulse: Vector3<T>) {}

        /// Turns freely for `dt`.
        #[inline(always)]
        fn turn(&mut self, _dt: T) {}

        /// The time derivative of the orientation's coordinates.
        #[inline(always)]
        fn turn_rate(&self) -> Vector4<T> {
            Vector4::zeros()
        }

        /// Adds to the orientation's coordinates, keeping the world angular momentum.
        #[inline(always)]
        fn turn_by(&mut self, _change: Vector4<T>) {}

        /// Whether it turns too far in `dt` for a polynomial to follow.
        #[inline(always)]
        fn turns_fast(&self, _dt: T) -> bool {
            false
        }
    }
}
pub(super) use sealed::{Advance, Sealed};

/// Makes a built-in state its own body, with a checksum and a validated snapshot of the fields listed.
macro_rules! built_in_state {
    ($name:ident<T $(, const $d:ident)?> { $($field:ident),* }) => {
        impl<T: Real $(, const $d: usize)?> super::body::Sealed for $name<T $(, $d)?> {}

        impl<T: Real $(, const $d: usize)?> super::Body for $name<T $(, $d)?> {
            type State = Self;

            #[inline(always)]
            fn state(&self) -> Self {
                *self
            }

            #[inline(always)]
            fn set_state(&mut self, state: Self) {
                *self = state;
            }
        }

        impl<T: Real $(, const $d: usize)?> springald_math::Digest for $name<T $(, $d)?> {
            fn digest(&self, sum: &mut springald_math::Checksum) {
                $(sum.add(&self.$field);)*
            }
        }

        springald_math::versioned!($name<T: Real $(, const $d)?> { $($field),* }, Self::validate);
    };
}
pub(super) use built_in_state;
