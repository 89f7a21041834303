//! Spheres and capsules against any [`Convex`] piece.

use super::features::{Path, Plane, crossing, earlier, fraction_along};
use super::{Convex, Exact, Gap, Mover, Touch, perpendicular, sideways};

/// Motion at a smaller angle than this to a surface counts as along it: it is rounding, not closing.
const ALONG: f64 = 1e-9;

/// The least reach, as a fraction of a capsule's size, so that one of no radius still has an inside to enter.
pub(super) const HAIR: f64 = 1e-9;

/// The first contact of `mover` with `piece`.
#[inline]
pub(super) fn sweep<const D: usize>(piece: &impl Convex<D>, mover: &Mover<D>) -> Option<Touch<D>> {
    let gap = gap(piece, mover);
    if gap.distance > mover.radius {
        sweep_from_outside(piece, mover)
    } else {
        from_overlap(mover, gap)
    }
}

/// The sweep of a `mover` that starts in overlap: a hit at once, unless it is moving out or along.
///
/// The distance to a convex piece is convex along a line: if it is not falling now, it never will.
#[inline]
pub(crate) fn from_overlap<const D: usize>(mover: &Mover<D>, gap: Gap<D>) -> Option<Touch<D>> {
    let motion = mover.motion();
    let speed = motion.dot(&motion).sqrt();
    let is_hit = mover.hits_overlap || speed == 0.0 || motion.dot(&gap.normal) < -ALONG * speed;
    is_hit.then(|| Touch::at_start(&gap, mover.radius))
}

/// As [`sweep`], for a mover known not to start in overlap.
#[inline]
pub(super) fn sweep_from_outside<const D: usize>(
    piece: &impl Convex<D>,
    mover: &Mover<D>,
) -> Option<Touch<D>> {
    let reach = mover.radius + piece.rounding();
    let path = Path { start: mover.start, motion: mover.motion(), reach };
    if !mover.is_capsule() {
        return piece.approach(&path);
    }
    let path = Path { reach: reach.max(HAIR * mover.half_axis.amax()), ..path };
    let leading = mover.half_axis * 1_f64.copysign(mover.half_axis.dot(&path.motion));
    let mut first = None;
    for offset in [leading, -leading] {
        let touch = piece.approach(&Path { start: path.start + offset, ..path });
        let touch = touch.map(|touch| Touch { offset, ..touch });
        // If the shaft leans away from where an end touches, that contact's plane parts the two until then.
        if touch.is_some_and(|touch| offset.dot(&touch.normal) <= 0.0) {
            return touch;
        }
        first = earlier(first, touch);
    }
    earlier(first, shaft(piece, &path, mover.half_axis))
}

/// A capsule's shaft meets a corner, or in 3D an edge. Each, smeared along the axis, is met by the centre.
#[inline]
fn shaft<const D: usize>(
    piece: &impl Convex<D>,
    path: &Path<D>,
    half_axis: Exact<D>,
) -> Option<Touch<D>> {
    let axis = half_axis * 2.0;
    let on_axis = |touch, fraction: f64| Touch { offset: half_axis - axis * fraction, ..touch };
    let mut first = None;
    piece.corners(|corner| {
        let touch = path.edge(corner - half_axis, axis);
        first = earlier(first, touch.map(|(touch, fraction)| on_axis(touch, fraction)));
    });
    if D == 3 {
        piece.edges(|start, along| {
            if let Plane::Met(touch, fractions) = path.plane(start - half_axis, along, axis)
                && fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction))
            {
                first = earlier(first, Some(on_axis(touch, fractions[1])));
            }
        });
    }
    first
}

/// The gap from `piece`'s surface to `mover`'s centre or axis, at its start.
#[inline]
pub(super) fn gap<const D: usize>(piece: &impl Convex<D>, mover: &Mover<D>) -> Gap<D> {
    let gap = if mover.is_capsule() {
        pierced(piece, mover).unwrap_or_else(|| beside_axis(piece, mover))
    } else {
        piece.nearest(mover.start, mover.motion())
    };
    Gap { distance: gap.distance - piece.rounding(), ..gap }
}

/// The shallowest way out, if a capsule's axis runs through the core: the separating-axis test.
fn pierced<const D: usize>(piece: &impl Convex<D>, mover: &Mover<D>) -> Option<Gap<D>> {
    let mut best = None;
    piece.faces(|direction| widen(&mut best, piece, mover, direction));
    if D == 2 {
        widen(&mut best, piece, mover, perpendicular(mover.half_axis, mover.half_axis));
    } else {
        piece.edges(
            #[inline(always)]
            |_, along| widen(&mut best, piece, mover, perpendicular(along, mover.half_axis)),
        );
    }
    // Flat arrangements give zero, give or take rounding, however far apart they are.
    best.filter(|best| best.distance < -HAIR * mover.half_axis.amax())
}

/// Keeps the gap along `direction`, or against it, if that is wider than the `best` and that is an overlap.
#[inline(always)]
fn widen<const D: usize>(
    best: &mut Option<Gap<D>>,
    piece: &impl Convex<D>,
    mover: &Mover<D>,
    direction: Exact<D>,
) {
    if best.is_some_and(|best| best.distance >= 0.0) {
        return;
    }
    let Some(direction) = direction.try_normalize(f64::MIN_POSITIVE) else { return };
    let (low, high) = piece.span(direction, mover.start);
    let side = if low > -high { -1.0 } else { 1.0 };
    let normal = direction * side;
    let lean = normal.dot(&mover.half_axis);
    let distance = (if low > -high { low } else { -high }) - lean.abs();
    if best.is_none_or(|best| distance > best.distance) {
        *best = Some(Gap { distance, normal, offset: mover.half_axis * -1_f64.copysign(lean) });
    }
}

/// The gap to an axis that is outside the core: nearest at one of its ends, a corner, or across an edge.
fn beside_axis<const D: usize>(piece: &impl Convex<D>, mover: &Mover<D>) -> Gap<D> {
    let motion = mover.motion();
    let axis = mover.half_axis * 2.0;
    let foot = mover.start - mover.half_axis;
    let from_end = |offset| Gap { offset, ..piece.nearest(mover.start + offset, motion) };
    // The piece is wholly behind that end's plane, and the rest of the axis in front of it.
    let leans_away = |gap: &Gap<D>| {
        gap.distance > 0.0 && gap.offset.dot(&gap.normal) < -HAIR * mover.half_axis.amax()
    };
    let mut best = from_end(-mover.half_axis);
    if leans_away(&best) {
        return best;
    }
    let other = from_end(mover.half_axis);
    if leans_away(&other) {
        return other;
    }
    if other.distance < best.distance {
        best = other;
    }
    let mut consider = |point: Exact<D>, fraction: f64| {
        let apart = foot + axis * fraction - point;
        if apart.dot(&apart) < best.distance * best.distance.abs() {
            let offset = axis * fraction - mover.half_axis;
            best = Gap { offset, ..Gap::spanning(apart, || sideways(axis, motion)) };
        }
    };
    piece.corners(|corner| consider(corner, fraction_along(corner - foot, axis)));
    piece.edges(|start, along| {
        if let Some([on_edge, on_axis]) = crossing(start - foot, along, axis) {
            consider(start + along * on_edge, on_axis);
        }
    });
    best
}
