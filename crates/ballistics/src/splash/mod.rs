//! Area damage.
