//! The distance constraint, which bones, cloth links and contacts between particles all share.
//!
//! It follows Macklin et al., "Small Steps in Physics Simulation" (2019): one projection in each substep,
//! so the multiplier starts from zero and needs no storage.

use super::bodies::{Points, TINY, Vector3s, any};
use springald_math::internal::lanes::Lanes;

/// The multiple of a line of this `length` that shortens it by `excess`. The start of the line moves by
/// its inverse mass times that, and the end by minus its own; `inverse_masses` is the sum of the two.
#[inline(always)]
pub(crate) fn multiplier<L: Lanes>(length: L, excess: L, inverse_masses: L) -> L {
    excess / (length * inverse_masses).max(L::of(TINY))
}

/// The fraction of its error that a spring gives up in one substep. `softness` is compliance ÷ substep².
#[inline(always)]
pub(crate) fn stiffness<L: Lanes>(inverse_masses: L, softness: L) -> L {
    inverse_masses / (inverse_masses + softness).max(L::of(TINY))
}

#[inline(always)]
pub(crate) fn shorten<L: Lanes<Scalar = f32>>(
    points: &mut impl Points<L>,
    [a, b]: [usize; 2],
    line: Vector3s<L>,
    length: L,
    excess: L,
) {
    let inverse_mass_a = points.inverse_mass(a);
    let inverse_mass_b = points.inverse_mass(b);
    let pull = line * multiplier(length, excess, inverse_mass_a + inverse_mass_b);
    points.translate(a, pull * inverse_mass_a);
    points.translate(b, pull * -inverse_mass_b);
}

/// Holds two particles exactly `rest` apart.
#[inline(always)]
pub(crate) fn hold<L: Lanes<Scalar = f32>>(points: &mut impl Points<L>, ends: [usize; 2], rest: L) {
    let line = points.line(ends[0], ends[1]);
    let length = line.length();
    shorten(points, ends, line, length, length - rest);
}

/// Keeps two particles at least `min_distance` apart.
#[inline(always)]
pub(crate) fn separate<L: Lanes<Scalar = f32>>(
    points: &mut impl Points<L>,
    ends: [usize; 2],
    min_distance: L,
) {
    let line = points.line(ends[0], ends[1]);
    let squared = line.dot(line);
    let overlapping = squared.lt(min_distance * min_distance);
    if any(overlapping) {
        let length = squared.sqrt();
        shorten(
            points,
            ends,
            line,
            length,
            L::select(overlapping, length - min_distance, L::of(0.0)),
        );
    }
}

/// The part of `slip` that Coulomb friction undoes, if it can undo a length of `max_length`.
#[inline(always)]
pub(crate) fn friction<L: Lanes>(
    slip: Vector3s<L>,
    normal: Vector3s<L>,
    max_length: L,
) -> Vector3s<L> {
    let sideways = slip - normal * slip.dot(normal);
    sideways * (max_length / sideways.length().max(L::of(TINY))).min(L::of(1.0))
}
