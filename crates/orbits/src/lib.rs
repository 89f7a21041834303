//! Leapfrog orbit batches, orbital elements and Kepler propagation.
