//! What a round does when its target dies.

use springald_math::internal::{convert, is_finite};
use springald_math::{Checksum, Digest, IntoVector, Real, SVector, hypot};

/// What a round does when its target dies before it arrives.
///
/// [`Swarm::retarget`](crate::swarm::Swarm::retarget) applies it to a swarm's homing rounds.
///
/// ```
/// use springald_ballistics::weapon::OnTargetDeath;
///
/// let alive = [(4, [9.0, 0.0]), (6, [0.0, 2.0])];
/// assert_eq!(OnTargetDeath::Reacquire.target(5, [0.0, 0.0], alive), Some(6));
/// assert_eq!(OnTargetDeath::Fizzle.target(5, [0.0, 0.0], alive), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum OnTargetDeath {
    /// It vanishes.
    #[default]
    Fizzle,
    /// It takes the nearest live target, the lowest id on a tie, and vanishes if there is none.
    Reacquire,
}

impl OnTargetDeath {
    /// What a round at `position` chases this tick: `current` if that is among the `alive`, else what the
    /// policy says. On `None` it fizzles.
    ///
    /// List the targets as they stood at the start of the tick, so that the order of rounds cannot matter.
    /// Theirs does not. A target that is no finite distance away is never picked anew.
    pub fn target<T: Real, const D: usize, Id: Ord, V: IntoVector<T, D>>(
        self,
        current: Id,
        position: impl IntoVector<T, D>,
        alive: impl IntoIterator<Item = (Id, V)>,
    ) -> Option<Id> {
        let position: SVector<f64, D> = convert(position.into_vector());
        let mut nearest = None;
        for (id, at) in alive {
            if id == current {
                return Some(id);
            }
            let offset = convert(at.into_vector()) - position;
            if self == Self::Reacquire && is_finite(&offset) {
                // Squares tie exactly where lengths might not; lengths part those whose squares overflow.
                let squared = offset.norm_squared();
                let length = if squared.is_finite() { 0.0 } else { offset.fold(0.0, hypot) };
                let candidate = (squared, length, id);
                if nearest.as_ref().is_none_or(|best| candidate < *best) {
                    nearest = Some(candidate);
                }
            }
        }
        nearest.map(|(_, _, id)| id)
    }
}

impl Digest for OnTargetDeath {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(*self as u8));
    }
}
