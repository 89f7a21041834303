//! The `car_ball` example.

fn main() {}
