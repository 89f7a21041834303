//! The `bouncing_room` example.

fn main() {}
