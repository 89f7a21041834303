//! Generated levels.

pub(crate) mod noise;
