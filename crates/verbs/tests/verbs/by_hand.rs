//! The building blocks of the formulas, written on bare numbers, and the inputs to try them on.

use crate::spy::Spy;
use springald_verbs::math::{self, Real, Rng};
use std::fmt::Debug;

pub(crate) const CASES: usize = 10_000;

/// Debug output tells any two floats apart, ±0 included, and shows every NaN alike.
#[track_caller]
pub(crate) fn assert_same_bits<V: Debug>(name: &str, ours: V, by_hand: V) {
    assert_eq!(format!("{ours:?}"), format!("{by_hand:?}"), "{name}");
}

/// Mostly ordinary numbers; often small integers, which make ties; sometimes the awkward ones.
pub(crate) fn number<T: Real>(rng: &mut Rng) -> T {
    const PI: f64 = std::f64::consts::PI;
    const AWKWARD: [f64; 10] =
        [0.0, -0.0, -0.0, PI, -PI, 1e-30, -3e30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    T::of(match rng.int(0, 19) {
        0 => AWKWARD[rng.int(0, 9) as usize],
        1..=4 => rng.int(-2, 2) as f64,
        5..=10 => rng.between(0.0, 2.0),
        _ => rng.between(-30.0, 30.0),
    })
}

pub(crate) fn vector<T: Real>(rng: &mut Rng) -> [T; 2] {
    match rng.int(0, 19) {
        0 => [T::ZERO, -T::ZERO],
        1..=8 => {
            let angle = rng.between(-T::PI, T::PI);
            [math::cos(angle), math::sin(angle)]
        }
        _ => [number(rng), number(rng)],
    }
}

pub(crate) fn spy<T: Real>(rng: &mut Rng) -> Spy<T> {
    let [position, center, velocity] = [(); 3].map(|()| vector(rng));
    Spy { position, center, velocity, angle: number(rng), spin: number(rng), ..Spy::default() }
}

fn either_is_nan<T: Real>(a: T, b: T) -> bool {
    a.partial_cmp(&b).is_none()
}

pub(crate) fn min<T: Real>(a: T, b: T) -> T {
    if either_is_nan(a, b) {
        T::of(f64::NAN)
    } else {
        std::cmp::min_by(a, b, |a, b| a.as_f64().total_cmp(&b.as_f64()))
    }
}

pub(crate) fn max<T: Real>(a: T, b: T) -> T {
    -min(-a, -b)
}

pub(crate) fn approach<T: Real>(x: T, goal: T, m: T) -> T {
    if x < goal { min(x + m, goal) } else { max(x - m, goal) }
}

pub(crate) fn wrap<T: Real>(x: T) -> T {
    let mut r = (x + T::PI) % (T::TWO * T::PI);
    if r < T::ZERO {
        r += T::TWO * T::PI;
    }
    r - T::PI
}

pub(crate) fn dot<T: Real>(a: [T; 2], b: [T; 2]) -> T {
    a[0] * b[0] + a[1] * b[1]
}

pub(crate) fn len<T: Real>(a: [T; 2]) -> T {
    dot(a, a).sqrt()
}

/// A vector from a formula for each component.
pub(crate) fn each<T>(formula: impl Fn(usize) -> T) -> [T; 2] {
    [formula(0), formula(1)]
}
