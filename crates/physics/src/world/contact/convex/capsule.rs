//! A segment with a radius: a capsule, a ball if it has no length, a thin wall in 2D if it has no radius.

use super::clearance::{centered, clearance};
use super::features::{Path, fraction_along};
use super::{Convex, Exact, Gap, Mover, Piece, Touch, perpendicular, sideways, sweep};
use springald_math::Aabb;
use springald_math::geometry::raycast_sphere;
use springald_math::internal::convert;

pub(crate) struct Capsule<const D: usize> {
    pub(crate) ends: [Exact<D>; 2],
    pub(crate) radius: f64,
}

impl<const D: usize> Capsule<D> {
    fn along(&self) -> Exact<D> {
        self.ends[1] - self.ends[0]
    }

    /// Whether the whole line from `start` along `motion` surely passes it by. False if there is no motion.
    #[inline(always)]
    pub(crate) fn is_passed_by(&self, start: Exact<D>, motion: Exact<D>) -> bool {
        /// Covers rounding, as a fraction of the lengths involved.
        const DOUBT: f64 = 1e-9;

        // Seen end on, the line is a point.
        let heading = motion * (1.0 / motion.dot(&motion));
        let seen = |vector: Exact<D>| vector - heading * vector.dot(&motion);
        let offset = start - self.ends[0];
        let (apart, along) = (seen(offset), seen(self.along()));
        let apart = apart - along * fraction_along(apart, along);
        let reach = self.radius + DOUBT * (offset.abs() + self.along().abs()).sum();
        apart.dot(&apart) > reach * reach
    }

    /// A ray across a 2D wall of no thickness. Each end's side is worked out the same way for every
    /// wall that shares it, and each step's end as the next step's start, so there is no gap to slip through.
    fn cross_wall(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        let straddle = |a: f64, b: f64| a.min(b) <= 0.0 && a.max(b) >= 0.0 && a != b;
        let across = perpendicular(end - start, end - start);
        let [first, second] = self.ends.map(|corner| across.dot(&(corner - start)));
        let front = perpendicular(self.along(), self.along());
        let [before, after] = [start, end].map(|point| front.dot(&(point - self.ends[0])));
        (straddle(first, second) && straddle(before, after)).then(|| Touch {
            from_behind: before < after,
            ..Touch::new(
                (before / (before - after)).abs(),
                front / front.norm().copysign(before - after),
            )
        })
    }
}

impl<const D: usize> Piece<D> for Capsule<D> {
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        if self.radius == 0.0 {
            return if D == 2 { self.cross_wall(start, end) } else { None };
        }
        if self.ends[0] == self.ends[1] {
            let hit = raycast_sphere(start, end, self.ends[0], self.radius)?;
            return Some(Touch::new(hit.fraction, hit.normal));
        }
        let motion = end - start;
        if self.nearest(start, motion).distance < self.radius {
            return None;
        }
        // An end that is inside by the test above is a hit, or the next step would start inside and miss.
        self.approach(&Path { start, motion, reach: self.radius }).or_else(|| {
            let gap = self.nearest(end, motion);
            (gap.distance < self.radius).then(|| Touch::new(1.0, gap.normal))
        })
    }

    fn exit(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        if self.radius > 0.0 { self.ray(end, start).map(Touch::reversed) } else { None }
    }

    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        let touch = sweep::sweep(self, mover)?;
        if !(D == 2 && self.radius == 0.0) {
            return Some(touch);
        }
        let front = perpendicular(self.along(), self.along());
        let from_behind = front.dot(&touch.normal) < 0.0;
        Some(Touch {
            from_behind,
            face: convert(if from_behind { -front } else { front }),
            ..touch
        })
    }

    fn gap(&self, mover: &Mover<D>) -> Gap<D> {
        sweep::gap(self, mover)
    }

    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> f32 {
        clearance(self, centered(from), centered(to))
    }
}

impl<const D: usize> Convex<D> for Capsule<D> {
    fn rounding(&self) -> f64 {
        self.radius
    }

    #[inline]
    fn nearest(&self, point: Exact<D>, motion: Exact<D>) -> Gap<D> {
        let apart = point - self.ends[0];
        let along = self.along();
        Gap::spanning(apart - along * fraction_along(apart, along), || sideways(along, motion))
    }

    #[inline]
    fn approach(&self, path: &Path<D>) -> Option<Touch<D>> {
        path.edge(self.ends[0], self.along()).map(|(touch, _)| touch)
    }

    fn corners(&self, visit: impl FnMut(Exact<D>)) {
        self.ends.into_iter().for_each(visit);
    }

    fn edges(&self, mut visit: impl FnMut(Exact<D>, Exact<D>)) {
        visit(self.ends[0], self.along());
    }

    fn faces(&self, mut visit: impl FnMut(Exact<D>)) {
        if D == 2 {
            visit(perpendicular(self.along(), self.along()));
        }
    }
}
