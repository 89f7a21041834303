//! The nearest points of two segments, in lanes.

use super::bodies::{TINY, Vector3s};
use springald_math::Vector3;
use springald_math::internal::lanes::{Lanes, One};

/// `value`, kept from −1 to 1.
#[inline(always)]
pub(crate) fn within_ends<L: Lanes>(value: L) -> L {
    value.max(L::of(-1.0)).min(L::of(1.0))
}

/// Where two segments are nearest, each as a multiple of its half axis from its middle. `apart` leads from the
/// middle of the first to that of the second (Ericson, *Real-Time Collision Detection*, 5.1.9).
#[inline(always)]
pub(crate) fn nearest_on_segments<L: Lanes>(
    apart: Vector3s<L>,
    [first, second]: [Vector3s<L>; 2],
) -> [L; 2] {
    let a = first.dot(first).max(L::of(TINY));
    let b = first.dot(second);
    let c = second.dot(second).max(L::of(TINY));
    let d = first.dot(apart);
    let e = second.dot(apart);
    let guess = within_ends((c * d - b * e) / (a * c - b * b).max(L::of(TINY)));
    let on_second = within_ends((b * guess - e) / c);
    [within_ends((d + b * on_second) / a), on_second]
}

/// The distance between one such pair of segments.
#[inline]
pub(crate) fn segment_distance(apart: Vector3<f32>, [first, second]: [Vector3<f32>; 2]) -> f32 {
    let lanes = |vector: Vector3<f32>| Vector3s::<One<f32>>::splat(&vector);
    let [s, t] = nearest_on_segments(lanes(apart), [first, second].map(lanes));
    (apart + second * t.0 - first * s.0).norm()
}
