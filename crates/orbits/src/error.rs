//! Why a call was refused.

use springald_math::InvalidValue;

/// Why a call was refused. It has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum OrbitError {
    /// A number is out of range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// The batch has no body at this index.
    #[error("there is no body {index} in a batch of {len}")]
    NoSuchBody {
        /// The index given.
        index: usize,
        /// How many bodies there are.
        len: usize,
    },
    /// The batch already holds [`OrbitBatch::MAX_BODIES`](crate::OrbitBatch::MAX_BODIES).
    #[error("a batch holds at most {} bodies", crate::OrbitBatch::MAX_BODIES)]
    TooManyBodies,
    /// The duration is too many steps long for one call.
    #[error(
        "that is {steps:e} steps, but the limit is {limit:e}: lengthen `dt`, or use `Orbit::after`"
    )]
    #[non_exhaustive]
    TooManySteps {
        /// The duration divided by the step.
        steps: f64,
        /// The most that one call takes with this many bodies.
        limit: f64,
    },
}
