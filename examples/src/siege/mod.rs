//! Batteries bombard a castle.
