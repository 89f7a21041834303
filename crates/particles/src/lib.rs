//! Bouncing spheres, ropes, ragdolls and cloth for games.
