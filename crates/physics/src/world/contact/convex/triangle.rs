//! A two-sided triangle.

use super::features::{Path, Plane, fraction_along};
use super::{Convex, Exact, Gap, Mover, Touch, sideways, sweep};
use springald_math::internal::convert;

/// Bounds the rounding of a triple product, as a fraction of the product of its vectors' sizes.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

pub(crate) struct Triangle(pub(crate) [Exact<3>; 3]);

#[inline(always)]
fn size(vector: Exact<3>) -> f64 {
    vector.x.abs() + vector.y.abs() + vector.z.abs()
}

#[inline(always)]
fn is_inside([first, second]: [f64; 2]) -> bool {
    first >= 0.0 && second >= 0.0 && first + second <= 1.0
}

impl Triangle {
    /// Twice the area, along the normal of the side from which the corners run anticlockwise.
    #[inline(always)]
    fn front(&self) -> Exact<3> {
        let [a, b, c] = self.0;
        (b - a).cross(&(c - a))
    }

    /// Where a ray crosses: the fraction, and the front normal at any length.
    ///
    /// Every sign test allows for its own rounding, so whatever exact arithmetic would hit is hit:
    /// no ray slips between two triangles, or between one step's end and the next one's start.
    /// `line_is_inside` says that the endless line is already known to pass through.
    #[inline(always)]
    pub(crate) fn crossing(
        &self,
        start: Exact<3>,
        end: Exact<3>,
        line_is_inside: bool,
    ) -> Option<(f64, Exact<3>)> {
        let [a, b, c] = self.0;
        let front = self.front();
        let apart = start - a;
        let apart_after = end - a;
        let before = front.dot(&apart);
        let after = front.dot(&apart_after);
        let doubt = ROUNDING * size(b - a) * size(c - a) * (size(apart) + size(apart_after));
        let (low, high) = if before < after { (before, after) } else { (after, before) };
        // A ray in the plane misses, but meets the neighbour that closes the surface.
        if low > doubt || high < -doubt || high - low <= doubt {
            return None;
        }
        let fraction = (before / (before - after)).clamp(0.0, 1.0) + 0.0;
        (line_is_inside || self.line_passes(start, end)).then_some((fraction, front))
    }

    #[cold]
    fn line_passes(&self, start: Exact<3>, end: Exact<3>) -> bool {
        let corners = self.0.map(|corner| corner - start);
        let motion = end - start;
        let mut left = true;
        let mut right = true;
        for index in 0..3 {
            let from = corners[index];
            let along = self.0[(index + 1) % 3] - self.0[index];
            let turn = motion.dot(&from.cross(&along));
            let doubt = ROUNDING * size(motion) * size(from) * size(along);
            left &= turn >= -doubt;
            right &= turn <= doubt;
        }
        left || right
    }

    /// The first contact of a sphere or capsule. `may_overlap` is false if it is known to start clear.
    #[inline(always)]
    pub(crate) fn sweep(&self, mover: &Mover<3>, may_overlap: bool) -> Option<Touch<3>> {
        let touch = if may_overlap {
            sweep::sweep(self, mover)
        } else {
            sweep::sweep_from_outside(self, mover)
        }?;
        let front = self.front();
        let from_behind = front.dot(&touch.normal) < 0.0;
        Some(Touch {
            from_behind,
            face: convert(if from_behind { -front } else { front }),
            ..touch
        })
    }

    pub(crate) fn gap(&self, mover: &Mover<3>) -> Gap<3> {
        sweep::gap(self, mover)
    }
}

impl Convex<3> for Triangle {
    #[inline]
    fn nearest(&self, point: Exact<3>, motion: Exact<3>) -> Gap<3> {
        let [a, b, c] = self.0;
        let front = self.front();
        let apart = point - a;
        let squared_area = front.dot(&front);
        let turn = apart.cross(&front);
        let facing = |side: f64| front / squared_area.sqrt().copysign(side);
        let opposing = if front.dot(&motion) > 0.0 { -1.0 } else { 1.0 };
        let has_area = squared_area >= f64::MIN_POSITIVE;
        let first = -turn.dot(&(c - a));
        let second = turn.dot(&(b - a));
        if has_area && first >= 0.0 && second >= 0.0 && first + second <= squared_area {
            let height = front.dot(&apart);
            let normal = facing(if height == 0.0 { opposing } else { height });
            return Gap { distance: normal.dot(&apart).abs(), normal, offset: Exact::zeros() };
        }
        let mut shortest = apart;
        self.edges(|start, along| {
            let apart = point - start - along * fraction_along(point - start, along);
            if apart.dot(&apart) < shortest.dot(&shortest) {
                shortest = apart;
            }
        });
        Gap::spanning(
            shortest,
            || if has_area { facing(opposing) } else { sideways(b - a, motion) },
        )
    }

    #[inline]
    fn approach(&self, path: &Path<3>) -> Option<Touch<3>> {
        let [a, b, c] = self.0;
        match path.plane(a, b - a, c - a) {
            Plane::Clear => return None,
            Plane::Met(touch, fractions) if is_inside(fractions) => return Some(touch),
            Plane::Met(..) | Plane::Alongside => {}
        }
        path.rim(self)
    }

    #[inline(always)]
    fn corners(&self, visit: impl FnMut(Exact<3>)) {
        self.0.into_iter().for_each(visit);
    }

    #[inline(always)]
    fn edges(&self, mut visit: impl FnMut(Exact<3>, Exact<3>)) {
        for index in 0..3 {
            visit(self.0[index], self.0[(index + 1) % 3] - self.0[index]);
        }
    }

    #[inline(always)]
    fn faces(&self, mut visit: impl FnMut(Exact<3>)) {
        visit(self.front());
    }
}
