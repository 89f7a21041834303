//! The `orbits` example.

fn main() {}
