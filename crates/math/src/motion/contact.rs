//! The frame of a surface: along it and out of it.

use crate::internal::direction;
use crate::{IntoVector, Real, Vector2, Vector3};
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

/// A 3D surface's unit normal and one of its tangents. It answers in vectors of type `V`.
///
/// ```
/// use springald_math::{Vector3, motion::ContactFrame3};
///
/// // Running at a wall, and a little along it.
/// let wall = ContactFrame3::on([-1.0, 0.0, 0.0]).toward([0.9, 0.0, 0.2]);
/// assert_eq!(wall.tangent(), Vector3::z());
///
/// let (along, across, out) = wall.split([3.0, 1.0, 4.0]);
/// assert_eq!(wall.compose(along, 0.0 * across, -0.5 * out), Vector3::new(-1.5, 0.0, 4.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactFrame3<T: Real, V = Vector3<T>> {
    normal: Vector3<T>,
    tangent: Vector3<T>,
    answers: PhantomData<V>,
}

impl<T: Real> ContactFrame3<T> {
    /// The frame whose tangent is nearest +X, or on a surface that faces straight along X, nearest +Z.
    #[inline]
    pub fn on(normal: impl IntoVector<T, 3>) -> Self {
        let normal = normal.into_vector();
        let tangent = (tangent_toward(normal, Vector3::x()))
            .or_else(|| tangent_toward(normal, Vector3::z()))
            .unwrap_or_else(Vector3::zeros);
        Self { normal, tangent, answers: PhantomData }
    }

    /// The same frame, answering in another vector type.
    #[doc(hidden)]
    #[inline]
    pub fn answering<V>(self) -> ContactFrame3<T, V> {
        ContactFrame3 { normal: self.normal, tangent: self.tangent, answers: PhantomData }
    }
}

impl<T: Real, V: From<[T; 3]>> ContactFrame3<T, V> {
    /// The frame with the opposite tangent.
    #[inline]
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { tangent: -self.tangent, ..self }
    }

    /// The frame whose tangent is nearest a `direction` of any length. One that is zero, not finite or along the
    /// normal keeps the present tangent.
    #[inline]
    #[must_use]
    pub fn toward(self, direction: impl IntoVector<T, 3>) -> Self {
        let tangent = tangent_toward(self.normal, direction.into_vector());
        Self { tangent: tangent.unwrap_or(self.tangent), ..self }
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

    /// The direction along the surface to the tangent's right: `tangent × normal`.
    #[inline]
    pub fn across(&self) -> V {
        V::from(self.tangent.cross(&self.normal).into())
    }

    /// The speeds along the tangent, [across](Self::across) it and out of the surface.
    #[inline]
    pub fn split(&self, velocity: impl IntoVector<T, 3>) -> (T, T, T) {
        let velocity = velocity.into_vector();
        let right = self.tangent.cross(&self.normal);
        (velocity.dot(&self.tangent), velocity.dot(&right), velocity.dot(&self.normal))
    }

    /// The velocity with those three speeds.
    #[inline]
    pub fn compose(&self, along: T, across: T, out: T) -> V {
        let right = self.tangent.cross(&self.normal);
        V::from((self.tangent * along + right * across + self.normal * out).into())
    }
}

/// Two cross products keep it in the surface however near the normal `aim` is, which a subtraction would not.
#[inline]
fn tangent_toward<T: Real>(normal: Vector3<T>, aim: Vector3<T>) -> Option<Vector3<T>> {
    let right = direction(aim)?.cross(&normal);
    // Below this, its direction is mostly rounding.
    if right.dot(&right) > T::EPSILON { direction(normal.cross(&right)) } else { None }
}
