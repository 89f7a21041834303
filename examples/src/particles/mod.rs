//! Spheres, ragdolls and cloth.
