//! A car, a ball and a keeper on rapier.
