//! How a round stands after a step.

use springald_math::{Checksum, Digest};

/// How a round stands after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It goes on.
    Flying,
    /// Its last impact stopped it.
    Stopped,
    /// It had no ticks left, and did not move.
    Expired,
    /// It ended the tick outside the scene's [bounds](super::Scene::with_bounds), or forces would have thrown it out of range.
    OutOfBounds,
}

impl Digest for Status {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}
