//! The `rewind` example.

fn main() {}
