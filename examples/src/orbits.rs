//! Bodies in orbit.
