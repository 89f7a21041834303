//! Leading a target with a round that flies straight.

use super::launch::{Vector, positive};
use springald_math::internal::{convert, is_finite};
use springald_math::{Checksum, Digest, IntoVector, Real, SVector};

/// Where and when a straight round meets its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intercept<T: Real, const D: usize> {
    /// The point to fire at.
    pub point: SVector<T, D>,
    /// Seconds of flight. At 0 the target is on the shooter, and there is no direction to fire in.
    pub time: T,
}

impl<T: Real, const D: usize> Digest for Intercept<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.point).add(&self.time);
    }
}

impl<T: Real, const D: usize> Intercept<T, D> {
    /// `None` unless everything is finite in `T`.
    pub(super) fn new(point: Vector<D>, time: f64) -> Option<Self> {
        let met = Self { point: convert(point), time: T::of(time) };
        (is_finite(&met.point) && met.time.is_finite()).then_some(met)
    }
}

/// The earliest meeting of a round fired now at `speed`, without gravity, and a target at a steady velocity.
///
/// `None` if the target outruns the round, `speed` is not above zero, or anything is not finite. If the round
/// [inherits](crate::weapon::Inheritance) some velocity, subtract that from `target_velocity`.
///
/// ```
/// use springald_ballistics::aim::intercept;
///
/// let met = intercept([0.0, 0.0], 50.0, [100.0, 0.0], [0.0, 30.0]).unwrap();
/// assert_eq!((met.point, met.time), ([100.0, 75.0].into(), 2.5));
/// ```
#[doc(alias("lead_target", "FirstOrderIntercept"))]
pub fn intercept<T: Real, const D: usize>(
    shooter: impl IntoVector<T, D>,
    speed: T,
    target: impl IntoVector<T, D>,
    target_velocity: impl IntoVector<T, D>,
) -> Option<Intercept<T, D>> {
    let shooter: Vector<D> = convert(shooter.into_vector());
    let target = convert(target.into_vector());
    let velocity = convert(target_velocity.into_vector());
    let time = meeting_time(target - shooter, velocity, positive(speed)?, 0.0)?;
    Intercept::new(target + velocity * time, time)
}

/// The least t ≥ 0 with |`offset` + `velocity`·t| = `flown` + `speed`·t.
///
/// Each root is taken in the form that does not cancel, so equal speeds need no special case.
pub(super) fn meeting_time<const D: usize>(
    offset: Vector<D>,
    velocity: Vector<D>,
    speed: f64,
    flown: f64,
) -> Option<f64> {
    if !is_finite(&offset) || !is_finite(&velocity) {
        return None;
    }
    let metre = unit_for(offset.amax().max(flown));
    let pace = unit_for(velocity.amax().max(speed));
    let offset = offset / metre;
    let flown = flown / metre;
    let velocity = velocity / pace;
    let speed = speed / pace;

    let a = velocity.dot(&velocity) - speed * speed;
    let b = offset.dot(&velocity) - flown * speed;
    let c = offset.dot(&offset) - flown * flown;
    let q = b * b - a * c;
    let time = if c <= 0.0 {
        return Some(0.0);
    } else if q >= 0.0 && b < 0.0 {
        c / (q.sqrt() - b)
    } else if q >= 0.0 && a < 0.0 {
        (b + q.sqrt()) / -a
    } else {
        return None;
    };
    Some(time * (metre / pace))
}

/// A power of two near `size`. Dividing by it changes no digit, and keeps squares in range.
fn unit_for(size: f64) -> f64 {
    const EXPONENT: u64 = 0x7ff << 52;
    f64::from_bits(size.to_bits() & EXPONENT).max(f64::MIN_POSITIVE)
}
