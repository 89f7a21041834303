//! Levels from files.
