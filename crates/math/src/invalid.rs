//! The error for a number that is out of its range.

use core::fmt;

/// A refused argument: which one, what it was, and what it should have been.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("`{name}` must be {expected}, but is {value}")]
#[non_exhaustive]
pub struct InvalidValue {
    /// The argument or field, as the documentation names it.
    pub name: &'static str,
    /// Its value; for a vector, the first offending coordinate.
    pub value: f64,
    /// The rule that it broke.
    pub expected: Expected,
}

impl InvalidValue {
    /// Reports that `name`, which is `value`, is not what was `expected`.
    pub const fn new(name: &'static str, value: f64, expected: Expected) -> Self {
        Self { name, value, expected }
    }
}

/// The rule behind an [`InvalidValue`]. NaN and the infinities break them all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Expected {
    /// Any finite number.
    Finite,
    /// Finite and above zero.
    Positive,
    /// Finite and zero or above.
    NonNegative,
    /// From `min` to `max`, both included.
    Within {
        /// The least value allowed.
        min: f64,
        /// The greatest value allowed.
        max: f64,
    },
    /// A rule in words, which completes "must be …".
    Other(&'static str),
}

impl fmt::Display for Expected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite => out.write_str("finite"),
            Self::Positive => out.write_str("finite and above zero"),
            Self::NonNegative => out.write_str("finite and not negative"),
            Self::Within { min, max } => write!(out, "from {min} to {max}"),
            Self::Other(rule) => out.write_str(rule),
        }
    }
}
