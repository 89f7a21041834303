//! The force model trait, and the ways in which models combine.

use super::batch::AddWrenches;
use super::simd_forces::Merge;
use super::{Body, BodyState, Integrate};
use std::sync::Arc;

pub(super) type ScalarOf<B> = <<B as Body>::State as BodyState>::Scalar;
pub(super) type WrenchOf<B> = <<B as Body>::State as BodyState>::Wrench;
pub(super) type SimdForcesOf<B> = <<B as Body>::State as BodyState>::SimdForces;
pub(super) type BatchOf<B> = <<B as Body>::State as BodyState>::Batch;

/// A force that depends on a body and on the time.
///
/// A closure `|body: &B, time| -> Wrench` is one. So are tuples, arrays, slices, `Vec`s and `Option`s of
/// models, which add up in order, and [boxed](BoxedForce) or shared ones.
///
/// A model must give the same answer to the same question: integrators and aim solvers ask about states and
/// times that never come to pass.
///
/// A model acts on the type of body that it names, so a step expects that type and no other:
///
/// ```compile_fail,E0308
/// # use springald_physics::prelude::*;
/// let thrust = |_: &Projectile<f32, 2>, _: f32| Wrench::from_force([0.0_f32, 50.0]);
/// let mut ship = RigidBody2::new(1.0_f32, 1.0).unwrap();
/// Pipeline::new().with(thrust).step(&mut ship, 0.0, 0.1);
/// ```
///
/// Nor do forces for different bodies share a pipeline:
///
/// ```compile_fail,E0277
/// # use springald_physics::prelude::*;
/// let thrust = |_: &Projectile<f32, 2>, _: f32| Wrench::from_force([0.0_f32, 50.0]);
/// let rudder = |_: &RigidBody2<f32>, _: f32| Wrench::from_torque(1.0_f32);
/// let mut ship = RigidBody2::new(1.0_f32, 1.0).unwrap();
/// Pipeline::new().with(rudder).with(thrust).step(&mut ship, 0.0, 0.1);
/// ```
///
/// To serve every body of a precision and dimension, as the built-in models do, read it through [`Motion`](super::Motion):
///
/// ```
/// use springald_physics::dynamics::{Body, Motion};
/// use springald_physics::prelude::*;
///
/// struct Spring(f32);
///
/// impl<B: Body<State: Motion<f32, 2>>> ForceModel<B> for Spring {
///     fn wrench(&self, body: &B, _time: f32) -> Wrench<f32, 2> {
///         Wrench::from_force(body.state().position() * -self.0)
///     }
/// }
///
/// let pipeline = Pipeline::new().with(Spring(4.0));
/// pipeline.step(&mut RigidBody2::new(1.0, 1.0)?, 0.0, 0.1)?;
/// pipeline.step(&mut Projectile::new([1.0, 0.0], [0.0, 0.0], 1.0)?, 0.0, 0.1)?;
/// # Ok::<(), math::InvalidValue>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a force on the body `{B}`",
    label = "every force in the pipeline, and a custom integrator, must be written for the body that it moves",
    note = "a closure must name that body's type: `|body: &Projectile<f32, 3>, time| Wrench::from_force(..)`",
    note = "a type must implement `ForceModel` for that body, or for all: `impl<B: Body<State: Motion<f32, 3>>> ForceModel<B>`",
    note = "rounds, swarms and the aim solver move a `Projectile` of their own precision and dimension"
)]
#[doc(alias("ForceGenerator", "ForceField", "Effector"))]
pub trait ForceModel<B: Body> {
    /// The force and torque on `body` at `time`. For a `Projectile<T, D>` this takes a `T` and gives a
    /// [`Wrench<T, D>`](super::Wrench).
    fn wrench(&self, body: &B, time: ScalarOf<B>) -> WrenchOf<B>;

    /// The same forces in a form that SIMD code can apply, if they have one.
    #[doc(hidden)]
    #[inline]
    fn simd_forces(&self) -> Option<SimdForcesOf<B>> {
        None
    }

    /// Adds its wrench on each body of `batch`, with the same bits. Those are otherwise like `like`.
    #[doc(hidden)]
    #[inline(always)]
    fn add_wrenches(&self, batch: &mut BatchOf<B>, like: &B, time: ScalarOf<B>) {
        batch.add_each(
            like,
            #[inline(always)]
            |body| self.wrench(body, time),
        );
    }

    /// The integrator that travels with these forces, if there is one.
    #[doc(hidden)]
    #[inline]
    fn custom_integrator(&self) -> Option<&dyn Integrate<B>> {
        None
    }

    /// The name under which `simd_forces` was released.
    #[doc(hidden)]
    fn plain(&self) -> Option<SimdForcesOf<B>> {
        self.simd_forces()
    }
}

/// A force model chosen at run time.
pub type BoxedForce<B> = Box<dyn ForceModel<B> + Send + Sync>;

#[diagnostic::do_not_recommend]
impl<B: Body, F: Fn(&B, ScalarOf<B>) -> WrenchOf<B>> ForceModel<B> for F {
    #[inline(always)]
    fn wrench(&self, body: &B, time: ScalarOf<B>) -> WrenchOf<B> {
        self(body, time)
    }
}

macro_rules! tuples {
    ($(($($index:tt $model:ident),*))*) => {$(
        impl<B: Body $(, $model: ForceModel<B>)*> ForceModel<B> for ($($model,)*) {
            #[inline(always)]
            fn wrench(&self, _body: &B, _time: ScalarOf<B>) -> WrenchOf<B> {
                WrenchOf::<B>::default() $(+ self.$index.wrench(_body, _time))*
            }

            #[inline]
            fn simd_forces(&self) -> Option<SimdForcesOf<B>> {
                Some(SimdForcesOf::<B>::empty()) $(?.merge(self.$index.simd_forces()?))*
            }

            #[inline(always)]
            fn add_wrenches(&self, batch: &mut BatchOf<B>, _like: &B, _time: ScalarOf<B>) {
                batch.add_sum(<[u8]>::len(&[$($index),*]), #[inline(always)] |_batch| { $(self.$index.add_wrenches(_batch, _like, _time);)* });
            }

            #[inline]
            fn custom_integrator(&self) -> Option<&dyn Integrate<B>> {
                None $(.or(self.$index.custom_integrator()))*
            }
        }
    )*};
}

tuples! {
    ()
    (0 M0, 1 M1)
    (0 M0, 1 M1, 2 M2)
    (0 M0, 1 M1, 2 M2, 3 M3)
    (0 M0, 1 M1, 2 M2, 3 M3, 4 M4)
    (0 M0, 1 M1, 2 M2, 3 M3, 4 M4, 5 M5)
}

macro_rules! lists {
    ($($list:ty $(, const $length:ident)?;)*) => {$(
        impl<B: Body, M: ForceModel<B> $(, const $length: usize)?> ForceModel<B> for $list {
            #[inline(always)]
            fn wrench(&self, body: &B, time: ScalarOf<B>) -> WrenchOf<B> {
                let mut sum = WrenchOf::<B>::default();
                for model in self.iter() {
                    sum = sum + model.wrench(body, time);
                }
                sum
            }

            fn simd_forces(&self) -> Option<SimdForcesOf<B>> {
                self.iter().try_fold(SimdForcesOf::<B>::empty(), |sum, model| sum.merge(model.simd_forces()?))
            }

            #[inline(always)]
            fn add_wrenches(&self, batch: &mut BatchOf<B>, like: &B, time: ScalarOf<B>) {
                batch.add_sum(self.iter().len(), #[inline(always)] |batch| {
                    for model in self.iter() {
                        model.add_wrenches(batch, like, time);
                    }
                });
            }
        }
    )*};
}

lists!([M]; &[M]; [M; N], const N; Vec<M>; Option<M>;);

macro_rules! pointers {
    ($($pointer:ty $(, $model:ident)?;)*) => {$(
        impl<B: Body $(, $model: ForceModel<B> + ?Sized)?> ForceModel<B> for $pointer {
            #[inline]
            fn wrench(&self, body: &B, time: ScalarOf<B>) -> WrenchOf<B> {
                (**self).wrench(body, time)
            }

            fn simd_forces(&self) -> Option<SimdForcesOf<B>> {
                (**self).simd_forces()
            }

            #[inline(always)]
            fn add_wrenches(&self, batch: &mut BatchOf<B>, like: &B, time: ScalarOf<B>) {
                (**self).add_wrenches(batch, like, time);
            }

            fn custom_integrator(&self) -> Option<&dyn Integrate<B>> {
                (**self).custom_integrator()
            }
        }
    )*};
}

// A box or a borrow of any model at all would overlap with closures.
pointers! {
    Arc<M>, M;
    Box<dyn ForceModel<B> + '_>;
    Box<dyn ForceModel<B> + Send + '_>;
    Box<dyn ForceModel<B> + Send + Sync + '_>;
    &(dyn ForceModel<B> + '_);
    &(dyn ForceModel<B> + Sync + '_);
}
