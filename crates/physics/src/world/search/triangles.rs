//! A leaf of eight triangles, and what the sifts share.

use crate::world::contact::convex::Triangle;
use crate::world::tree::{Boxes, Search, WIDTH};
use crate::world::{Material, ObjectId, Surface};
use springald_math::Vector3;
use springald_math::internal::lanes::{Packed, Vector};

/// Bounds the rounding of a sift's `f32` projections, as a fraction of the coordinates that go in.
pub(super) const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// Keeps a length from underflowing below the truth, for triangles too small to square.
pub(super) const SPECK: f32 = 1e-18;

/// Stands in for a bound on rounding when that underflows.
pub(super) const LEAST_DOUBT: f32 = 1e-35;

/// Five cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Triangles {
    /// By corner, axis and lane.
    pub(crate) corners: [[[f32; WIDTH]; 3]; 3],
    /// Each triangle's index in its mesh.
    pub(crate) parts: [u32; WIDTH],
}

impl Triangles {
    /// Spare lanes repeat the first `parts`.
    pub(crate) fn new(parts: &[u32], corners: impl Fn(u32) -> [Vector3<f32>; 3]) -> Self {
        let mut leaf = Self { corners: [[[0.0; WIDTH]; 3]; 3], parts: [0; WIDTH] };
        for (lane, &part) in parts.iter().cycle().take(WIDTH).enumerate() {
            leaf.parts[lane] = part;
            for (axes, corner) in leaf.corners.iter_mut().zip(corners(part)) {
                (0..3).for_each(|axis| axes[axis][lane] = corner[axis]);
            }
        }
        leaf
    }

    #[inline(always)]
    pub(super) fn exact(&self, lane: usize) -> Triangle {
        let lane = lane % WIDTH;
        let corner = |[x, y, z]: &[[f32; WIDTH]; 3]| {
            Vector3::new(x[lane].into(), y[lane].into(), z[lane].into())
        };
        Triangle([corner(&self.corners[0]), corner(&self.corners[1]), corner(&self.corners[2])])
    }

    #[inline(always)]
    pub(crate) fn boxes<L: Packed<WIDTH, Scalar = f32>>(&self) -> Boxes<3> {
        let [a, b, c] = &self.corners;
        let a = Vector::<L, 3>::load(a);
        let b = Vector::load(b);
        let c = Vector::load(c);
        [a.min(b).min(c).to_arrays(), a.max(b).max(c).to_arrays()]
    }

    #[inline(always)]
    pub(super) fn seen_from<L: Packed<WIDTH, Scalar = f32>>(
        &self,
        origin: &Vector3<f32>,
    ) -> Seen<L> {
        let [a, b, c] = &self.corners;
        let a = Vector::<L, 3>::load(a);
        let b = Vector::load(b);
        let c = Vector::load(c);
        let origin = Vector::splat(origin);
        let corners = [a - origin, b - origin, c - origin];
        let [x, y, z] = corners[0].abs().max(corners[1].abs()).max(corners[2].abs()).0;
        let edges = [b - a, c - b, a - c];
        Seen {
            corners,
            edges,
            area: edges[0].cross(edges[1]),
            rounding: (x + y + z) * L::splat(ROUNDING),
        }
    }
}

/// Triangles measured from a query's origin.
///
/// Two shapes that are apart along any direction do not touch, so the normal need not be accurate
/// (for a sliver it is not), as long as all three corners are projected on it.
#[derive(Clone, Copy)]
pub(super) struct Seen<L> {
    pub(super) corners: [Vector<L, 3>; 3],
    pub(super) edges: [Vector<L, 3>; 3],
    /// Along the normal.
    pub(super) area: Vector<L, 3>,
    /// How far a projection on a unit direction may be out.
    pub(super) rounding: L,
}

impl<L: Packed<WIDTH, Scalar = f32>> Seen<L> {
    /// The least and greatest projection on `direction`.
    #[inline(always)]
    pub(super) fn span(&self, direction: Vector<L, 3>) -> (L, L) {
        let [a, b, c] = self.corners;
        let a = a.dot(direction);
        let b = b.dot(direction);
        let c = c.dot(direction);
        (a.min(b).min(c), a.max(b).max(c))
    }

    /// No longer than 1, give or take rounding.
    #[inline(always)]
    pub(super) fn normal(&self) -> Vector<L, 3> {
        self.area * (L::splat(1.0) / self.area.length().max(L::splat(SPECK)))
    }

    /// A direction across an edge, in the triangle's plane. It is scaled so that no projection on it overflows.
    #[inline(always)]
    pub(super) fn across(&self, edge: usize) -> Vector<L, 3> {
        self.edges[edge].cross(self.area * L::splat(1.0 / 256.0))
    }

    /// To `point` from the nearest point on any edge.
    #[inline(always)]
    pub(super) fn off_rim(&self, point: Vector<L, 3>) -> Vector<L, 3> {
        let mut shortest = Vector::zero();
        let mut least = L::splat(0.0);
        for index in 0..3 {
            let apart = point - self.corners[index];
            let edge = self.edges[index];
            let fraction = apart.dot(edge) * (L::splat(1.0) / edge.dot(edge));
            // An edge of no length gives NaN, which this turns to 0.
            let apart = apart - edge * fraction.max(L::splat(0.0)).min(L::splat(1.0));
            let squared = apart.dot(apart);
            (shortest, least) = match index {
                0 => (apart, squared),
                _ => (Vector::select(squared.lt(least), apart, shortest), squared.min(least)),
            };
        }
        shortest
    }
}

/// The object that a leaf belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Owner<'a> {
    pub(crate) object: ObjectId,
    pub(crate) material: Material,
    /// One for each triangle, or none.
    pub(crate) materials: &'a [Material],
    /// Whether there is ground behind the triangles, so that a ray may leave from their surface.
    pub(crate) is_ground: bool,
}

impl Owner<'_> {
    #[inline(always)]
    pub(super) fn surface(&self, leaf: &Triangles, lane: usize) -> Surface {
        let part = leaf.parts[lane % WIDTH];
        Surface::new(
            self.object,
            part,
            *self.materials.get(part as usize).unwrap_or(&self.material),
        )
    }
}

/// A query that can take on a leaf of triangles.
pub(crate) trait SearchTriangles<L: Packed<WIDTH, Scalar = f32>>: Search<L, 3> {
    /// What is left for [`Self::test_exactly`] of `lanes`, which has a bit for each triangle in use: in 16 bits, and 0 for
    /// nothing. It should not branch, so that a batch can overlap many.
    #[inline(always)]
    fn sift(&self, _leaf: &Triangles, lanes: u32) -> u32 {
        lanes
    }

    fn test_exactly(&mut self, leaf: &Triangles, sifted: u32, owner: &Owner<'_>);
}
