//! The `tower_defence` example.

fn main() {}
