//! One round among walls and targets: swept flight, bounces, ricochets, piercing, homing and previews.
//!
//! A [`Round`] flies through a [`Scene`]. For thousands, spawn the same rounds in a
//! [`Swarm`](crate::swarm::Swarm), which gives each the same bits.
//!
//! ```
//! use springald_ballistics::physics::dynamics::{Pipeline, UniformGravity};
//! use springald_ballistics::physics::world::{Shape, StaticWorld};
//! use springald_ballistics::round::{OnImpact, Round, Scene, Status};
//!
//! let forces = Pipeline::new().with(UniformGravity::earth());
//! let mut world = StaticWorld::new();
//! world.insert(Shape::segment([-50.0, 0.0], [50.0, 0.0]))?;
//! let scene = Scene::new(&forces, &world).on_impact(OnImpact::bounce(0.5, 0.3));
//!
//! let mut grenade = Round::new([0.0, 1.5], [8.0, 4.0]).with_radius(0.05).with_lifetime(180);
//! let dt = 1.0 / 60.0;
//! let mut impacts = Vec::new();
//! while grenade.step(&scene, 0.0, dt, &mut impacts)? == Status::Flying {}
//! assert!(grenade.body.position.x > 10.0 && grenade.body.position.y < 0.06);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bare;
mod bounce;
mod carrier;
mod catch_up;
mod flight;
mod homing;
mod instant;
mod lookahead;
mod memory;
mod passage;
mod preview;
mod reach;
mod response;
mod rest;
mod rule;
mod scene;
#[cfg(feature = "serde")]
mod snapshot;
mod state;
mod status;
mod steering;
mod stuck;
mod targets;
mod thickness;
mod tick;
mod wall;

pub use crate::impact::{Impact, Outcome, Struck};
pub use homing::Homing;
pub use preview::Preview;
pub use rule::{ImpactRule, OnImpact};
pub use scene::Scene;
pub use state::Round;
pub use status::Status;
pub use stuck::Stuck;

pub(crate) use bare::{BareRound, is_same, validate};
pub(crate) use flight::{Course, Flight, first_cast, is_overlap};
pub(crate) use lookahead::{FreeBox, LANDING_CASTS, ROUNDING, StraightStep, lacks_clearance};
pub(crate) use memory::{Memory, Met, Part, part};
pub(crate) use rest::{Answer, Rest};
pub(crate) use steering::Chase;
pub(crate) use tick::Tick;
pub(crate) use wall::Wall;
