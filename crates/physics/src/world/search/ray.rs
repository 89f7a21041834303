//! Rays.

use super::{CastSearch, Finder, SearchPieces};
use crate::world::contact::convex::{Mover, Piece};
use crate::world::tree::{Slab, WIDTH};
use crate::world::{Cast, Surface};
use springald_math::SVector;
use springald_math::internal::lanes::Packed;

pub(crate) type RaySearch<'a, F, const D: usize> = CastSearch<'a, Ray, F, D>;

pub(crate) struct Ray {
    #[cfg(feature = "world-3d")]
    shear: sift::Shear,
}

impl<'a, F: Finder<D>, const D: usize> RaySearch<'a, F, D> {
    #[inline(always)]
    pub(crate) fn new<L: Packed<WIDTH, Scalar = f32>>(cast: &'a Cast<D>, found: F) -> Self {
        let path = [&cast.start, &cast.end];
        let mover = Ray {
            #[cfg(feature = "world-3d")]
            shear: sift::Shear::new(path),
        };
        Self { cast, slab: Slab::around::<L>(path, &SVector::repeat(found.blur())), mover, found }
    }
}

impl<F: Finder<D>, const D: usize> SearchPieces<D> for RaySearch<'_, F, D> {
    #[inline(always)]
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), surface: Surface) {
        meet(&mut self.found, piece, surface);
    }
}

/// Shows `found` where its ray enters and leaves one piece.
#[inline(always)]
pub(crate) fn meet<const D: usize>(
    found: &mut impl Finder<D>,
    piece: &(impl Piece<D> + ?Sized),
    surface: Surface,
) {
    let Mover { start, end, .. } = found.mover();
    let entry = piece.ray(start, end);
    if let Some(touch) = entry {
        found.offer(touch, surface);
    }
    if found.wants_exit(entry.is_some())
        && let Some(touch) = piece.exit(start, end)
    {
        found.offer(touch, surface);
    }
}

#[cfg(feature = "world-3d")]
pub(super) mod sift {
    use super::{Finder, Mover, Packed, RaySearch, SVector, WIDTH};
    use crate::world::contact::convex::Touch;
    use crate::world::search::triangles::{
        LEAST_DOUBT, Owner, ROUNDING, SearchTriangles, Triangles,
    };
    use springald_math::internal::lanes::{Mask, SetBits};

    /// A side is out by at most three areas' doubt times a depth, and by less than one more for its own rounding.
    /// The rest covers the `f64` kernel's tolerance.
    const SIDE_DOUBTS: f32 = 8.0;

    /// Moving a ray by a distance changes an area by at most this many times that distance times the breadth.
    const AREA_BLURS: f32 = 8.0;

    /// A frame in which the ray runs along the third axis.
    pub(crate) struct Shear {
        /// The axis of the greatest motion comes last.
        axes: [u8; 3],
        start: [f32; 3],
        /// How far the ray moves along the first two for a step along the third.
        slopes: [f32; 2],
        /// How far it moves along the third.
        run: f32,
    }

    impl Shear {
        /// Only 3D rays meet triangles; for a 2D one this is never read.
        #[inline(always)]
        pub(crate) fn new<const D: usize>([start, end]: [&SVector<f32, D>; 2]) -> Self {
            let mut origin = [0.0; 4];
            let mut motion = [0.0; 4];
            let mut greatest = 0;
            for axis in 0..D {
                (origin[axis], motion[axis]) = (start[axis], end[axis] - start[axis]);
                // Comparing bits takes no branch. The last two make room for the axis.
                greatest = greatest.max(motion[axis].abs().to_bits() & !3 | axis as u32);
            }
            let z = greatest as usize % 4;
            // Two bits for each axis: the one after it, and the one before.
            let x = 0b00_10_01 >> (2 * z) & 3;
            let y = 0b01_00_10 >> (2 * z) & 3;
            let run = motion[z];
            let start = [origin[x], origin[y], origin[z]];
            Self {
                axes: [x as u8, y as u8, z as u8],
                start,
                slopes: [motion[x] / run, motion[y] / run],
                run,
            }
        }

        /// Shears the triangles so that the ray runs along an axis, and takes the signs of three 2D areas
        /// (Woop, Benthin and Wald, *Watertight Ray/Triangle Intersection*, 2013). A sign that rounding
        /// could have flipped is left to the exact test in `f64`.
        ///
        /// Gives the lanes that a ray within `stray` of this one may hit by the fraction `limit`, and above them those that
        /// its line surely passes through.
        #[inline(always)]
        pub(crate) fn sift<L: Packed<WIDTH, Scalar = f32>>(
            &self,
            (leaf, lanes): (&Triangles, u32),
            stray: f32,
            limit: f32,
        ) -> u32 {
            let Shear { axes: [x, y, z], start, slopes, run } = *self;
            let zero = L::splat(0.0);
            let mut sheared = [[zero; 3]; 3];
            let mut depth = zero;
            let mut breadth = zero;
            for corner in 0..3 {
                let axes = &leaf.corners[corner];
                let along = L::load(&axes[usize::from(z)]) - L::splat(start[2]);
                let u = L::load(&axes[usize::from(x)])
                    - L::splat(start[0])
                    - along * L::splat(slopes[0]);
                let v = L::load(&axes[usize::from(y)])
                    - L::splat(start[1])
                    - along * L::splat(slopes[1]);
                sheared[corner] = [u, v, along];
                let deep = along.abs();
                let broad = u.abs().max(v.abs());
                (depth, breadth) =
                    if corner == 0 { (deep, broad) } else { (depth.max(deep), breadth.max(broad)) };
            }
            let [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = sheared;
            let a = bx * cy - by * cx;
            let b = cx * ay - cy * ax;
            let c = ax * by - ay * bx;
            // The least of the three areas, taken the way round that makes it greatest.
            let inside = a.min(b).min(c).max(-a.max(b).max(c));
            let size = depth + breadth;
            let mut blur = size * L::splat(2.0 * ROUNDING);
            if stray > 0.0 {
                blur = blur + L::splat(AREA_BLURS * stray);
            }
            let doubt = blur * (breadth + blur) + L::splat(LEAST_DOUBT);

            // Weighed by the areas, the depths give the side of the plane that each end of the ray is on.
            let reach = L::splat(run * limit);
            let before = a * az + b * bz + c * cz;
            let after = before - (a + b + c) * reach;
            let side_doubt =
                doubt * (size + reach.abs()) * L::splat(SIDE_DOUBTS) + L::splat(LEAST_DOUBT);
            let is_clear = side_doubt.lt(before.min(after).max(-before.max(after)));

            let possible = ((-doubt).le(inside) & !is_clear).bits() & lanes;
            possible | (doubt.lt(inside).bits() & possible) << WIDTH
        }
    }

    impl<L: Packed<WIDTH, Scalar = f32>, F: Finder<3>> SearchTriangles<L> for RaySearch<'_, F, 3> {
        #[inline(always)]
        fn sift(&self, leaf: &Triangles, lanes: u32) -> u32 {
            self.mover.shear.sift::<L>((leaf, lanes), self.found.blur(), self.found.limit())
        }

        #[inline(always)]
        fn test_exactly(&mut self, leaf: &Triangles, sifted: u32, owner: &Owner<'_>) {
            let certain = sifted >> WIDTH;
            for lane in SetBits(sifted & 0xFF) {
                if self.found.knows(owner.object, leaf.parts[lane % WIDTH]) {
                    continue;
                }
                let Mover { start, end, .. } = self.found.mover();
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
