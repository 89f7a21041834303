//! Generated levels.
