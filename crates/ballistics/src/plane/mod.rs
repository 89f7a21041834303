//! The 2D projectile step.
