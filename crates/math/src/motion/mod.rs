//! The formulas behind the gameplay verbs, as pure functions of values.
//!
//! Reach for these to run a verb's arithmetic on recorded or predicted values; on a body, call the verb.
//! For flight that agrees with a physics engine, use a [`StepModel`].
//!
//! ```
//! use springald_math::{Vector2, motion};
//!
//! // A jump: stop sinking into the ground, then push away from it.
//! let velocity = [4.0, -9.0];
//! let up = [0.0, 1.0];
//! let velocity = motion::add_along(motion::cancel_into(velocity, up, 1.0), up, 10.0);
//! assert_eq!(velocity, Vector2::new(4.0, 10.0));
//! ```
//!
//! +Y is up, `g` is a magnitude that pulls toward −Y, and angles are counter-clockwise radians. For another up, or
//! for flight in 3D, call the same formulas on a [`Vertical`]. Normals and directions are unit vectors by the
//! caller's promise. Each function gives the bits of its documented formula, evaluated left to right with one
//! rounding an operation. None panics; NaN propagates unless stated. A function whose verb sometimes leaves the
//! body alone returns `None` for those inputs.

mod angle;
pub(crate) mod boxes;
mod contact;
mod flight;
mod path;
mod reach;
mod scalar;
mod spin;
mod step_model;
mod velocity;
mod vertical;

pub use angle::{
    arrive_rate, clamped_rate_toward, half_turn, heading, level_angle, local_point, local_vector,
    rate_toward, steer_rate, up_angle, up_at, upright_angle, world_point, world_vector, wrap,
};
pub use boxes::{
    BoxSide, BoxSide3, Facing, box_contains, box_distance_squared, classify_box_side,
    classify_box_side_3d, clears_box, underside_ends,
};
pub use contact::{ContactFrame, ContactFrame3};
pub use flight::{
    FlightState, MAX_STEPS, ZoneEntry, enters_zone, first_step_where, first_zone_entered,
    flight_step, launch_velocity, position_at, predict,
};
pub use path::{Touchdown, crosses_zone, first_touchdown, first_zone_crossed};
pub use reach::{apex_height, reaches_height, stopping_distance, time_to_cover};
pub use scalar::{approach, clamp, lerp, max, min};
pub use spin::{
    aimed_along, align_spin, arrive_spin, half_turn_about, point_velocity_3d, spin_toward,
    steer_spin, turn_between, upright_orientation,
};
pub use step_model::{Scheme, StepModel};
pub use velocity::{
    accelerate_along, add_along, apply_gravity, apply_linear_drag, approach_component_along,
    bounce, cancel_into, clamp_length, clamp_y, component_along, keep_minimum_speed_x, lerp_vector,
    point_velocity, redirect_along, reflect, scale, scale_x, scale_y, shorten_by,
    with_component_along,
};
pub use vertical::Vertical;
