//! Everything below a plane through the origin.

use super::part::{Part, record_points};
use crate::world::contact::convex::{Exact, Gap, Mover, Piece, Touch, above, from_overlap};
use springald_math::{Aabb, Checksum, InvalidValue};

/// Holds the unit normal, which points out of the solid.
pub(super) struct HalfSpace<const D: usize>(pub(super) Exact<D>);

impl<const D: usize> Piece<D> for HalfSpace<D> {
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        let before = self.0.dot(&start);
        let after = self.0.dot(&end);
        let enters = before >= 0.0 && after <= 0.0 && after < before;
        enters.then(|| Touch::new((before / (before - after)).abs(), self.0))
    }

    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        let gap = self.gap(mover);
        if gap.distance <= mover.radius {
            return from_overlap(mover, gap);
        }
        let clear = gap.distance - mover.radius;
        let closing = self.0.dot(&(mover.start - mover.end));
        (closing >= clear)
            .then(|| Touch { offset: gap.offset, ..Touch::new(clear / closing, self.0) })
    }

    fn gap(&self, mover: &Mover<D>) -> Gap<D> {
        above(self.0, Exact::zeros(), mover)
    }

    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> f32 {
        let [before, after] = [from, to].map(|bounds| {
            let lowest =
                |axis: usize| if self.0[axis] > 0.0 { bounds.min[axis] } else { bounds.max[axis] };
            (0..D).map(|axis| self.0[axis] * f64::from(lowest(axis))).sum::<f64>()
        });
        match (before > 0.0, after > 0.0) {
            (false, _) => 0.0,
            (true, true) => 1.0,
            (true, false) => ((before / (before - after)) as f32).next_down().max(0.0),
        }
    }
}

impl<const D: usize> Part<D> for HalfSpace<D> {
    fn record(&self, sum: &mut Checksum) -> Result<(), InvalidValue> {
        record_points("normal", [self.0], sum.add(&1_u8))
    }

    fn reach(&self, _: Exact<D>) -> f64 {
        f64::INFINITY
    }

    fn keep(&self) -> Box<dyn Piece<D> + Send + Sync> {
        Box::new(Self(self.0))
    }
}
