//! A triangle of a parry mesh or heightfield.

use super::part::{Part, record_points};
use crate::world::contact::convex::{Exact, Gap, Mover, Piece, Touch, Triangle, furthest};
use springald_math::{Checksum, InvalidValue};

#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub(super) corners: [Exact<3>; 3],
    /// A ray may leave the ground upward from a point on it.
    pub(super) is_ground: bool,
}

impl Piece<3> for Facet {
    fn ray(&self, start: Exact<3>, end: Exact<3>) -> Option<Touch<3>> {
        let (fraction, front) = Triangle(self.corners).crossing(start, end, false)?;
        let from_behind = front.dot(&(end - start)) > 0.0;
        let normal = if from_behind { -front } else { front };
        let leaves_ground = self.is_ground && from_behind && fraction == 0.0;
        (!leaves_ground).then(|| Touch { from_behind, ..Touch::new(fraction, normal) })
    }

    fn exit(&self, _: Exact<3>, _: Exact<3>) -> Option<Touch<3>> {
        None
    }

    fn sweep(&self, mover: &Mover<3>) -> Option<Touch<3>> {
        Triangle(self.corners).sweep(mover, true)
    }

    fn gap(&self, mover: &Mover<3>) -> Gap<3> {
        Triangle(self.corners).gap(mover)
    }
}

impl Part<3> for Facet {
    fn record(&self, sum: &mut Checksum) -> Result<(), InvalidValue> {
        record_points("vertex", self.corners, sum.add(&2_u8).add(&self.is_ground))
    }

    fn reach(&self, direction: Exact<3>) -> f64 {
        furthest(self.corners.into_iter(), direction).dot(&direction)
    }

    fn keep(&self) -> Box<dyn Piece<3> + Send + Sync> {
        Box::new(*self)
    }
}
