//! Which of an engine's boxes a query may reach: one box at a time, with an axis in each lane.

use super::OUT_OF_REACH;
use crate::world::Cast;
use springald_math::internal::lanes::{F32x4, Lanes, Mask, Packed};
use springald_math::{Aabb, SVector};

/// Boxes were worked out in `f32`, so they are widened by this fraction of their coordinates. It covers our rounding too.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

/// Stands in for no motion along an axis, so that no product is 0 × ∞; and the least padding, which is far more.
const CREEP: f32 = 1e-25;
const FILM: f32 = 1e-20;

#[derive(Clone, Copy)]
pub(super) struct Sieve {
    /// The corners of the mover's box as it starts. One that goes nowhere leaves its radius out.
    least: F32x4,
    most: F32x4,
    /// The reciprocal of its motion; `None` if it has none.
    rates: Option<F32x4>,
}

#[inline(always)]
fn lanes<const D: usize>(vector: &SVector<f32, D>) -> F32x4 {
    F32x4::load(&[vector[0], vector[1], if D == 3 { vector[D - 1] } else { 0.0 }, 0.0])
}

/// The greatest of the first `D` lanes.
#[inline(always)]
fn greatest<const D: usize>(lanes: F32x4) -> f32 {
    let lanes = lanes.to_array();
    lanes[1..D].iter().fold(lanes[0], |most, &other| if other > most { other } else { most })
}

/// Whether the box round `cast` is well clear of an engine's `bounds`: by more than a [`Sieve`] allows for. False for NaN.
#[inline(always)]
pub(super) fn is_apart<const D: usize>(cast: &Cast<D>, bounds: &Aabb<f32, D>) -> bool {
    let [start, end, min, max] =
        [lanes(&cast.start), lanes(&cast.end), lanes(&bounds.min), lanes(&bounds.max)];
    let reach = lanes(&cast.half_axis).abs() + F32x4::splat(cast.radius + FILM);
    let size = start.abs() + end.abs() + reach + F32x4::splat(greatest::<D>(max.max(-min)));
    let gap = (start.min(end) - max).max(min - start.max(end));
    (reach + size * F32x4::splat(4.0 * ROUNDING)).lt(gap).bits() != 0
}

impl Sieve {
    /// For a cast whose ends may be out by `blur`.
    #[inline(always)]
    pub(super) fn new<const D: usize>(cast: &Cast<D>, is_still: bool, blur: f32) -> Self {
        let start = lanes(&cast.start);
        let radius = if is_still { 0.0 } else { cast.radius };
        let reach = lanes(&cast.half_axis).abs() + F32x4::splat(radius + blur + FILM);
        let motion = lanes(&cast.end) - start;
        let reach = reach + (start.abs() + motion.abs() + reach) * F32x4::splat(ROUNDING);
        let creep = F32x4::splat(CREEP);
        let rates = F32x4::splat(1.0) / F32x4::select(motion.abs().lt(creep), creep, motion);
        Self { least: start - reach, most: start + reach, rates: (!is_still).then_some(rates) }
    }

    /// When the mover enters a box, or how far that is from one at rest, unless it is past `fraction` or `radius`.
    /// A box that `is_exact` needs no room for the engine's rounding.
    #[inline(always)]
    pub(super) fn cost<const D: usize>(
        &self,
        (bounds, is_exact): (&Aabb<f32, D>, bool),
        [fraction, radius]: [f32; 2],
    ) -> f32 {
        let mut min = lanes(&bounds.min);
        let mut max = lanes(&bounds.max);
        if !is_exact {
            let margin = F32x4::splat(ROUNDING * greatest::<D>(max.max(-min)));
            (min, max) = (min - margin, max + margin);
        }
        let Some(rates) = self.rates else {
            let outside = (min - self.most).max(self.least - max).max(F32x4::splat(0.0));
            let distance = (outside * outside).to_array()[..D].iter().sum::<f32>().sqrt();
            return if distance > radius * (1.0 + ROUNDING) { OUT_OF_REACH } else { distance };
        };
        let [a, b] = [(min - self.most) * rates, (max - self.least) * rates];
        let first = greatest::<D>(a.min(b).max(F32x4::splat(0.0)));
        let is_late = a.max(b).min(F32x4::splat(fraction)).lt(F32x4::splat(first)).bits();
        if is_late % (1 << D) == 0 { first } else { OUT_OF_REACH }
    }
}
