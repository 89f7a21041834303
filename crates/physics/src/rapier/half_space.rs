//! Everything below a plane through the origin.

use super::Exact;
use super::hull::from_overlap;
use crate::world::internal::{Gap, Mover, Piece, Touch};
use springald_math::Aabb;

/// Holds the unit normal, which points out of the solid.
pub(super) struct HalfSpace<const D: usize>(pub(super) Exact<D>);

impl<const D: usize> Piece<D> for HalfSpace<D> {
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        let (before, after) = (self.0.dot(&start), self.0.dot(&end));
        let enters = before >= 0.0 && after <= 0.0 && after < before;
        enters.then(|| Touch::new((before / (before - after)).abs(), self.0))
    }

    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        let gap = self.gap(mover);
        if gap.distance <= mover.radius {
            return from_overlap(mover, gap);
        }
        let (clear, closing) =
            (gap.distance - mover.radius, self.0.dot(&(mover.start - mover.end)));
        (closing >= clear)
            .then(|| Touch { offset: gap.offset, ..Touch::new(clear / closing, self.0) })
    }

    fn gap(&self, mover: &Mover<D>) -> Gap<D> {
        let offset = mover.half_axis * -1_f64.copysign(self.0.dot(&mover.half_axis));
        Gap { distance: self.0.dot(&(mover.start + offset)), normal: self.0, offset }
    }

    fn clearance(&self, _: &Aabb<f32, D>, _: &Aabb<f32, D>) -> f32 {
        0.0
    }
}
