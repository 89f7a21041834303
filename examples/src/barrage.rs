//! Endless volleys.
