//! Free flight and aiming, through the public API.

mod any_up;
mod arrival;
mod bad_input;
mod closed_forms;
mod facade;
mod obstacles;
mod one_flight_model;
mod own_flights;
mod planets;
mod proving_ground;
mod reachable;
mod solver;
