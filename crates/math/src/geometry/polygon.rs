//! Convex polygons, and the cast that clips a segment to their edges (Cyrus and Beck).

use super::hit::{SegmentHit, point_along};
use crate::internal::{check, convert, is_finite};
use crate::{Aabb, Checksum, Digest, IntoVector, InvalidValue, Real, sin_cos};
use alloc::vec::Vec;
use nalgebra::Vector2;

const MAX_VERTICES: usize = 1024;
/// Keeps the offset from a vertex to any finite point finite.
const MAX_COORDINATE: f64 = 1e30;
/// Entries this close in fraction are one corner, which takes the normal of the earlier edge.
const CORNER_TIE: f64 = 1e-9;
/// How far a vertex may lie outside an edge, in roundings of the largest coordinate, and count as on it.
const CONVEX_SLACK: f64 = 4.0;

/// A convex polygon with some area, its vertices counter-clockwise.
///
/// ```
/// use springald_math::geometry::{Polygon, raycast_polygon};
///
/// let ramp = Polygon::new([[0.0, 0.0], [4.0, 3.0], [4.0, 0.0]])?;
/// let hit = raycast_polygon([2.0, 3.0], [2.0, 0.0], &ramp).unwrap();
/// assert_eq!((hit.fraction, hit.normal), (0.5, [-0.6, 0.8].into()));
/// # Ok::<(), springald_math::geometry::PolygonError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon<T: Real> {
    vertices: Vec<Vector2<T>>,
    /// For the edge that leaves each vertex, its outward normal scaled by a power of two to under 1/8 on
    /// each axis. That is exact, unlike a unit normal, and cannot overflow a dot product.
    outward: Vec<Vector2<f64>>,
}

/// Why some vertices are not a [`Polygon`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// A number is out of range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// There are more than [`Polygon::MAX_VERTICES`].
    #[error("a polygon has at most {MAX_VERTICES} vertices")]
    TooManyVertices,
    /// There are fewer than three distinct vertices, or all lie on a line.
    #[error("a polygon needs three vertices that are not on one line")]
    NoArea,
    /// The outline has a dent, crosses itself or goes round twice.
    #[error("the polygon is not convex: split it into convex pieces")]
    NotConvex,
}

impl<T: Real> Polygon<T> {
    /// The most vertices that a polygon can have.
    pub const MAX_VERTICES: usize = MAX_VERTICES;

    /// The polygon with this outline, in either winding, with coordinates within ±1e30.
    ///
    /// A vertex that repeats its neighbour is dropped. The first vertex stays first.
    pub fn new<V: IntoVector<T, 2>>(
        vertices: impl IntoIterator<Item = V>,
    ) -> Result<Self, PolygonError> {
        let mut vertices: Vec<_> =
            vertices.into_iter().take(MAX_VERTICES + 1).map(V::into_vector).collect();
        if vertices.len() > MAX_VERTICES {
            return Err(PolygonError::TooManyVertices);
        }
        for &coordinate in vertices.iter().flatten() {
            check::finite("vertices", coordinate)?;
            check::within("vertices", coordinate, -MAX_COORDINATE..=MAX_COORDINATE)?;
        }
        vertices.dedup();
        if vertices.len() > 1 && vertices.first() == vertices.last() {
            vertices.pop();
        }
        let wide = |vertex: &Vector2<T>| convert::<T, f64, 2>(*vertex);
        let origin = wide(vertices.first().ok_or(PolygonError::NoArea)?);
        let mut area = 0.0;
        let mut flat = true;
        for pair in vertices.windows(2) {
            let triangle = (wide(&pair[0]) - origin).perp(&(wide(&pair[1]) - origin));
            area += triangle;
            flat &= triangle == 0.0;
        }
        if flat {
            return Err(PolygonError::NoArea);
        }
        if area < 0.0 {
            vertices[1..].reverse();
        }
        let edges = vertices.iter().zip(vertices.iter().cycle().skip(1));
        let outward = edges.map(|(from, to)| outward(wide(to) - wide(from))).collect();
        let polygon = Self { vertices, outward };
        if polygon.is_convex() { Ok(polygon) } else { Err(PolygonError::NotConvex) }
    }

    /// A box turned counter-clockwise about its centre by `angle` radians.
    pub fn rotated_box(
        center: impl IntoVector<T, 2>,
        half_extents: impl IntoVector<T, 2>,
        angle: T,
    ) -> Result<Self, PolygonError> {
        let center = check::vector("center", center)?;
        let half_extents = half_extents.into_vector();
        let (sin, cos) = sin_cos(check::finite("angle", angle)?);
        let x = Vector2::new(cos, sin) * check::positive("half_extents", half_extents.x)?;
        let y = Vector2::new(-sin, cos) * check::positive("half_extents", half_extents.y)?;
        Self::new([-x - y, x - y, x + y, y - x].map(|corner| center + corner))
    }

    /// The vertices, counter-clockwise.
    pub fn vertices(&self) -> &[Vector2<T>] {
        &self.vertices
    }

    /// The smallest axis-aligned box that holds it.
    pub fn bounds(&self) -> Aabb<T, 2> {
        Aabb::from_points(&self.vertices)
    }

    /// Whether `point` is inside or on an edge, by the test that [`raycast_polygon`] uses. False if it is not finite.
    pub fn contains(&self, point: impl IntoVector<T, 2>) -> bool {
        let point = point.into_vector();
        is_finite(&point) && self.heights(point).all(|height| height <= 0.0)
    }

    /// How far `point` is outside each edge's line, in units of that edge's `outward`.
    #[inline]
    fn heights(&self, point: Vector2<T>) -> impl Iterator<Item = f64> + Clone {
        let point: Vector2<f64> = convert(point);
        let edges = self.vertices.iter().zip(&self.outward);
        edges.map(move |(&vertex, outward)| (point - convert::<T, f64, 2>(vertex)).dot(outward))
    }

    fn is_convex(&self) -> bool {
        let largest = self.vertices.iter().fold(T::ZERO, |most, vertex| most.max(vertex.amax()));
        let slack = CONVEX_SLACK * T::EPSILON.as_f64() * largest.as_f64();
        self.vertices.iter().enumerate().all(|(index, vertex)| {
            let mut edges = self.heights(*vertex).zip(&self.outward);
            edges.all(|(height, outward)| height <= slack * outward.amax())
                && !self.vertices[..index].contains(vertex)
        })
    }
}

fn outward(edge: Vector2<f64>) -> Vector2<f64> {
    let (_, exponent) = libm::frexp(edge.amax());
    Vector2::new(edge.y, -edge.x).map(|coordinate| libm::scalbn(coordinate, -exponent - 3))
}

/// Where the segment from `start` to `end` enters a convex polygon.
///
/// Running along an edge from outside hits, but touching only a vertex misses. Entering at a vertex takes
/// the normal of the edge that comes first in [`Polygon::vertices`].
pub fn raycast_polygon<T: Real>(
    start: impl IntoVector<T, 2>,
    end: impl IntoVector<T, 2>,
    polygon: &Polygon<T>,
) -> Option<SegmentHit<T, 2>> {
    let start = start.into_vector();
    let end = end.into_vector();
    if !(is_finite(&start) && is_finite(&end)) {
        return None;
    }
    // Crossings come from the heights of the two ends, which the steps before and after share: no gap.
    let heights = polygon.heights(start).zip(polygon.heights(end));
    let enters = |from: f64, to: f64| (from >= 0.0 && to < from).then(|| from / (from - to));
    let mut entry = -1.0_f64;
    let mut exit = f64::INFINITY;
    let mut ends_inside = true;
    for (from, to) in heights.clone() {
        if from > 0.0 && to > 0.0 {
            return None;
        }
        ends_inside &= to < 0.0;
        if let Some(fraction) = enters(from, to) {
            entry = entry.max(fraction);
        } else if from < to {
            exit = exit.min(from / (from - to));
        }
    }
    if entry < 0.0 || !(entry < exit || ends_inside) {
        return None;
    }
    let (_, outward) = heights.zip(&polygon.outward).find(|&((from, to), _)| {
        enters(from, to).is_some_and(|fraction| fraction >= entry - CORNER_TIE)
    })?;
    Some(SegmentHit {
        fraction: T::of(entry.abs()),
        point: point_along(&start, &end, entry),
        normal: convert(outward.normalize()),
    })
}

impl<T: Real> Digest for Polygon<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.vertices);
    }
}

#[cfg(feature = "serde")]
mod snapshot {
    use super::{MAX_VERTICES, Polygon, Real, Vec, Vector2};
    use crate::internal::Bounded;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    struct Saved<T: Real> {
        vertices: Vec<Vector2<T>>,
    }
    crate::versioned!(Saved<T: Real> as "Polygon" { vertices as Bounded<_, MAX_VERTICES> });

    impl<T: Real + Serialize> Serialize for Polygon<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Saved { vertices: self.vertices.clone() }.serialize(serializer)
        }
    }

    impl<'de, T: Real + Deserialize<'de>> Deserialize<'de> for Polygon<T> {
        fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
            Self::new(Saved::<T>::deserialize(deserializer)?.vertices).map_err(De::Error::custom)
        }
    }
}
