//! Steering toward a target.

use super::steering::Chase;
use springald_math::internal::lanes::{One, Vector};
use springald_math::internal::{check, finite_or_zero, is_finite};
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, Real, SVector};
use springald_physics::dynamics::Projectile;

/// How a round steers toward the first hitbox of an entity. It turns without changing speed, and flies
/// on unguided in a tick when the entity has no hitbox.
///
/// Under either law it turns back for a target behind it, and gains room before turning for one that
/// is inside its tightest circle, so it never orbits.
#[doc(alias = "Seeking", alias = "Guidance")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homing {
    /// The entity.
    pub target: u64,
    /// The fastest that it turns, in radians a second.
    pub turn_rate: f32,
    law: Law,
}

springald_math::versioned!(Homing { target, turn_rate, law }, Self::validate);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Law {
    Pursuit,
    Proportional { gain: f32 },
}

impl Homing {
    /// Points at where the target is: the curving tail chase that players expect. It leads only a target that is coming toward it.
    pub fn pursuit(target: u64, turn_rate: f32) -> Self {
        Self { target, turn_rate, law: Law::Pursuit }
    }

    /// Proportional navigation: turns `gain` times as fast as the line of sight does, which flies a
    /// collision course as real missiles do. A gain of 3 to 5 is usual.
    pub fn proportional(target: u64, turn_rate: f32, gain: f32) -> Self {
        Self { target, turn_rate, law: Law::Proportional { gain } }
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        check::non_negative("turn_rate", self.turn_rate)?;
        check::non_negative("gain", self.gain().unwrap_or(0.0)).map(drop)
    }

    #[inline(always)]
    fn gain(&self) -> Option<f32> {
        if let Law::Proportional { gain } = self.law { Some(gain) } else { None }
    }

    /// `body`'s velocity after steering for `dt`: for a target that is no hitbox. With bad input it does not turn.
    pub fn steer<T: Real, const D: usize>(
        &self,
        body: &Projectile<T, D>,
        target: impl IntoVector<T, D>,
        target_velocity: impl IntoVector<T, D>,
        dt: T,
    ) -> SVector<T, D> {
        if !is_finite(&body.velocity) || self.validate().and(check::positive("dt", dt)).is_err() {
            return finite_or_zero(body.velocity);
        }
        let [turn_rate, gain] = self.law_numbers().map(|number| One(T::of(number.into())));
        let chase = Chase {
            velocity: Vector::splat(&body.velocity),
            apart: Vector::splat(&(target.into_vector() - body.position)),
            target_velocity: Vector::splat(&target_velocity.into_vector()),
            turn_rate,
            gain,
        };
        chase.steer(One(dt)).get()
    }

    /// The turn rate and the gain, as a [`Chase`] has them.
    #[inline(always)]
    pub(crate) fn law_numbers(&self) -> [f32; 2] {
        [self.turn_rate, self.gain().unwrap_or(-1.0)]
    }
}

impl Digest for Homing {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.target).add(&self.turn_rate).add(&self.gain());
    }
}
