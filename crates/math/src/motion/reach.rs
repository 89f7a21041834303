//! How high, how soon and how far, under constant acceleration.

use super::velocity::length;
use super::{max, min};
use crate::{IntoVector, Real};

/// The height still to be gained at an upward speed of `rise`: `rise·rise/(2·g)` if `rise > 0`, else 0.
///
/// +∞ when rising with `g = 0`, and whenever `g < 0`.
#[inline]
pub fn apex_height<T: Real>(rise: T, g: T) -> T {
    if g < T::ZERO || (g == T::ZERO && rise > T::ZERO) {
        T::INFINITY
    } else if rise > T::ZERO {
        rise * rise / (T::TWO * g)
    } else {
        T::ZERO
    }
}

/// `height ≤ apex_height(rise, g) + margin`. False for a NaN height or margin.
#[inline]
pub fn reaches_height<T: Real>(rise: T, height: T, g: T, margin: T) -> bool {
    height <= apex_height(rise, g) + margin
}

/// `speed·speed/(2·deceleration)`. 0 at rest; otherwise +∞ if `deceleration ≤ 0`.
#[inline]
pub fn stopping_distance<T: Real>(speed: T, deceleration: T) -> T {
    if speed == T::ZERO {
        T::ZERO
    } else if deceleration <= T::ZERO {
        T::INFINITY
    } else {
        speed * speed / (T::TWO * deceleration)
    }
}

/// The time to drive straight to `target`, accelerating at `a` up to speed `top`. Moving away counts as standing.
///
/// With `D = target − position`, `L = len(D)`, `u = max(0, dot(v, D/L))`, `T = max(0, (top − u)/a)` and
/// `S = (u + top)/2·T`, it is `(−u + √(u·u + 2·a·L))/a` if `S ≥ L`, else `T + (L − S)/top`.
/// But first, in order: `L = 0` gives 0; `top ≤ 0` gives `None`; `a ≤ 0` gives `L/min(u, top)`, or `None` if `u = 0`.
#[inline]
pub fn time_to_cover<T: Real, const D: usize>(
    position: impl IntoVector<T, D>,
    velocity: impl IntoVector<T, D>,
    target: impl IntoVector<T, D>,
    acceleration: T,
    top: T,
) -> Option<T> {
    let offset = target.into_vector() - position.into_vector();
    let distance = length(offset);
    if distance == T::ZERO {
        return Some(T::ZERO);
    }
    if top <= T::ZERO {
        return None;
    }
    let closing = max(T::ZERO, velocity.into_vector().dot(&(offset / distance)));
    if acceleration <= T::ZERO {
        return (closing != T::ZERO).then(|| distance / min(closing, top));
    }
    let run_up_time = max(T::ZERO, (top - closing) / acceleration);
    let run_up = (closing + top) / T::TWO * run_up_time;
    Some(if run_up >= distance {
        (-closing + (closing * closing + T::TWO * acceleration * distance).sqrt()) / acceleration
    } else {
        run_up_time + (distance - run_up) / top
    })
}
