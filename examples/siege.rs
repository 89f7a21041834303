//! The `siege` example.

fn main() {}
