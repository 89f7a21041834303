//! Up to millions of rounds, stepped together.
//!
//! A round in a [`Swarm`] flies bit for bit as it would [alone](crate::round::Round::step), on any number
//! of threads. Forces and homing are worked out for many rounds at a time. A round is not cast while the world has
//! proved its path free, nor while it lies at rest.
//!
//! ```
//! use springald_ballistics::physics::dynamics::{Pipeline, UniformGravity};
//! use springald_ballistics::physics::world::{Shape, StaticWorld};
//! use springald_ballistics::round::{Round, Scene};
//! use springald_ballistics::swarm::{Events, Swarm};
//!
//! let forces = Pipeline::new().with(UniformGravity::earth());
//! let mut world = StaticWorld::new();
//! world.insert(Shape::cuboid([0.0, -1.0, 0.0], [500.0, 1.0, 500.0]))?;
//!
//! let mut swarm = Swarm::new();
//! for arrow in 0..1000 {
//!     swarm.spawn(Round::new([0.0, 2.0, 0.0], [30.0, 10.0 + arrow as f32 / 100.0, 0.0]))?;
//! }
//! let mut events = Events::new();
//! let mut landed = 0;
//! while !swarm.is_empty() {
//!     swarm.step(&Scene::new(&forces, &world), 0.0, 1.0 / 60.0, &mut events)?;
//!     landed += events.hits().len();
//! }
//! assert_eq!(landed, 1000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advance;
mod candidates;
mod events;
mod forces;
mod free_box;
mod guidance;
mod id;
mod ignored;
mod integrators;
mod lists;
mod memories;
mod narrow_phase;
mod occupancy;
mod pool;
mod retarget;
mod script;
mod shard;
mod sleep;
#[cfg(feature = "serde")]
mod snapshot;
mod stale;
mod step;
mod storage;
mod view;

pub use events::{Events, Expiry, RoundHit};
pub use id::RoundId;
pub use pool::Swarm;
pub use script::RoundMut;
pub use view::RoundView;
