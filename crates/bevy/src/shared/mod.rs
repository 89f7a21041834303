//! What is the same in every version of Bevy. It is compiled once for each, whose module gives it `engine`.

mod character;
mod convert;
mod gather;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hitbox;
mod level;
mod lineage;
mod messages;
mod plugin;
mod ragdoll;
mod reflect;
mod rounds;
mod skeleton;
mod step;
mod world;

pub use character::CharacterController;
pub use convert::{EntityRound, ToBevy};
pub use gather::Hitboxes;
#[cfg(feature = "gizmos")]
pub use gizmos::{LevelGizmos, SwarmGizmos};
pub use hitbox::{Hitbox, HitboxOwner, Teleported};
pub use level::{LevelEntities, LevelError, LevelObject, LevelPlugin, LevelQuery, LevelSystems};
pub use messages::{EntityHit, Expiry, RoundHit, SwarmError};
pub use plugin::{SwarmPlugin, SwarmSystems};
pub use ragdoll::{Ragdoll, Ragdolls};
pub use rounds::{Rounds, SwarmRules};
pub use skeleton::Skeleton;
pub use world::{EntityWorld, Level, MadeOf, WorldSource};
#[cfg(feature = "meshes")]
pub use {
    level::{LevelMeshes, LevelReady},
    skeleton::Humanoid,
};

pub(crate) use {convert::sealed::Sealed, world::job::Job};

use super::engine;

/// What every version's prelude has.
pub(super) mod swarm_prelude {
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
