//! The distance constraint, which bones, threads and contacts between particles all share.
//!
//! It follows Macklin et al., "Small Steps in Physics Simulation" (2019): one projection in each substep,
//! so the multiplier starts from zero and needs no storage.

use super::bodies::{Points, TINY, Vector3s, any};
use springald_math::internal::lanes::Lanes;

/// The multiplier, as a vector along `line`, that shortens it by `excess`. The start of the line moves by
/// its inverse mass times this, and the end by minus its own; `weights` is the sum of the two.
#[inline(always)]
pub(crate) fn pull<L: Lanes>(line: Vector3s<L>, length: L, excess: L, weights: L) -> Vector3s<L> {
    line * (excess / (length * weights).max(L::of(TINY)))
}

/// The share of its error that a spring gives up in one substep. `softness` is compliance ÷ substep².
#[inline(always)]
pub(crate) fn stiffness<L: Lanes>(weights: L, softness: L) -> L {
    weights / (weights + softness).max(L::of(TINY))
}

#[inline(always)]
pub(crate) fn shorten<L: Lanes<Scalar = f32>>(
    points: &mut impl Points<L>,
    [a, b]: [usize; 2],
    line: Vector3s<L>,
    length: L,
    excess: L,
) {
    let (weight_a, weight_b) = (points.weight(a), points.weight(b));
    let pull = pull(line, length, excess, weight_a + weight_b);
    points.nudge(a, pull * weight_a);
    points.nudge(b, pull * -weight_b);
}

/// Holds two particles exactly `rest` apart.
#[inline(always)]
pub(crate) fn hold<L: Lanes<Scalar = f32>>(points: &mut impl Points<L>, ends: [usize; 2], rest: L) {
    let line = points.line(ends[0], ends[1]);
    let length = line.length();
    shorten(points, ends, line, length, length - rest);
}

/// Keeps two particles at least `least` apart.
#[inline(always)]
pub(crate) fn separate<L: Lanes<Scalar = f32>>(
    points: &mut impl Points<L>,
    ends: [usize; 2],
    least: L,
) {
    let line = points.line(ends[0], ends[1]);
    let squared = line.dot(line);
    let overlapping = squared.lt(least * least);
    if any(overlapping) {
        let length = squared.sqrt();
        shorten(points, ends, line, length, L::select(overlapping, length - least, L::of(0.0)));
    }
}

/// The part of `slip` that Coulomb friction undoes, if it can undo a length of `grip`.
#[inline(always)]
pub(crate) fn friction<L: Lanes>(slip: Vector3s<L>, normal: Vector3s<L>, grip: L) -> Vector3s<L> {
    let sideways = slip - normal * slip.dot(normal);
    sideways * (grip / sideways.length().max(L::of(TINY))).min(L::of(1.0))
}
