//! Flight over terrain.
