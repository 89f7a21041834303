//! [Springald](springald) in Bevy: swarms of rounds, a level of meshes that move, characters and ragdolls on the fixed
//! timestep, avian's colliders as worlds, and gameplay verbs on avian's bodies.
//!
//! ```
//! # #[cfg(feature = "avian3d-08")] {
//! # use {avian3d08 as avian3d, bevy020 as bevy};
//! use avian3d::prelude::*;
//! use bevy::prelude::*;
//! use springald_bevy::avian3d_08::prelude::*;
//!
//! /// Each carries its damage.
//! type Arrows = Rounds<3, u32>;
//!
//! fn archery(app: &mut App) {
//!     let forces = Pipeline::new().with(UniformGravity::earth());
//!     app.add_plugins((PhysicsPlugins::default(), Arrows::plugin(forces).with_world(Avian)))
//!         .add_systems(Startup, |mut commands: Commands| {
//!             commands.spawn((Transform::from_xyz(20.0, 1.0, 0.0), Hitbox::sphere(Vec3::ZERO, 0.5)));
//!         })
//!         .add_systems(FixedUpdate, (shoot, score));
//! }
//!
//! fn shoot(mut arrows: ResMut<Arrows>) -> Result {
//!     arrows.spawn(Round::new(Vec3::Y, vec3(50.0, 2.0, 0.0)).with_data(10))?;
//!     Ok(())
//! }
//!
//! fn score(mut hits: MessageReader<RoundHit<3, u32>>) {
//!     for hit in hits.read() {
//!         info!("{:?} takes {} at {}", hit.entity, hit.data, hit.point());
//!     }
//! }
//! # }
//! ```
//!
//! No feature is on by default. Each version has a feature and a module of its own, so that a later
//! one can be added beside it. Import the prelude of the module that you use.
//!
//! | Feature | Module | Adds |
//! |---|---|---|
//! | `bevy-020`, `bevy-019` | `bevy_020`, `bevy_019` | Swarms, hitboxes, the level, characters and ragdolls |
//! | `avian2d-08`, `avian2d-07` | `avian2d_08`, `avian2d_07` | All that, avian2d's colliders as a world, verbs on its bodies, and its step model |
//! | `avian3d-08`, `avian3d-07` | `avian3d_08`, `avian3d_07` | The same for avian3d. For its verbs and step model, import `bodies::*` |
//! | `meshes` | | A level from Bevy's meshes, and rigs from its skins |
//! | `gltf` | | The same from spawned glTF scenes, with their names, extras and authored colliders |
//! | `gizmos` | | Debug drawing |
//! | `parallel` | | Swarms on threads |

#![allow(clippy::duplicate_mod, reason = "each version compiles the same source")]

pub use springald;

#[cfg(any(
    feature = "avian2d-07",
    feature = "avian2d-08",
    feature = "avian3d-07",
    feature = "avian3d-08"
))]
mod avian;
#[cfg(feature = "avian2d-07")]
pub mod avian2d_07;
#[cfg(feature = "avian2d-08")]
pub mod avian2d_08;
#[cfg(feature = "avian3d-07")]
pub mod avian3d_07;
#[cfg(feature = "avian3d-08")]
pub mod avian3d_08;
#[cfg(feature = "bevy-019")]
pub mod bevy_019;
#[cfg(feature = "bevy-020")]
pub mod bevy_020;
