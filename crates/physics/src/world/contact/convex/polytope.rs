//! The convex hull of some points.

use super::hull::{Core, DOUBT, furthest};
use super::{Exact, Mover};
use springald_math::internal::lanes::{Kernel, Lanes, Mask, Packed, Simd, Vector, dispatch};
use std::collections::BTreeSet;

/// A point this near a face, as a fraction of the hull's size, is on it.
const FLAT: f64 = 1e-12;

const LANES: usize = 4;

/// The most planes that a path is clipped by. Those of the largest faces are kept.
const MOST_PLANES: usize = 32;

/// The points alone say where the surface is. The faces only suggest ways out from inside, and planes to rule paths out by.
pub(crate) struct Polytope {
    points: Vec<Exact<3>>,
    /// The same, in lanes.
    packed: Vec<Vectors>,
    faces: Vec<Face>,
    /// Unit normals, and how far the points reach along each.
    planes: Vec<(Vectors, [f64; LANES])>,
    /// The greatest coordinate.
    size: f64,
}

type Vectors = [[f64; LANES]; 3];

/// The last of `vectors` fills any spare lanes.
fn pack(vectors: &[Exact<3>]) -> Vectors {
    let of = |axis| core::array::from_fn(|lane| vectors[lane.min(vectors.len() - 1)][axis]);
    core::array::from_fn(of)
}

struct Face {
    corners: [usize; 3],
    /// Of unit length, or zero.
    normal: Exact<3>,
}

impl Polytope {
    /// Starts from a triangle with two sides, and joins each point to the rim of the faces that it sees.
    /// There must be a point, and the origin should be near them.
    pub(crate) fn new(points: Vec<Exact<3>>) -> Self {
        let face = |corners: [usize; 3]| {
            let [a, b, c] = corners.map(|corner| points[corner]);
            Face { corners, normal: (b - a).cross(&(c - a)).try_normalize(0.0).unwrap_or_default() }
        };
        let most = |measure: &dyn Fn(Exact<3>) -> f64| {
            let of = |index: &usize| measure(points[*index] - points[0]);
            (0..points.len()).max_by(|a, b| of(a).total_cmp(&of(b))).unwrap_or(0)
        };
        let second = most(&|apart| apart.norm_squared());
        let span = points[second] - points[0];
        let third = most(&|apart| apart.cross(&span).norm_squared());
        let mut faces = vec![face([0, second, third]), face([0, third, second])];
        let fourth = most(&|apart| apart.dot(&faces[0].normal).abs());

        let flat = FLAT * span.norm();
        for index in core::iter::once(fourth).chain(0..points.len()) {
            let sees = |face: &mut Face| {
                face.normal.dot(&(points[index] - points[face.corners[0]])) > flat
            };
            let edges: BTreeSet<_> = faces
                .extract_if(.., sees)
                .flat_map(|Face { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)])
                .collect();
            let rim = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
            faces.extend(rim.map(|&(from, to)| face([from, to, index])));
            // A hull has under two faces a point; only rounding could make more.
            faces.truncate(4 * points.len());
        }
        Self::with_faces(points, faces)
    }

    fn with_faces(points: Vec<Exact<3>>, faces: Vec<Face>) -> Self {
        let area = |face: &&Face| {
            let [a, b, c] = face.corners.map(|corner| points[corner]);
            (b - a).cross(&(c - a)).norm()
        };
        let mut largest: Vec<_> = faces.iter().filter(|face| area(face) > 0.0).collect();
        largest.sort_by(|a, b| area(b).total_cmp(&area(a)));
        let normals: Vec<_> = largest.iter().take(MOST_PLANES).map(|face| face.normal).collect();
        let reach = |normal| furthest(points.iter().copied(), normal).dot(&normal);
        let planes = normals.chunks(LANES).map(|normals| {
            let of = |lane: usize| reach(normals[lane.min(normals.len() - 1)]);
            (pack(normals), core::array::from_fn(of))
        });
        Self {
            packed: points.chunks(LANES).map(pack).collect(),
            planes: planes.collect(),
            size: points.iter().map(Exact::amax).fold(0.0, f64::max),
            points,
            faces,
        }
    }
}

/// Finds the place of a point that is furthest along a direction.
struct Furthest<'a>(&'a [Vectors], Exact<3>);

impl Kernel for Furthest<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self) -> usize {
        let direction = Vector::<S::F64x4, 3>::splat(&self.1);
        let mut most = S::F64x4::splat(f64::NEG_INFINITY);
        let mut place = S::F64x4::load(&[0.0, 1.0, 2.0, 3.0]);
        let mut best = place;
        for points in self.0 {
            let reach = Vector::load(points).dot(direction);
            best = Lanes::select(most.lt(reach), place, best);
            most = most.max(reach);
            place = place + Lanes::splat(LANES as f64);
        }
        let most = most.to_array();
        let further = |a: usize, b: usize| if most[a] < most[b] { b } else { a };
        best.to_array()[further(further(0, 1), further(2, 3))] as usize
    }
}

/// Finds whether no part of a path is within `reach` of the inside of every plane.
struct Clip<'a> {
    planes: &'a [(Vectors, [f64; LANES])],
    ends: [Exact<3>; 2],
    reach: f64,
}

impl Kernel for Clip<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let [start, end] =
            [Vector::<S::F64x4, 3>::splat(&self.ends[0]), Vector::splat(&self.ends[1])];
        let [zero, one] = [S::F64x4::splat(0.0), S::F64x4::splat(1.0)];
        let [mut first, mut last] = [zero, one];
        for (normals, offsets) in self.planes {
            let normals = Vector::load(normals);
            let offsets = S::F64x4::load(offsets) + Lanes::splat(self.reach);
            let [before, after] = [normals.dot(start) - offsets, normals.dot(end) - offsets];
            if (zero.lt(before) & zero.lt(after)).bits() != 0 {
                return true;
            }
            let crossing = before / (before - after);
            first = first.max(Lanes::select(zero.lt(before), crossing, zero));
            last = last.min(Lanes::select(zero.lt(after), crossing, one));
        }
        let first = first.to_array().into_iter().fold(0.0, f64::max);
        last.lt(Lanes::splat(first)).bits() != 0
    }
}

impl Core<3> for Polytope {
    fn support(&self, direction: Exact<3>) -> Exact<3> {
        self.points[dispatch(Furthest(&self.packed, direction)).min(self.points.len() - 1)]
    }

    fn is_passed(&self, start: Exact<3>, end: Exact<3>, reach: f64) -> bool {
        let reach = reach + DOUBT * (start.amax() + end.amax() + self.size);
        dispatch(Clip { planes: &self.planes, ends: [start, end], reach })
    }

    /// Through the face that is nearest, and for a capsule across the edge that is.
    fn ways_out(&self, mover: &Mover<3>, visit: &mut dyn FnMut(Exact<3>)) {
        let depth = |face: &Face| {
            face.normal.dot(&(self.points[face.corners[0]] - mover.start))
                + face.normal.dot(&mover.half_axis).abs()
        };
        let faces = self.faces.iter().filter(|face| face.normal != Exact::<3>::zeros());
        if let Some(face) = faces.min_by(|a, b| depth(a).total_cmp(&depth(b))) {
            visit(face.normal);
            let [a, b, c] = face.corners.map(|corner| self.points[corner]);
            [b - a, c - b, a - c].iter().for_each(|edge| visit(edge.cross(&mover.half_axis)));
        }
    }
}
