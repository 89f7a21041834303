//! Comparisons and blends whose every edge case is defined.

use crate::Real;

/// The lesser number. Unlike `f32::min`, NaN if either is NaN, and −0 counts as below +0.
#[inline]
pub fn min<T: Real>(a: T, b: T) -> T {
    let lesser = if a < b { a } else { b };
    if a < b || b < a { lesser } else { unordered(a, b, a.is_sign_negative()) }
}

/// The greater number. Unlike `f32::max`, NaN if either is NaN, and +0 counts as above −0.
#[inline]
pub fn max<T: Real>(a: T, b: T) -> T {
    let greater = if a > b { a } else { b };
    if a < b || b < a { greater } else { unordered(a, b, a.is_sign_positive()) }
}

/// Settles a pair that is equal or holds a NaN.
#[inline]
fn unordered<T: Real>(a: T, b: T, first_wins: bool) -> T {
    match (a == b, first_wins) {
        (true, true) => a,
        (true, false) => b,
        (false, _) => a + b,
    }
}

/// `low` if `x < low`, else `high` if `x > high`, else `x`. Crossed bounds do not panic.
#[inline]
pub fn clamp<T: Real>(x: T, low: T, high: T) -> T {
    if x < low {
        low
    } else if x > high {
        high
    } else {
        x
    }
}

/// `x` moved toward `goal` by at most `step`, which must not be negative:
/// `min(x + step, goal)` if `x < goal`, else `max(x − step, goal)`.
#[inline]
pub fn approach<T: Real>(x: T, goal: T, step: T) -> T {
    if x < goal { min(x + step, goal) } else { max(x - step, goal) }
}

/// `a + (b − a)·k`, unclamped.
#[inline]
pub fn lerp<T: Real>(a: T, b: T, k: T) -> T {
    a + (b - a) * k
}
