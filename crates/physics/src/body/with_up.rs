//! A body that is told which way is up.

use crate::body2d::{Body2, Body2Mut};
use crate::body3d::{Body3, Body3Mut};
use core::ops::{Deref, DerefMut};
use springald_math::{IntoVector, Real, SVector, internal};

/// A borrowed body in a world whose up is not +Y. It is a body itself, so every verb and question works on it.
///
/// [`Body2::with_up`] and [`Body3::with_up`] make one for questions, and their `with_up_mut` one for actions too.
#[derive(Clone, Copy, Debug)]
#[must_use = "the body itself keeps its up"]
pub struct WithUp<R, V> {
    body: R,
    up: V,
}

impl<R, V> WithUp<R, V> {
    #[inline]
    pub(crate) fn new<T: Real, const D: usize>(body: R, up: SVector<T, D>, otherwise: V) -> Self
    where
        V: From<[T; D]>,
    {
        Self { body, up: internal::direction(up).map_or(otherwise, |up| V::from(up.into())) }
    }
}

/// Passes methods on to the body, provided ones too, since it may override them.
macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $answer:ty;)*) => {$(
        #[inline]
        fn $name(&self $(, $argument: $type)*) -> $answer {
            B::$name(&self.body $(, $argument)*)
        }
    )*};
    ($(fn $name:ident(&mut self $(, $argument:ident: $type:ty)*);)*) => {$(
        #[inline]
        fn $name(&mut self $(, $argument: $type)*) {
            B::$name(&mut self.body $(, $argument)*);
        }
    )*};
}

impl<B: Body2 + ?Sized, R: Deref<Target = B>> Body2 for WithUp<R, B::Vector> {
    type Real = B::Real;
    type Vector = B::Vector;

    #[inline]
    fn against_gravity(&self) -> B::Vector {
        self.up
    }

    forward! {
        fn position(&self) -> B::Vector;
        fn angle(&self) -> B::Real;
        fn linear_velocity(&self) -> B::Vector;
        fn angular_velocity(&self) -> B::Real;
        fn world_center(&self) -> B::Vector;
        fn cos_sin(&self) -> [B::Real; 2];
        fn world_vector(&self, local: impl IntoVector<B::Real, 2>) -> B::Vector;
        fn local_vector(&self, world: impl IntoVector<B::Real, 2>) -> B::Vector;
        fn local_point(&self, world: impl IntoVector<B::Real, 2>) -> B::Vector;
    }
}

impl<B: Body2Mut + ?Sized, R: DerefMut<Target = B>> Body2Mut for WithUp<R, B::Vector> {
    forward! {
        fn set_linear_velocity(&mut self, velocity: B::Vector);
        fn set_angular_velocity(&mut self, spin: B::Real);
        fn set_transform(&mut self, position: B::Vector, angle: B::Real);
        fn restore_transform(&mut self, position: B::Vector, angle: B::Real, cos_sin: [B::Real; 2]);
        fn wake(&mut self);
    }
}

impl<B: Body3 + ?Sized, R: Deref<Target = B>> Body3 for WithUp<R, B::Vector> {
    type Real = B::Real;
    type Vector = B::Vector;
    type Rotation = B::Rotation;

    #[inline]
    fn against_gravity(&self) -> B::Vector {
        self.up
    }

    forward! {
        fn position(&self) -> B::Vector;
        fn orientation(&self) -> B::Rotation;
        fn linear_velocity(&self) -> B::Vector;
        fn angular_velocity(&self) -> B::Vector;
        fn world_center(&self) -> B::Vector;
        fn local_spin(&self) -> B::Vector;
        fn world_vector(&self, local: impl IntoVector<B::Real, 3>) -> B::Vector;
        fn local_vector(&self, world: impl IntoVector<B::Real, 3>) -> B::Vector;
        fn local_point(&self, world: impl IntoVector<B::Real, 3>) -> B::Vector;
    }
}

impl<B: Body3Mut + ?Sized, R: DerefMut<Target = B>> Body3Mut for WithUp<R, B::Vector> {
    forward! {
        fn set_linear_velocity(&mut self, velocity: B::Vector);
        fn set_angular_velocity(&mut self, spin: B::Vector);
        fn set_transform(&mut self, position: B::Vector, orientation: B::Rotation);
        fn restore_spin(&mut self, spin: B::Vector, local_spin: B::Vector);
        fn wake(&mut self);
    }
}
