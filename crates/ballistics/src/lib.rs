//! Projectiles that never tunnel and aim solvers that hit.
//!
//! ```
//! use springald_ballistics::prelude::*;
//!
//! let archer = [0.0, 1.5];
//! let apple = [30.0, 2.0];
//! let launch = Throw::new(archer, apple, 9.80665).at_speed(25.0, Loft::Low).ok_or("out of range")?;
//!
//! let forces = Pipeline::new().with(UniformGravity::earth());
//! let targets = [Hitbox::sphere(1, apple, 0.04)];
//! let scene = Scene::new(&forces, &EmptyWorld).with_hitboxes(&targets);
//! let flight = Round::new(archer, launch.velocity).preview(&scene, 0.0, 1.0 / 60.0, 600)?;
//! assert_eq!(flight.status, Status::Stopped);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Work out where to point | [`aim`] |
//! | Fly a round that bounces, pierces or homes | [`round`] |
//! | Fly thousands | [`swarm`] |
//! | Give them targets, and judge late shots | [`hitbox`] |
//! | Spread, fan and spiral them | [`weapon`] |
//! | Swing a sword, or sweep a laser | [`melee`] |
//! | Deal area damage | [`splash`] |
//! | Step a 2D bullet against a cast of your own | [`plane`] |
//! | Fly one shell in one call, or over hills with a trail | [`flight`], [`terrain`] |

#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod aim;
pub mod flight;
pub mod hitbox;
mod impact;
pub mod melee;
pub mod plane;
pub mod round;
pub mod splash;
pub mod swarm;
mod tangent;
pub mod terrain;
mod upright;
pub mod weapon;

pub use springald_physics::{self as physics, math, nalgebra};

/// What most games use for aiming and shooting, with the [physics prelude](physics::prelude).
pub mod prelude {
    pub use crate::aim::{AimError, Gun, Lead, Loft, Shot, Solver, Target, Throw, intercept};
    pub use crate::flight::Ballistics;
    pub use crate::hitbox::{History, Hitbox, hitscan};
    pub use crate::physics::prelude::*;
    pub use crate::round::{Homing, Impact, OnImpact, Outcome, Round, Scene, Status};
    pub use crate::splash::{self, Blast};
    pub use crate::swarm::{Events, RoundId, Swarm};
    pub use crate::weapon::{Emitter, Inheritance, OnTargetDeath, spread, spread_cone};
}

/// The types that everyday calls return, with [those of physics](physics::answers).
pub mod answers {
    pub use crate::aim::{AimError, Intercept, Launch, Shot};
    pub use crate::hitbox::HistoryError;
    pub use crate::physics::answers::*;
    pub use crate::round::{Impact, Outcome, Preview, Status, Struck};
    pub use crate::splash::Victim;
    pub use crate::swarm::{Expiry, RoundHit, RoundId, RoundView};
}
