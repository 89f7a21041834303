//! Axes in which +Y is up, so that a formula about heights is written once.

use crate::tangent::across;
use springald_math::internal::{check, convert, default_up, is_default_up};
use springald_math::nalgebra::SMatrix;
use springald_math::{InvalidValue, Real, SVector};

/// The local axes, as columns; right-handed in 3D. `None` where they are the world's, which keeps every bit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Upright<const D: usize>(Option<SMatrix<f64, D, D>>);

impl<const D: usize> Upright<D> {
    /// +Y is up already.
    pub(crate) const WORLD: Self = Self(None);

    /// Axes whose Y runs along `up`, which must be finite and not zero.
    #[inline]
    pub(crate) fn new<T: Real>(up: SVector<T, D>) -> Result<Self, InvalidValue> {
        if is_default_up(&up) { Ok(Self::WORLD) } else { Self::turned(convert(up)) }
    }

    fn turned(up: SVector<f64, D>) -> Result<Self, InvalidValue> {
        let y = check::direction("up", up)?;
        let x = across(&[y]);
        let z = x.fixed_resize::<3, 1>(0.0).cross(&y.fixed_resize::<3, 1>(0.0));
        let axes = SMatrix::from_fn(|row, column| [x[row], y[row], z[row]][column]);
        Ok(Self((!is_default_up(&y)).then_some(axes)))
    }

    /// The matrix that does [`to_local`](Self::to_local), if that does anything.
    pub(crate) fn turn(&self) -> Option<SMatrix<f64, D, D>> {
        self.0.map(|axes| axes.transpose())
    }

    /// The unit vector that points up, in the world.
    pub(crate) fn up(&self) -> SVector<f64, D> {
        self.to_world(default_up())
    }

    #[inline]
    pub(crate) fn to_local(self, vector: SVector<f64, D>) -> SVector<f64, D> {
        self.0.map_or(vector, |axes| axes.tr_mul(&vector))
    }

    #[inline]
    pub(crate) fn to_world(self, vector: SVector<f64, D>) -> SVector<f64, D> {
        self.0.map_or(vector, |axes| axes * vector)
    }
}
