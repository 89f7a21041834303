//! How much of the shooter's velocity a round keeps.

use springald_math::internal::{check, direction, finite_or_zero};
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, Real, SVector};

/// A squared length within this many roundings of 1 is a unit vector, and is used with its bits intact.
const UNIT_SLACK: f64 = 8.0;

/// The share of the shooter's velocity that a round keeps: 1 for a drifting ship, 0.25 for a twin-stick
/// shooter, 0 (the default) for a tank. Give the aim solver and the launcher the same one, or the shot goes wide.
///
/// ```
/// use springald_ballistics::{math::Vector2, weapon::Inheritance};
///
/// let velocity = Inheritance::FULL.launch_velocity([0.0, 30.0], 50.0, [0.8, -0.6]);
/// assert_eq!(velocity, Vector2::new(40.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Inheritance<T: Real>(T);

impl<T: Real> Inheritance<T> {
    /// The round ignores the shooter's motion.
    pub const NONE: Self = Self(T::ZERO);
    /// The round keeps all of the shooter's velocity.
    pub const FULL: Self = Self(T::ONE);

    /// Keeps `factor` times the shooter's velocity. Any finite factor will do.
    pub fn new(factor: T) -> Result<Self, InvalidValue> {
        check::finite("factor", factor).map(Self)
    }

    /// The share that is kept.
    pub fn factor(self) -> T {
        self.0
    }

    /// `factor·shooter_velocity`; zero if that is not finite.
    ///
    /// To lead a target yourself, subtract this from the target's velocity.
    #[inline]
    pub fn inherited<const D: usize>(
        self,
        shooter_velocity: impl IntoVector<T, D>,
    ) -> SVector<T, D> {
        finite_or_zero(shooter_velocity.into_vector() * self.0)
    }

    /// `factor·shooter_velocity + muzzle_speed·barrel`, where `barrel` is a direction of any length, not a
    /// point to aim at.
    ///
    /// A term or a sum that is not finite counts as zero, as does a barrel of no length.
    #[inline]
    pub fn launch_velocity<const D: usize>(
        self,
        shooter_velocity: impl IntoVector<T, D>,
        muzzle_speed: T,
        barrel: impl IntoVector<T, D>,
    ) -> SVector<T, D> {
        let barrel = barrel.into_vector();
        let is_unit = (barrel.dot(&barrel) - T::ONE).abs() <= T::of(UNIT_SLACK) * T::EPSILON;
        let barrel = if is_unit { barrel } else { direction(barrel).unwrap_or(SVector::zeros()) };
        finite_or_zero(self.inherited(shooter_velocity) + finite_or_zero(barrel * muzzle_speed))
    }
}

impl<T: Real> Digest for Inheritance<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Real + serde::Deserialize<'de>> serde::Deserialize<'de> for Inheritance<T> {
    fn deserialize<De: serde::Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        Self::new(T::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
