//! The verbs, held to their formulas, their guards and real engines.

mod actions_by_hand;
mod by_hand;
mod flight;
mod guards;
mod jump_timer;
mod questions_by_hand;
#[cfg(feature = "rapier3d-036")]
mod rapier_3d;
#[cfg(feature = "rapier2d-036")]
mod rapier_bodies;
#[cfg(feature = "rapier2d-036")]
mod rapier_flight;
mod released;
#[cfg(feature = "serde")]
mod saving;
mod space;
mod spy;
mod turned_scenes;
mod vectors;
