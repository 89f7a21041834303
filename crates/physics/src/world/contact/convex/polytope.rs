//! The convex hull of some points.

use super::hull::{Core, furthest};
use super::{Exact, Mover};
use std::collections::BTreeSet;

/// A point this near a face, as a fraction of the hull's size, is on it.
const FLAT: f64 = 1e-12;

/// The points alone say where the surface is. The faces only suggest ways out from inside.
pub(crate) struct Polytope {
    points: Vec<Exact<3>>,
    faces: Vec<Face>,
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
        Self { points, faces }
    }
}

impl Core<3> for Polytope {
    fn support(&self, direction: Exact<3>) -> Exact<3> {
        furthest(self.points.iter().copied(), direction)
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
