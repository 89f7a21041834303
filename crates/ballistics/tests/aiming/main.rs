//! Free flight and aiming, through the public API.

mod bad_input;
mod closed_forms;
mod facade;
mod obstacles;
mod one_flight_model;
mod proving_ground;
mod reachable;
mod solver;
