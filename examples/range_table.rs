//! The `range_table` example.

fn main() {}
