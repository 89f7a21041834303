//! Answers found slowly from one fact: a point's distance to a convex piece, which is convex along any line.

use springald_physics::math::SVector;
use springald_physics::world::Cast;

pub(crate) type V<const D: usize> = SVector<f64, D>;

/// A convex piece, as the distance to it from a point: zero or less inside.
pub(crate) type Distance<const D: usize> = Box<dyn Fn(V<D>) -> f64>;

pub(crate) fn to_segment<const D: usize>(point: V<D>, a: V<D>, b: V<D>) -> f64 {
    let share = if a == b { 0.0 } else { (point - a).dot(&(b - a)) / (b - a).norm_squared() };
    (point - a.lerp(&b, share.clamp(0.0, 1.0))).norm()
}

pub(crate) fn to_triangle(point: V<3>, [a, b, c]: [V<3>; 3]) -> f64 {
    let normal = (b - a).cross(&(c - a));
    let sides = [(a, b), (b, c), (c, a)];
    if sides.iter().all(|(from, to)| (to - from).cross(&(point - from)).dot(&normal) > 0.0) {
        return (point - a).dot(&normal).abs() / normal.norm();
    }
    sides.map(|(from, to)| to_segment(point, from, to)).into_iter().fold(f64::MAX, f64::min)
}

/// From a point in the box's own frame.
pub(crate) fn to_box<const D: usize>(point: V<D>, half_extents: V<D>) -> f64 {
    let beyond = point.abs() - half_extents;
    beyond.sup(&V::zeros()).norm() + beyond.max().min(0.0)
}

/// To a cylinder or cone with these radii at its ends: in a plane through its axis, it is a trapezium.
pub(crate) fn to_lathe(point: V<3>, [start, end]: [V<3>; 2], [bottom, top]: [f64; 2]) -> f64 {
    let axis = (end - start).normalize();
    let height = (end - start).norm();
    let flat = V::<2>::new(axis.cross(&(point - start)).norm(), axis.dot(&(point - start)));
    let outline = [[0.0, 0.0], [bottom, 0.0], [top, height], [0.0, height]].map(V::<2>::from);
    let sides = outline.windows(2).map(|ends| to_segment(flat, ends[0], ends[1]));
    let distance = sides.fold(f64::MAX, f64::min);
    let radius = bottom + (top - bottom) * flat.y / height;
    if (0.0..=height).contains(&flat.y) && flat.x < radius { -distance } else { distance }
}

/// To the hull of a few points, whose faces are the triangles with no point in front.
pub(crate) fn to_hull(points: &[V<3>]) -> impl Fn(V<3>) -> f64 + use<> {
    let is_behind =
        |point: V<3>, [a, b, c]: [V<3>; 3]| (b - a).cross(&(c - a)).dot(&(point - a)) < 1e-9;
    let count = points.len();
    let faces: Vec<_> = (0..count.pow(3))
        .map(|code| [code % count, code / count % count, code / count / count])
        .filter(|[a, b, c]| a < b && a < c && b != c)
        .map(|corners| corners.map(|corner| points[corner]))
        .filter(|&face| points.iter().all(|&point| is_behind(point, face)))
        .collect();
    move |point| {
        let distance = faces.iter().map(|&face| to_triangle(point, face)).fold(f64::MAX, f64::min);
        if faces.iter().all(|&face| is_behind(point, face)) { -distance } else { distance }
    }
}

/// Where on [0, 1] a convex function is least, by golden section.
pub(crate) fn least(function: impl Fn(f64) -> f64) -> f64 {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let mut outer = 0.0;
    let mut other = 1.0;
    let mut inner = GOLDEN;
    let mut best = function(inner);
    for _ in 0..50 {
        let trial = outer + (other - outer) * (1.0 - GOLDEN);
        let value = function(trial);
        if value < best {
            (outer, other, inner, best) = (outer, inner, trial, value);
        } else {
            (outer, other) = (other, trial);
        }
    }
    inner
}

/// The space left between `cast`'s shape, at `fraction` of its way, and a piece.
pub(crate) fn gap<const D: usize>(piece: &Distance<D>, cast: &Cast<D>, fraction: f64) -> f64 {
    let center = cast.start.cast::<f64>().lerp(&cast.end.cast(), fraction);
    let on_axis = |share: f64| piece(center + cast.half_axis.cast::<f64>() * (2.0 * share - 1.0));
    let nearest = if cast.half_axis.norm() == 0.0 { 0.5 } else { least(on_axis) };
    on_axis(nearest) - f64::from(cast.radius)
}

/// The fraction at which a cast that starts clear first comes within `margin` of any piece.
pub(crate) fn first_within<const D: usize>(
    pieces: &[Distance<D>],
    cast: &Cast<D>,
    margin: f64,
) -> Option<f64> {
    let as_ball = Cast::sphere(cast.start, cast.end, cast.radius + cast.half_axis.norm());
    let contact = |piece: &Distance<D>| {
        let rough = |fraction| gap(piece, &as_ball, fraction);
        if rough(least(rough)) > margin + 1e-3 {
            return None;
        }
        let gap = |fraction| gap(piece, cast, fraction);
        let mut clear = 0.0;
        let mut touching = least(gap);
        (gap(touching) <= margin).then(|| {
            for _ in 0..40 {
                let middle = (clear + touching) / 2.0;
                *(if gap(middle) <= margin { &mut touching } else { &mut clear }) = middle;
            }
            touching
        })
    };
    pieces.iter().filter_map(contact).min_by(f64::total_cmp)
}
