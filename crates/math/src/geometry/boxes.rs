//! Casts against axis-aligned boxes, by clipping the path to each axis's slab.

use super::hit::{SegmentHit, point_along};
use crate::internal::is_finite;
use crate::{Aabb, IntoVector, Real};
use nalgebra::SVector;

/// Where the segment from `start` to `end` enters an axis-aligned box.
///
/// Touching a corner hits, as does running along a face from outside; a corner takes the face of the first
/// axis. A box of no thickness still blocks, and an inverted one does not. The point lies exactly on the face.
#[inline]
pub fn raycast_box<T: Real, const D: usize>(
    start: impl IntoVector<T, D>,
    end: impl IntoVector<T, D>,
    bounds: &Aabb<T, D>,
) -> Option<SegmentHit<T, D>> {
    let start = start.into_vector();
    let end = end.into_vector();
    if !(is_finite(&start) && is_finite(&end) && is_solid(bounds)) {
        return None;
    }
    let mut entry = -T::INFINITY;
    let mut exit = T::INFINITY;
    let mut face = None;
    for axis in 0..D {
        let from = start[axis];
        let to = end[axis];
        let min = bounds.min[axis];
        let max = bounds.max[axis];
        if from == to {
            if from < min || max < from {
                return None;
            }
            continue;
        }
        let (near, far) = if from < to { (min, max) } else { (max, min) };
        let (near_ahead, far_ahead) =
            if from < to { (from <= near, from < far) } else { (near <= from, far < from) };
        if !(near_ahead || far_ahead) {
            return None;
        }
        // Rounding is monotonic, so an end inside the slab enters by 1 and leaves no sooner: there is no gap.
        let scale = if (to - from).is_finite() { T::ONE } else { T::HALF };
        let crossing = |plane: T| (plane * scale - from * scale) / (to * scale - from * scale);
        let enters = crossing(near);
        let leaves = crossing(far);
        if near_ahead && enters > entry {
            (entry, face) = (enters, Some((axis, near)));
        }
        exit = if leaves < exit { leaves } else { exit };
    }
    let (axis, plane) = face.filter(|_| entry <= exit && entry <= T::ONE)?;
    let mut point = point_along(&start, &end, entry.as_f64());
    for other in 0..D {
        let min = bounds.min[other];
        let max = bounds.max[other];
        point[other] = nalgebra::clamp(point[other], min, max);
    }
    point[axis] = plane;
    let mut normal = SVector::zeros();
    normal[axis] = if start[axis] < end[axis] { -T::ONE } else { T::ONE };
    Some(SegmentHit { fraction: entry.abs(), point, normal })
}

/// Whether `moving` touches `target` at any time as it is moved by `displacement`: the test for a round with a size.
///
/// `displacement` is this step's motion, not a velocity. Mere touching counts. False for an inverted box or
/// any input that is not finite.
#[inline]
pub fn swept_intersects<T: Real, const D: usize>(
    moving: &Aabb<T, D>,
    displacement: impl IntoVector<T, D>,
    target: &Aabb<T, D>,
) -> bool {
    let displacement = displacement.into_vector();
    if !(is_finite(&displacement) && is_solid(moving) && is_solid(target)) {
        return false;
    }
    let mut entry = T::ZERO;
    let mut exit = T::ONE;
    for axis in 0..D {
        // The boxes share this axis while the mover has gone between `least` and `most` along it.
        let least = target.min[axis] - moving.max[axis];
        let most = target.max[axis] - moving.min[axis];
        let reach = displacement[axis];
        let (near, far) = if reach < T::ZERO { (-most, -least) } else { (least, most) };
        if far < T::ZERO || reach.abs() < near {
            return false;
        }
        if reach != T::ZERO {
            entry = entry.max(near / reach.abs());
            exit = exit.min(far / reach.abs());
        }
    }
    entry <= exit
}

#[inline]
fn is_solid<T: Real, const D: usize>(bounds: &Aabb<T, D>) -> bool {
    is_finite(&bounds.min) && is_finite(&bounds.max) && !bounds.is_empty()
}
