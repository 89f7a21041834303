//! The `cut_flag` example.

fn main() {}
