//! The points that a flight has passed through.

use super::stepper::MAX_STEPS;
use springald_math::internal::check;
use springald_math::{Checksum, Digest, InvalidValue};

/// How much of its path a [`TrajectoryRunner`](super::TrajectoryRunner) keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Trail {
    /// Nothing.
    Off,
    /// The launch, the end of each step and the impact.
    #[default]
    Full,
    /// At most this many points, 2 or more: the launch, the newest point, and steps evenly spaced between.
    Capped(usize),
}

impl Trail {
    /// The points in the longest flight.
    pub(super) const MAX_POINTS: usize = MAX_STEPS + 1;

    pub(super) fn validate(self) -> Result<Self, InvalidValue> {
        let Self::Capped(points) = self else { return Ok(self) };
        // A greater cap changes nothing, and once saved might not fit a 32-bit machine's `usize`.
        check::count("max_points", points.min(Self::MAX_POINTS), 2..=Self::MAX_POINTS)
            .map(Self::Capped)
    }

    /// The steps between kept points after `ticks`: the least power of two with which they fit.
    fn stride(self, ticks: u32) -> usize {
        match self {
            Self::Capped(points) => (ticks as usize).div_ceil(points - 1).next_power_of_two(),
            _ => 1,
        }
    }

    /// How many points there are after `ticks`.
    pub(super) fn len(self, ticks: u32) -> usize {
        if self == Self::Off { 0 } else { (ticks as usize).div_ceil(self.stride(ticks)) + 1 }
    }

    /// Adds the point reached after `ticks`. Each call follows one for the tick before, or an empty list for 0.
    pub(super) fn record<P>(self, points: &mut Vec<P>, ticks: u32, point: P) {
        let Some(kept) = self.len(ticks).checked_sub(1) else { return };
        if self.stride(ticks) != self.stride(ticks.saturating_sub(1)) {
            let mut keep = false;
            points.retain(|_| {
                keep = !keep;
                keep
            });
        }
        // The point before was kept only for being the newest, unless it falls on the stride.
        points.truncate(kept);
        points.push(point);
    }
}

impl Digest for Trail {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&match *self {
            Self::Off => 0,
            Self::Full => 1,
            Self::Capped(points) => points.min(Self::MAX_POINTS),
        });
    }
}
