//! The frame of a surface: along it and out of it.

use crate::{IntoVector, Real, Vector2};
use core::marker::PhantomData;

/// A surface's unit normal and one of its two tangents. It answers in vectors of type `V`.
///
/// ```
/// use springald_math::{Vector2, motion::ContactFrame};
///
/// // On a wall to the right, the stick points up.
/// let wall = ContactFrame::on([-1.0, 0.0]).toward([0.2, 0.9]);
/// assert_eq!(wall.tangent(), Vector2::new(0.0, 1.0));
///
/// let (along, out) = wall.split([3.0, 4.0]);
/// assert_eq!(wall.compose(along, -0.5 * out), Vector2::new(-1.5, 4.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactFrame<T: Real, V = Vector2<T>> {
    normal: Vector2<T>,
    tangent: Vector2<T>,
    answers: PhantomData<V>,
}

impl<T: Real> ContactFrame<T> {
    /// The frame with the right-hand tangent, `(n.y, −n.x)`: +X on a floor.
    #[inline]
    pub fn on(normal: impl IntoVector<T, 2>) -> Self {
        let normal = normal.into_vector();
        Self { normal, tangent: Vector2::new(normal.y, -normal.x), answers: PhantomData }
    }

    /// The same frame, answering in another vector type.
    #[doc(hidden)]
    #[inline]
    pub fn answering<V>(self) -> ContactFrame<T, V> {
        ContactFrame { normal: self.normal, tangent: self.tangent, answers: PhantomData }
    }
}

impl<T: Real, V: From<[T; 2]>> ContactFrame<T, V> {
    /// The frame with the other tangent. From [`on`](ContactFrame::on), that is the left-hand one, `(−n.y, n.x)`.
    #[inline]
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { tangent: -self.tangent, ..self }
    }

    /// The frame whose tangent is nearer `direction`. A tie keeps the present one.
    #[inline]
    #[must_use]
    pub fn toward(self, direction: impl IntoVector<T, 2>) -> Self {
        if self.tangent.dot(&direction.into_vector()) < T::ZERO { self.reversed() } else { self }
    }

    /// The direction out of the surface.
    #[inline]
    pub fn normal(&self) -> V {
        V::from(self.normal.into())
    }

    /// The direction along the surface.
    #[inline]
    pub fn tangent(&self) -> V {
        V::from(self.tangent.into())
    }

    /// The speeds along the surface and out of it: `(dot(v, tangent), dot(v, normal))`.
    #[inline]
    pub fn split(&self, velocity: impl IntoVector<T, 2>) -> (T, T) {
        let velocity = velocity.into_vector();
        (velocity.dot(&self.tangent), velocity.dot(&self.normal))
    }

    /// The velocity with those two speeds: `tangent·along + normal·out`.
    #[inline]
    pub fn compose(&self, along: T, out: T) -> V {
        V::from((self.tangent * along + self.normal * out).into())
    }
}
