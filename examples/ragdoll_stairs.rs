//! The `ragdoll_stairs` example.

fn main() {}
