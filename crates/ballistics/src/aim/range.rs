//! How far a given speed can throw.

use super::launch::positive;
use core::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use springald_math::{Real, atan2, sin};

/// The ground on which a throw comes down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Landing<T> {
    /// Level ground, this many metres above the muzzle.
    Height(T),
    /// Ground that rises from the muzzle at this many radians: above −π/2, up to π/2.
    Slope(T),
}

/// The longest throw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestRange<T> {
    /// Radians above the horizontal.
    pub elevation: T,
    /// Metres along the ground, so along a slope.
    pub range: T,
    /// Seconds of flight.
    pub time: T,
}

/// The longest throw at `speed` on to `landing`, with `gravity` m/s² downward and no drag.
///
/// `None` if the ground is too high to reach, `speed` or `gravity` is not above zero, or anything is not finite.
///
/// ```
/// use springald_ballistics::aim::{Landing, best_range};
///
/// let from_a_wall = best_range(20.0_f64, Landing::Height(-10.0), 10.0).unwrap();
/// assert!((from_a_wall.elevation.to_degrees() - 39.2315).abs() < 1e-4);
/// ```
pub fn best_range<T: Real>(speed: T, landing: Landing<T>, gravity: T) -> Option<BestRange<T>> {
    let speed = positive(speed)?;
    let gravity = positive(gravity)?;
    let (elevation, range, distance) = match landing {
        Landing::Height(height) => {
            let landing_speed = (speed * speed - 2.0 * gravity * height.as_f64()).sqrt();
            let distance = speed * speed / gravity - height.as_f64();
            (atan2(speed, landing_speed), speed * landing_speed / gravity, distance)
        }
        Landing::Slope(slope) if -T::frac_pi_2() < slope && slope <= T::frac_pi_2() => {
            let elevation = (FRAC_PI_4 + 0.5 * slope.as_f64()).min(FRAC_PI_2);
            // 1 + sin(slope) is 2·sin²(elevation), which does not cancel on a cliff.
            let range = speed * speed / (2.0 * gravity * sin(elevation) * sin(elevation));
            (elevation, range, range)
        }
        Landing::Slope(_) => return None,
    };
    let [elevation, range, time] = [elevation, range, (2.0 * distance / gravity).sqrt()].map(T::of);
    (range.is_finite() && time.is_finite()).then_some(BestRange { elevation, range, time })
}
