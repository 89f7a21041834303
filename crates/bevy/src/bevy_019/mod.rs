//! Bevy 0.19: a swarm on the fixed timestep.
//!
//! | To | Use |
//! |---|---|
//! | Set a swarm up | [`Rounds::plugin`], which gives a [`SwarmPlugin`] |
//! | Fire, steer or draw rounds | The resource [`Rounds`] |
//! | Change the wind, or aim under the same forces | The resource [`SwarmRules`] |
//! | Give rounds walls | The resource [`Level`], or [`SwarmPlugin::with_world`] |
//! | Give rounds targets | The components [`Hitbox`] and [`HitboxOwner`] |
//! | Learn what happened | The messages [`RoundHit`], [`Expiry`] and [`SwarmError`] |
//! | Hit at once | [`Hitboxes::hitscan`] |

mod convert;
mod gather;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hitbox;
mod messages;
mod plugin;
mod rounds;
pub(crate) mod step;
pub(crate) mod world;

pub(crate) use convert::sealed::Sealed;
pub use convert::{EntityRound, ToBevy};
pub use gather::Hitboxes;
#[cfg(feature = "gizmos")]
pub use gizmos::SwarmGizmos;
pub use hitbox::{Hitbox, HitboxOwner, Teleported};
pub use messages::{EntityHit, Expiry, RoundHit, SwarmError};
pub use plugin::{SwarmPlugin, SwarmSystems};
pub use rounds::{Rounds, SwarmRules};
pub use world::{EntityWorld, Level, WorldSource};

/// What a game uses to shoot. It can be imported beside Bevy's prelude and avian's.
///
/// Bevy has a `World` and a `Material` of its own. So Springald's `World` brings its methods but not
/// its name, and its `Material` is here as `SurfaceMaterial`.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use super::SwarmGizmos;
    pub use super::{
        EntityHit, EntityRound, Expiry, Hitbox, HitboxOwner, Hitboxes, Level, RoundHit, Rounds,
        SwarmError, SwarmRules, SwarmSystems, Teleported, ToBevy,
    };
    pub use springald::ballistics::prelude::{
        Cast, EmptyWorld, Gun, Impact, Layers, LinearDrag, Loft, Material as SurfaceMaterial,
        Object, OnImpact, Outcome, Pipeline, Probe, QuadraticDrag, Round, RoundId, Shape, Solver,
        Status, Target, UniformGravity, World as _,
    };
    pub use springald::math::Aabb;
}
