//! Sifts the triangles that a sweep may start in.
//!
//! All such hits are at one fraction, so what parts them is depth, and whether the mover is leaving. Both follow from
//! a line between the two shapes that is nearly the shortest. Nothing here relies on how nearly: any line's length bounds
//! the distance from above, and the gap along any direction bounds it from below.

use super::triangles::{ROUNDING, SPECK, Seen, Triangles};
use crate::world::Cast;
use crate::world::tree::WIDTH;
use springald_math::internal::lanes::{Kernel, Lanes, Mask, Packed, Simd, Vector};

/// A kernel of its own, since most sweeps start clear, and are quicker without it.
pub(super) struct SiftOverlaps<'a> {
    pub(super) leaf: &'a Triangles,
    pub(super) cast: &'a Cast<3>,
    /// As [`Finder::blur`](super::Finder::blur).
    pub(super) blur: f32,
    pub(super) lanes: u32,
    /// The least fraction of each contact. Where that is 0, it becomes minus the greatest depth.
    pub(super) keys: &'a mut [f32; WIDTH],
}

impl Kernel for SiftOverlaps<'_> {
    /// The lanes that the mover surely leads away from.
    type Output = u32;

    #[inline(always)]
    fn run<S: Simd>(self) -> u32 {
        let Self { leaf, cast, blur, lanes, keys } = self;
        let zero = S::F32x8::splat(0.0);
        let seen = leaf.seen_from::<S::F32x8>(&cast.start);
        let motion = cast.end - cast.start;
        let doubt =
            (motion.abs().sum() + cast.half_axis.abs().sum() + cast.radius) * ROUNDING + 2.0 * blur;
        let rounding = (seen.rounding + S::F32x8::splat(doubt)) * S::F32x8::splat(2.0);
        let half_axis =
            (cast.half_axis.norm_squared() > 0.0).then_some(Vector::splat(&cast.half_axis));
        let standing = Standing::new(&seen, half_axis, rounding, lanes);
        let fractions = S::F32x8::load(keys);
        let overlap = (standing.least_distance - S::F32x8::splat(cast.radius)).min(zero);
        *keys = S::F32x8::select(fractions.le(zero), overlap, fractions).to_array();
        standing.leaving(Vector::splat(&motion), 2.0 * doubt)
    }
}

/// How a mover's axis stands to eight triangles, at its start.
struct Standing<L> {
    /// From a point of each triangle to a point of the axis.
    line: Vector<L, 3>,
    /// No more than the distance, which is negative where the axis runs through.
    least_distance: L,
    rounding: L,
}

impl<L: Packed<WIDTH, Scalar = f32>> Standing<L> {
    /// For the `lanes` that matter. A sphere has no `half_axis`. `rounding` bounds that of a distance.
    #[inline(always)]
    fn new(seen: &Seen<L>, half_axis: Option<Vector<L, 3>>, rounding: L, lanes: u32) -> Self {
        let zero = L::splat(0.0);
        let (rim, end) = match half_axis {
            None => (seen.off_rim(Vector::zero()), Vector::zero()),
            Some(half_axis) => {
                let is_beyond = zero.lt(seen.area.dot(seen.corners[0]) * seen.area.dot(half_axis));
                (
                    rim_to_axis(seen, half_axis),
                    Vector::select(is_beyond, half_axis, Vector::zero() - half_axis),
                )
            }
        };
        let (face, is_over_face) = off_face(seen, end);
        let line = Vector::select(is_over_face & face.dot(face).lt(rim.dot(rim)), face, rim);

        let axis = half_axis.unwrap_or(Vector::zero());
        let mut gap = gap_along(seen, axis, line);
        if half_axis.is_some() && gap.le(zero).bits() & lanes != 0 {
            // The ways out for an axis that runs through.
            gap = gap_along(seen, axis, seen.area).max(gap);
            for edge in seen.edges {
                gap = gap_along(seen, axis, edge.cross(axis)).max(gap);
            }
        }
        Self { line, least_distance: gap - rounding, rounding }
    }

    /// The lanes that `motion`, which is right to within `doubt`, surely leads away from: it never meets them.
    #[inline(always)]
    fn leaving(&self, motion: Vector<L, 3>, doubt: f32) -> u32 {
        // The shortest line `s` has |line − s|² ≤ |line|² − |s|², as the lines between convex shapes are a convex set.
        let most = self.line.length() + self.rounding;
        let least = self.least_distance;
        let stray = ((most - least) * (most + least)).sqrt() + self.rounding;
        let is_leaving =
            (motion.length() * stray + most * L::splat(doubt)).lt(motion.dot(self.line));
        (is_leaving & L::splat(0.0).lt(least)).bits()
    }
}

/// How far apart the triangles and the axis are along `direction`, or against it. Minus infinity for no direction.
#[inline(always)]
fn gap_along<L: Packed<WIDTH, Scalar = f32>>(
    seen: &Seen<L>,
    half_axis: Vector<L, 3>,
    direction: Vector<L, 3>,
) -> L {
    let (low, high) = seen.span(direction);
    let length = direction.length();
    let gap = (low.max(-high) - half_axis.dot(direction).abs()) / length;
    let is_sound = L::splat(SPECK).lt(length) & length.lt(L::splat(1.0 / SPECK));
    L::select(is_sound, gap, L::splat(f32::NEG_INFINITY))
}

/// To `point` from the point of each triangle's plane that is under it, and whether that is in the triangle.
#[inline(always)]
fn off_face<L: Packed<WIDTH, Scalar = f32>>(
    seen: &Seen<L>,
    point: Vector<L, 3>,
) -> (Vector<L, 3>, L::Mask) {
    let [first, _, last] = seen.edges;
    let apart = point - seen.corners[0];
    let turn = apart.cross(seen.area) * (L::splat(1.0) / seen.area.dot(seen.area));
    let [along, back] = [turn.dot(last), turn.dot(first)];
    let zero = L::splat(0.0);
    (
        apart - first * along + last * back,
        zero.le(along) & zero.le(back) & (along + back).le(L::splat(1.0)),
    )
}

/// The shortest line from any edge to the axis (Ericson, *Real-Time Collision Detection*, 5.1.9).
#[inline(always)]
fn rim_to_axis<L: Packed<WIDTH, Scalar = f32>>(
    seen: &Seen<L>,
    half_axis: Vector<L, 3>,
) -> Vector<L, 3> {
    let [zero, one] = [L::splat(0.0), L::splat(1.0)];
    let squared_axis = half_axis.dot(half_axis);
    let inverse_axis = one / squared_axis;
    let mut shortest = Vector::zero();
    let mut least = L::splat(f32::INFINITY);
    for index in 0..3 {
        let corner = seen.corners[index];
        let edge = seen.edges[index];
        let squared_edge = edge.dot(edge);
        let lean = edge.dot(half_axis);
        let height = corner.dot(half_axis);
        let reach = corner.dot(edge);
        // Each clamp also turns NaN into its lower end.
        let on_edge =
            (lean * height - squared_axis * reach) / (squared_edge * squared_axis - lean * lean);
        let on_edge = on_edge.max(zero).min(one);
        let on_axis = ((height + lean * on_edge) * inverse_axis).max(-one).min(one);
        let on_edge = ((lean * on_axis - reach) * (one / squared_edge)).max(zero).min(one);
        let line = half_axis * on_axis - corner - edge * on_edge;
        let squared = line.dot(line);
        shortest =
            if index == 0 { line } else { Vector::select(squared.lt(least), line, shortest) };
        least = squared.min(least);
    }
    shortest
}
