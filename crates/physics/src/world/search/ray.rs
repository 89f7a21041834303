//! Rays.

use super::{Found, SearchPieces, Want};
use crate::world::Surface;
use crate::world::convex::Piece;
use crate::world::tree::{Boxes, Search, Slab, WIDTH};
use springald_math::internal::convert;
use springald_math::internal::lanes::Packed;

pub(crate) struct RaySearch<'a, const D: usize> {
    slab: Slab<D>,
    /// The axis of the greatest motion first, and how far the ray moves along each for a step along that one.
    shear: [(usize, f32); D],
    pub(crate) found: Found<'a, D>,
}

impl<'a, const D: usize> RaySearch<'a, D> {
    #[inline(always)]
    pub(crate) fn new(found: Found<'a, D>) -> Self {
        let (start, end) = (&found.cast.start, &found.cast.end);
        let motion = end - start;
        let mut main = 0;
        for axis in 1..D {
            main = if motion[axis].abs() > motion[main].abs() { axis } else { main };
        }
        let mut shear = [(main, 1.0); D];
        for turn in 1..D {
            let axis = if main + turn < D { main + turn } else { main + turn - D };
            shear[turn] = (axis, motion[axis] / motion[main]);
        }
        Self { slab: Slab::new(start, end, [0.0; D]), shear, found }
    }
}

impl<L: Packed<WIDTH, Scalar = f32>, const D: usize> Search<L, D> for RaySearch<'_, D> {
    type Sieve = Slab<D>;

    #[inline(always)]
    fn sieve(&self) -> Slab<D> {
        self.slab
    }

    #[inline(always)]
    fn enter(&mut self, slab: &Slab<D>, boxes: &Boxes<D>) -> (L, u32) {
        let window = slab.window::<L>(boxes, self.found.limit);
        (window.first, window.open())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.found.limit
    }
}

impl<const D: usize> SearchPieces<D> for RaySearch<'_, D> {
    #[inline(always)]
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), surface: Surface) {
        let (start, end) = (convert(self.found.cast.start), convert(self.found.cast.end));
        let entry = piece.ray(start, end);
        if let Some(touch) = entry {
            self.found.offer(touch, surface);
        }
        if self.found.cast.exits
            && (entry.is_none() || matches!(self.found.want, Want::All(_)))
            && let Some(touch) = piece.exit(start, end)
        {
            self.found.offer(touch, surface);
        }
    }
}

#[cfg(feature = "world-3d")]
mod sift {
    use super::{Packed, RaySearch, WIDTH, convert};
    use crate::world::convex::Touch;
    use crate::world::search::triangles::{Owner, ROUNDING, SearchTriangles, Triangles};
    use springald_math::internal::lanes::{Mask, SetBits};

    /// Stands in for the doubt when that underflows.
    const LEAST_DOUBT: f32 = 1e-35;

    impl<L: Packed<WIDTH, Scalar = f32>> SearchTriangles<L> for RaySearch<'_, 3> {
        /// Shears the triangles so that the ray runs along an axis, and takes the signs of three 2D areas
        /// (Woop, Benthin and Wald, *Watertight Ray/Triangle Intersection*, 2013). A sign that rounding
        /// could have flipped is settled in `f64`.
        #[inline(always)]
        fn triangles(&mut self, leaf: &Triangles, lanes: u32, owner: &Owner<'_>) {
            let cast = self.found.cast;
            let [(z, _), (x, x_slope), (y, y_slope)] = self.shear;
            let zero = L::splat(0.0);
            let (mut flat, mut depth, mut breadth) = ([[zero; 2]; 3], zero, zero);
            for corner in 0..3 {
                let axes = &leaf.corners[corner];
                let along = L::load(&axes[z]) - L::splat(cast.start[z]);
                let u = L::load(&axes[x]) - L::splat(cast.start[x]) - along * L::splat(x_slope);
                let v = L::load(&axes[y]) - L::splat(cast.start[y]) - along * L::splat(y_slope);
                flat[corner] = [u, v];
                (depth, breadth) = (depth.max(along.abs()), breadth.max(u.abs().max(v.abs())));
            }
            let [[ax, ay], [bx, by], [cx, cy]] = flat;
            let (a, b, c) = (bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx);
            // The least of the three areas, taken the way round that makes it greatest.
            let inside = a.min(b).min(c).max(-a.max(b).max(c));
            let blur = (depth + breadth) * L::splat(2.0 * ROUNDING);
            let doubt = blur * (breadth + blur) + L::splat(LEAST_DOUBT);
            let certain = doubt.lt(inside).bits();

            for lane in SetBits((-doubt).le(inside).bits() & lanes) {
                let (start, end) = (convert(cast.start), convert(cast.end));
                let crossing = leaf.exact(lane).crossing(start, end, certain >> lane & 1 == 1);
                if let Some((fraction, front)) = crossing {
                    let from_behind = front.dot(&(end - start)) > 0.0;
                    if !(owner.is_ground && from_behind && fraction == 0.0) {
                        let normal = front * if from_behind { -1.0 } else { 1.0 };
                        let touch = Touch { from_behind, ..Touch::new(fraction, normal) };
                        self.found.offer(touch, owner.surface(leaf, lane));
                    }
                }
            }
        }
    }
}
