//! A 3D body's motion as a value.

use super::{Body3, Body3Mut, ops};
use core::marker::PhantomData;
use springald_math::internal::finite_or_zero;
use springald_math::{AnyRotation, Checksum, Digest, IntoVector, Real, UnitQuaternion, Vector3};

/// A [`MotionSnapshot`](crate::body2d::MotionSnapshot) of a 3D body. It answers in that body's vector type `V` and
/// rotation type `R`.
///
/// ```
/// use springald_physics::body3d::MotionSnapshot3;
/// use springald_physics::dynamics::RigidBody3;
///
/// let mut top = RigidBody3::new(1.0, [2.0, 1.0, 2.0])?.with_spin([0.1, 30.0, 0.0]);
/// let saved = MotionSnapshot3::of(&top);
/// top.spin.y = 0.0;
/// saved.restore(&mut top);
/// assert_eq!(top.spin.y, 30.0);
/// # Ok::<(), springald_physics::math::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotionSnapshot3<T: Real, V = Vector3<T>, R = UnitQuaternion<T>> {
    state: State<T>,
    answers: PhantomData<(V, R)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct State<T: Real> {
    position: Vector3<T>,
    /// Coordinates, since nalgebra's quaternions compare equal to their negatives.
    orientation: [T; 4],
    center: Vector3<T>,
    velocity: Vector3<T>,
    spin: Vector3<T>,
    local_spin: Vector3<T>,
    up: Vector3<T>,
}

impl<T: Real> MotionSnapshot3<T> {
    /// A body that is not turned, at rest, with its centre of mass at its origin, `position`.
    pub fn at(position: impl IntoVector<T, 3>) -> Self {
        let position = position.into_vector();
        let state = State {
            position,
            orientation: [T::ZERO, T::ZERO, T::ZERO, T::ONE],
            center: position,
            velocity: Vector3::zeros(),
            spin: Vector3::zeros(),
            local_spin: Vector3::zeros(),
            up: Vector3::y(),
        };
        Self { state, answers: PhantomData }
    }
}

impl<T: Real, V, R> MotionSnapshot3<T, V, R>
where
    V: IntoVector<T, 3> + From<[T; 3]> + Copy,
    R: AnyRotation<T>,
{
    /// The motion of `body` now.
    #[inline]
    pub fn of<B: Body3<Real = T, Vector = V, Rotation = R> + ?Sized>(body: &B) -> Self {
        let state = State {
            position: body.position().into_vector(),
            orientation: body.orientation().into_unit_quaternion().coords.into(),
            center: body.world_center().into_vector(),
            velocity: body.linear_velocity().into_vector(),
            spin: body.angular_velocity().into_vector(),
            local_spin: body.local_spin().into_vector(),
            up: body.against_gravity().into_vector(),
        };
        Self { state, answers: PhantomData }
    }

    /// Gives this motion to `body`, which may be of any type, and wakes it.
    /// The body it was taken from gets its own bits back.
    #[inline]
    pub fn restore<B: Body3Mut<Real = T> + ?Sized>(&self, body: &mut B) {
        let State { position, orientation, velocity, spin, local_spin, .. } = self.state;
        ops::set_transform(body, position, orientation);
        ops::set_velocity(body, velocity);
        body.restore_spin(B::Vector::from(spin.into()), B::Vector::from(local_spin.into()));
        body.wake();
    }

    /// The same, turned about its origin to `orientation`.
    #[must_use]
    pub fn with_orientation(mut self, orientation: impl AnyRotation<T>) -> Self {
        let position = self.state.position;
        ops::set_transform(&mut self, position, orientation);
        self
    }

    /// The same, with another velocity.
    #[must_use]
    pub fn with_velocity(mut self, velocity: impl IntoVector<T, 3>) -> Self {
        ops::set_velocity(&mut self, velocity);
        self
    }

    /// The same, with another spin about the world's axes.
    #[must_use]
    pub fn with_spin(mut self, spin: impl IntoVector<T, 3>) -> Self {
        ops::set_spin(&mut self, spin);
        self
    }
}

impl<T: Real, V, R> Body3 for MotionSnapshot3<T, V, R>
where
    V: IntoVector<T, 3> + From<[T; 3]> + Copy,
    R: AnyRotation<T>,
{
    type Real = T;
    type Vector = V;
    type Rotation = R;

    #[inline]
    fn position(&self) -> V {
        V::from(self.state.position.into())
    }
    #[inline]
    fn orientation(&self) -> R {
        R::from_unit_quaternion(self.state.orientation.into_unit_quaternion())
    }
    #[inline]
    fn linear_velocity(&self) -> V {
        V::from(self.state.velocity.into())
    }
    #[inline]
    fn angular_velocity(&self) -> V {
        V::from(self.state.spin.into())
    }
    #[inline]
    fn world_center(&self) -> V {
        V::from(self.state.center.into())
    }
    #[inline]
    fn local_spin(&self) -> V {
        V::from(self.state.local_spin.into())
    }
    #[inline]
    fn against_gravity(&self) -> V {
        V::from(self.state.up.into())
    }
}

impl<T: Real, V, R> Body3Mut for MotionSnapshot3<T, V, R>
where
    V: IntoVector<T, 3> + From<[T; 3]> + Copy,
    R: AnyRotation<T>,
{
    #[inline]
    fn set_linear_velocity(&mut self, velocity: V) {
        self.state.velocity = velocity.into_vector();
    }
    #[inline]
    fn set_angular_velocity(&mut self, spin: V) {
        self.restore_spin(spin, self.local_vector(spin));
    }
    #[inline]
    fn set_transform(&mut self, position: V, orientation: R) {
        // A transform that went non-finite must not poison the next one.
        let offset = finite_or_zero(self.local_point(self.state.center).into_vector());
        self.state.position = position.into_vector();
        self.state.orientation = orientation.into_unit_quaternion().coords.into();
        self.state.center = self.state.position + self.world_vector(offset).into_vector();
        self.set_angular_velocity(self.angular_velocity());
    }
    #[inline]
    fn restore_spin(&mut self, spin: V, local_spin: V) {
        self.state.spin = spin.into_vector();
        self.state.local_spin = local_spin.into_vector();
    }
}

impl<T: Real, V, R> Digest for MotionSnapshot3<T, V, R> {
    fn digest(&self, sum: &mut Checksum) {
        let State { position, orientation, center, velocity, spin, local_spin, up } = self.state;
        sum.add(&orientation).add(&[position, center, velocity, spin, local_spin, up]);
    }
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;
    use crate::dynamics::UNIT_LENGTH;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use springald_math::InvalidValue;
    use springald_math::internal::{check, quaternion_length};

    springald_math::versioned!(State<T: Real> as "MotionSnapshot3" {
        position, orientation, center, velocity, spin, local_spin, up
    }, Self::validate);

    impl<T: Real> State<T> {
        fn validate(&self) -> Result<(), InvalidValue> {
            check::vector("position", self.position)?;
            let length = quaternion_length(self.orientation.into());
            check::within("orientation's length", length, UNIT_LENGTH)?;
            check::vector("center", self.center)?;
            check::vector("velocity", self.velocity)?;
            check::vector("spin", self.spin)?;
            check::vector("local_spin", self.local_spin)?;
            crate::body::saved::check_up(self.up).map(drop)
        }
    }

    impl<T: Real + Serialize, V, R> Serialize for MotionSnapshot3<T, V, R> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.state.serialize(serializer)
        }
    }

    impl<'de, T: Real + Deserialize<'de>, V, R> Deserialize<'de> for MotionSnapshot3<T, V, R> {
        fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
            Ok(Self { state: State::deserialize(deserializer)?, answers: PhantomData })
        }
    }
}
