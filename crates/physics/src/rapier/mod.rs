//! rapier's collider sets as worlds.
