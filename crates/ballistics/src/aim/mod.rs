//! Aim solvers.
