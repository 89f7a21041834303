//! Lift coefficients by angle of attack.

use super::curve::Curve;
use springald_math::internal::check;
use springald_math::{InvalidValue, Real};

/// A stall is complete at this multiple of the angle at which it begins.
const STALLED_ANGLE: f64 = 1.5;
/// The share of peak lift that a stalled wing keeps.
const STALLED_LIFT: f64 = 0.5;

/// A wing's lift coefficient by angle of attack: radians, positive with the nose above the flow. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct LiftCurve<T>(Curve<T>);

impl<T: Real> LiftCurve<T> {
    /// The same finite coefficient at every angle, with no stall.
    pub fn constant(lift_coefficient: T) -> Result<Self, InvalidValue> {
        Self::by_angle(&[(-T::PI, lift_coefficient), (T::PI, lift_coefficient)])
    }

    /// A wing that gives `level` at no angle and grows steadily to `peak` at `stall_angle` (0.01 to 1 radian), and
    /// falls at the same rate nose down. Half as far again it has lost half its lift, and side-on all of it.
    ///
    /// A glider might have 0.8, 1.5 and 0.26; a fin, which is symmetric, has `level` 0.
    pub fn stalling(level: T, peak: T, stall_angle: T) -> Result<Self, InvalidValue> {
        let level = check::finite("level", level)?;
        let peak = check::finite("peak", peak)?;
        let stall = check::within("stall_angle", stall_angle, 0.01..=1.0)?;
        let trough = T::TWO * level - peak;
        let stalled = stall * T::of(STALLED_ANGLE);
        let kept = T::of(STALLED_LIFT);
        Self::by_angle(&[
            (-T::frac_pi_2(), T::ZERO),
            (-stalled, trough * kept),
            (-stall, trough),
            (T::ZERO, level),
            (stall, peak),
            (stalled, peak * kept),
            (T::frac_pi_2(), T::ZERO),
        ])
    }

    /// Straight lines through 2 to 65,536 `(angle, lift_coefficient)` knots, with angles strictly rising. It is
    /// flat past the ends. Angles of attack run from −π to π.
    pub fn by_angle(knots: &[(T, T)]) -> Result<Self, InvalidValue> {
        Curve::new(knots, ["angle", "lift_coefficient"]).map(Self)
    }

    /// The coefficient at `angle_of_attack`; for NaN, the first knot's.
    #[inline]
    pub fn coefficient(&self, angle_of_attack: T) -> T {
        self.0.at(angle_of_attack)
    }
}
