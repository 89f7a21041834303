//! Sphere and capsule sweeps.

use super::{CastSearch, Finder, SearchPieces};
use crate::world::contact::convex::{Mover, Piece, Touch};
use crate::world::tree::{Slab, WIDTH};
use crate::world::{Cast, Surface};
use springald_math::internal::lanes::Packed;

pub(crate) type SweepSearch<'a, F, const D: usize> = CastSearch<'a, Mover<D>, F, D>;

impl<'a, F: Finder<D>, const D: usize> SweepSearch<'a, F, D> {
    #[inline(always)]
    pub(crate) fn new<L: Packed<WIDTH, Scalar = f32>>(cast: &'a Cast<D>, found: F) -> Self {
        let half_extents = cast.half_axis.abs().add_scalar(cast.radius);
        let slab = Slab::around::<L>([&cast.start, &cast.end], &half_extents);
        Self { cast, slab, mover: found.mover(), found }
    }

    /// Offers what `sweep` finds of one piece, unless the mover only slides along it.
    #[inline(always)]
    fn offer(
        &mut self,
        sweep: impl Fn(&Mover<D>) -> Option<Touch<D>>,
        surface: impl FnOnce() -> Surface,
    ) {
        // The kernel reads a copy, so that the rest of the search can stay in registers.
        let mover = self.mover;
        let Some(touch) = sweep(&mover) else { return };
        let is_stopped = |radius| sweep(&Mover { radius, ..mover }).is_some();
        self.found.offer_sweep(touch, is_stopped, surface);
    }
}

impl<F: Finder<D>, const D: usize> SearchPieces<D> for SweepSearch<'_, F, D> {
    #[inline(always)]
    fn piece(&mut self, piece: &(impl Piece<D> + ?Sized), surface: Surface) {
        self.offer(|mover| piece.sweep(mover), || surface);
    }
}

#[cfg(feature = "world-3d")]
mod sift {
    use super::{Finder, Packed, SweepSearch, WIDTH};
    use crate::world::search::overlap::SiftOverlaps;
    use crate::world::search::triangles::{
        Owner, ROUNDING, SPECK, SearchTriangles, Seen, Triangles,
    };
    use crate::world::tree::{MovingBox, Window, take_nearest};
    use springald_math::internal::lanes::{Mask, Vector, dispatch};

    /// An axis that leans from a plane by less than about the root of this has no end that is much the nearer.
    const LEVEL: f32 = 0.01;

    /// The mover, from its start.
    struct Swept<L> {
        motion: Vector<L, 3>,
        half_axis: Vector<L, 3>,
        /// With room for rounding.
        radius: L,
    }

    impl<L: Packed<WIDTH, Scalar = f32>> Swept<L> {
        /// Keeps the fractions at which it overlaps each triangle along `line`, which may have any length.
        #[inline(always)]
        fn narrow_along(&self, window: &mut Window<L>, seen: &Seen<L>, line: Vector<L, 3>) {
            let (low, high) = seen.span(line);
            let length = line.length() + L::splat(SPECK);
            let reach = self.radius * length + self.half_axis.dot(line).abs();
            window.require_between(self.motion.dot(line), low - reach, high + reach);
        }

        /// The same along the line to it from each triangle's rim, where it is when the window opens. That is a step of
        /// conservative advancement: any direction gives a true bound, and this one a tight one. False if it ends early,
        /// with none of `lanes` left.
        #[inline(always)]
        fn advance(
            &self,
            window: &mut Window<L>,
            seen: &Seen<L>,
            squared_axis: f32,
            lanes: u32,
        ) -> bool {
            let Self { motion, half_axis, .. } = *self;
            let center = motion * window.first;
            if squared_axis == 0.0 {
                self.narrow_along(window, seen, seen.off_rim(center));
                return true;
            }
            // From the point of the axis that is nearest the plane to the rim, and from there back to the axis.
            let normal = seen.area;
            let depth = normal.dot(seen.corners[0] - center);
            let lean = normal.dot(half_axis);
            let fraction = within_one(
                depth * lean / (lean * lean + normal.dot(normal) * L::splat(LEVEL * squared_axis)),
            );
            let apart = seen.off_rim(center + half_axis * fraction);
            let nearer = within_one(fraction - apart.dot(half_axis) * L::splat(1.0 / squared_axis));
            self.narrow_along(window, seen, apart + half_axis * (nearer - fraction));
            if window.open() & lanes == 0 {
                return false;
            }
            // That line is square to the axis but not to the rim, which tells on one that all but touches it.
            self.narrow_along(
                window,
                seen,
                seen.off_rim(motion * window.first + half_axis * nearer),
            );
            true
        }
    }

    #[inline(always)]
    fn within_one<L: Packed<WIDTH, Scalar = f32>>(fraction: L) -> L {
        fraction.max(L::splat(-1.0)).min(L::splat(1.0))
    }

    impl<L: Packed<WIDTH, Scalar = f32>, F: Finder<3>> SearchTriangles<L> for SweepSearch<'_, F, 3> {
        #[inline(always)]
        fn sift(&self, leaf: &Triangles, lanes: u32) -> u32 {
            self.slab.window::<L>(&leaf.boxes::<L>(), self.found.limit()).open() & lanes
        }

        /// Bounds each contact's fraction from below, by how long the mover stays apart along the axes, along the
        /// normal, and then along the line to it from the triangle's rim. So the exact kernel seldom runs
        /// on a triangle that does not win.
        #[inline(always)]
        fn test_exactly(&mut self, leaf: &Triangles, lanes: u32, owner: &Owner<'_>) {
            let cast = self.cast;
            let mut window = self.slab.window::<L>(&leaf.boxes::<L>(), self.found.limit());
            if window.open() & lanes == 0 {
                return;
            }
            let seen = leaf.seen_from::<L>(&cast.start);
            let motion = cast.end - cast.start;
            let size = motion.abs().sum() + cast.half_axis.abs().sum() + cast.radius;
            let swept = Swept {
                motion: Vector::splat(&motion),
                half_axis: Vector::splat(&cast.half_axis),
                radius: seen.rounding + L::splat(cast.radius + size * ROUNDING),
            };
            swept.narrow_along(&mut window, &seen, seen.area);
            if window.open() & lanes == 0 {
                return;
            }

            let squared_axis = cast.half_axis.dot(&cast.half_axis);
            // Once an overlap is known, only a deeper one matters.
            if self.found.least_depth() == 0.0
                && !swept.advance(&mut window, &seen, squared_axis, lanes)
            {
                return;
            }

            let mut lanes = window.open() & lanes;
            let mut keys = window.first.to_array();
            if window.first.le(L::splat(0.0)).bits() & lanes != 0 {
                let blur = self.found.blur();
                let leaving = dispatch(SiftOverlaps { leaf, cast, blur, lanes, keys: &mut keys });
                lanes &= if self.mover.hits_overlap { lanes } else { !leaving };
            }
            while let Some(lane) = take_nearest(&mut lanes, &keys, self.greatest_key()) {
                let triangle = leaf.exact(lane);
                let may_overlap = keys[lane] < 0.0;
                self.offer(
                    #[inline(always)]
                    |mover| triangle.sweep(mover, may_overlap),
                    || owner.surface(leaf, lane),
                );
            }
        }
    }

    impl<F: Finder<3>> SweepSearch<'_, F, 3> {
        /// The greatest fraction that matters or, once an overlap is known, minus the least depth.
        #[inline(always)]
        fn greatest_key(&self) -> f32 {
            let depth = self.found.least_depth();
            if depth > 0.0 { -depth } else { self.found.limit() }
        }
    }
}
