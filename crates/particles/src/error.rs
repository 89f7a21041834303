//! Why a call was refused.

use springald_math::InvalidValue;
use springald_physics::rig::RigError;

/// A refused call, which has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParticleError {
    /// A number or a count is out of its range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// A pose does not suit its rig.
    #[error(transparent)]
    Rig(#[from] RigError),
    /// An index names no particle.
    #[error("there is no particle {index} among {count}")]
    NoSuchParticle {
        /// The index given.
        index: usize,
        /// How many particles there are.
        count: usize,
    },
    /// An index names no joint.
    #[error("there is no joint {index} among {count}")]
    NoSuchJoint {
        /// The index given.
        index: usize,
        /// How many joints there are, broken ones included.
        count: usize,
    },
    /// The ragdoll has been removed, or belongs to another set.
    #[error("there is no such ragdoll")]
    NoSuchRagdoll,
    /// A list is not as long as the one that it goes with.
    #[error("`{name}` must have {expected} items, but has {found}")]
    WrongLength {
        /// The list.
        name: &'static str,
        /// The length that it should have.
        expected: usize,
        /// The length that it has.
        found: usize,
    },
    /// Parts that are each valid do not fit together, for the reason given.
    #[error("{0}")]
    Inconsistent(&'static str),
}
