//! eˣ and its inverse with no branch or call, so that a loop over many altitudes becomes SIMD code.
//!
//! Each splits off a power of two, and takes a Padé approximant of the rest. They are right to about the last bit.

use core::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use springald_math::internal::ROUND;
use springald_math::internal::lanes::{Lanes, One};

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// ln 2 in two parts, of which the first is short enough for its product with an exponent to be exact.
const LN_2_HEAD: f64 = f64::from_bits(LN_2.to_bits() & !0xFFF);
const LN_2_TAIL: f64 = (LN_2 - LN_2_HEAD) + 2.319_046_813_846_299_6e-17;

/// `value` within `range`; NaN stays NaN.
#[inline(always)]
pub(super) fn clamp(value: f64, [least, most]: [f64; 2]) -> f64 {
    One(most).min(One(least).max(One(value))).0
}

/// 2 to the power of the whole number nearest to `exponent`, which must be within ±1,022; and that number.
#[inline(always)]
fn power_of_two(exponent: f64) -> (f64, f64) {
    let rounded = exponent + ROUND;
    let bits = (rounded.to_bits() << FRACTION_BITS).wrapping_add(1.0_f64.to_bits());
    (f64::from_bits(bits), rounded - ROUND)
}

/// eˣ.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    // Beyond these it is zero or infinite. The power is taken in two halves, so that each is in range.
    let x = clamp(x, [-750.0, 750.0]);
    let (first, half) = power_of_two(x * (0.5 * LOG2_E));
    let (second, other) = power_of_two(x * LOG2_E - half);
    let twos = half + other;
    let rest = (x - twos * LN_2_HEAD) - twos * LN_2_TAIL;
    let s = rest * rest;
    let even = (665_280.0 + 75_600.0 * s) + (840.0 + s) * (s * s);
    let odd = (332_640.0 + (10_080.0 + 42.0 * s) * s) * rest;
    (1.0 + 2.0 * odd / (even - odd)) * first * second
}

/// ln x, for a normal x above zero.
#[inline(always)]
pub(super) fn ln(x: f64) -> f64 {
    // With this offset, what is left is between √½ and √2.
    let offset = 1.0_f64.to_bits() - FRAC_1_SQRT_2.to_bits();
    let biased = x.to_bits().wrapping_add(offset) >> FRACTION_BITS;
    let twos = f64::from_bits(ROUND.to_bits() + biased) - (ROUND + 1023.0);
    let rest = x.to_bits().wrapping_sub(biased << FRACTION_BITS).wrapping_add(1.0_f64.to_bits());
    let rest = f64::from_bits(rest);
    // ln x = 2 artanh z.
    let z = (rest - 1.0) / (rest + 1.0);
    let s = z * z;
    let above = (6435.0 - 9867.0 * s) + (4213.0 - 15_159.0 / 35.0 * s) * (s * s);
    let below = (6435.0 - 12_012.0 * s) + (6930.0 - (1260.0 - 35.0 * s) * s) * (s * s);
    twos * LN_2 + 2.0 * z * above / below
}

#[cfg(test)]
mod tests {
    use super::{exp, ln};
    use springald_math::Rng;

    #[test]
    fn both_agree_with_libm_over_their_whole_range() {
        let rng = &mut Rng::new(1);
        for reach in [1e-9, 0.5, 10.0, 708.0] {
            for _ in 0..20_000 {
                let x: f64 = rng.between(-reach, reach);
                let power = springald_math::exp(x);
                assert!((exp(x) - power).abs() <= 2.0 * f64::EPSILON * power, "exp {x}");
                let log = springald_math::ln(power);
                assert!((ln(power) - log).abs() <= 4.0 * f64::EPSILON * log.abs(), "ln {power}");
            }
        }
        let ends = [f64::NEG_INFINITY, -746.0, -745.0, 0.0, 710.0, f64::INFINITY];
        assert_eq!(ends.map(exp), ends.map(springald_math::exp));
        assert_eq!(ln(1.0), 0.0);
    }
}
