//! Steering toward a target.

use springald_math::internal::{check, direction, is_finite};
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, Real, SVector};
use springald_physics::dynamics::Projectile;

/// A round runs out to this many of its tightest circles, so that whole ticks of turning do not leave it just wide.
const ROOM_TO_TURN: f64 = 1.1;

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
        let turned = self.turn(
            body,
            target.into_vector() - body.position,
            target_velocity.into_vector(),
            dt,
        );
        [turned, Some(body.velocity)]
            .into_iter()
            .flatten()
            .find(is_finite)
            .unwrap_or_else(SVector::zeros)
    }

    fn turn<T: Real, const D: usize>(
        &self,
        body: &Projectile<T, D>,
        apart: SVector<T, D>,
        target_velocity: SVector<T, D>,
        dt: T,
    ) -> Option<SVector<T, D>> {
        self.validate().and(check::positive("dt", dt)).ok()?;
        let heading = direction(body.velocity)?;
        let sight = direction(apart)?;
        let speed = body.velocity.norm();
        let range = apart.norm();
        let turn_rate = T::of(self.turn_rate.into());
        let ahead = heading.dot(&sight);
        let aside = sight - heading * ahead;
        let relative = target_velocity - body.velocity;
        let closing = -relative.dot(&sight);

        let (toward, angle) = match self.gain() {
            Some(gain) if ahead > T::ZERO && closing > T::ZERO => {
                let swing = (relative + sight * closing) / range;
                let turn = swing * ahead - sight * swing.dot(&heading);
                // Head on, the line of sight swings faster than the round's own speed accounts for.
                (turn, turn.norm() * T::of(gain.into()) * (closing / speed).max(T::ONE) * dt)
            }
            _ if ahead <= T::ZERO
                && range * turn_rate < T::of(2.0 * ROOM_TO_TURN) * speed * aside.norm() =>
            {
                return None;
            }
            // Dead astern, any side will do.
            _ if ahead < T::ZERO && aside.norm_squared() < T::EPSILON => {
                let axis = heading.iamin();
                (SVector::from_fn(|row, _| if row == axis { T::ONE } else { T::ZERO }), T::PI)
            }
            _ => {
                // Chasing something that is coming the other way ends in a turn too tight to make, so that is led.
                let oncoming =
                    direction(target_velocity).map_or(T::ZERO, |course| -course.dot(&sight));
                let approach = -target_velocity.dot(&sight);
                let lead =
                    (oncoming * T::TWO).clamp(T::ZERO, T::ONE) / (speed + approach.max(T::ZERO));
                let aim = sight + target_velocity * lead;
                let aside = aim - heading * heading.dot(&aim);
                (aside, springald_math::atan2(aside.norm(), heading.dot(&aim)))
            }
        };
        let side = direction(toward - heading * heading.dot(&toward))?;
        let (sin, cos) = springald_math::sin_cos(angle.min(turn_rate * dt).min(T::PI));
        Some(direction(heading * cos + side * sin)? * speed)
    }
}

impl Digest for Homing {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.target).add(&self.turn_rate).add(&self.gain());
    }
}
