//! Sweeps along a surface.
//!
//! A mover that was put on a surface, and then moved along it, is off by the rounding of its `f32` start and end. So
//! it closes on that surface by a hair, and on the edge of each next piece. Neither is a hit.

use super::Touch;
use super::convex::Exact;
use crate::world::cast::{Cast, Touching};
use springald_math::internal::convert;

/// The mover is rounded where it lands, where it is moved out and where it slides to, and the surface at its
/// corners: in all, by up to this fraction of the coordinates.
const ROUNDING: f64 = 3.0 * f32::EPSILON as f64;

/// Near the origin, where the mover's coordinates are finer than the surface's, this fraction of its radius stands in.
const LEAST_SLOP: f64 = 3e-5;

/// No mover is let deeper than this fraction of its radius, so its centre never crosses a surface.
const DEEPEST: f64 = 0.5;

/// The squared sine of 30°. Motion that is any steeper runs into the surface, however short it is.
const STEEPEST: f64 = 0.25;

/// Whether `touch`, which a sphere or capsule makes on `cast`, is only rounding. `is_stopped` sweeps the
/// same piece with the smaller radius that it is given. `motion` is the mover's, as that piece sees it.
#[inline(always)]
pub(crate) fn is_graze<const D: usize>(
    cast: &Cast<D>,
    motion: Exact<D>,
    touch: &Touch<D>,
    is_stopped: impl Fn(f64) -> bool,
) -> bool {
    let start: Exact<D> = convert(cast.start);
    let end: Exact<D> = convert(cast.end);
    let radius = f64::from(cast.radius);
    let coordinates = touch.normal.abs().dot(&start.abs().sup(&end.abs()));
    let slop = (ROUNDING * coordinates + LEAST_SLOP * radius).min(DEEPEST * radius);

    // A mover that is `slop` deep meets an edge at an angle of √(2·slop / radius).
    let squared_length = motion.norm_squared();
    let closing = (-motion.dot(&touch.normal)).max(0.0);
    let beyond_slop = (closing - slop).max(0.0);
    beyond_slop * beyond_slop * radius < 2.0 * slop * squared_length
        && closing * closing < STEEPEST * squared_length
        && cast.touching == Touching::Slides
        && stays_shallow(radius, touch.depth, slop, &is_stopped)
}

/// Whether a mover that starts `depth` deep gets no deeper than it may.
///
/// The bound is on depth, not on each sweep's gain, or many sweeps would creep through. One that touches may sink by
/// `slop`. One that is deeper already may gain `slop`, but never past a power of two: so it never doubles its depth.
#[cold]
fn stays_shallow(radius: f64, depth: f64, slop: f64, is_stopped: &dyn Fn(f64) -> bool) -> bool {
    let allowed = if depth <= slop { slop } else { (depth + slop).min(power_of_two_from(depth)) };
    allowed <= DEEPEST * radius && !is_stopped(radius - allowed)
}

/// The least power of two that is no less than a positive `value`.
fn power_of_two_from(value: f64) -> f64 {
    const MANTISSA: u64 = (1 << (f64::MANTISSA_DIGITS - 1)) - 1;
    f64::from_bits((value.to_bits() + MANTISSA) & !MANTISSA)
}
