//! A cylinder or cone round the y axis, centred on the origin.

use super::gjk::CONTACT;
use super::hull::{Core, DOUBT, furthest};
use super::{Exact, Gap, Mover, fraction_along};

#[derive(Clone, Copy)]
pub(crate) struct Frustum {
    pub(crate) half_height: f64,
    /// The radius of the bottom and of the top.
    pub(crate) radii: [f64; 2],
}

/// The level unit vector nearest to `direction`.
fn outward(direction: Exact<3>) -> Exact<3> {
    Exact::<3>::new(direction.x, 0.0, direction.z).try_normalize(0.0).unwrap_or(Exact::<3>::x())
}

impl Core<3> for Frustum {
    fn support(&self, direction: Exact<3>) -> Exact<3> {
        let out = outward(direction);
        let up = Exact::<3>::y() * self.half_height;
        furthest([out * self.radii[0] - up, out * self.radii[1] + up].into_iter(), direction)
    }

    /// Found in the half plane through the axis and `point`.
    fn gap_to(&self, point: Exact<3>) -> Option<Gap<3>> {
        let Self { half_height, radii } = *self;
        let place = Exact::<2>::new(point.xz().norm(), point.y);
        let rims =
            [Exact::<2>::new(radii[0], -half_height), Exact::<2>::new(radii[1], half_height)];
        let side = rims[1] - rims[0];
        let fraction = fraction_along(place - rims[0], side);
        let end = usize::from(point.y > 0.0);
        let (distance, normal) = if point.y.abs() >= half_height && place.x <= radii[end] {
            (point.y.abs() - half_height, Exact::<2>::new(0.0, point.y.signum()))
        } else {
            let normal = Exact::<2>::new(side.y, -side.x).normalize();
            let height = (place - rims[0]).dot(&normal);
            if 0.0 < fraction && fraction < 1.0 || height <= 0.0 && point.y.abs() <= half_height {
                (height, normal)
            } else {
                let apart = place - rims[usize::from(fraction > 0.0)];
                (apart.norm(), apart.normalize())
            }
        };
        let normal = outward(point) * normal.x + Exact::<3>::y() * normal.y;
        let extent = point.amax().max(half_height).max(radii[0].max(radii[1]));
        (distance > CONTACT * extent).then(|| Gap { distance, normal, offset: Exact::zeros() })
    }

    /// As seen along its axis. A cable's or a pipe's box holds far more than it does.
    fn is_passed(&self, start: Exact<3>, end: Exact<3>, reach: f64) -> bool {
        let doubt = DOUBT * (start.amax() + end.amax() + self.half_height);
        let [start, motion] = [start.xz(), (end - start).xz()];
        let nearest = start + motion * fraction_along(-start, motion);
        nearest.norm() > self.radii[0].max(self.radii[1]) + reach + doubt
    }

    /// The side's normal, in the directions of the axis's ends and middle, and across it.
    fn ways_out(&self, mover: &Mover<3>, visit: &mut dyn FnMut(Exact<3>)) {
        let center = mover.start;
        let half_axis = mover.half_axis;
        let up = Exact::<3>::y();
        let across = half_axis.cross(&up);
        for toward in [center, center - half_axis, center + half_axis, across, -across] {
            let out = outward(toward);
            visit(out * (2.0 * self.half_height) + up * (self.radii[0] - self.radii[1]));
            visit(half_axis.cross(&out.cross(&up)));
        }
    }
}
