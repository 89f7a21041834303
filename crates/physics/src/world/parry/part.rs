//! What a static world needs of a piece in order to keep it.

use crate::world::contact::convex::{Exact, Piece, Solid};
use springald_math::internal::{check, convert};
use springald_math::{Checksum, InvalidValue};

pub(crate) trait Part<const D: usize>: Piece<D> {
    /// Checks the numbers that define the piece, and adds them to `sum`.
    fn record(&self, sum: &mut Checksum) -> Result<(), InvalidValue>;

    /// How far it extends along a unit `direction`; infinity if it has no end.
    fn reach(&self, direction: Exact<D>) -> f64;

    fn keep(&self) -> Box<dyn Piece<D> + Send + Sync>;
}

/// Requires `points` to be finite, and adds them to `sum`.
pub(super) fn record_points<const D: usize>(
    name: &'static str,
    points: impl IntoIterator<Item = Exact<D>>,
    sum: &mut Checksum,
) -> Result<(), InvalidValue> {
    for point in points {
        sum.add(&check::vector::<f64, D>(name, point)?);
    }
    Ok(())
}

impl<const D: usize> Part<D> for Solid<D> {
    fn record(&self, sum: &mut Checksum) -> Result<(), InvalidValue> {
        sum.add(&0_u8).add(self);
        self.validate()
    }

    fn reach(&self, direction: Exact<D>) -> f64 {
        let along = |vector| direction.dot(&convert(vector));
        match *self {
            Self::Capsule { ends, radius } => {
                along(ends[0]).max(along(ends[1])) + f64::from(radius)
            }
            Self::Cuboid { center, half_extents, axes } => {
                let side = |axis| along(axes.column(axis).into_owned()).abs();
                (0..D).fold(along(center), |sum, axis| {
                    sum + side(axis) * f64::from(half_extents[axis])
                })
            }
        }
    }

    fn keep(&self) -> Box<dyn Piece<D> + Send + Sync> {
        Box::new(*self)
    }
}
