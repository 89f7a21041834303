//! Designer-level gameplay verbs on any 2D or 3D body, so that game code reads like the game's rules.
//!
//! ```
//! use springald_verbs::prelude::*;
//!
//! let ground = ContactFrame::on([0.0, 1.0]);
//! let dt = 1.0 / 60.0;
//! let mut car = RigidBody2::new(150.0, 60.0)?.with_velocity([4.0, -9.0]);
//!
//! car.drive_along(ground.tangent(), 14.0, 30.0, dt);
//! car.jump_off(ground.normal(), 10.0);
//! assert_eq!(car.velocity, Vector2::new(4.5, 10.0));
//! assert!(car.can_reach_height(4.0, 9.81));
//! # Ok::<(), springald_verbs::math::InvalidValue>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Jump, push, bounce | [`LaunchVerbs`], with a [`JumpTimer`] for coyote time and buffering |
//! | Drive, brake, grip, limit speed | [`DriveVerbs`], with a [`ContactFrame`] for tangents |
//! | Aim, align, flip | [`TurnVerbs`] |
//! | Ask about now | [`Questions`], [`FacingFrame`] |
//! | Ask about later | [`Predictions`], or [`EnginePredictions`] to agree with an engine |
//! | Roll back, or try a move out | [`MotionSnapshot`] |
//!
//! A body is anything that implements [`Body2`], and for actions [`Body2Mut`]: the force pipeline's
//! [`RigidBody2`] and `Projectile`, a character, rapier's `RigidBody` under the feature `rapier2d-036`, or a type of
//! your own.
//!
//! For 3D, import [`prelude_3d`]. Its traits and types end in 3, as [`Body3`] and [`LaunchVerbs3`] do, and its verbs have
//! the same names.
//!
//! # Conventions
//!
//! - `up` is +Y, unless the body [has another](Body2::against_gravity) or [is told one](Body2::with_up). `g` is a
//!   magnitude that pulls against it, and a body that is not turned has its roof toward it.
//! - 2D is a side view, with angles in radians from +X toward +Y. In 3D, orientations are quaternions, and spins are
//!   vectors about the world's axes.
//! - Formulas write `p`, `θ`, `v` and `ω` for the body's origin, angle, velocity and spin, `n` for a normal
//!   (out of the surface) and `d` for a direction. Both are unit vectors by your promise: nothing normalises them.
//!   `approach`, `lerp`, `wrap`, `min`, `max` and `clamp` are those of [`math::motion`].
//! - A verb gives the bits of its formula evaluated left to right, in `f32` or `f64`, on x86-64, ARM64 and WebAssembly.
//! - Vectors go in as any [`IntoVector`](math::IntoVector), and come out in the body's own type.
//! - `verb_with` is `verb` with its optional arguments, which follow the others.
//! - An action writes each quantity once, even if unchanged, unless it says otherwise. A velocity or spin
//!   other than zero wakes the body.
//! - Nothing panics or allocates. NaN propagates unless stated.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod drive;
mod engine;
mod facing;
mod jump_timer;
mod launch;
mod predictions;
mod questions;
mod shared;
mod space;
mod turn;

pub use drive::DriveVerbs;
pub use engine::EnginePredictions;
pub use facing::FacingFrame;
pub use jump_timer::JumpTimer;
pub use launch::LaunchVerbs;
pub use predictions::Predictions;
pub use questions::Questions;
pub use space::{
    DriveVerbs3, EnginePredictions3, FacingFrame3, LaunchVerbs3, Predictions3, Questions3,
    TurnVerbs3,
};
pub use turn::TurnVerbs;

pub use springald_math::motion::{
    BoxSide, BoxSide3, ContactFrame, ContactFrame3, Facing, FlightState, Scheme, StepModel,
    Touchdown, ZoneEntry,
};
#[cfg(feature = "rapier2d-036")]
pub use springald_physics::body2d::rapier;
pub use springald_physics::body2d::{Body2, Body2Mut, MotionSnapshot, WithUp};
#[cfg(feature = "rapier3d-036")]
pub use springald_physics::body3d::rapier as rapier_3d;
pub use springald_physics::body3d::{Body3, Body3Mut, MotionSnapshot3};
pub use springald_physics::dynamics::{RigidBody2, RigidBody3};
pub use springald_physics::{self as physics, math, nalgebra};

/// Every 2D verb, and the types that they take. It can be imported beside rapier's prelude, but both have an
/// `Aabb`: name the one that you mean.
pub mod prelude {
    pub use crate::math::{Aabb, Vector2};
    pub use crate::{
        Body2, Body2Mut, BoxSide, ContactFrame, DriveVerbs, EnginePredictions, Facing, FacingFrame,
        JumpTimer, LaunchVerbs, MotionSnapshot, Predictions, Questions, RigidBody2, Scheme,
        StepModel, TurnVerbs,
    };
}

/// The [`prelude`] and every 3D verb. No body has both kinds, so their names never clash.
///
/// ```
/// use springald_verbs::prelude_3d::*;
///
/// let mut kart = RigidBody3::new(150.0, [40.0, 60.0, 30.0])?.with_velocity([0.0, -9.0, 4.0]);
/// let ground = kart.contact_frame([0.0, 1.0, 0.0]).toward([0.0, 0.0, 1.0]);
/// kart.drive_along(ground.tangent(), 14.0, 30.0, 1.0 / 60.0);
/// kart.jump_off(ground.normal(), 10.0);
/// assert_eq!(kart.velocity, Vector3::new(0.0, 10.0, 4.5));
/// # Ok::<(), springald_verbs::math::InvalidValue>(())
/// ```
pub mod prelude_3d {
    pub use crate::math::Vector3;
    pub use crate::prelude::*;
    pub use crate::{
        Body3, Body3Mut, BoxSide3, ContactFrame3, DriveVerbs3, EnginePredictions3, FacingFrame3,
        LaunchVerbs3, MotionSnapshot3, Predictions3, Questions3, RigidBody3, TurnVerbs3,
    };
}

/// The types that everyday calls return, with [those of physics](physics::answers).
pub mod answers {
    pub use crate::physics::answers::*;
    pub use crate::{BoxSide, BoxSide3, FlightState, Touchdown, ZoneEntry};
}
