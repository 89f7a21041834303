//! Comparisons and blends whose every edge case is defined.

use crate::Real;

/// The lesser number. Unlike `f32::min`, NaN if either is NaN, and −0 counts as below +0.
#[inline]
pub fn min<T: Real>(a: T, b: T) -> T {
    // The two picks differ only for opposite zeros or a NaN, and a bitwise or then gives −0 or a NaN.
    let first = if a < b { a } else { b };
    let second = if b < a { b } else { a };
    first.apply2(
        second,
        |a, b| f32::from_bits(a.to_bits() | b.to_bits()),
        |a, b| f64::from_bits(a.to_bits() | b.to_bits()),
    )
}

/// The greater number. Unlike `f32::max`, NaN if either is NaN, and +0 counts as above −0.
#[inline]
pub fn max<T: Real>(a: T, b: T) -> T {
    -min(-a, -b)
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
    // Which side of its goal a body is on is a coin toss, so a branch would often be mispredicted.
    core::hint::select_unpredictable(x < goal, min(x + step, goal), max(x - step, goal))
}

/// `a + (b − a)·k`, unclamped.
#[inline]
pub fn lerp<T: Real>(a: T, b: T, k: T) -> T {
    a + (b - a) * k
}
