//! A body's motion as a value.

use super::{Body2, Body2Mut};
use core::marker::PhantomData;
use springald_math::{self as math, Checksum, Digest, IntoVector, Real, Vector2, motion};

/// A snapshot of a body's transform, velocity, spin and up, for rollback and what-if runs.
///
/// It is a body itself, so every verb and question works on it, and it answers in the vector type `V` of
/// the body it was taken from. It holds no mass, shape, contacts or sleep state. Under `serde`, a
/// snapshot that is not finite is refused, on saving and on loading.
///
/// ```
/// use springald_physics::body2d::{Body2Mut, MotionSnapshot};
///
/// let mut car = MotionSnapshot::at([2.0, 1.0]).with_velocity([5.0, 0.0]);
/// let saved = MotionSnapshot::of(&car);
/// car.set_angular_velocity(3.0);
/// saved.restore(&mut car);
/// assert_eq!(car, saved);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotionSnapshot<T: Real, V = Vector2<T>> {
    position: Vector2<T>,
    angle: T,
    cos_sin: [T; 2],
    center: Vector2<T>,
    velocity: Vector2<T>,
    spin: T,
    up: Vector2<T>,
    answers: PhantomData<V>,
}

impl<T: Real> MotionSnapshot<T> {
    /// A level body at rest, with its centre of mass at its origin, `position`.
    pub fn at(position: impl IntoVector<T, 2>) -> Self {
        let position = position.into_vector();
        Self {
            position,
            angle: T::ZERO,
            cos_sin: [T::ONE, T::ZERO],
            center: position,
            velocity: Vector2::zeros(),
            spin: T::ZERO,
            up: Vector2::y(),
            answers: PhantomData,
        }
    }
}

impl<T: Real, V: IntoVector<T, 2> + From<[T; 2]> + Copy> MotionSnapshot<T, V> {
    /// The motion of `body` now.
    #[inline]
    pub fn of<B: Body2<Real = T, Vector = V> + ?Sized>(body: &B) -> Self {
        Self {
            position: body.position().into_vector(),
            angle: body.angle(),
            cos_sin: body.cos_sin(),
            center: body.world_center().into_vector(),
            velocity: body.linear_velocity().into_vector(),
            spin: body.angular_velocity(),
            up: body.against_gravity().into_vector(),
            answers: PhantomData,
        }
    }

    /// Gives this motion to `body`, which may be of any type, and wakes it.
    /// The body it was taken from gets its own bits back.
    #[inline]
    pub fn restore<B: Body2Mut<Real = T> + ?Sized>(&self, body: &mut B) {
        body.restore_transform(B::Vector::from(self.position.into()), self.angle, self.cos_sin);
        super::ops::set_velocity(body, self.velocity);
        body.set_angular_velocity(self.spin);
        body.wake();
    }

    /// The same, turned about its origin to `angle`.
    #[must_use]
    pub fn with_angle(mut self, angle: T) -> Self {
        self.set_transform(self.position(), angle);
        self
    }

    /// The same, with another velocity.
    #[must_use]
    pub fn with_velocity(self, velocity: impl IntoVector<T, 2>) -> Self {
        Self { velocity: velocity.into_vector(), ..self }
    }

    /// The same, with another spin.
    #[must_use]
    pub fn with_spin(self, spin: T) -> Self {
        Self { spin, ..self }
    }
}

impl<T: Real, V: IntoVector<T, 2> + From<[T; 2]> + Copy> Body2 for MotionSnapshot<T, V> {
    type Real = T;
    type Vector = V;

    #[inline]
    fn position(&self) -> V {
        V::from(self.position.into())
    }
    #[inline]
    fn angle(&self) -> T {
        self.angle
    }
    #[inline]
    fn linear_velocity(&self) -> V {
        V::from(self.velocity.into())
    }
    #[inline]
    fn angular_velocity(&self) -> T {
        self.spin
    }
    #[inline]
    fn world_center(&self) -> V {
        V::from(self.center.into())
    }
    #[inline]
    fn cos_sin(&self) -> [T; 2] {
        self.cos_sin
    }
    #[inline]
    fn against_gravity(&self) -> V {
        V::from(self.up.into())
    }
}

impl<T: Real, V: IntoVector<T, 2> + From<[T; 2]> + Copy> Body2Mut for MotionSnapshot<T, V> {
    #[inline]
    fn set_linear_velocity(&mut self, velocity: V) {
        self.velocity = velocity.into_vector();
    }
    #[inline]
    fn set_angular_velocity(&mut self, spin: T) {
        self.spin = spin;
    }
    #[inline]
    fn set_transform(&mut self, position: V, angle: T) {
        let (sin, cos) = math::sin_cos(angle);
        self.restore_transform(position, angle, [cos, sin]);
    }
    #[inline]
    fn restore_transform(&mut self, position: V, angle: T, cos_sin: [T; 2]) {
        let position = position.into_vector();
        let offset = motion::local_point(self.position, self.cos_sin, self.center);
        // A transform that went non-finite must not poison the next one.
        let offset = math::internal::finite_or_zero(offset);
        self.center = motion::world_point(position, cos_sin, offset);
        self.position = position;
        self.angle = angle;
        self.cos_sin = cos_sin;
    }
}

impl<T: Real, V> Digest for MotionSnapshot<T, V> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.position).add(&self.angle).add(&self.cos_sin).add(&self.center);
        sum.add(&self.velocity).add(&self.spin);
        // So that a recorded checksum from a +Y world still holds.
        if self.up != Vector2::y() {
            sum.add(&self.up);
        }
    }
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
    use springald_math::internal::check;
    use springald_math::{Expected, InvalidValue};

    /// How far a stored rotation may be from its angle: far above an engine's drift, far below a visible turn.
    const ROTATION_TOLERANCE: f64 = 1e-2;

    struct Saved<T> {
        position: [T; 2],
        angle: T,
        cos_sin: [T; 2],
        center: [T; 2],
        velocity: [T; 2],
        spin: T,
        up: [T; 2],
    }

    springald_math::versioned!(Saved<T: Real> as "MotionSnapshot" {
        position, angle, cos_sin, center, velocity, spin, #[added(2)] up = [T::ZERO, T::ONE]
    });

    impl<T: Real> Saved<T> {
        fn load<V>(&self) -> Result<MotionSnapshot<T, V>, InvalidValue> {
            let (sin, cos) = math::sin_cos(check::finite("angle", self.angle)?);
            let error = check::vector("cos_sin", self.cos_sin)? - Vector2::new(cos, sin);
            if error.amax().as_f64() > ROTATION_TOLERANCE {
                let rule = Expected::Other("the cosine and sine of `angle`");
                return Err(InvalidValue::new("cos_sin", self.cos_sin[0].as_f64(), rule));
            }
            Ok(MotionSnapshot {
                position: check::vector("position", self.position)?,
                angle: self.angle,
                cos_sin: self.cos_sin,
                center: check::vector("center", self.center)?,
                velocity: check::vector("velocity", self.velocity)?,
                spin: check::finite("spin", self.spin)?,
                up: crate::body::saved::check_up(self.up)?,
                answers: PhantomData,
            })
        }
    }

    impl<T: Real + Serialize, V> Serialize for MotionSnapshot<T, V> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self { angle, cos_sin, spin, .. } = *self;
            let [position, center, velocity, up] =
                [self.position, self.center, self.velocity, self.up].map(Into::into);
            let saved = Saved { position, angle, cos_sin, center, velocity, spin, up };
            saved.load::<V>().map_err(serde::ser::Error::custom)?;
            saved.serialize(serializer)
        }
    }

    impl<'de, T: Real + Deserialize<'de>, V> Deserialize<'de> for MotionSnapshot<T, V> {
        fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
            Saved::deserialize(deserializer)?.load().map_err(De::Error::custom)
        }
    }
}
